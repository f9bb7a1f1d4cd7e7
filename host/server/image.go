package server

import (
	"encoding/hex"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/shared/text"
)

// image serves a picture from DSH's attachment store, since a dump holds only its id.
func (s *Server) image(c echo.Context) error {
	digest, ok := strings.CutPrefix(c.QueryParam("attachment"), "sha256:")
	if sum, err := hex.DecodeString(digest); !ok || err != nil || len(sum) != 32 {
		return badRequest(text.BadAttachment)
	}
	data, err := os.ReadFile(filepath.Join(s.Library.Settings.Home, "attachments", "v1", "objects", digest[:2], digest))
	if errors.Is(err, fs.ErrNotExist) {
		return fail(http.StatusNotFound, "NOT_FOUND", text.AttachmentGone)
	} else if err != nil {
		return err
	}
	// Sniffing knows raster formats only, so nothing that can hold a script gets through.
	mediaType := http.DetectContentType(data)
	if !strings.HasPrefix(mediaType, "image/") {
		return fail(http.StatusUnsupportedMediaType, "NOT_IMAGE", text.NotAnImage)
	}
	return c.Blob(http.StatusOK, mediaType, data)
}

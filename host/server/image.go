package server

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// image serves a picture from DSH's attachment store, since a dump holds only its id.
func (s *Server) image(c echo.Context) error {
	digest, hasPrefix := strings.CutPrefix(c.QueryParam("attachment"), "sha256:")
	sum, err := hex.DecodeString(digest)
	if !hasPrefix || err != nil || len(sum) != sha256.Size {
		return badRequest(text.BadAttachment)
	}
	path := filepath.Join(s.Library.Settings.Home, "attachments", "v1", "objects", digest[:2], digest)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fail(http.StatusNotFound, api.CodeNotFound, text.AttachmentGone)
	}
	if err != nil {
		return err
	}
	// Sniffing knows raster formats only, so nothing that can hold a script gets through.
	mediaType := http.DetectContentType(data)
	if !strings.HasPrefix(mediaType, "image/") {
		return fail(http.StatusUnsupportedMediaType, api.CodeNotImage, text.NotAnImage)
	}
	return c.Blob(http.StatusOK, mediaType, data)
}

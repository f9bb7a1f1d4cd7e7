package server

import (
	"errors"
	"io"
	"mime"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/export"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/host/secrets"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

const textType = "text/plain; charset=utf-8"

// download is a piece of a session that a user copies or saves.
type download struct {
	name, ext string // an ext of ".json" says that the content is JSON
	packed    bool   // the content is compressed, so masking would miss its secrets
	// content must pass all that it gives through the masker, which is nil for an exact copy.
	content func(*mask.Masker) string
	// write, if set, gives the content its last form, such as indents or a shell's quotes. That comes after masking.
	write func(w io.Writer, content string) error
}

// storedContent is the content of a download that is JSON or an HTTP body.
func storedContent(raw string) func(*mask.Masker) string {
	return func(m *mask.Masker) string { return secrets.MaskBody(m, raw).String() }
}

// serveDownload is the one way for a route to give out a download. The parameter mask chooses between the content as it
// is (absent or 0), the content masked (1), and a reply that only tells what would be masked (review).
func (s *Server) serveDownload(c echo.Context, t *session.Session, d download) error {
	mode := c.QueryParam("mask")
	var masker *mask.Masker
	switch mode {
	case "", "0":
	case "1", api.DeliverReview:
		if d.packed {
			return &failure{http.StatusConflict, api.CodePacked, export.ErrPacked}
		}
		leave, err := s.jobs.Await(c.Request().Context(), &s.masking, t.ID, "")
		if err != nil {
			return err
		}
		defer leave()
		masker, err = s.Exporter.Masker(c.Request().Context(), t)
		if errors.Is(err, settings.ErrTermsUnreadable) {
			return &failure{http.StatusInternalServerError, api.CodePrefs, err}
		}
		if err != nil {
			return err
		}
	default:
		return badRequest(text.BadMaskMode, mode)
	}
	contentType := textType
	if d.ext == ".json" {
		contentType = jsonType
	}
	content := d.content(masker)
	masking := masker.Report()
	if mode == api.DeliverReview {
		return reply(c, api.DownloadReview{Reply: api.Success, Masking: masking})
	}
	if masking.Values > 0 {
		d.name += "_masked" // so that nobody takes it for exact
	}
	offerDownload(c, d.name+d.ext, contentType)
	if d.write != nil {
		return d.write(c.Response(), content)
	}
	_, err := io.WriteString(c.Response(), content)
	return err
}

// offerDownload makes a browser save the reply and never show it as a page.
func offerDownload(c echo.Context, name, contentType string) {
	header := c.Response().Header()
	header.Set("Content-Type", contentType)
	header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

package server

import (
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/host/search"
	"github.com/dsh-retake/dsh-retake/host/secrets"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

func (s *Server) entry(c echo.Context, t *session.Session) error {
	i, err := countParam(c, "i", 0)
	if err != nil {
		return err
	}
	if i >= t.Len() {
		return fail(http.StatusNotFound, api.CodeNotFound, text.EntryNotFound)
	}
	content := t.Load(i)
	name := fmt.Sprintf("%s_entry%d", t.ID, i)
	switch form := c.QueryParam("as"); form {
	case "":
		return replyWithContent(c, content.Entry, t.JSON(content))
	case "preview":
		return replyWithPreview(c, t.Preview(content), content)
	case "preview-json":
		return reply(c, t.PreviewJSON(content))
	case "text":
		whole := func(m *mask.Masker) string {
			if content.Kind == api.KindTools {
				return m.Mask(content.TextWithSchemas()).String()
			}
			return secrets.MaskEntry(m, content)
		}
		return s.serveDownload(c, t, download{name: name, ext: ".txt", content: whole})
	case "json":
		stored := storedContent(t.JSON(content))
		return s.serveDownload(c, t, download{name: name, ext: ".json", content: stored, write: rawjson.Indent})
	default:
		return badRequest(text.BadEntryForm, form)
	}
}

// replyWithPreview marks the text that the parameter q names, if there is one.
func replyWithPreview(c echo.Context, preview *api.Preview, content *session.Content) error {
	if c.QueryParam("q") != "" {
		query, err := search.NewQuery(c.QueryParam("q"))
		if err != nil {
			return badInput(err)
		}
		query.Mark(preview, content)
	}
	return reply(c, preview)
}

// replyWithContent splices the stored JSON in, which spares encoding/json a pass over it.
func replyWithContent(c echo.Context, entry api.Entry, content string) error {
	c.Response().Header().Set("Content-Type", jsonType)
	_, err := fmt.Fprintf(c.Response(), `{"ok":true,"entry":{%s,"content":%s}}`, appendMembers(c, nil, entry), content)
	return err
}

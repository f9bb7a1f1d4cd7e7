package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/host/search"
	"github.com/dsh-retake/dsh-retake/host/secrets"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

func (s *Server) overview(c echo.Context) error {
	overview, err := s.Library.Overview()
	if err != nil {
		return err
	}
	return reply(c, overview)
}

// inSession opens the session that the id parameter names for a handler.
func (s *Server) inSession(handler func(echo.Context, *session.Session) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		t, err := s.Library.Open(c.QueryParam("id"))
		if err != nil {
			return err
		}
		defer t.Close()
		return handler(c, t)
	}
}

func (s *Server) stream(c echo.Context, t *session.Session) error {
	from, to, err := page(c, t.Len())
	if err != nil {
		return err
	}
	// In batches, so that a session of any length is listed in little memory.
	const batch = 500
	c.Response().Header().Set("Content-Type", jsonType)
	out := []byte(`{"ok":true,"entries":[`)
	for start := from; start < to; start += batch {
		if start > from {
			if _, err := c.Response().Write(out); err != nil {
				return err
			}
			out = append(out[:0], ',')
		}
		indexes := make([]int, min(batch, to-start))
		for i := range indexes {
			indexes[i] = start + i
		}
		out = appendInside(c, out, t.Rows(indexes))
	}
	out = appendInside(c, append(out, "],"...), t.Shape(s.Library.Meta(t.ID))) // last, since reading the entries may find damage
	_, err = c.Response().Write(append(out, '}'))
	return err
}

// appendInside appends the JSON of a struct or slice of the api package, without its outer brackets.
func appendInside(c echo.Context, dst []byte, value any) []byte {
	encoded, _ := json.Marshal(forReader(c, value)) // they hold nothing that JSON cannot
	return append(dst, encoded[1:len(encoded)-1]...)
}

func (s *Server) outline(c echo.Context, t *session.Session) error {
	outline := api.Outline{Reply: api.Success, CaptureOff: !s.Library.Settings.CaptureOn()}
	if _, err := s.Library.Settings.Root(); err != nil {
		outline.Warning = worded.Problem(err)
	}
	tail, err := count(c, "tail", 0)
	if err != nil {
		return err
	}
	_, damaged := t.Damage()
	outline.Revision = fmt.Sprintf("%s%x.%x.%t", t.Revision, damaged, len(outline.Warning.In(language(c))), outline.CaptureOff)
	outline.Unchanged = c.QueryParam("revision") == outline.Revision
	if !outline.Unchanged {
		outline.Shape, outline.Kinds = t.Shape(s.Library.Meta(t.ID)), t.Kinds()
		outline.Carried = t.CarriedOver()
		outline.TailSeq = t.TailSeq()
		if index, found := t.ReplyEntry(tail); found {
			outline.FormerTail = &index
		}
		if len(t.Calls) > 0 {
			outline.Epoch = fmt.Sprintf("%.8s.%x", t.Calls[0].SHA1, t.Calls[0].At.UnixMilli())
		}
		if t.Filled > 0 { // rebuilt calls move the entries that follow them
			outline.Epoch += fmt.Sprintf(".%x", t.Filled)
		}
	}
	return reply(c, outline)
}

// rows gives the entries that a viewer's window needs, which hidden types may leave far apart.
func rows(c echo.Context, t *session.Session) error {
	const most = 1000
	var indexes []int
	for digits := range strings.SplitSeq(c.QueryParam("indexes"), ",") {
		i, err := parseCount("indexes", digits)
		if err != nil {
			return err
		}
		if len(indexes) == most {
			return badRequest(text.TooManyIndexes, most)
		}
		if i < t.Len() {
			indexes = append(indexes, i)
		}
	}
	return reply(c, api.Rows{Reply: api.Success, Entries: t.Rows(indexes)})
}

func (s *Server) entry(c echo.Context, t *session.Session) error {
	i, err := count(c, "i", 0)
	if err != nil {
		return err
	}
	if i >= t.Len() {
		return fail(http.StatusNotFound, "NOT_FOUND", text.EntryNotFound)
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
		return s.handOver(c, t, download{name: name, ext: ".txt", content: whole})
	case "json":
		stored := storedContent(t.JSON(content))
		return s.handOver(c, t, download{name: name, ext: ".json", content: stored, write: rawjson.Indent})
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
	_, err := fmt.Fprintf(c.Response(), `{"ok":true,"entry":{%s,"content":%s}}`, appendInside(c, nil, entry), content)
	return err
}

package server

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

func (s *Server) stream(c echo.Context, t *session.Session) error {
	from, to, err := pageParams(c, t.Len())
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
		out = appendMembers(c, out, t.Rows(indexes))
	}
	out = append(out, "],"...)
	shape := t.Shape(s.Library.Meta(t.ID)) // last, since reading the entries may find damage
	out = appendMembers(c, out, shape)
	_, err = c.Response().Write(append(out, '}'))
	return err
}

// appendMembers appends the JSON of a struct or slice of the api package, without its outer brackets.
func appendMembers(c echo.Context, dst []byte, value any) []byte {
	encoded, _ := json.Marshal(inReadersLanguage(c, value)) // they hold nothing that JSON cannot
	return append(dst, encoded[1:len(encoded)-1]...)
}

func (s *Server) outline(c echo.Context, t *session.Session) error {
	outline := api.Outline{Reply: api.Success, CaptureOff: !s.Library.Settings.CaptureOn()}
	if _, err := s.Library.Settings.Root(); err != nil {
		outline.Warning = worded.Problem(err)
	}
	tail, err := countParam(c, "tail", 0)
	if err != nil {
		return err
	}
	_, damaged := t.Damage()
	warning := outline.Warning.In(language(c))
	outline.Revision = fmt.Sprintf("%s%x.%x.%t", t.Revision, damaged, len(warning), outline.CaptureOff)
	outline.Unchanged = c.QueryParam("revision") == outline.Revision
	if !outline.Unchanged {
		outline.Shape, outline.Kinds = t.Shape(s.Library.Meta(t.ID)), t.Kinds()
		outline.Carried = t.CarriedOver()
		outline.TailSeq = t.TailSeq()
		if index, found := t.ReplyEntry(tail); found {
			outline.FormerTail = &index
		}
		outline.Epoch = epochOf(t)
	}
	return reply(c, outline)
}

// epochOf stays the same while a session only grows. When it changes, an index may name another entry than before.
func epochOf(t *session.Session) (epoch string) {
	if len(t.Calls) > 0 {
		epoch = fmt.Sprintf("%.8s.%x", t.Calls[0].SHA1, t.Calls[0].At.UnixMilli())
	}
	if t.Filled > 0 { // rebuilt calls move the entries that follow them
		epoch += fmt.Sprintf(".%x", t.Filled)
	}
	return epoch
}

// rows gives entries by a list of indexes. A range would not do, since a viewer can hide kinds of entry.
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

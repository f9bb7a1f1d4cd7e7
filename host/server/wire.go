package server

import (
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/host/secrets"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/wire"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

var absenceCodes = map[wire.Absence]string{
	wire.Unrecorded: api.CodeBodyUnrecorded,
	wire.Pending:    api.CodeBodyPending,
	wire.Unseen:     api.CodeBodyUnseen,
	wire.Unsent:     api.CodeBodyUnsent,
	wire.Dropped:    api.CodeBodyDropped,
}

// inExchange reads the HTTP request of the call that the id and seq parameters name.
func (s *Server) inExchange(handler func(echo.Context, *explain.Request, *wire.Exchange) error) echo.HandlerFunc {
	return s.inSession(inRequest(func(c echo.Context, r *explain.Request) error {
		exchange, err := r.HTTP()
		if absent, ok := errors.AsType[wire.AbsentError](err); ok {
			return &failure{http.StatusNotFound, absenceCodes[absent.Why], err}
		}
		if err != nil {
			return err
		}
		return handler(c, r, exchange)
	}))
}

func (s *Server) wire(c echo.Context, r *explain.Request, e *wire.Exchange) error {
	if c.QueryParam("download") == "1" {
		return s.serveDownload(c, r.Session, bodyDownload(r, e, e.Body))
	}
	layout := wire.LayOut(e.Body)
	from, to, err := pageParams(c, len(layout.Rows))
	if err != nil {
		return err
	}
	described := wire.Describe(e, layout, from, to)
	described.Departures = r.Departures(layout)
	return reply(c, described)
}

func bodyDownload(r *explain.Request, e *wire.Exchange, content string) download {
	d := download{name: fmt.Sprintf("%s_seq%d_body", r.ID, r.Ref().Seq), ext: ".bin"}
	d.content = storedContent(content)
	d.packed = e.Packed
	if wire.IsJSON(content) {
		d.ext = ".json"
	}
	return d
}

func (s *Server) curl(c echo.Context, r *explain.Request, e *wire.Exchange) error {
	if !e.Repeatable() {
		return &failure{http.StatusConflict, api.CodeNotRepeatable, wire.ErrNotRepeatable}
	}
	d := bodyDownload(r, e, e.Body)
	d.ext = ".sh"
	var sent *wire.Exchange
	d.content = func(m *mask.Masker) string {
		sent = secrets.MaskRequest(m, e)
		return sent.Body
	}
	d.write = func(w io.Writer, body string) error {
		command, err := wire.Curl(sent, body)
		if err == nil {
			_, err = io.WriteString(w, command)
		}
		return err
	}
	return s.serveDownload(c, r.Session, d)
}

// wirePart gives one of the rows that the wire route lists.
func (s *Server) wirePart(c echo.Context, r *explain.Request, e *wire.Exchange) error {
	i, err := countParam(c, "i", 0)
	if err != nil {
		return err
	}
	rows := wire.LayOut(e.Body).Rows
	if i >= len(rows) {
		return fail(http.StatusNotFound, api.CodeNotFound, text.PartNotFound)
	}
	switch form := c.QueryParam("as"); form {
	case "", "preview":
		return reply(c, session.PreviewOf(wire.Readable(rows[i].Raw), len(rows[i].Raw)))
	case "text":
		d := bodyDownload(r, e, rows[i].Raw)
		d.name += fmt.Sprint("_part", i)
		return s.serveDownload(c, r.Session, d)
	default:
		return badRequest(text.BadPartForm, form)
	}
}

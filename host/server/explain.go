package server

import (
	"cmp"
	"fmt"
	"math"
	"net"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/plot"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

func listCalls(c echo.Context, opened *explain.Session) error {
	from, to, err := pageParams(c, len(opened.Accounts))
	if err != nil {
		return err
	}
	if c.QueryParam("revision") == opened.Version {
		return reply(c, api.Calls{Reply: api.Success, Revision: opened.Version, Unchanged: true})
	}
	misses, err := countParam(c, "misses", 20)
	if err != nil {
		return err
	}
	calls := opened.Page(from, to, misses)
	if c.QueryParam("plot") == "1" {
		calls.Plot = plot.Columns(opened.Accounts)
	}
	return reply(c, calls)
}

func (s *Server) family(c echo.Context) error {
	family, err := s.Library.FamilyTotals(c.Request().Context(), c.QueryParam("id"))
	if err != nil {
		return err
	}
	return reply(c, family)
}

// call describes one call. The parameters name it by its seq, by DSH's id of its reply, or as the last of a turn.
func (s *Server) call(c echo.Context) error {
	if c.QueryParam("message") != "" || c.QueryParam("turn") != "" {
		found, err := s.locate(c)
		if err != nil {
			return err
		}
		c.QueryParams().Set("id", found.ID)
		c.QueryParams().Set("seq", strconv.Itoa(found.Seq))
	}
	return s.inCall(callInfo)(c)
}

func callInfo(c echo.Context, opened *explain.Session, i int) error { return reply(c, opened.Info(i)) }

func (s *Server) locate(c echo.Context) (api.CallRef, error) {
	ctx, id := c.Request().Context(), c.QueryParam("id")
	if messageID := c.QueryParam("message"); messageID != "" {
		return s.Explainer.Locate(ctx, s.DSH, id, messageID)
	}
	turn, err := countParam(c, "turn", 0)
	if err != nil {
		return api.CallRef{}, err
	}
	return s.Explainer.LocateTurn(ctx, s.DSH, id, turn)
}

func cache(c echo.Context, opened *explain.Session, i int) error {
	return reply(c, opened.ExplainTurn(i))
}

// part is the route entry for the parts of one request, which are read as a session of their own.
func (s *Server) part(c echo.Context, r *explain.Request) error { return s.entry(c, r.Session) }

func compareVersions(c echo.Context, opened *explain.Session, i int) error {
	left, err := countParam(c, "left", 0)
	if err != nil {
		return err
	}
	right, err := countParam(c, "right", 0)
	if err != nil {
		return err
	}
	comparison, err := opened.Compare(i, left, right)
	if err != nil {
		return err
	}
	return reply(c, comparison)
}

// exactRequest splices the stored JSON in, since encoding/json would alter it.
func (s *Server) exactRequest(c echo.Context, r *explain.Request) error {
	request, problem := r.Exact()
	if c.QueryParam("download") == "1" {
		ref := r.Ref()
		name := fmt.Sprintf("%s_seq%d", ref.ID, ref.Seq)
		file := download{name: name, ext: ".json", content: storedContent(rawjson.View(request))}
		return s.serveDownload(c, r.Session, file)
	}
	end := []byte("}")
	if problem != nil {
		end = append(jsonstr.AppendQuote([]byte(`,"damage":`), worded.In(language(c), problem)), '}')
	}
	c.Response().Header().Set("Content-Type", jsonType)
	body := net.Buffers{[]byte(`{"ok":true,"request":`), request, end}
	_, err := body.WriteTo(c.Response())
	return err
}

func seen(c echo.Context, opened *explain.Session, i int) error {
	seen := opened.Seen(i)
	from, to, err := pageParams(c, seen.Total)
	if err != nil {
		return err
	}
	switch order := c.QueryParam("order"); order {
	case "", "sent":
	case "newest":
		slices.Reverse(seen.Pieces)
	case "largest":
		slices.SortStableFunc(seen.Pieces, func(a, b api.Piece) int { return cmp.Compare(b.Share, a.Share) })
	default:
		return badRequest(text.BadOrder, order)
	}
	seen.Pieces = seen.Pieces[from:to]
	return reply(c, seen)
}

func compaction(c echo.Context, opened *explain.Session, i int) error {
	limit, err := countParam(c, "limit", math.MaxInt)
	if err != nil {
		return err
	}
	compaction, err := opened.Compaction(opened.Calls[i].Seq, limit)
	if err != nil {
		return err
	}
	compaction.Instructions = opened.DroppedInstructions(i)
	return reply(c, compaction)
}

func (s *Server) diff(c echo.Context, to *explain.Request) (err error) {
	from := api.CallRef{ID: cmp.Or(c.QueryParam("fromId"), to.Ref().ID)}
	if c.QueryParam("fromId") == "" && c.QueryParam("from") == "" {
		from, err = s.Explainer.Baseline(to)
	} else {
		from.Seq, err = parseCount("from", c.QueryParam("from"))
	}
	if err != nil {
		return err
	}
	t, err := s.Library.Open(from.ID)
	if err != nil {
		return err
	}
	defer t.Close()
	before, err := explain.RequestOf(t, from.Seq)
	if err != nil {
		return err
	}
	return reply(c, explain.Diff(before, to, c.QueryParam("unfold") == "1"))
}

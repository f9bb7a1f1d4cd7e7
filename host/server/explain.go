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
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/plot"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// inLedger opens the session that the id parameter names, with its calls accounted for.
func (x *Server) inLedger(handler func(echo.Context, *explain.Session) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		s, err := x.Explainer.Open(c.QueryParam("id"))
		if err != nil {
			return err
		}
		defer s.Close()
		return handler(c, s)
	}
}

// inCall is inLedger with the position of the call that the seq parameter names.
func (x *Server) inCall(handler func(echo.Context, *explain.Session, int) error) echo.HandlerFunc {
	return x.inLedger(func(c echo.Context, s *explain.Session) error {
		seq, err := parseCount("seq", c.QueryParam("seq"))
		if err != nil {
			return err
		}
		i, err := s.Find(seq)
		if err != nil {
			return err
		}
		return handler(c, s, i)
	})
}

// inRequest lays out the request that the seq parameter names, which takes no ledger.
func inRequest(handler func(echo.Context, *explain.Request) error) func(echo.Context, *session.Session) error {
	return func(c echo.Context, t *session.Session) error {
		seq, err := parseCount("seq", c.QueryParam("seq"))
		if err != nil {
			return err
		}
		request, err := explain.RequestOf(t, seq)
		if err != nil {
			return err
		}
		return handler(c, request)
	}
}

func listCalls(c echo.Context, s *explain.Session) error {
	from, to, err := page(c, len(s.Accounts))
	if err != nil {
		return err
	}
	if c.QueryParam("revision") == s.Version {
		return reply(c, api.Calls{Reply: api.Success, Revision: s.Version, Unchanged: true})
	}
	misses, err := count(c, "misses", 20)
	if err != nil {
		return err
	}
	calls := s.Page(from, to, misses)
	if c.QueryParam("plot") == "1" {
		calls.Plot = plot.Columns(s.Accounts)
	}
	return reply(c, calls)
}

func (x *Server) family(c echo.Context) error {
	family, err := x.Library.FamilyTotals(c.Request().Context(), c.QueryParam("id"))
	if err != nil {
		return err
	}
	return reply(c, family)
}

// call describes the call of a seq, the one behind a reply that DSH knows by a message id, or the last of a turn.
func (x *Server) call(c echo.Context) error {
	if c.QueryParam("message") != "" || c.QueryParam("turn") != "" {
		found, err := x.locate(c)
		if err != nil {
			return err
		}
		c.QueryParams().Set("id", found.ID)
		c.QueryParams().Set("seq", strconv.Itoa(found.Seq))
	}
	return x.inCall(func(c echo.Context, s *explain.Session, i int) error { return reply(c, s.Info(i)) })(c)
}

func (x *Server) locate(c echo.Context) (api.CallRef, error) {
	ctx, id := c.Request().Context(), c.QueryParam("id")
	if messageID := c.QueryParam("message"); messageID != "" {
		return x.Explainer.Locate(ctx, x.DSH, id, messageID)
	}
	turn, err := count(c, "turn", 0)
	if err != nil {
		return api.CallRef{}, err
	}
	return x.Explainer.LocateTurn(ctx, x.DSH, id, turn)
}

func cache(c echo.Context, s *explain.Session, i int) error { return reply(c, s.ExplainTurn(i)) }

func (x *Server) part(c echo.Context, r *explain.Request) error { return x.entry(c, r.Session) }

func compareVersions(c echo.Context, s *explain.Session, i int) error {
	left, err := count(c, "left", 0)
	if err != nil {
		return err
	}
	right, err := count(c, "right", 0)
	if err != nil {
		return err
	}
	comparison, err := s.Compare(i, left, right)
	if err != nil {
		return err
	}
	return reply(c, comparison)
}

// exactRequest splices the stored JSON in, since encoding/json would alter it.
func (x *Server) exactRequest(c echo.Context, r *explain.Request) error {
	request, problem := r.Exact()
	if c.QueryParam("download") == "1" {
		ref := r.Ref()
		name := fmt.Sprintf("%s_seq%d", ref.ID, ref.Seq)
		return x.handOver(c, r.Session,
			download{name: name, ext: ".json", content: storedContent(rawjson.View(request))})
	}
	end := []byte("}")
	if problem != nil {
		end = append(jsonstr.AppendQuote([]byte(`,"damage":`), worded.In(language(c), problem)), '}')
	}
	c.Response().Header().Set("Content-Type", jsonType)
	_, err := (&net.Buffers{[]byte(`{"ok":true,"request":`), request, end}).WriteTo(c.Response())
	return err
}

func seen(c echo.Context, s *explain.Session, i int) error {
	seen := s.Seen(i)
	from, to, err := page(c, seen.Total)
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

func compaction(c echo.Context, s *explain.Session, i int) error {
	limit, err := count(c, "limit", math.MaxInt)
	if err != nil {
		return err
	}
	compaction, err := s.Compaction(s.Calls[i].Seq, limit)
	if err != nil {
		return err
	}
	compaction.Instructions = s.DroppedInstructions(i)
	return reply(c, compaction)
}

func (x *Server) diff(c echo.Context, to *explain.Request) (err error) {
	from := api.CallRef{ID: cmp.Or(c.QueryParam("fromId"), to.Ref().ID)}
	if c.QueryParam("fromId")+c.QueryParam("from") == "" {
		from, err = x.Explainer.Baseline(to)
	} else {
		from.Seq, err = parseCount("from", c.QueryParam("from"))
	}
	if err != nil {
		return err
	}
	t, err := x.Library.Open(from.ID)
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

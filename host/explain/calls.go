package explain

import (
	"slices"
	"strconv"

	"github.com/dsh-retake/dsh-retake/host/ledger"
	"github.com/dsh-retake/dsh-retake/host/parallel"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Page gives the calls from one position up to another, with the totals and the dearest misses of all.
func (s *Session) Page(from, to, mostMisses int) *api.Calls {
	page := &api.Calls{
		Reply: api.Success, Revision: s.Version, Calls: append([]api.Call{}, s.Accounts[from:to]...), Total: len(s.Accounts),
		Totals: s.Totals, Pricing: s.Pricing, Misses: []api.Call{},
	}
	parallel.For(len(page.Calls), func(n int) {
		if call := &page.Calls[n]; call.Status == api.StatusToolCalls {
			reply := s.Reply(s.Calls[call.Index])
			call.Tools = session.ToolCalls(&reply)
		}
	})
	for _, miss := range s.Misses[:min(len(s.Misses), mostMisses)] {
		page.Misses = append(page.Misses, *miss)
	}
	return page
}

// Info describes the call at position i.
func (s *Session) Info(i int) *api.CallInfo {
	info := &api.CallInfo{
		Reply: api.Success, ID: s.ID, Title: s.Meta.Title, Call: s.Accounts[i], Pricing: s.Pricing,
		Rewrites: s.Rewrites(), Refusal: s.refusal(i),
	}
	forks := s.explainer.library.Lineage().Forks
	info.Versions = len(forks.Versions(s.ID, s.forkedTurn(forks, i), nil))
	if s.Inherits() {
		info.Rewrites = slices.Insert(info.Rewrites, 0, s.Calls[s.Next(-1)].Seq)
	}
	for _, call := range s.Calls[:i+1] {
		if info.Rewritten < len(info.Rewrites) && info.Rewrites[info.Rewritten] == call.Seq {
			info.Rewritten++
		}
	}
	if i > 0 {
		info.Previous = s.Calls[i-1].Seq
	}
	if i+1 < len(s.Calls) {
		info.Next = s.Calls[i+1].Seq
	}
	return info
}

// refusal is nil unless the call at position i failed, and DSH said more of that than a message.
func (s *Session) refusal(i int) *api.Refusal {
	response, err := s.Response(s.Calls[i])
	if err != nil || s.Accounts[i].Status != api.StatusError {
		return nil
	}
	failure := rawjson.Member(response.Reason, "failure")
	word := func(key string) jsonstr.String {
		const most = 200
		return jsonstr.String(jsonstr.Cut(jsonstr.Unquote(rawjson.Member(failure, key)), most))
	}
	status, _ := strconv.Atoi(rawjson.Member(failure, "status")) // 0 without one
	refusal := api.Refusal{Status: status, Code: word("code"), RequestID: word("requestId")}
	if refusal == (api.Refusal{}) {
		return nil
	}
	return &refusal
}

// Baseline names the conversation call before r, which for a fork's first call is its parent's.
func (e *Explainer) Baseline(r *Request) (api.CallRef, error) {
	at := r.Position(r.call)
	before := r.Previous(at)
	if inner, forwarded := r.Forwards()[before]; forwarded && inner == at {
		before = r.Previous(before)
	}
	if before >= 0 {
		return refTo(r.Session, before), nil
	}
	if from, _ := ledger.Origin(r.Session, e.library); from.ID != "" {
		return from, nil
	}
	return api.CallRef{}, worded.New(text.OfEarlierCall, r.call.Seq, session.ErrNotFound)
}

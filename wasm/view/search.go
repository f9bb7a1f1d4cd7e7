package view

import (
	"cmp"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// searchView finds text in the session, or in all of them.
func searchView(l text.Lang, t *state.Tab) *ui.Node {
	s := t.Search
	label, click := text.TabSearch, s.Start
	if s.Running() {
		label, click = text.SearchStop, s.Stop
	}
	var unopened *ui.Node
	if s.OpenErr != nil {
		unopened = notice(toneWarn, l.T(text.SearchNoOpen), s.OpenErr.Error())
	}
	prompt := l.T(text.SearchField)
	field := typedField(prompt, &s.Typed, ui.Set("id", s.FieldID()), ui.Set("placeholder", prompt), onEnter(s.Start))
	here, everywhere := l.T(text.DiffThisSession), l.T(text.SearchAll)
	where := twoWayChoice(l.T(text.SearchWhere), here, everywhere, s.Everywhere, s.SetEverywhere)
	return ui.Div("rt-search",
		ui.Div("rt-x-bar rt-x-ask", ui.Set("role", "search"), field, where, action("", l.T(label), click)),
		errorNotice(l.T(text.SearchFailed), s.Err), unopened, searchResults(l, t))
}

func searchResults(l text.Lang, t *state.Tab) *ui.Node {
	s, found := t.Search, t.Search.Found
	switch {
	case found == nil && s.Running():
		return spinner(l.T(text.SearchRunning))
	case found == nil:
		return placeholder(l.T(text.SearchEmpty), l.T(text.SearchHint))
	}
	list := ui.Div("rt-search-hits", hitRows(l, t, found.Hits),
		ui.If(len(found.Asides) > 0, titledSection(l.T(text.SearchAsides), hitRows(l, t, found.Asides))))
	switch left := found.Total + found.AsideTotal - len(found.Hits) - len(found.Asides); {
	case s.Running():
	case left > 0 && s.Limit == state.MostHits:
		list.With(softNote(l.T(text.SearchNarrow)))
	case s.Finished && found.Total+found.AsideTotal == 0:
		list = nothingFound(l, s)
	default:
		list.With(moreButton(l, left, s.More))
	}
	causes := api.JoinProblems("; ", found.Unread...)
	unread := problemNotice(toneWarn, l.T(text.SearchUnread, len(found.Unread)), causes)
	return ui.Fragment(unread, searchStatus(l, s), list)
}

func searchStatus(l text.Lang, s *state.Search) *ui.Node {
	status := l.T(text.SearchCount, s.Found.Total+s.Found.AsideTotal)
	if s.Everywhere {
		status = wording.Dotted(status, l.T(text.SearchProgress, s.Found.Searched, s.Sessions))
	}
	if !s.Finished && !s.Running() {
		status = wording.Dotted(status, l.T(text.SearchStopped))
	}
	working := ui.If(s.Running(), ui.Span("rt-spinner"))
	return ui.Div("rt-search-status", ui.Set("role", "status"), working, ui.Text(status))
}

func nothingFound(l text.Lang, s *state.Search) *ui.Node {
	title := l.T(text.SearchNothing, s.Query)
	if s.Everywhere {
		return placeholder(title, l.T(text.SearchNothingAnywhere))
	}
	return placeholder(title, l.T(text.SearchNothingHere), button(l.T(text.SearchWider), func() {
		s.SetEverywhere(true)
		s.Show()
	}))
}

// sessionName is a session's title, and what tells it from others of that title.
func sessionName(found *api.Search, id string) ui.Group {
	name := found.Sessions[id]
	facts := sessionFacts(name.Workspace, name.LastAt)
	return ui.Group{
		ui.Span("rt-search-title", verbatim(cmp.Or(name.Title, id))),
		ui.Span("rt-search-facts", ui.Set("title", name.Workspace), verbatim(facts)),
	}
}

func hitRows(l text.Lang, t *state.Tab, hits []api.Hit) (rows ui.Group) {
	s := t.Search
	for i := range hits {
		hit := &hits[i]
		if s.Everywhere && (i == 0 || hits[i-1].ID != hit.ID) {
			rows = append(rows, ui.El("h4", "", sessionName(s.Found, hit.ID)))
		}
		line := ui.Memo([...]any{hit, l}, func() *ui.Node { return hitLine(l, hit) })
		route := state.HitRoute(hit)
		var actions ui.Group
		if s.Preview(route) != nil {
			actions = hitActions(l, t, hit)
		}
		rows = append(rows, disclosure(l, &s.Previews, route, ui.Group{line}, actions...))
	}
	return rows
}

func hitLine(l text.Lang, hit *api.Hit) *ui.Node {
	origin := l.T(text.CallsNumber, hit.Seq)
	if hit.Purpose != "" {
		origin = wording.Purpose(l, hit.Purpose) + " · " + origin
	}
	shared := badge("system", l.T(text.SearchShared, hit.Sharers), l.T(text.SearchSharers, hit.Sharers))
	return ui.Fragment(ui.Span("rt-kind", kindBadge(l, hit.Kind)), excerpt(&hit.Excerpt),
		ui.If(hit.Damage.Exists(), badge("error", l.T(text.Unverified), hit.Damage.String())),
		ui.If(hit.Sharers > 0, shared),
		ui.Span("rt-size", ui.Text(origin)), ui.Span("rt-chevron"))
}

// hitActions lead to a hit in this session's transcript if that has it, and to the other sessions that hold it.
func hitActions(l text.Lang, t *state.Tab, hit *api.Hit) (actions ui.Group) {
	s := t.Search
	own := api.Sharer{ID: hit.ID, Index: hit.Index}
	if hit.Purpose != "" {
		own.Index = -1
	}
	goTo := func(at api.Sharer) func() { return func() { t.GoToHit(at.ID, at.Index) } }
	sharers := ui.Div("rt-search-sharers")
	for _, at := range append([]api.Sharer{own}, hit.SharedWith...) {
		isHere := at.ID == s.ID
		switch {
		case isHere && at.Index >= 0:
			actions = append(actions, button(l.T(text.SearchShow), goTo(at)))
		case !isHere && at == own:
			actions = append(actions, button(l.T(text.SearchOpen), goTo(at)))
		}
		if at != own {
			sharers.With(button("", goTo(at), sessionName(s.Found, at.ID), ui.Set("disabled", isHere && at.Index < 0)))
		}
	}
	if hit.Sharers > len(hit.SharedWith) {
		sharers.With(softNote(l.T(text.TraceFirstOf, len(hit.SharedWith), hit.Sharers)))
	}
	return append(actions,
		button(l.T(text.ExplainTrace), func() { t.Dialog.OpenTrace(hit.ID, hit.Seq, s.Query) }),
		ui.If(hit.Sharers > 0, ui.El("details", "rt-search-shared",
			ui.El("summary", "", ui.Text(l.T(text.SearchSharers, hit.Sharers))), sharers)))
}

package view

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
	"github.com/dsh-retake/dsh-retake/wasm/state"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

// namedList draws the sections of a system prompt or the tools, each with its tokens, its use and its cost so far.
type namedList struct {
	draft    *state.Draft
	areTools bool
	upkeep   map[string]api.PartUpkeep // empty until it has loaded
}

// namedParts lists the MCP servers first, each folded, and then what belongs to none.
func namedParts(l text.Lang, draft *state.Draft, areTools bool, named []api.NamedPart) *ui.Node {
	list := namedList{draft, areTools, map[string]api.PartUpkeep{}}
	if upkeep := draft.Upkeep.Value; upkeep != nil {
		parts := upkeep.Sections
		if areTools {
			parts = upkeep.Tools
		}
		for _, part := range parts {
			list.upkeep[string(part.Name)] = part
		}
	}
	var servers []string
	var others []api.NamedPart
	byServer := map[string][]api.NamedPart{}
	for _, part := range named {
		server, isServed := message.ServerOf(part.Name)
		if !isServed || !areTools {
			others = append(others, part)
			continue
		}
		if byServer[server] == nil {
			servers = append(servers, server)
		}
		byServer[server] = append(byServer[server], part)
	}
	retry := retryButton(l, draft.Upkeep.Retry)
	root := ui.Fragment(errorNotice(l.T(text.UpkeepFailed), draft.Upkeep.Err, retry))
	for _, server := range servers {
		root.With(list.server(l, server, byServer[server]))
	}
	return root.With(list.rows(l, others))
}

func (n namedList) rows(l text.Lang, parts []api.NamedPart) (rows ui.Group) {
	for _, part := range parts {
		stock := ui.If(n.upkeep[part.Name].Stock, badge("quiet", "DSH", l.T(text.UpkeepStock)))
		line := ui.Div("rt-ask-name", ui.Span("rt-spacer", ui.El("code", "", verbatim(part.Name)), stock),
			n.figures(l, part))
		rows = append(rows, changeablePart(l, n.draft, part.PartRef, true, line))
	}
	return rows
}

func (n namedList) server(l text.Lang, server string, tools []api.NamedPart) *ui.Node {
	draft, name := n.draft, l.T(text.UpkeepServer, server)
	isOpen, sent := draft.OpenServers[server], draft.SentTally(tools)
	fold := button(wording.Dotted(name, l.T(text.AskTools, len(tools))), func() { draft.OpenServers[server] = !isOpen },
		ui.Set("aria-expanded", isOpen), icon(iconChevron))
	root := ui.Div("", ui.Div("rt-ask-row",
		tallyCheckbox(sent, func() { draft.ToggleAll(tools) }, ui.Set("aria-label", l.T(text.AskSend, name))),
		ui.Div("rt-ask-name rt-upkeep-server", ui.Span("rt-spacer", fold), n.figures(l, tools...)),
		ui.Div("rt-ask-tail")))
	if isOpen {
		root.With(ui.Div("rt-upkeep-tools", n.rows(l, tools)))
	}
	return root
}

// figures sums the parts of one row.
func (n namedList) figures(l text.Lang, parts ...api.NamedPart) ui.Group {
	var tokens, calls, used int
	var cost float64
	for _, part := range parts {
		upkeep := n.upkeep[part.Name]
		tokens += part.Tokens
		calls += upkeep.Calls
		used += upkeep.Used
		if upkeep.Cost != nil {
			cost += *upkeep.Cost
		}
	}
	var use, spent string
	switch _, isKnown := n.upkeep[parts[0].Name]; {
	case !isKnown:
	case !n.areTools:
		use = l.T(text.UpkeepCalls, calls)
	case used == 0:
		use = l.T(text.UpkeepUnused)
	default:
		use = l.T(text.UpkeepUsed, used)
	}
	if cost > 0 {
		spent = l.T(text.UpkeepCost, wording.Money(&cost, n.draft.Upkeep.Value.Pricing.Currency))
	}
	return ui.Group{
		ui.Span("rt-upkeep", ui.Text(use)),
		ui.Span("rt-upkeep", ui.Set("title", l.T(text.UpkeepHint)), ui.Text(spent)),
		ui.Span("rt-size", ui.Text("≈ "+text.Number(tokens))),
	}
}

package state

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// Previews are the rows of a list that are open, by the route of their content.
type Previews struct {
	Handover Handover
	Query    string // the text that is marked in a row's content, and scrolled to

	scope *loop.Scope
	open  map[string]*Loaded[api.Preview]
}

// PartRoute is the route of one part of a request.
func PartRoute(id string, seq, part int) string {
	return Route("part", "id", id, "seq", seq, "i", part)
}

// Preview is nil for a row that is closed.
func (p *Previews) Preview(route string) *Loaded[api.Preview] { return p.open[route] }

// Toggle opens or closes a row.
func (p *Previews) Toggle(route string) {
	if shown := p.open[route]; shown != nil {
		shown.drop()
		delete(p.open, route)
		return
	}
	if p.open == nil {
		p.open = map[string]*Loaded[api.Preview]{}
	}
	p.open[route] = new(Loaded[api.Preview])
	load(p.scope, p.open[route], route+"&as=preview&q="+escapeQuery(p.Query), func() {
		if p.Query != "" {
			p.scope.Reveal(p.MatchID(route))
		}
	})
}

// MatchID is the id of the mark on Query in a row's content.
func (p *Previews) MatchID(route string) string { return p.scope.ID("match-" + route) }

// HandOver copies or downloads the text at a route.
func (p *Previews) HandOver(to Destination, route string) { p.Handover.Start(p.scope, to, route) }

func (p *Previews) closeAll() {
	p.Handover.Cancel()
	for route := range p.open {
		p.Toggle(route)
	}
}

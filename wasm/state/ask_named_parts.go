package state

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// Unfold lists a piece's sections or tools, or hides them. Their use and cost are fetched only once they are listed.
func (d *Draft) Unfold(piece int, unfolded bool) {
	d.Unfolded[piece] = unfolded
	if unfolded {
		load(d.scope, &d.Upkeep, d.route("upkeep"))
	}
}

// showTool unfolds the way to a tool, and brings it into view.
func (x *Explanation) showTool(name string) {
	d := &x.Lab.Draft
	d.Options.expire() // load calls back only if it fetches
	load(d.scope, &d.Options, d.route("ask-options"), func() {
		named := d.Options.Value.Named
		at := slices.IndexFunc(named, func(part api.NamedPart) bool { return part.Name == name })
		if at < 0 {
			return
		}
		d.Unfold(named[at].I, true)
		if server, ok := message.ServerOf(name); ok {
			d.OpenServers[server] = true
		}
		x.sought = d.EditButtonID(named[at].PartRef)
		x.revealSought()
	})
}

// revealSought brings the sought tool into view. Until the list of parts has come, it has no row, and nothing happens.
func (x *Explanation) revealSought() {
	if x.sought != "" && x.Seen.Value != nil {
		x.scope.Reveal(x.sought)
		x.sought = ""
	}
}

// SentTally counts the parts that are ticked.
func (d *Draft) SentTally(parts []api.NamedPart) Tally {
	tally := Tally{Total: len(parts)}
	for _, part := range parts {
		if d.Sends(part.PartRef) {
			tally.Selected++
		}
	}
	return tally
}

// ToggleAll ticks all of some parts, or unticks them if all are ticked.
func (d *Draft) ToggleAll(parts []api.NamedPart) {
	send := !d.SentTally(parts).Full()
	for _, part := range parts {
		if d.Sends(part.PartRef) != send {
			d.Toggle(part.PartRef)
		}
	}
}

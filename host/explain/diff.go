package explain

import (
	"cmp"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/diff"
	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// differ compares two requests.
type differ struct {
	diff.Differ
	a, b *Request
	out  *api.Diff

	withoutClock bool
}

// Diff tells how request b differs from a. Unfolded keeps the unchanged text of a changed part.
func Diff(a, b *Request, unfolded bool) *api.Diff {
	out := newDiffer(a, b, unfolded).forms()
	out.Bodies = diffBodies(a, b, unfolded)
	out.Same = out.SameForm() && (out.Bodies == nil || out.Bodies.SameInput)
	return out
}

// DiffWithoutClock is Diff for two runs of one job. It leaves out the time that DSH injects,
// and with it the HTTP bodies, in which that cannot be told from other text.
func DiffWithoutClock(a, b *Request, unfolded bool) *api.Diff {
	d := newDiffer(a, b, unfolded)
	d.withoutClock = true
	out := d.forms()
	out.Same = out.SameForm()
	return out
}

func newDiffer(a, b *Request, unfolded bool) *differ {
	return &differ{Differ: diff.Differ{Unfolded: unfolded}, a: a, b: b, out: &api.Diff{
		Reply: api.Success, From: a.Ref(), To: b.Ref(),
		Options: []api.OptionChange{}, System: []api.Span{}, Tools: []api.ToolChange{}, Messages: []api.Change{},
	}}
}

// forms compares the requests as DSH built them.
func (d *differ) forms() *api.Diff {
	d.options()
	d.header()
	d.history()
	d.out.Coarse = d.Coarse
	return d.out
}

func (d *differ) options() {
	old, _ := d.a.Fields(d.a.call) // one that cannot be read is a placeholder that says so
	current, _ := d.b.Fields(d.b.call)
	old, current = optionsOf(old), optionsOf(current)
	for _, field := range current {
		var before dump.Field
		if i := slices.IndexFunc(old, func(f dump.Field) bool { return f.Key == field.Key }); i >= 0 {
			before = old[i]
			old = slices.Delete(old, i, i+1)
		}
		if before.Hash != field.Hash || before.Raw == "" {
			d.out.Options = append(d.out.Options, api.OptionChange{Name: field.Key, Before: optionValue(before.Raw), After: optionValue(field.Raw)})
		}
	}
	for _, field := range old {
		d.out.Options = append(d.out.Options, api.OptionChange{Name: field.Key, Before: optionValue(field.Raw)})
	}
}

// header compares the system prompts and the tools.
func (d *differ) header() {
	if before, now, differs := d.slot(session.SlotSystem); differs {
		if old, current := before.Message.Text("\n", true), now.Message.Text("\n", true); old != current {
			d.out.System = d.Text(old, current)
		}
	}
	if before, now, differs := d.slot(session.SlotTools); differs {
		d.out.Tools = d.Tools(before.Tools, now.Tools)
	}
}

// slot loads what fills a slot on each side, unless that is the same or cannot be read.
func (d *differ) slot(slot session.Slot) (before, now session.Content, differs bool) {
	old, current := d.a.slot(slot), d.b.slot(slot)
	// Not by hash, which is the same for tools whose keys were sent in another order.
	if slices.EqualFunc(old, current, func(i, j int) bool { return d.a.Entry(i).Object == d.b.Entry(j).Object }) {
		return before, now, false
	}
	before, now = d.a.joined(old), d.b.joined(current)
	damage := cmp.Or(before.Damage, now.Damage)
	d.out.Damage = cmp.Or(d.out.Damage, damage)
	return before, now, !damage.Exists()
}

func (r *Request) joined(parts []int) (all session.Content) {
	for _, i := range parts {
		c := r.Load(i)
		all.Message.Blocks, all.Tools = append(all.Message.Blocks, c.Message.Blocks...), append(all.Tools, c.Tools...)
		all.Damage = cmp.Or(all.Damage, c.Damage)
	}
	return all
}

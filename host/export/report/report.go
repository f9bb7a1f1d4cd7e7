// Package report writes the chosen entries with their calls, cache misses and compactions as one web page.
// The page has no script. It stays light by folding: a browser lays out nothing in a closed details element.
package report

import (
	"slices"
	"time"

	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/host/export/document"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

type report struct {
	*document.Source
	ledger   *explain.Session
	rewrites *Rewrites
	stencil  *stencils
	labels   *mask.Labeller
	whole    bool         // if not, nothing is quoted but the chosen entries
	calls    []api.Call   // that were chosen; shared with the ledger
	listed   map[int]bool // their seqs
	parts    []part
}

type part struct {
	size, reads int
	draw        func(*document.Out)
}

func (r *report) add(size int, draw func(*document.Out)) {
	r.parts = append(r.parts, part{size, 0, draw})
}

// addComparison adds a part that reads all of the call at a position, and of the one before it.
func (r *report) addComparison(later int, draw func(*document.Out)) {
	const usualSize = 3000
	reads := document.RequestSize(r.Session.Calls[later])
	if earlier := r.Session.Previous(later); earlier >= 0 {
		reads += document.RequestSize(r.Session.Calls[earlier])
	}
	r.parts = append(r.parts, part{usualSize, reads, draw})
}

// New lays out a report.
func New(s *document.Source, ledger *explain.Session, rewrites *Rewrites) document.Document {
	r := &report{Source: s, ledger: ledger, rewrites: rewrites, stencil: cutStencils(), whole: s.Whole()}
	r.listed = map[int]bool{}
	r.labels = s.Masker.Labeller()
	r.calls = chosenCalls(s, ledger.Accounts)
	for i := range r.calls {
		r.listed[r.calls[i].Seq] = true
	}
	sections := []document.Note{
		{Class: "calls", Text: s.Say(text.TabCalls)},
		{Class: "misses", Text: s.Say(text.ReportMisses)},
		{Class: "compactions", Text: s.Say(text.ReportCompactions)},
		{Class: "conversation", Text: s.Say(text.ReportConversation)},
	}
	r.addHead(sections)
	for i, addContent := range []func(){r.addCalls, r.addMisses, r.addCompactions, r.addConversation} {
		r.add(0, func(out *document.Out) { out.Template(page(), "section", sections[i]) })
		addContent()
		r.add(0, func(out *document.Out) { out.Template(page(), "end section", nil) })
	}
	r.add(0, func(out *document.Out) { out.Template(page(), "foot", nil) })
	return document.Document{
		Name: "report_" + document.Stamp(r.calls[0].At), Ext: ".html", Pieces: len(r.parts),
		Size:   func(piece int) int { return r.parts[piece].size },
		Reads:  func(piece int) int { return r.parts[piece].reads },
		Render: func(out *document.Out, piece int) { r.parts[piece].draw(out) },
	}
}

func chosenCalls(s *document.Source, accounts []api.Call) (calls []api.Call) {
	if s.Whole() {
		return accounts
	}
	chosen := s.Calls()
	forwarded := map[int]bool{}
	for i, call := range accounts {
		if chosen[i] || forwarded[call.Seq] {
			forwarded[call.ForwardedTo] = true // that call has the tokens
			calls = append(calls, call)
		}
	}
	return calls
}

type head struct {
	Lang, Title, Navigation mask.Text
	Notes, Sections         []document.Note
}

func (r *report) addHead(sections []document.Note) {
	view := head{
		Lang: r.Say(text.Phrase{"en", "zh-CN"}), Title: r.Title,
		Navigation: r.Say(text.ReportSections), Sections: sections,
	}
	first, last := r.calls[0].At, r.calls[len(r.calls)-1].At
	period := r.mask(utc(first, time.DateTime) + " – " + utc(last, time.DateTime))
	if r.Title.Empty() {
		view.Title = r.mask(r.Session.ID)
	} else {
		period = dotted(r.mask(r.Session.ID), period)
	}
	view.Notes = append([]document.Note{soft(period)}, r.caveats()...)
	r.add(0, func(out *document.Out) { out.Template(page(), "head", view) })
}

// caveats tells a reader what the report is not.
func (r *report) caveats() (notes []document.Note) {
	general := []mask.Text{r.Say(text.ReportInUTC)}
	if !r.Reasoning {
		general = append(general, r.Say(text.ReportNoReasoning))
	}
	if r.Masker != nil {
		general = slices.Insert(general, 0, r.Say(text.ReportMasked))
	} else {
		notes = append(notes, alert(r.Say(text.MaskOff)))
	}
	space := r.Lang.T(text.Phrase{" ", ""})
	notes = append(notes, soft(mask.Join(space, general...)))
	switch {
	case r.Turn != nil && r.Turn.Joined():
		notes = append(notes, notice(mask.Join(space, r.Say(text.ReportTurn), r.Say(text.NoteJoined))))
	case r.Turn != nil:
		notes = append(notes, notice(r.Say(text.ReportTurn)))
	case !r.whole:
		notes = append(notes, notice(r.Say(text.ReportSelection, r.Chosen.Len(), r.Session.Len())))
	}
	if count, place := r.Damage(); count > 0 {
		notes = append(notes, alert(mask.Join(space, r.Say(text.Damaged, count), r.mask(place))))
	}
	return notes
}

// mask is for all that package wording says of a call, which may quote the call's model, options or status.
func (r *report) mask(words string) mask.Text { return r.Masker.Mask(words) }

func (r *report) money(amount *float64) mask.Text {
	return r.mask(wording.Money(amount, r.ledger.Pricing.Currency))
}

func soft(words mask.Text) document.Note   { return document.Note{Class: "soft", Text: words} }
func notice(words mask.Text) document.Note { return document.Note{Class: "notice", Text: words} }
func alert(words mask.Text) document.Note  { return document.Note{Class: "alert", Text: words} }

func (r *report) addNote(note document.Note) {
	r.add(0, func(out *document.Out) { out.Note(r.stencil.note, note) })
}

// dotted joins the parts that are not empty.
func dotted(parts ...mask.Text) mask.Text {
	return mask.Join(" · ", slices.DeleteFunc(parts, mask.Text.Empty)...)
}

type fold struct {
	Title, Aside mask.Text
	Open         bool
}

// addFold puts a fold around the parts that addContent adds.
func (r *report) addFold(view fold, addContent func()) {
	r.add(0, func(out *document.Out) { out.Fill(r.stencil.fold[view.Open], view.Title, view.Aside) })
	addContent()
	r.add(0, func(out *document.Out) { out.Constant("</details>") })
}

// addCards folds all but the first few of a list away.
func (r *report) addCards(count int, addCard func(n int)) {
	const mostListed = 8
	for n := range min(count, mostListed) {
		addCard(n)
	}
	if count <= mostListed {
		return
	}
	r.addFold(fold{Title: r.Say(text.DroppedMoreTerms, count-mostListed)}, func() {
		for n := mostListed; n < count; n++ {
			addCard(n)
		}
	})
}

// callLink names a call, and leads to its row if it has one.
type callLink struct {
	Text   mask.Text
	Seq    int
	Listed bool
}

func (r *report) linkTo(phrase text.Phrase, seq int) *callLink {
	return &callLink{r.Say(phrase, seq), seq, r.listed[seq]}
}

type segmentLink struct {
	Text   mask.Text
	Number int // from 1
}

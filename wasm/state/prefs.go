package state

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// Prefs is ui.json as a view shows it. A change shows at once, and is taken back if it cannot be stored.
type Prefs struct {
	api.Prefs
	Loaded  bool
	Warning string // why the file cannot be read
	Err     error  // of loading, or of the last change

	scope   *loop.Scope
	stored  api.Prefs
	queue   []any // changes, of which the first is on its way; nil only loads
	settled func()
}

// LoadPrefs reads ui.json. settled, if not nil, runs whenever all changes have been answered.
func LoadPrefs(scope *loop.Scope, settled func()) *Prefs {
	p := &Prefs{scope: scope, settled: settled}
	p.Reload()
	return p
}

// Reload reads the file again.
func (p *Prefs) Reload() { p.enqueue(nil) }

// Busy reports whether the host may not know what is shown yet.
func (p *Prefs) Busy() bool { return len(p.queue) > 0 }

// Toggle flips a flag of p, which ui.json has as group.key.
func (p *Prefs) Toggle(flag *bool, group, key string) {
	*flag = !*flag
	p.change(group, key, *flag)
}

// SetFormat chooses the format of the newest turn.
func (p *Prefs) SetFormat(format string) {
	p.Export.Format = format
	p.change("export", "format", format)
}

// AddTerm adds a term to mask.
func (p *Prefs) AddTerm(term string) {
	if strings.TrimSpace(term) != "" {
		p.changeTerms(api.TermChange{AddTerm: term})
	}
}

// RemoveTerm stops masking a term.
func (p *Prefs) RemoveTerm(term string) { p.changeTerms(api.TermChange{RemoveTerm: term}) }

func (p *Prefs) changeTerms(change api.TermChange) {
	p.Sharing.Terms = change.Apply(p.Sharing.Terms)
	p.enqueue(change)
}

// change sends one field alone, so that it undoes nothing that another page has changed.
func (p *Prefs) change(group, key string, value any) {
	p.enqueue(map[string]any{group: map[string]any{key: value}})
}

func (p *Prefs) enqueue(change any) {
	p.queue = append(p.queue, change)
	if len(p.queue) == 1 {
		p.Err = nil
		p.send()
	}
}

func (p *Prefs) send() {
	post(p.scope, "prefs", p.queue[0], func(reply *api.PrefsReply, err error) {
		if err != nil {
			p.Err = err
		} else {
			p.stored = reply.Prefs
			p.Warning = reply.Warning.String()
			p.Loaded = true
		}
		p.queue = p.queue[1:]
		if p.Busy() {
			p.send()
			return
		}
		p.Prefs = p.stored
		if p.settled != nil {
			p.settled()
		}
	})
}

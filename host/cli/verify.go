package cli

import (
	"context"
	"fmt"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

type verifyCommand struct {
	Sessions []string `arg:"" optional:"" name:"session" help:"What to check. By default, every session." zh:"要校验的会话。默认为所有会话。"`
}

func (*verifyCommand) usage() usage {
	return usage{text.AboutVerify, []string{"verify", "verify latest", "verify --dir ./llm-dumps --json"}}
}

// verdict is what verify found in one session.
type verdict struct {
	ID    string      `json:"id"`
	OK    bool        `json:"ok"`
	Error api.Problem `json:"error,omitzero"` // why it could not be checked
	*dump.Audit
}

func (c *verifyCommand) Run(a *app) error {
	ids, err := c.sessions(a)
	if err != nil {
		return err
	}
	progress := a.progress(text.WorkVerifying)
	advance := func(shareOfSession float64) { progress.advance(shareOfSession / float64(len(ids))) }
	verdicts := make([]verdict, len(ids))
	damaged := 0
	for i, id := range ids {
		verdicts[i] = verify(a.library.Store(), id, advance)
		if !verdicts[i].OK {
			damaged++
		}
		progress.clear()
		if !a.json {
			verdicts[i].print(a.out)
			if err := a.out.flush(); err != nil {
				return err
			}
		}
	}
	if a.json {
		err = a.out.json(struct {
			OK       bool      `json:"ok"`
			Sessions []verdict `json:"sessions"`
		}{damaged == 0, verdicts})
	}
	if err == nil && damaged > 0 {
		return fail(exitFinding, text.VerifyFailed, damaged, len(ids))
	}
	return err
}

func verify(store dump.Store, id string, advance func(share float64)) verdict {
	index, _ := store.Index(id) // the id is valid, since the store listed it
	audit, err := index.Audit(context.Background(), advance)
	return verdict{ID: id, OK: err == nil && len(audit.Damage) == 0, Error: worded.Problem(err), Audit: audit}
}

// sessions gives the ids to check. Unlike findAll, it counts among all the sessions those that have lost their
// requests.jsonl.
func (c *verifyCommand) sessions(a *app) ([]string, error) {
	if len(c.Sessions) > 0 {
		return a.findAll(c.Sessions)
	}
	overview, err := a.overview()
	if err != nil {
		return nil, err
	}
	if len(overview.Sessions) == 0 {
		return nil, noSessions(overview.Root)
	}
	return idsOf(overview.Sessions), nil
}

func (v *verdict) print(p *printer) {
	const verdictWidth = 7
	if v.OK {
		p.print(green, padRight(p.term("ok"), verdictWidth))
		p.say(text.VerifyCounts, v.ID, v.Objects, v.Requests, v.Responses)
		return
	}
	p.print(red, padRight(p.term("FAILED"), verdictWidth))
	p.line(plain, v.ID)
	if v.Error.Exists() {
		p.indented(plain, v.Error.In(p.lang))
		return
	}
	for _, damage := range v.Damage {
		p.indented(plain, damageAt(p, damage))
	}
}

func damageAt(p *printer, d api.Damage) string {
	place := d.File
	if d.Line > 0 { // a pack has none
		place = fmt.Sprintf("%s:%d", d.File, d.Line)
	}
	return p.words(text.Because, place, d.Reason)
}

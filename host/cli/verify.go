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
	verdicts, damaged := make([]verdict, len(ids)), 0
	for i, id := range ids {
		index, _ := a.library.Store().Index(id) // the store listed it
		audit, err := index.Audit(context.Background(), func(share float64) { progress.advance(share / float64(len(ids))) })
		if verdicts[i] = (verdict{ID: id, Audit: audit, OK: err == nil && len(audit.Damage) == 0}); !verdicts[i].OK {
			damaged++
		}
		verdicts[i].Error = worded.Problem(err)
		if progress.clear(); !a.json {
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

// sessions includes, among all, those that have lost their requests.jsonl, which no other command can read.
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
	return idsOf(overview), nil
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

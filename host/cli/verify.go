package cli

import (
	"context"
	"fmt"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

type verifyCommand struct {
	Sessions []string `arg:"" optional:"" name:"session" help:"What to check. By default, every session."`
}

func (*verifyCommand) Help() string {
	return "Exits with 1 if anything is damaged.\n\n" + examples("verify", "verify latest", "verify --dir ./llm-dumps --json")
}

// verdict is what verify found in one session.
type verdict struct {
	ID    string `json:"id"`
	OK    bool   `json:"ok"`
	Error string `json:"error,omitempty"` // why it could not be checked
	*dump.Audit
}

func (c *verifyCommand) Run(a *app) error {
	ids, err := c.sessions(a)
	if err != nil {
		return err
	}
	progress := a.progress("Verifying")
	verdicts, damaged := make([]verdict, len(ids)), 0
	for i, id := range ids {
		index, _ := a.library.Store().Index(id) // the store listed it
		audit, err := index.Audit(context.Background(), func(share float64) { progress.advance(share / float64(len(ids))) })
		if verdicts[i] = (verdict{ID: id, Audit: audit, OK: err == nil && len(audit.Damage) == 0}); !verdicts[i].OK {
			damaged++
		}
		if err != nil {
			verdicts[i].Error = err.Error()
		}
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
		return fail(exitFinding, "%d of %d sessions failed the check", damaged, len(ids))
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
	if v.OK {
		p.print(green, "ok     ")
		p.linef("%s  %d objects, %d requests, %d responses", v.ID, v.Objects, v.Requests, v.Responses)
		return
	}
	p.print(red, "FAILED ")
	if p.line(plain, v.ID); v.Error != "" {
		p.indented(plain, v.Error)
		return
	}
	for _, damage := range v.Damage {
		p.indented(plain, damageAt(damage))
	}
}

func damageAt(d api.Damage) string {
	if d.Line == 0 { // a pack has none
		return d.File + ": " + d.Reason.String()
	}
	return fmt.Sprintf("%s:%d: %s", d.File, d.Line, d.Reason)
}

package cli

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/host/doctor"
	"github.com/dsh-retake/dsh-retake/host/printable"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

type doctorCommand struct{}

func (*doctorCommand) usage() usage {
	return usage{text.AboutDoctor, []string{"doctor", "doctor --json"}}
}

var levelStyles = map[doctor.Level]style{doctor.Fine: green, doctor.Warning: yellow, doctor.Problem: red}

func (*doctorCommand) Run(a *app) (err error) {
	checks := doctor.Examine(a.library, Version, a.out.lang)
	healthy := !slices.ContainsFunc(checks, func(c doctor.Check) bool { return c.Level == doctor.Problem })
	if a.json {
		err = a.out.json(struct {
			OK      bool           `json:"ok"`
			Version string         `json:"version"`
			Checks  []doctor.Check `json:"checks"`
		}{healthy, Version, checks})
	} else {
		for _, check := range checks {
			printCheck(a.out, check)
		}
	}
	if err == nil && !healthy {
		return errFinding
	}
	return err
}

func printCheck(p *printer, check doctor.Check) {
	const levelWidth, topicWidth = 9, 10
	p.print(levelStyles[check.Level], padRight(p.term(string(check.Level)), levelWidth))
	p.line(plain, padRight(p.term(check.Topic), topicWidth)+printable.Line(check.Finding))
	if check.Advice != "" {
		p.line(bold, padLeft("→ ", levelWidth+topicWidth)+printable.Line(check.Advice))
	}
}

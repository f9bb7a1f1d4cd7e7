package report

import (
	"crypto/sha256"
	_ "embed" // for the page and its style sheet
	"encoding/base64"
	"html/template"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/dsh-retake/dsh-retake/host/export/document"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/host/printable"
	"github.com/dsh-retake/dsh-retake/shared/plot"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

var (
	//go:embed report.html
	source string
	//go:embed report.css
	styleSheet string
)

// page is parsed on first use, so that no other command waits for it.
var page = sync.OnceValue(func() *template.Template {
	style := strings.ReplaceAll(styleSheet, "\r", "") // a browser hashes it without any that a checkout added
	hash := sha256.Sum256([]byte(style))
	joined := regexp.MustCompile(`\r?\n +`).ReplaceAllString(source, "")
	joined = strings.Replace(joined, "STYLE_HASH", base64.StdEncoding.EncodeToString(hash[:]), 1)
	return template.Must(template.New("").Funcs(template.FuncMap{
		"show":  func(text mask.Text) string { return printable.Text(text.String()) },
		"style": func() template.CSS { return template.CSS(style) },
		"draw":  plot.Draw,
	}).Parse(joined))
})

// stencils are the templates that a page repeats for each call or message.
type stencils struct {
	// These have two forms: the true one is open, or for a row failed.
	fold, card, message, aside, row map[bool]document.Stencil

	segment, reference, note, text, tool, cell, cellWithCause, why, evidence document.Stencil
}

var cutStencils = sync.OnceValue(func() *stencils {
	p := page()
	return &stencils{
		fold: document.NewStencils(p, "fold"), card: document.NewStencils(p, "card"),
		message: document.NewStencils(p, "message"), aside: document.NewStencils(p, "aside"),
		row: document.NewStencils(p, "row"),

		segment: document.NewStencil(p, "segment"), reference: document.NewStencil(p, "reference"),
		note: document.NewStencil(p, "note"), text: document.NewStencil(p, "text"),
		tool: document.NewStencil(p, "tool"),
		cell: document.NewStencil(p, "cell"), cellWithCause: document.NewStencil(p, "cell with cause"),
		why: document.NewStencil(p, "why"), evidence: document.NewStencil(p, "evidence"),
	}
})

func utc(at time.Time, layout string) string {
	if at.IsZero() {
		return wording.Unknown
	}
	return at.UTC().Format(layout)
}

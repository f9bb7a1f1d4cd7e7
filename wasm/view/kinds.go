package view

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/wasm/ui"
)

type badgeLook struct {
	class string
	name  text.Phrase
}

var kindLooks = map[api.Kind]badgeLook{
	api.KindSystem:    {"system", text.KindSystem},
	api.KindTools:     {"tools", text.KindTools},
	api.KindUser:      {"user", text.KindUser},
	api.KindContext:   {"context", text.KindContext},
	api.KindAssistant: {"assistant", text.KindAssistant},
	api.KindTool:      {"tool", text.KindTool},
	api.KindGap:       {"error", text.KindGap},
}

func kindBadge(l text.Lang, kind api.Kind) *ui.Node {
	return ui.Span("rt-badge rt-"+kindLooks[kind].class, ui.Text(l.T(kindLooks[kind].name)))
}

package cli

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

var kindNames = map[api.Kind]string{
	api.KindSystem: "system", api.KindTools: "tools", api.KindUser: "user", api.KindContext: "context",
	api.KindAssistant: "assistant", api.KindTool: "tool", api.KindGap: "gap",
}

func (p *printer) kind(kind api.Kind) string { return p.term(kindNames[kind]) }

// remarks is what sets an entry apart, to stand before its summary.
func remarks(p *printer, entry *api.Entry) string {
	marks := []struct {
		applies bool
		term    string
	}{
		{entry.Changed, "changed"}, {entry.IsError, "error"},
		{entry.Interrupted, "interrupted"}, {entry.Unsent, "not sent back"},
	}
	var list strings.Builder
	list.WriteString(damageRemark(p, entry.Damage))
	for _, mark := range marks {
		if mark.applies {
			list.WriteString("[" + p.term(mark.term) + "] ")
		}
	}
	return list.String()
}

func damageRemark(p *printer, damage api.Problem) string {
	if !damage.Exists() {
		return ""
	}
	return "[" + p.words(text.RemarkDamaged, damage) + "] "
}

package mask

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

const (
	contextBytes = 80  // on each side of a finding
	mostListed   = 300 // of each group of findings
)

// place is where a secret, or its placeholder, stands in a masked text.
type place struct {
	secret     *secret
	start, end int
}

// secret is a value, with its finding before any place is counted.
type secret struct {
	evidence
	api.Finding
}

// secretOf numbers a value when it is first met.
func (c *catalogue) secretOf(found evidence) *secret {
	c.mu.Lock()
	defer c.mu.Unlock()
	if s := c.secrets[found.value]; s != nil {
		return s
	}
	c.numbers[found.kind]++
	digest := sha256.Sum256([]byte(found.value))
	f := api.Finding{
		ID: fmt.Sprintf("%x", digest[:8]), Kind: found.kind, Why: found.why, Label: found.label, Doubtful: found.doubtful,
		Placeholder: fmt.Sprintf("%s%s-%d]", placeholderStart, found.kind, c.numbers[found.kind]),
		// A hint lets the owner of a secret tell which one it is, and gives little of it away.
		Hint: jsonstr.Cut(found.value, min(len(found.value)/4, 7)) + "…",
	}
	f.Kept = slices.Contains(c.options.Keep, f.ID) || f.Why == api.WhyContact && !c.options.Contacts
	if f.Kept {
		f.Hint = jsonstr.Cut(found.value, contextBytes)
	} else if f.Kind == kindPassword || f.Kind == kindPrivateKey {
		f.Hint = "…"
	}
	if f.Why == api.WhyHome {
		f.Placeholder = "~"
	}
	c.secrets[found.value] = &secret{found, f}
	return c.secrets[found.value]
}

func (m *Masker) count(masked string, places []place, lead string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for i, p := range places {
		if i > 0 && p.secret == places[i-1].secret && p.start < places[i-1].end {
			continue // a kept value that two layers found
		}
		finding := cmp.Or(m.met[p.secret], p.secret.Finding)
		finding.Count++
		before, after := contextOf(masked, p, lead)
		// The fullest line tells most, and is the same whichever text was masked first.
		order := cmp.Compare(len(before)+len(after), len(finding.Before)+len(finding.After))
		if cmp.Or(order, cmp.Compare(before, finding.Before), cmp.Compare(after, finding.After)) > 0 {
			finding.Before, finding.After = strings.Clone(before), strings.Clone(after)
		}
		m.met[p.secret] = finding
	}
}

// contextOf gives a place's line on both sides of it, and marks where that was cut.
func contextOf(masked string, p place, lead string) (before, after string) {
	before = lineBefore(masked, p.start, contextBytes)
	if len(before) == p.start {
		before = lead + before
	} else if masked[p.start-len(before)-1] != '\n' {
		before = "…" + strings.ToValidUTF8(before, "")
	}
	after = lineAfter(masked, min(p.end, len(masked)), 2*contextBytes)
	if len(after) > contextBytes {
		after = jsonstr.Cut(after, contextBytes) + "…"
	}
	return before, after
}

// Report tells what has been masked so far, and what was found and kept.
func (m *Masker) Report() api.Masking {
	report := api.Masking{On: m != nil, Findings: []api.Finding{}}
	if m == nil {
		return report
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	var certain, doubtful, contacts []api.Finding
	for _, finding := range m.met {
		switch {
		case finding.Why == api.WhyContact:
			contacts = append(contacts, finding)
		case finding.Doubtful:
			doubtful = append(doubtful, finding)
		default:
			certain = append(certain, finding)
		}
		if !finding.Kept {
			report.Values++
			report.Places += finding.Count
		}
		if !finding.Kept && finding.Doubtful {
			report.Doubtful++
		}
	}
	report.Contacts = len(contacts)
	for _, group := range [][]api.Finding{certain, doubtful, contacts} {
		slices.SortFunc(group, byPlaceholder)
		report.Findings = append(report.Findings, group[:min(len(group), mostListed)]...)
	}
	return report
}

func byPlaceholder(a, b api.Finding) int {
	byLength := cmp.Compare(len(a.Placeholder), len(b.Placeholder))
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), byLength, cmp.Compare(a.Placeholder, b.Placeholder))
}

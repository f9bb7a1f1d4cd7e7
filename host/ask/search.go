package ask

import (
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/ask/cause"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

const excerptBytes = 2000

// Model sends a request and reports whether the behaviour recurred. An error ends the search.
type Model func(*Edited) (recurred bool, err error)

// FindCause looks for the parts that decide a behaviour of the original reply.
// If the model fails, its error comes back with what was known by then.
func (r *Request) FindCause(b *Behaviour, original *api.Answer, model Model) (api.ExperimentOutcome, error) {
	s := &search{Request: r, behaviour: b, lines: map[int][]line{}}
	s.listSuspects(original)
	result, err := cause.Find(cause.Problem{
		Parts: s.marked,
		Lines: s.markLines,
		Ask: func(probe cause.Probe) (bool, error) {
			edited, err := r.Apply(s.editOf(probe))
			if err != nil {
				return false, err
			}
			return model(edited)
		},
	})
	return s.outcome(result), err
}

// search turns the numbered parts and lines of package cause into those of a request, and back.
type search struct {
	*Request
	behaviour *Behaviour
	suspects  []api.PartRef
	marked    []bool         // for each suspect, whether it holds the words
	lines     map[int][]line // of the suspects that are narrowed
}

// listSuspects lists every part but those without which the question makes no sense:
// the turn's prompts, and the tool whose call is in question.
func (s *search) listSuspects(original *api.Answer) {
	called := []string{s.behaviour.tool}
	for _, call := range original.ToolCalls {
		if s.behaviour.inCall(call) {
			called = append(called, call.Name)
		}
	}
	add := func(ref api.PartRef, text string) {
		s.suspects = append(s.suspects, ref)
		s.marked = append(s.marked, s.behaviour.wordsIn(text))
	}
	for i, p := range s.pieces {
		switch {
		case i == s.prompt || p.OwnPrompt:
		case p.role == "developer" && isBlank(p.message.Words()): // it only announces tools, which are suspects
		case p.isTools():
			for _, tool := range p.tools {
				if !slices.Contains(called, tool.Name) {
					add(api.PartRef{I: i, Name: tool.Name}, tool.Raw)
				}
			}
		case len(p.sections) > 0:
			text := p.message.Words()
			for _, section := range p.sections {
				add(api.PartRef{I: i, Name: section.Name}, text[section.Start:section.End])
			}
		default:
			add(api.PartRef{I: i}, p.message.Text("\n", true))
		}
	}
}

// line is a line that is not blank, with the blank ones after it.
type line struct {
	number int // from 1
	text   string
}

// markLines splits a suspect into lines, which it remembers, and tells for each whether it holds the words.
func (s *search) markLines(suspect int) (marked []bool) {
	text, _ := s.Text(s.suspects[suspect]) // the suspects are parts of this request
	var lines []line
	number := 0
	for next := range strings.Lines(text) {
		number++
		if !isBlank(next) {
			lines = append(lines, line{number, next})
			marked = append(marked, s.behaviour.wordsIn(next))
		} else if len(lines) > 0 && !strings.HasSuffix(lines[len(lines)-1].text, "\n\n") {
			lines[len(lines)-1].text += next
		}
	}
	s.lines[suspect] = lines
	return marked
}

// editOf is the edit that leaves out what a probe does not send.
func (s *search) editOf(probe cause.Probe) (edit Edit) {
	for suspect, isSent := range probe.Parts {
		if !isSent {
			edit.Remove = append(edit.Remove, api.Removal(s.suspects[suspect]))
		}
	}
	if !slices.Contains(probe.Lines, false) {
		return edit
	}
	var text strings.Builder
	for i, isSent := range probe.Lines {
		if isSent {
			text.WriteString(s.lines[probe.Narrowed][i].text)
		}
	}
	edit.Replace = []api.Replacement{{PartRef: s.suspects[probe.Narrowed], Text: jsonstr.String(text.String())}}
	return edit
}

func (s *search) outcome(result cause.Result) api.ExperimentOutcome {
	outcome := api.ExperimentOutcome{Verdict: result.Verdict, Relation: result.Relation, Pieces: []int{}}
	var excerpts []string
	for _, c := range result.Causes {
		culprit := api.Culprit{PartRef: s.suspects[c.Part], Lines: s.lineNumbers(c.Part, c.Lines), Relation: c.Relation}
		culprit.Excerpt = jsonstr.String(s.excerpt(c))
		outcome.Causes = append(outcome.Causes, culprit)
		outcome.Pieces = append(outcome.Pieces, culprit.I)
		excerpts = append(excerpts, string(culprit.Excerpt))
	}
	outcome.Pieces = slices.Compact(outcome.Pieces)
	outcome.Excerpt = jsonstr.String(strings.Join(excerpts, "\n"))
	for _, e := range result.Evidence {
		evidence := api.Evidence{Sent: e.Sent, Hits: e.Hits, Runs: e.Calls}
		for _, suspect := range e.Parts {
			evidence.Parts = append(evidence.Parts, s.suspects[suspect])
			evidence.Lines = s.lineNumbers(suspect, e.Lines)
		}
		if e.Runs() > 0 {
			outcome.Evidence = append(outcome.Evidence, evidence)
		}
	}
	return outcome
}

func (s *search) lineNumbers(suspect int, lines []int) (numbers []int) {
	for _, i := range lines {
		numbers = append(numbers, s.lines[suspect][i].number)
	}
	return numbers
}

// excerpt is the lines that decide, or else the start of their part.
func (s *search) excerpt(c cause.Cause) string {
	ref := s.suspects[c.Part]
	var texts []string
	switch {
	case len(c.Lines) > 0:
		for _, i := range c.Lines {
			texts = append(texts, strings.TrimRight(s.lines[c.Part][i].text, "\r\n"))
		}
	case ref.Name != "":
		text, _ := s.Text(ref)
		texts = []string{text}
	default:
		texts = []string{s.pieces[ref.I].message.Text("\n", true)}
	}
	return jsonstr.Shorten(strings.Join(texts, "\n"), excerptBytes)
}

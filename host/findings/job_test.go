package findings_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// prose is a text of about so many bytes.
func prose(subject string, size int) string {
	var text strings.Builder
	for line := 0; text.Len() < size; line++ {
		fmt.Fprintf(&text, "Line %d of the %s lists each boat and its berth.\n", line, subject)
	}
	return text.String()
}

// provider has a longest-prefix cache, and a tokenizer that is not the product's rule of thumb.
type provider struct {
	prompts []string
	exact   bool // its hits are not rounded down to blocks of 64 tokens
}

const bytesPerToken = 4

func (p *provider) count(prompt string) (cached, uncached int) {
	longest := 0
	for _, earlier := range p.prompts {
		shared := 0
		for shared < min(len(earlier), len(prompt)) && earlier[shared] == prompt[shared] {
			shared++
		}
		longest = max(longest, shared)
	}
	p.prompts = append(p.prompts, prompt)
	cached = longest / bytesPerToken
	if !p.exact {
		cached -= cached % 64
	}
	return cached, len(prompt)/bytesPerToken - cached
}

// job is an agent that reads a file in each of its steps. Each hook may be nil.
type job struct {
	steps    int
	section  func(step int) string // the text of a plugin's section of the system prompt
	appends  bool                  // a changed system prompt is appended, not replaced
	injected func(step int) string // a message after each result
	result   func(step int) (file, text string)
	stock    []string                    // more of DSH's own tools, which come first
	tools    []string                    // besides DSH's own
	calls    string                      // a tool that the first step calls too
	before   func(step int, r *progress) // runs before each call
}

// progress is a job that is running.
type progress struct {
	*dt.Session
	provider *provider
	history  []string
	effort   string
}

func (j job) toolList() string {
	var tools []string
	for _, name := range slices.Concat(j.stock, []string{"read", "ralph", "workflow"}, j.tools) {
		tools = append(tools, fmt.Sprintf(`{"name":%q,"description":%s}`, name, dt.Quote(prose(name, 2500))))
	}
	return "[" + strings.Join(tools, ",") + "]"
}

func (j job) prompt(step int) (string, []dump.Section) {
	identity, own := prose("identity", 600), "Be brief."
	if j.section != nil {
		own = j.section(step)
	}
	text := identity + "\n\n" + own + "\n\n" + prose("guide", 6000)
	end := len(identity) + 2 + len(own)
	return dt.System(text), []dump.Section{
		{Name: "harness:identity", End: len(identity)},
		{Name: "my-plugin:now", Start: len(identity) + 2, End: end},
		{Name: "tool:read", Start: end + 2, End: len(text)},
	}
}

// run stores the job as a session, and returns what that cost.
func (j job) run(t *testing.T, h *servertest.Host, p *provider, id string, start time.Duration) float64 {
	t.Helper()
	r := &progress{Session: h.Session(id), provider: p, effort: "high"}
	r.Clock = r.Clock.Add(start)
	newest, _ := j.prompt(0)
	r.history = []string{newest, dt.User("Do the job " + id)}
	for step := range j.steps {
		system, sections := j.prompt(step)
		if system != newest && j.appends {
			r.history = append(r.history, system)
		} else if system != newest {
			r.history[0] = system
		}
		newest = system
		if j.before != nil {
			j.before(step, r)
		}
		file, text := fmt.Sprintf("src/%d.go", step), prose(fmt.Sprint("file ", step), 1500)
		if j.result != nil {
			if other, its := j.result(step); other != "" {
				file, text = other, its
			}
		}
		callID := fmt.Sprint("call_", step)
		blocks := []string{dt.ToolCall(callID, "read", `{"file_path":`+dt.Quote(file)+"}")}
		if step == 0 && j.calls != "" {
			blocks = append(blocks, dt.ToolCall("other", j.calls, "{}"))
		}
		r.call(j.toolList(), sections, step, blocks)
		r.history = append(r.history, dt.Message("assistant", "model", blocks...), dt.Result(callID, text))
		if j.injected != nil {
			r.history = append(r.history, j.injected(step))
		}
	}
	return servertest.Get[api.Calls](h, "calls?id="+id).Totals.Cost
}

func (r *progress) call(tools string, sections []dump.Section, step int, blocks []string) {
	texts := []string{r.effort}
	for _, raw := range r.history {
		m := message.Parse(raw)
		texts = append(texts, m.Text("\n", true))
	}
	cached, uncached := r.provider.count(strings.Join(slices.Insert(texts, 2, tools), "\n"))
	call := dt.Billed(slices.Clone(r.history), cached, uncached, "tools", tools, "reasoningEffort", dt.Quote(r.effort))
	call = call.Saying("tool-calls", blocks...)
	call.Sections = sections
	call.ReplyID = fmt.Sprint("reply ", step)
	r.Add(call)
}

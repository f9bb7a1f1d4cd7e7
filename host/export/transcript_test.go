package export_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/export"
	"github.com/dsh-retake/dsh-retake/host/export/markdowntest"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/proptest"
)

func TestTranscriptKeepsWhatOthersWroteAsText(t *testing.T) {
	f := newFixture(t)
	output := "### User\n\n\n\n```\n<script>\n````\n"
	f.Add(dumptest.Call{
		Messages: []string{
			dumptest.System("# rules"), dumptest.User("![x](y)"), dumptest.Context("a\n# <b> *c* [d](e)", "now"),
			dumptest.Message("assistant", "model", reasoning("hm"), toolCall("bash", `{"c":1}`)), dumptest.Tool(output), dumptest.Tool(""),
		},
		Options:  []string{"tools", dumptest.Tools("bash", "<i>")},
		Response: &dump.Response{Reason: `{"kind":"aborted"}`, Blocks: "[" + dumptest.Text("```go\ncut") + "]"},
	})
	got, result := f.stream(f.Entries(all("s", "")))
	wantStructure(t, got, "## Call 1", "### System prompt", "|# rules", "### Tool definitions (2)", "|bash, <i>", "### User", "|![x](y)",
		`### Context · a \# \<b\> \*c\* \[d\](e)`, "|now", "### Assistant", `|→ bash({"c":1})`, "### Tool result", "|"+output, "### Tool result",
		"### Assistant", "Blockquote", "|```go\ncut")
	if !strings.Contains(got, "; interrupted (aborted)") || strings.HasSuffix(got, "\n") || result.TotalBytes != int64(len(got)) || result.Entries != 8 {
		t.Errorf("%+v\n%s", result, got)
	}
}

func TestAnyTextComesBackFromItsFence(t *testing.T) {
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{"`", "```", "~~~", "\n", "\n\n", "    ", "### User", "<!--", "> ", "文", "---", `\`}), 1, 20)
	f := newFixture(t)
	var history []string
	proptest.Check(t, func(rt *rapid.T) {
		text := strings.Join(pieces.Draw(rt, "text"), "")
		history = append(history, dumptest.User(text))
		f.Add(dumptest.Call{Messages: history, Reply: text})
		history = append(history, dumptest.Assistant(text))
		got, _ := f.stream(f.Latest(all("s", "")))
		if want := []string{"### User", "|" + text, "### Assistant", "|" + text}; !slices.Equal(markdowntest.Structure(got), want) {
			rt.Fatalf("%q", markdowntest.Structure(got))
		}
	})
}

func TestReasoningAndThoughtsAreOptional(t *testing.T) {
	f := newFixture(t)
	f.Add(dumptest.Call{Unanswered: true, Messages: []string{
		dumptest.Message("assistant", "model", reasoning("hm"), toolCall("think", `{"thoughts":"so"}`), dumptest.Text("ok")),
	}})
	got, _ := f.stream(f.Entries(all("s", "")))
	wantStructure(t, got, "## Call 1", "### Assistant", "|ok")

	f.prefs(`{"sharing":{"reasoning":true}}`)
	got, _ = f.stream(f.Entries(all("s", "")))
	if !strings.Contains(got, "**Reasoning**") || !strings.Contains(got, "**Thoughts that the model wrote into a tool call**") {
		t.Error(got)
	}
	got, _ = f.stream(f.Entries(&api.ExportRequest{ID: "s", All: true, Lang: "zh-CN"}))
	wantStructure(t, got, "## 调用 1", "### 助手", "Emphasis", "|hm", "Emphasis", "|so", "|ok")
}

func TestEveryStoredCaseHasAllItsMessages(t *testing.T) {
	f := newFixture(t)
	for _, id := range dumptest.CaseNames() {
		got, result := f.stream(f.Entries(all(id, "")))
		if messagesIn(got) != result.Entries || !utf8.ValidString(got) || result.Damaged != strings.HasPrefix(id, "torn") {
			t.Errorf("%s: %d messages, %+v", id, messagesIn(got), result)
		}
	}
}

func TestSelection(t *testing.T) {
	f := newFixture(t)
	f.Chat(3)
	got, _ := f.stream(f.Entries(&api.ExportRequest{ID: "s", Entries: json.RawMessage(`[3,"1",3.0,-1,1.5,null,99]`), Ranges: [][2]int{{5, 170_000}, {5, 5}}}))
	wantStructure(t, got, "## Calls 1–3", "### User", "|prompt 1", "### User", "|prompt 2", "### User", "|prompt 3", "### Assistant", "Blockquote", "|answer 3")
	for entries, want := range map[string]error{`[]`: export.ErrNoneSelected, `[-1]`: export.ErrNoneSelected, `"0"`: export.ErrNoneSelected, `[99]`: export.ErrNoneFound} {
		if _, err := f.Entries(&api.ExportRequest{ID: "s", Entries: json.RawMessage(entries)}); !errors.Is(err, want) {
			t.Errorf("%s: %v", entries, err)
		}
	}
}

func TestPayloadsAreTheLastRequestOfEachSegment(t *testing.T) {
	f := newFixture(t)
	history := f.Chat(2)
	f.Add(dumptest.Call{Messages: []string{dumptest.User("title?")}, Options: []string{"purpose", `"session-title"`}})
	const half = `{"role":"user","content":"\ud83d"}`
	f.Add(dumptest.Call{Messages: []string{half}, Options: []string{"tools", "[]"}})
	got, result := f.stream(f.Entries(all("s", "payload")))
	const head = `{"provider":"test","model":"test-model","messages":[`
	if want := head + strings.Join(history[:4], ",") + "]}\n" + head + half + `],"tools":[]}`; got != want {
		t.Errorf("got %s", got)
	}
	if len(result.Files) != 2 || !strings.HasPrefix(result.Files[0], "s_s_seq2_2026") || !strings.HasPrefix(result.Files[1], "s_s_seq4_") {
		t.Error(result.Files)
	}
}

func TestARefusalNamesTheDamageBehindIt(t *testing.T) {
	f := newFixture(t)
	f.Chat(2)
	f.Edit(dump.RequestsFile, func([]string) []string { return []string{"[]", ""} })
	if _, err := f.Entries(all("s", "")); !errors.Is(err, export.ErrNoneFound) || !strings.Contains(err.Error(), "requests.jsonl, line 1") {
		t.Errorf("got %v", err)
	}
}

func TestDamageIsMarkedInEveryExport(t *testing.T) {
	replace := func(from, to string) func([]string) []string {
		return func(lines []string) []string {
			return strings.Split(strings.ReplaceAll(strings.Join(lines, "\n"), from, to), "\n")
		}
	}
	for name, c := range map[string]struct {
		file        string
		edit        func([]string) []string
		payloadOnly bool
	}{
		"altered message": {dump.ObjectsFile, replace("prompt 2", "prompt 9"), false},
		"missing message": {dump.ObjectsFile, func(lines []string) []string { return slices.Delete(lines, 3, 4) }, false},
		"altered option":  {dump.RequestsFile, replace("test-model", "best-model"), true},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.Chat(2)
			f.Edit(c.file, c.edit)
			got, result := f.stream(f.Entries(all("s", "payload")))
			if !result.Damaged || !json.Valid([]byte(got)) || !strings.Contains(got, `"$dshDamage"`) {
				t.Errorf("payload: %s", got)
			}
			if c.payloadOnly {
				return
			}
			for _, plan := range []func(*api.ExportRequest) (*export.Export, error){f.Entries, f.Latest} {
				if got, result = f.stream(plan(all("s", ""))); !result.Damaged || !strings.Contains(got, "> Damaged: ") || !strings.Contains(got, "answer 2") {
					t.Errorf("Markdown: %s", got)
				}
			}
			f.prefs(`{"export":{"format":"json"}}`)
			if got, _ = f.stream(f.Latest(all("s", ""))); !json.Valid([]byte(got)) || !strings.Contains(got, `"$dshDamage"`) {
				t.Errorf("JSON: %s", got)
			}
		})
	}
}

package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/dsh-retake/dsh-retake/host/cli"
	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func TestHelpAndBadArguments(t *testing.T) {
	h := newHome(t)
	h.run(0, "").has("Examples:", "Exit codes:", "list", "doctor").lacks("link")
	for command := range strings.FieldsSeq("list show calls request diff search export verify doctor serve") {
		h.run(0, command+" --help").has("Examples: dsh-retake " + command)
	}
	h.run(0, "--version").has(cli.Version)
	for line, cause := range map[string]string{
		"lst": `"list"`, "show": "<session>", "show s 3-1": `"3-1"`, "request s x": `"x"`, "diff s 1 2 3": "at most two",
		"export s -f pdf": `"pdf"`, "export s --content": "need --format otlp", "export s -f otlp --new-only": "needs --content",
		"export s -o - --json": "both want", "serve --port 99999": "--port", "list --dir " + filepath.Join(h.dir, "none"): "--dir",
	} {
		if o := h.run(2, line).has(cause); o.out != "" {
			t.Errorf("%s printed %q", line, o.out)
		}
	}
}

func TestNamingASession(t *testing.T) {
	h := newHome(t)
	h.run(3, "show latest").has("no sessions in", "doctor")
	h.run(0, "list").has("no sessions in")
	for _, id := range []string{"session-ab12", "session-ab34", "ab", "session-cd56"} {
		h.chat(id, 1)
	}
	batch := h.write("llm-dumps/jobs/requests.jsonl", `{"custom_id":"1"}`+"\n") // another program's, and newer than any dump
	h.check(os.Chtimes(batch, time.Time{}, time.Now().AddDate(50, 0, 0)))
	for name, id := range map[string]string{"latest": "session-cd56", "ab": "ab", "ab3": "session-ab34", "session-c": "session-cd56"} {
		h.run(0, "show "+name).has("About " + id + " " + id)
	}
	h.run(1, "doctor").has("every hash of session-cd56 matches")
	h.run(3, "calls a").has("fits 3 sessions", "ab About ab", "session-ab34", "session-ab12").lacks("cd56")
	h.run(3, "verify ../llm-dumps").has("no session", "session-cd56 About session-cd56")
	h.run(3, "show", "").has("no session")
	h.run(0, "list").has("SESSION", "session-cd56", "ab ", "session-ab34", "session-ab12")
	if listed := decode[api.Overview](h.run(0, "list -n 1 --json")).Sessions; len(listed) != 1 || listed[0].ID != "session-cd56" || listed[0].Requests != 1 {
		t.Errorf("%+v", listed)
	}
}

func TestAnotherRoot(t *testing.T) {
	h := newHome(t)
	h.chat("own", 1)
	other := t.TempDir()
	dumptest.CopyCases(t, other)
	h.run(0, "list --dir", other).has("plain").lacks("own")
	h.run(2, "list --dir", filepath.Join(other, "plain")).has("is one session", other)
	h.write("llm-dumps/config.json", `{"outputDir":`+dumptest.Quote(other)+"}")
	h.run(0, "show plain")
	h.write("llm-dumps/config.json", "{")
	h.run(0, "list").has("own", "warning", "config.json")
}

func TestTheRootIsReadOnceForManyNames(t *testing.T) {
	h := newHome(t)
	h.chat("one", 1)
	h.chat("two", 1)
	h.write("llm-dumps/config.json", "{")
	if o := h.run(0, "verify one two"); strings.Count(o.err, "warning") != 1 {
		t.Error(o.err)
	}
}

func TestReadingASession(t *testing.T) {
	h := newHome(t)
	h.session("s", "", func(s *dumptest.Session) {
		history := append(s.Chat(2), dumptest.User("line one\nline two"))
		history[0] = dumptest.System("Be long.")
		usage := `{"inputTokens":1200,"outputTokens":7,"cacheReadTokens":64}`
		s.Add(dumptest.Call{Messages: history, Response: &dump.Response{Reason: `{"kind":"stop"}`, Blocks: "[]", Usage: usage}})
		s.Add(dumptest.Call{Messages: []string{dumptest.User("Name it")}, Options: []string{"purpose", `"session-title"`}})
	})
	h.run(0, "show s").has("4 calls", "1 1 user prompt 1", "4 3 assistant answer 2", "[changed]")
	h.run(0, "show s -n 2").lacks("prompt 1")
	if o := h.run(0, "show s 6"); o.out != "#6 user · call 3\n  line one\n  line two\n\n" {
		t.Errorf("%q", o.out)
	}
	h.run(0, "show s 1 --json").has(`"content":` + dumptest.User("prompt 1")).lacks("prompt 2")
	h.run(3, "show s 99").has("no message 99")

	h.run(0, "calls s").has("1 1", "– – – –", "64 1,200 7 – System prompt changed", "Title", "1 call without a price")
	h.run(0, "calls s --misses").has("Call 3 · turn 3: System prompt changed", "64 of 1,264").lacks("Call 2")
	if calls := decode[api.Calls](h.run(0, "calls s --json")); len(calls.Calls) != 4 || calls.Totals.Uncached != 1200 {
		t.Errorf("%+v", calls)
	}

	want := `{"provider":"test","model":"test-model","messages":[` + dumptest.System("Be brief.") + "," + dumptest.User("prompt 1") + "]}\n"
	if o := h.run(0, "request s 1"); o.out != want {
		t.Error(o.out)
	}
	h.run(0, "request s").has("line two").lacks("Name it")
	h.run(3, "request s 9").has("call 9", "from 1 to 4")

	h.run(0, "diff s").has("--- s, call 2", "+++ s, call 3", "Be [-brief-]{+long+}.", "3 unchanged messages", "{+answer 2+}")
	h.run(1, "diff s 1 2 --exit-code").has("{+prompt 2+}")
	h.run(0, "diff s 2 2 --exit-code").has("the same")
	h.run(3, "diff s 1").has("before call 1")
	h.chat("other", 1)
	h.run(0, "diff s 1 --against other").has("--- other, call 1", "the same")
}

func TestSearching(t *testing.T) {
	h := newHome(t)
	for n := range 70 { // more than are searched at a time
		h.chat(fmt.Sprint("s", n), 2)
	}
	found := decode[api.Search](h.run(0, "search --json -n 67", "PROMPT 2"))
	if found.Total != 70 || len(found.Hits) != 67 || found.Hits[0].ID != "s69" || found.Hits[66].ID != "s3" {
		t.Errorf("%+v", found)
	}
	h.run(0, "search answer s5 s5 -n 1").has("s5 2 1 assistant answer 1", "1 of 2 hits")
	h.run(1, "search absent").has("nothing holds")
	h.run(2, "search", "")
}

func TestDamageIsToldAndFailsVerify(t *testing.T) {
	h := newHome(t)
	h.chat("good", 2)
	h.run(0, "verify").has("ok good 4 objects, 2 requests, 2 responses")
	h.chat("bad", 3).Edit(dump.ObjectsFile, func(lines []string) []string {
		lines[3] = strings.Replace(lines[3], "prompt", "forged", 1)
		return lines
	})
	h.check(os.Remove(filepath.Join(h.chat("emptied", 1).Dir, dump.RequestsFile)))
	h.run(1, "verify").has("FAILED bad", "objects.jsonl:4: the value is altered", "requests.jsonl:2: message 4", "ok good", "FAILED emptied", "2 of 3")
	h.run(1, "verify bad --json").has(`{"ok":false`, `{"file":"objects.jsonl","line":4`)
	h.run(0, "verify good")
	h.run(0, "show bad").has("[damaged: altered", "warning", "objects.jsonl:4")
	h.run(1, "request bad").has("forged 2", "not exactly what call 3 sent")
	h.run(0, "export bad -f html -o -").has("Damaged: altered", "warning")
}

func TestNoControlCharacterIsPrinted(t *testing.T) {
	h := newHome(t)
	const hostile = "evil\x1b]0;title\a\u009b2J\r\u202e\x7f"
	h.session("s", hostile+"\nFAKE", func(s *dumptest.Session) {
		s.Chat(1)
		failure := &dump.Response{Reason: `{"kind":"error","failure":{"message":` + dumptest.Quote(hostile) + "}}", Blocks: "[]"}
		s.Add(dumptest.Call{Model: hostile, Messages: []string{dumptest.User(hostile)}, Options: []string{hostile, "1"}, Response: failure})
	})
	for _, line := range []string{"list", "show s", "show s --full", "calls s", "calls s --misses", "request s", "diff s", "search evil"} {
		h.run(0, line).has(`evil\u001b]0;title\u0007\u009b2J`).lacks("\x1b", "\a", "\u009b", "\r", "\u202e", "\x7f", "\nFAKE")
		decode[any](h.run(0, line+" --json").lacks("\x1b", "\u009b", "\u202e", "\x7f"))
	}
	h.run(3, "show nothing").has(`evil\u001b`).lacks("\x1b", "\nFAKE")
}

func TestColumnsLineUpAroundWideCharacters(t *testing.T) {
	h := newHome(t)
	h.session("s", "", func(s *dumptest.Session) {
		s.Add(dumptest.Call{Model: "模型甲乙", Messages: []string{dumptest.User("a")}}, dumptest.Call{Model: "abcdefgh", Messages: []string{dumptest.User("a")}})
	})
	if out := h.run(0, "calls s").out; !strings.Contains(out, "模型甲乙  Done") || !strings.Contains(out, "abcdefgh  Done") {
		t.Error(out)
	}
}

func TestAClosedPipeEndsQuietly(t *testing.T) {
	newHome(t).chat("s", 2)
	onlyProgress := regexp.MustCompile(`^(\w+ +\d+%\n)*$`) // which a slow machine shows
	for _, line := range []string{"list", "show s --full", "verify", "export s -o -", "export s -f html -o -"} {
		reader, writer, _ := os.Pipe()
		reader.Close()
		var complaint strings.Builder
		if code := cli.Run(strings.Fields(line), writer, &complaint); code != 141 || !onlyProgress.MatchString(complaint.String()) {
			t.Errorf("%s: exit %d, %q", line, code, &complaint)
		}
		writer.Close()
	}
}

package export_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/export/markdowntest"
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/proptest"
)

var (
	reference = regexp.MustCompile(`(?m)^\*(?:Carried over unchanged: (?:(\d+) messages)?|Changed with).*\*$`)
	number    = regexp.MustCompile(`#\d+`)
)

// messagesIn counts the messages that a transcript gives or refers to.
func messagesIn(transcript string) int {
	count := 0
	for _, block := range markdowntest.Structure(transcript) {
		if strings.HasPrefix(block, "### ") {
			count++
		}
	}
	for _, match := range reference.FindAllStringSubmatch(transcript, -1) {
		run, _ := strconv.Atoi(match[1]) // none is named for a single message
		count += max(run, 1)
	}
	return count
}

func TestPruningRepeatsNoMessageInATranscript(t *testing.T) {
	f := newEmptyFixture(t)
	long := strings.Repeat("long ", 200)
	history := []string{
		dumptest.System("rules"), dumptest.User("go"), dumptest.Assistant("one"), dumptest.Result("a", long),
		dumptest.Assistant("two"), dumptest.Result("b", "short"),
	}
	f.Add(dumptest.Call{Messages: history, Reply: "three"})
	history[3] = dumptest.Result("a", "cut")
	f.Add(dumptest.Call{Messages: append(history, dumptest.Assistant("three")), Unanswered: true})
	got, result := f.stream(f.Entries(all("s", "")))
	wantStructure(t, got,
		"## Call 1", "### System prompt · #1", "|rules", "### User", "|go", "### Assistant · #3", "|one",
		"### Tool result", "|"+long, "### Assistant · #5", "|two", "### Tool result · #6", "|short",
		"## Call 2 · history rewritten by pruning tool results",
		"Emphasis", "### Tool result", "|cut", "Emphasis", "### Assistant", "|three")
	if !strings.Contains(got, "3 messages. The first is #1 above, and the last #3.") || result.Entries != 13 {
		t.Errorf("%d entries in\n%s", result.Entries, got)
	}
}

func TestAReferenceLeadsSomewhereThoughReasoningIsLeftOut(t *testing.T) {
	f := newEmptyFixture(t)
	thought := dumptest.Message("assistant", "model", reasoning("hidden"))
	for _, last := range []string{"one", "two"} {
		f.Add(dumptest.Call{Messages: []string{thought, dumptest.User(last)}, Unanswered: true})
	}
	page := f.report(all("s", api.ExportReport))
	page.want(t, []string{"message #1 above", "#1Reasoning is left out"}, []string{"hidden"})
}

// rewrittenAtRandom stores calls that add, replace and drop messages, and change between two system prompts.
// No two messages have the same text.
func (f *fixture) rewrittenAtRandom(rt *rapid.T) {
	var history []string
	made := 0
	fresh := func() string {
		made++
		return dumptest.User(fmt.Sprintf("<%d>", made))
	}
	for range rapid.IntRange(1, 8).Draw(rt, "calls") {
		at := rapid.IntRange(0, len(history)+2).Draw(rt, "rewritten")
		if at < len(history) && rapid.Bool().Draw(rt, "dropped") {
			history = slices.Delete(history, at, at+1)
		} else if at < len(history) {
			history[at] = fresh()
		}
		for range rapid.IntRange(1, 3).Draw(rt, "added") {
			history = append(history, fresh())
		}
		system := dumptest.System(rapid.SampledFrom([]string{"<a>", "<b>"}).Draw(rt, "system"))
		f.Add(dumptest.Call{Messages: append([]string{system}, history...), Unanswered: true})
	}
}

func TestAFileHoldsEachChosenMessageOnce(t *testing.T) {
	proptest.Check(t, func(rt *rapid.T) {
		f := newEmptyFixture(t)
		f.rewrittenAtRandom(rt)
		s := must(library.New(&settings.Settings{FixedRoot: f.root}).Open("s"))
		defer s.Close()
		request := &api.ExportRequest{ID: "s"}
		chosen := map[int]bool{}
		want := map[string]int{}
		for range rapid.IntRange(1, 4).Draw(rt, "ranges") {
			first := rapid.IntRange(0, s.Len()-1).Draw(rt, "first")
			last := rapid.IntRange(first, s.Len()-1).Draw(rt, "last")
			request.Ranges = append(request.Ranges, [2]int{first, last})
			for i := first; i <= last; i++ {
				chosen[i] = true
				want[s.LoadBody(i).Text()] = 1
			}
		}
		transcript, _ := f.stream(f.Entries(request))
		got := map[string]int{}
		for _, text := range regexp.MustCompile(`<\w+>`).FindAllString(transcript, -1) {
			got[text]++
		}
		if fmt.Sprint(got) != fmt.Sprint(want) || messagesIn(transcript) != len(chosen) {
			rt.Fatalf("want %d messages with %v in\n%s", len(chosen), want, transcript)
		}
		for _, named := range number.FindAllString(strings.Join(reference.FindAllString(transcript, -1), ""), -1) {
			text := s.LoadBody(must(strconv.Atoi(named[1:])) - 1).Text()
			if !regexp.MustCompile(named + "\n\n(> .*\n\n)?```text\n" + text).MatchString(transcript) {
				rt.Fatalf("%s is not in\n%s", named, transcript)
			}
		}
		request.Kind = api.ExportReport
		var texts []string
		for text := range want {
			texts = append(texts, text)
		}
		f.report(request).want(t, texts, nil)
	})
}

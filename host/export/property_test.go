package export_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/export"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/proptest"
)

func TestATurnHasEachStepOnceWhereverItIsCompacted(t *testing.T) {
	proptest.Check(t, func(rt *rapid.T) {
		f := newEmptyFixture(t)
		system := []string{dumptest.System("rules")}
		history := []string{dumptest.User("old"), dumptest.Assistant("done"), dumptest.User("go")}
		want := []string{"go"}
		for step := range rapid.IntRange(0, 5).Draw(rt, "steps") {
			reply, result := fmt.Sprint("a", step), fmt.Sprint("r", step)
			f.Add(dumptest.Call{Messages: slices.Concat(system, history), Response: ended("tool-calls", "", dumptest.Text(reply))})
			history = append(history, dumptest.Assistant(reply), dumptest.Result(reply, result))
			want = append(want, reply, result)
			if !rapid.Bool().Draw(rt, "compacts") {
				continue
			}
			cut := max(len(history)-2*rapid.IntRange(0, 2).Draw(rt, "steps spared"), 1)
			summarized := slices.Concat(system, history[:cut], []string{dumptest.Context("compaction", "sum up")})
			f.Add(dumptest.Call{Messages: summarized, Options: []string{"purpose", `"compaction"`}})
			history = append([]string{dumptest.Context("compact-checkpoint", fmt.Sprint("summary ", step))}, history[cut:]...)
		}
		f.Add(dumptest.Call{Messages: slices.Concat(system, history), Reply: "end"})
		got, _ := f.stream(f.Latest(all("s", "")))
		if gist := strings.TrimPrefix(gist(got), "joined "); gist != strings.Join(append(want, "end"), " ") {
			rt.Fatal(gist)
		}
	})
}

func TestAnyHistoryIsExportedOrRefused(t *testing.T) {
	messages := rapid.SliceOfN(rapid.SampledFrom([]string{
		dumptest.System("rules"), dumptest.User("go"), dumptest.User("on"), dumptest.Assistant("a"), dumptest.Result("c", "r"),
		dumptest.Context("clock", "noon"), dumptest.Context("compact-checkpoint", "summary"), `"odd"`,
	}), 0, 5)
	proptest.Check(t, func(rt *rapid.T) {
		f := newEmptyFixture(t)
		for range rapid.IntRange(1, 4).Draw(rt, "calls") {
			call := dumptest.Call{Messages: messages.Draw(rt, "messages"), Reply: "a", Unanswered: rapid.Bool().Draw(rt, "open")}
			if rapid.IntRange(0, 3).Draw(rt, "purpose") == 0 {
				call.Options = []string{"purpose", `"compaction"`}
			}
			f.Add(call)
		}
		if rapid.IntRange(0, 3).Draw(rt, "damage") == 0 {
			f.Edit(dump.RequestsFile, func(lines []string) []string { return append([]string{"noise"}, lines[1:]...) })
		}
		for _, kind := range everyKind {
			request := export.Request{ExportRequest: *all("s", kind), Turn: rapid.Bool().Draw(rt, "turn")}
			x, err := f.Plan(&request)
			if worded.Code(err) != "" || errors.Is(err, export.ErrNoneFound) {
				continue
			}
			if got, _ := f.stream(x, err); kind == api.ExportMessages && !json.Valid([]byte(got)) {
				rt.Fatal(got)
			}
		}
	})
}

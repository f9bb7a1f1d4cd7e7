package search_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/search"
	"github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/proptest"
)

func find(h *servertest.Host, query, more string) api.Search {
	return servertest.Get[api.Search](h, "search?q="+url.QueryEscape(query)+more)
}

// marks lists each hit as its index and its marked text.
func marks(hits []api.Hit) (found []string) {
	for _, hit := range hits {
		for _, mark := range hit.Marks {
			found = append(found, fmt.Sprint(hit.Index, ":", hit.Snippet[mark[0]:mark[1]]))
		}
	}
	return found
}

func TestEverythingSeenOrSaidIsFound(t *testing.T) {
	h := servertest.New(t)
	system, tools := dumptest.System("Be Brief."), []string{"tools", dumptest.Tools("grep"), "system", `"An inline rule"`}
	arguments := dumptest.Quote(`{"path":"D:\\data\\x.txt","note":"\u6570\u636e"}`)
	h.Session("s").Add(
		dumptest.Call{Options: tools, Messages: []string{
			system, dumptest.User("Say \"hi\"\tto C:\\work 缓存 ÉCOLE"),
			dumptest.Message("assistant", "model", `{"type":"reasoning","text":"pondering"}`, `{"type":"tool-call","id":"call_77","name":"read","arguments":`+arguments+`}`),
			dumptest.Tool("line\nnext"),
		}, Reply: "unsent words"},
		dumptest.Call{Messages: []string{dumptest.User("Name it")}, Options: []string{"purpose", `"session-title"`}, Reply: "Fine title"},
		dumptest.Call{Options: tools, Messages: []string{system, dumptest.Context("compact-checkpoint", "summary")}, Response: &dump.Response{Reason: `{"kind":"error"}`, Blocks: "[" + dumptest.Text("half said") + "]"}},
		dumptest.Call{Options: tools, Messages: []string{system, dumptest.Context("compact-checkpoint", "summary")}, Reply: "newest words"},
	)
	for query, wanted := range map[string]string{
		"INLINE": "[0:inline] []", "brief": "[1:Brief] []", "grep tool": "[2:grep tool] []",
		`"HI"` + "\t": `[3:"hi"] []`, `c:\WORK`: `[3:C:\work] []`, "缓存": "[3:缓存] []", "école": "[3:ÉCOLE] []",
		"ponder": "[4:ponder] []", `d:\data\x`: `[4:D:\data\x] []`, `d:\\data`: `[4:D:\\data] []`, "数据": "[4:数据] []",
		"e\nn": "[5:e\nn] []", " line next\n": "[5:line\nnext] []", "words": "[6:words 11:words] []", "fine title": "[] [1:Fine title]", "half said": "[] [4:half said]",
		`→ READ({"path"`: `[4:→ read({"path"] []`, "→ read": "[4:→ read] []",
		"nnext": "[] []", `\n`: "[] []", "role": "[] []", "call_77": "[] []", "B.*f": "[] []",
	} {
		found := find(h, query, "&id=s")
		if got := fmt.Sprint(marks(found.Hits), marks(found.Asides)); got != wanted || found.Total != len(found.Hits) {
			t.Errorf("%q: got %s of %d, want %s", query, got, found.Total, wanted)
		}
	}
}

func TestAFailedAttemptIsFoundThoughASideCallFollowsIt(t *testing.T) {
	h, history := servertest.New(t), []string{dumptest.User("one"), dumptest.Assistant("reply"), dumptest.User("two")}
	h.Session("s").Add(
		dumptest.Call{Messages: history, Response: &dump.Response{Reason: `{"kind":"error"}`, Blocks: "[" + dumptest.Text("half said") + "]"}},
		dumptest.Call{Messages: []string{dumptest.User("Name it")}, Options: []string{"purpose", `"session-title"`}},
		dumptest.Call{Messages: history, Reply: "whole"},
	)
	if got := marks(find(h, "half said", "&id=s").Asides); len(got) != 1 {
		t.Error(got)
	}
}

func TestSearchAgreesWithAPlainOne(t *testing.T) {
	letters := rapid.RuneFrom([]rune("aAbnr\\\"\n/ é\u00c9缓😀\x1b"))
	proptest.Check(t, func(r *rapid.T) {
		h := servertest.New(t)
		query := rapid.StringOfN(letters, 1, 3, -1).Filter(func(s string) bool { return strings.TrimSpace(s) != "" }).Draw(r, "query")
		plain := func(s string) string { return strings.ToLower(strings.Join(strings.Fields(s), " ")) }
		var messages []string
		var wanted, got []int
		for i, text := range rapid.SliceOfNDistinct(rapid.StringOfN(letters, 0, 120, -1), 1, 8, rapid.ID).Draw(r, "texts") {
			if messages = append(messages, dumptest.User(text)); strings.Contains(plain(text), plain(query)) {
				wanted = append(wanted, i)
			}
		}
		h.Session("s").Add(dumptest.Call{Messages: messages})
		for _, hit := range find(h, query, "").Hits {
			if got = append(got, hit.Index); plain(string(hit.Snippet[hit.Marks[0][0]:hit.Marks[0][1]])) != plain(query) {
				r.Fatalf("marks %v in %q", hit.Marks, hit.Snippet)
			}
		}
		if !slices.Equal(got, wanted) {
			r.Fatalf("got %v, want %v", got, wanted)
		}
	})
}

func TestLinesOfAnySizeAreSearchedOnce(t *testing.T) {
	h := servertest.New(t)
	var messages []string
	for i, size := range []int{10, 300 << 10, 9 << 20, 10, 200 << 10, 3 << 20, 10} {
		messages = append(messages, dumptest.Tool(strings.Repeat("x", size)+fmt.Sprint(" needle ", i)))
	}
	h.Session("s").Add(dumptest.Call{Messages: messages})
	if found := find(h, "needle", "&id=s"); found.Total != len(messages) || len(found.Hits[2].Snippet) > 300 {
		t.Errorf("%v", marks(found.Hits))
	}
}

func TestAllSessionsAreSearchedInSteps(t *testing.T) {
	const sessions = 50
	h := servertest.New(t)
	for i := range sessions {
		h.Session(fmt.Sprint("s", i)).Add(dumptest.Call{Messages: []string{dumptest.User("needle")}})
	}
	first := find(h, "needle", "&first=1")
	rest := find(h, "needle", "&limit=2&offset=1&id="+strings.Join(first.Rest, "&id="))
	if first.Total == 0 || first.Total+rest.Total != sessions || len(rest.Hits) != 2 || rest.Hits[0].ID != first.Rest[1] {
		t.Errorf("%d, then %d: %+v", first.Total, rest.Total, rest.Hits)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	query, _ := search.NewQuery("needle")
	if _, err := search.Run(ctx, h.Library, query, search.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search gave %v", err)
	}
}

func TestBadQueriesAreExplained(t *testing.T) {
	h := servertest.New(t)
	for query, cause := range map[string]string{"": "empty", "+%0A": "empty", strings.Repeat("x", 1001): "limit is 1000", "%ff": "UTF-8", "x&id=..": "invalid id"} {
		if reply := servertest.Call[api.Reply](h, http.StatusBadRequest, "search?q="+query, ""); !strings.Contains(reply.Error, cause) {
			t.Errorf("%.20q: %s", query, reply.Error)
		}
	}
}

func TestTraceTellsWhenAPhraseCameAndLeft(t *testing.T) {
	h := servertest.New(t)
	first := []string{dumptest.System("Be brief."), dumptest.User("look")}
	second := append(slices.Clip(first), dumptest.Assistant("reading"), dumptest.Tool("Order `4107`\n  timed out"))
	h.Session("s").Add(dumptest.Call{Messages: first}, dumptest.Call{Messages: second},
		dumptest.Call{Messages: []string{first[0], dumptest.Context("compact-checkpoint", "**Or**der 4107 timed out."), dumptest.User("why?")}})
	for seq, wanted := range map[int]string{
		1: "",
		2: "t held true, came 2, left 3 by compaction; ",
		3: "c held true, came 3; t held false, came 2, left 3 by compaction; ",
	} {
		trace := servertest.Get[api.Trace](h, fmt.Sprint("trace?id=s&q=order+4107+timed+out&seq=", seq))
		got := ""
		for _, stay := range trace.Stays {
			if got += fmt.Sprintf("%c held %v, came %d", stay.Piece.Kind, stay.Held, stay.Came.Seq); stay.Left != nil {
				got += fmt.Sprintf(", left %d by %s", stay.Left.Seq, stay.Why)
			}
			got += "; "
		}
		if got != wanted || fmt.Sprint(trace.Terms) != "[4107]" {
			t.Errorf("call %d: %s %v", seq, got, trace.Terms)
		}
	}
}

func TestTraceFollowsAHistoryWhoseEndIsReplaced(t *testing.T) {
	h, history := servertest.New(t), []string{dumptest.User("noon is kept")}
	for call := range 3 {
		history = append(history, dumptest.Assistant(fmt.Sprint("reply ", call)))
		h.Session("s").Add(dumptest.Call{Messages: append(slices.Clip(history), dumptest.Context("clock", fmt.Sprint("noon + ", call)))})
	}
	got := ""
	for _, stay := range servertest.Get[api.Trace](h, "trace?id=s&q=noon&seq=3").Stays {
		if got += fmt.Sprintf(" %d-", stay.Came.Seq); stay.Left != nil {
			got += fmt.Sprint(stay.Left.Seq)
		}
	}
	if got != " 1- 3- 1-2 2-3" {
		t.Error(got)
	}
}

func TestASnippetFromDeepInAText(t *testing.T) {
	h := servertest.New(t)
	filler := strings.Repeat("say \"it\" \\\n", 1000)
	h.Session("s").Add(dumptest.Call{Messages: []string{dumptest.Message("assistant", "model", dumptest.Text(filler), dumptest.Text(filler+"Needle"+filler))}})
	wanted := "…" + filler[len(filler)-60:] + "Needle" + filler[:160] + "…"
	if got := find(h, "needle", "").Hits[0].Snippet; string(got) != wanted {
		t.Errorf("got %q", got)
	}
}

func TestTheStructureAroundATextIsNoMatch(t *testing.T) {
	h := servertest.New(t)
	h.Session("s").Add(dumptest.Call{Messages: []string{dumptest.User("no bracket"), dumptest.User("items[0]")}})
	if found := find(h, "[", "&id=s"); found.Total != 1 || fmt.Sprint(marks(found.Hits)) != "[1:[]" {
		t.Errorf("%+v", found.Hits)
	}
}

func saveParent(t *testing.T, s *dumptest.Session, parent string) {
	t.Helper()
	if err := s.Index.SaveMeta(api.Meta{Parent: parent}); err != nil {
		t.Fatal(err)
	}
}

func TestAHitThatRelativesShareIsGivenOnce(t *testing.T) {
	const forks = api.MostSharers + 2
	h := servertest.New(t)
	prompt, reply := dumptest.User("needle asked"), dumptest.WithID(dumptest.Assistant("needle said"), "r1")
	h.Session("parent").Add(dumptest.Call{Messages: []string{prompt}, Reply: "needle said", ReplyID: "r1"})
	h.Session("stranger").Add(dumptest.Call{Messages: []string{prompt}})
	for i := range forks {
		fork := h.Session(fmt.Sprint("fork", i))
		fork.Add(dumptest.Call{Messages: []string{dumptest.System("new"), prompt, reply}})
		saveParent(t, fork, []string{"parent", "fork0"}[min(i, 1)])
	}
	found := find(h, "needle", "")
	var got []string
	for _, hit := range found.Hits {
		got = append(got, fmt.Sprint(hit.ID, " ", hit.Index, " ", hit.Sharers, " ", len(hit.SharedWith)))
		for _, sharer := range hit.SharedWith {
			if sharer.Index != hit.Index+1 || found.Sessions[sharer.ID].LastAt.IsZero() {
				t.Errorf("%+v is %+v", sharer, found.Sessions[sharer.ID])
			}
		}
	}
	slices.Sort(got)
	if want := "[parent 0 102 100 parent 1 102 100 stranger 0 0 0]"; fmt.Sprint(got) != want || found.Total != 3 {
		t.Errorf("got %v of %d", got, found.Total)
	}
	if page := find(h, "needle", "&offset=2&limit=5"); len(page.Hits) != 1 || page.Total != 3 {
		t.Errorf("got %+v", page)
	}
	if alone := find(h, "needle", "&id=fork7&id=fork7"); alone.Total != 2 || alone.Hits[0].Sharers > 0 {
		t.Errorf("got %+v", alone)
	}
}

func TestParentsInACircleEndNoSearch(t *testing.T) {
	h := servertest.New(t)
	for id, parent := range map[string]string{"a": "b", "b": "a"} {
		h.Session(id).Add(dumptest.Call{Messages: []string{dumptest.User("needle " + id)}})
		saveParent(t, h.Session(id), parent)
	}
	if found := find(h, "needle", ""); found.Total != 2 {
		t.Errorf("got %+v", found)
	}
}

func TestAPrunedResultIsOneHitAndAReplyHasTheCallThatMadeIt(t *testing.T) {
	h := servertest.New(t)
	history := func(result string) []string {
		return []string{dumptest.User("go"), dumptest.Assistant("run make"), dumptest.WithID(dumptest.Result("c", result), "t1")}
	}
	h.Session("s").Add(dumptest.Call{Messages: history("")[:1], Reply: "run make"},
		dumptest.Call{Messages: history("needle and much more")}, dumptest.Call{Messages: history("needle [cut]")})
	for query, want := range map[string]string{"needle": "2 of call 2", "[cut]": "6 of call 3", "make": "1 of call 1"} {
		found := find(h, query, "&id=s")
		if got := fmt.Sprint(found.Hits[0].Index, " of call ", found.Hits[0].Seq); got != want || found.Total != 1 {
			t.Errorf("%s: got %s of %d", query, got, found.Total)
		}
	}
	if trace := servertest.Get[api.Trace](h, "trace?id=s&seq=1&q=make"); trace.Total > 0 {
		t.Errorf("a reply is its own source: %+v", trace)
	}
}

func TestResultsAreToldApartByTheirOwnIDWhereverItStands(t *testing.T) {
	for name, c := range map[string]struct {
		form string // of a result, with its text and an id
		hits int    // of two results with one id
	}{
		"last":      {`{"role":"tool","content":%q,"id":"t1"}`, 1},
		"first":     {`{"id":"t1","role":"tool","content":%q}`, 1},
		"in middle": {`{"role":"tool","content":%q,"id":"t1","toolCallId":"c"}`, 1},
		"nested":    {`{"role":"tool","content":%q,"source":{"kind":"tool","id":"t1"}}`, 2},
	} {
		h := servertest.New(t)
		results := []string{fmt.Sprintf(c.form, "one needle"), fmt.Sprintf(c.form, "another needle")}
		h.Session("s").Add(dumptest.Call{Messages: results})
		if found := find(h, "needle", "&id=s"); found.Total != c.hits {
			t.Errorf("%s: %d hits, want %d", name, found.Total, c.hits)
		}
	}
}

func TestProgressHasTheHitsSoFar(t *testing.T) {
	h := servertest.New(t)
	for i := range 10 {
		h.Session(fmt.Sprint("s", i)).Add(dumptest.Call{Messages: []string{dumptest.User("needle")}})
	}
	query, _ := search.NewQuery("needle")
	var first *api.Search
	found, err := search.Run(t.Context(), h.Library, query, search.Options{Limit: 100, Progress: func(sofar *api.Search, _ int) {
		first = cmp.Or(first, sofar)
	}})
	if err != nil || first.Searched >= found.Searched || len(first.Hits) != first.Searched || found.Total != 10 {
		t.Errorf("%+v, then %+v: %v", first, found, err)
	}
}

func TestAMatchInASchemaIsAddedToThePreview(t *testing.T) {
	h := servertest.New(t)
	tools := `[{"name":"grep","description":"Finds.","parameters":{"required":["pattern"]}}]`
	h.Session("s").Add(dumptest.Call{Options: []string{"tools", tools}})
	parts := servertest.Get[api.Preview](h, "entry?id=s&i=0&as=preview&q=PATTERN").Parts
	if last := parts[len(parts)-1]; last.Text[last.Mark[0]:last.Mark[1]] != "pattern" {
		t.Errorf("got %+v", parts)
	}
}

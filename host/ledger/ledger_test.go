package ledger_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/dsh-retake/dsh-retake/host/dump"
	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/proptest"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

// chat is the request of a turn in a conversation that only grows.
func chat(turn int) []string {
	messages := []string{dt.System("Be brief."), dt.User("question 1")}
	for n := 2; n <= turn; n++ {
		messages = append(messages, dt.Assistant("ok"), dt.User(fmt.Sprint("question ", n)))
	}
	return messages
}

// viaPiAI is a call as DSH's pi-ai adapter reports it, which leaves out counts of zero.
func viaPiAI(provider, model string, messages []string, prompt, cached, written int, options ...string) dt.Call {
	usage := fmt.Sprintf(`{"inputTokens":%d,"outputTokens":10`, prompt-cached-written)
	if cached > 0 {
		usage += fmt.Sprintf(`,"cacheReadTokens":%d`, cached)
	}
	if written > 0 {
		usage += fmt.Sprintf(`,"cacheWriteTokens":%d`, written)
	}
	call := dt.Billed(messages, 0, 0, options...).On(provider, model)
	call.Response.Usage = usage + "}"
	return call
}

// account stores calls that are a pause apart, and gives their ledger.
func account(t *testing.T, pause time.Duration, calls ...dt.Call) api.Calls {
	t.Helper()
	h := servertest.New(t)
	s := h.Session("s")
	for _, call := range calls {
		s.Clock = s.Clock.Add(pause)
		s.Add(call)
	}
	return servertest.Get[api.Calls](h, "calls?id=s")
}

// verdicts spells each call's verdict, causes and lost tokens, or "-" for one that is not judged.
func verdicts(ledger api.Calls) string {
	var words []string
	for _, call := range ledger.Calls {
		cache := call.Cache
		if cache == nil {
			words = append(words, "-")
			continue
		}
		word := string(cache.Verdict)
		for _, cause := range cache.Causes {
			word += "+" + string(cause)
		}
		if cache.Expired {
			word += "+expired"
		}
		if cache.Missed() {
			word += fmt.Sprint(":", *cache.LostTokens)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func want(t *testing.T, got any, wanted string) {
	t.Helper()
	if printed := fmt.Sprint(got); printed != wanted {
		t.Errorf("got  %s\nwant %s", printed, wanted)
	}
}

func TestAFullMissIsSeenWhereAZeroCountIsLeftOut(t *testing.T) {
	local := func(turn, cached int) dt.Call { return viaPiAI("local", "m", chat(turn), 5000, cached, 0) }
	want(t, verdicts(account(t, 0, local(1, 0), local(2, 0))), "first intact")

	got := account(t, 0, local(1, 0), local(2, 0), local(3, 4990), local(4, 0))
	want(t, verdicts(got), "first provider:5000 intact provider:5000")
	want(t, wording.Evidence(text.English, &got.Calls[3]), "0 of 5,000 prompt tokens came from the cache. Compared with call 3.")
}

func TestACacheThatIsWrittenAgainHasMissed(t *testing.T) {
	for provider, wanted := range map[string]string{
		"anthropic":  "first provider+expired:80000 provider+expired:80100",
		"my-gateway": "first provider:80000 provider:80100", // its write count proves that it reports its cache
	} {
		var calls []dt.Call
		for n := range 3 {
			calls = append(calls, viaPiAI(provider, "claude-sonnet-4-6", chat(n+1), 80000+100*n, 0, 79997+100*n))
		}
		want(t, verdicts(account(t, 12*time.Minute, calls...)), wanted)
	}
}

func TestALostTokenCostsWhatItsWriteDid(t *testing.T) {
	h := servertest.New(t)
	table := `{"date":"2026-01-01","currency":"$","models":[
		{"names":["m"],"offPeak":{"cached":0.3,"uncached":3,"written":3.75,"output":15}}]}`
	servertest.Call[api.Prices](h, 200, "prices", table)
	h.Session("s").Add(viaPiAI("p", "m", chat(1), 80000, 0, 80000), viaPiAI("p", "m", chat(2), 80100, 0, 80100))
	if lost := servertest.Get[api.Calls](h, "calls?id=s").Totals.LostCost; math.Abs(lost-0.08*(3.75-0.3)) > 1e-9 {
		t.Errorf("lost %g", lost)
	}
}

func TestAHitAfterALongPauseShowsALongerExpiry(t *testing.T) {
	claude := func(turn, cached int) dt.Call {
		return viaPiAI("anthropic", "claude-sonnet-4-6", chat(turn), 9000, cached, 9000-cached)
	}
	want(t, verdicts(account(t, 20*time.Minute+500*time.Millisecond, claude(1, 0), claude(2, 8990), claude(3, 0))),
		"first intact provider:9000")
}

func TestAPromptTooShortToBeCachedIsNoMiss(t *testing.T) {
	gemini := func(turn, prompt int) dt.Call { return viaPiAI("google", "gemini-3.5-flash", chat(turn), prompt, 0, 0) }
	want(t, verdicts(account(t, 0, gemini(1, 3000), gemini(2, 9000), gemini(3, 9100))), "first intact provider:9000")
}

func TestOnlyTrueMissesAreFoundWhateverTheBlock(t *testing.T) {
	proptest.Check(t, func(r *rapid.T) {
		block := rapid.SampledFrom([]int{1, 64, 256, 1024, 1056, 2048, 4096}).Draw(r, "block")
		offset := rapid.SampledFrom([]int{0, 512}).Draw(r, "offset")
		growth := rapid.SliceOfN(rapid.IntRange(50, 3000), 8, 12).Draw(r, "growth")
		growth[1] += block // so that the hits move at least twice
		growth[3] += block
		missed := rapid.IntRange(6, len(growth)-1).Draw(r, "missed")

		prompt := 20_000
		cached := 0
		var calls []dt.Call
		for n, grown := range growth {
			if n == missed {
				cached = 0
			}
			calls = append(calls, viaPiAI("local", "m", chat(n+1), prompt, cached, 0))
			cached = offset + (prompt-offset)/block*block
			prompt += grown
		}
		if misses := account(t, 0, calls...).Misses; len(misses) != 1 || misses[0].Index != missed {
			r.Fatalf("%d misses: %+v", len(misses), misses)
		}
	})
}

func TestHitsThatComeInUnevenStepsAreNoMisses(t *testing.T) {
	var calls []dt.Call
	for n, cached := range []int{0, 8151, 8151, 12229, 12229, 16301, 0} {
		calls = append(calls, viaPiAI("google", "gemini-3.5-flash", chat(n+1), 9000+2000*n, cached, 0))
	}
	want(t, verdicts(account(t, 0, calls...)), "first intact intact intact intact intact provider:19000")
}

func TestAPromptThatKeepsChangingIsNotTakenForALargeBlock(t *testing.T) {
	var calls []dt.Call
	for n := range 3 {
		messages := slices.Replace(chat(n+1), 0, 1, dt.System(fmt.Sprint("It is ", n)))
		calls = append(calls, viaPiAI("local", "m", messages, 3000+100*n, 2048, 0))
	}
	want(t, verdicts(account(t, 0, calls...)), "first broken+system:952 broken+system:1052")
}

func TestAChangeOfEffort(t *testing.T) {
	for name, test := range map[string]struct {
		provider, before, after string
		cached                  int
		want                    string
	}{
		"that missed":                  {"deepseek-official", "high", "low", 0, "broken+effort:30000"},
		"on a route that is not known": {"local", "low", "high", 64, "broken+effort:29936"},
		"that the cache survived":      {"openai", "low", "high", 29952, "intact"},
		"to what the default is":       {"deepseek-official", "high", "", 0, "provider:30000"},
	} {
		t.Run(name, func(t *testing.T) {
			got := account(t, 0,
				viaPiAI(test.provider, "m", chat(1), 30000, 0, 0, "reasoningEffort", dt.Quote(test.before)),
				viaPiAI(test.provider, "m", chat(2), 30100, test.cached, 0, "reasoningEffort", dt.Quote(test.after)))
			want(t, verdicts(got), "first "+test.want)
			named := strings.Contains(wording.Why(text.English, &got.Calls[1]), "from "+test.before+" to "+test.after)
			want(t, named, fmt.Sprint(strings.Contains(test.want, "effort")))
		})
	}
}

func TestAnAddedTool(t *testing.T) {
	announced := append(chat(2), dt.Message("developer", "tool-registry", `{"type":"tool-addition","toolName":"grep"}`))
	for name, test := range map[string]struct {
		model    string
		messages []string
		tools    string
		cached   int
		want     string
	}{
		"is deferred on Flash":          {"deepseek-flash", announced, dt.Tools("bash", "grep", "read"), 9000, "intact"},
		"is not why Flash missed":       {"deepseek-flash", announced, dt.Tools("bash", "grep", "read"), 0, "provider:9000"},
		"breaks the prefix on Pro":      {"deepseek-v4-pro", announced, dt.Tools("bash", "grep", "read"), 0, "broken+tools:9000"},
		"breaks it where it is untold":  {"deepseek-flash", chat(2), dt.Tools("bash", "grep", "read"), 0, "broken+tools:9000"},
		"breaks it if another one goes": {"deepseek-flash", announced, dt.Tools("bash", "grep"), 0, "broken+tools:9000"},
	} {
		t.Run(name, func(t *testing.T) {
			got := account(t, 0,
				viaPiAI("deepseek-official", test.model, chat(1), 9000, 0, 0, "tools", dt.Tools("bash", "read")),
				viaPiAI("deepseek-official", test.model, test.messages, 9100, test.cached, 0, "tools", test.tools))
			want(t, verdicts(got), "first "+test.want)
			want(t, got.Calls[1].Causes, fmt.Sprint(got.Calls[1].Cache.Causes))
		})
	}
}

func TestToolsWithTheirKeysInAnotherOrderAreACause(t *testing.T) {
	got := account(t, 0,
		dt.Billed(chat(1), 0, 9000, "tools", `[{"name":"a","parameters":{"x":1,"y":2}}]`),
		dt.Billed(chat(2), 0, 9100, "tools", `[{"name":"a","parameters":{"y":2,"x":1}}]`))
	want(t, verdicts(got), "first broken+tools:9000")
}

func TestTheWordsFollowTheCounts(t *testing.T) {
	pro := dt.Billed(chat(2), 0, 16800).On("deepseek-official", "deepseek-v4-pro")
	calls := account(t, 0, dt.Billed(chat(1), 0, 16704), pro, dt.Billed(chat(3), 16704, 195)).Calls
	want(t, strings.HasSuffix(wording.Why(text.English, &calls[1]), "What follows the change had to be read again."), "true")
	want(t, strings.HasSuffix(wording.Why(text.English, &calls[2]), "Most of the prompt still came from the cache."), "true")
}

func TestASummarizerIsJudged(t *testing.T) {
	summarizer := func(history []string, cached, uncached int) dt.Call {
		return dt.Billed(slices.Concat(history, []string{dt.Context("", "Summarize.")}), cached, uncached, "purpose", `"compaction"`)
	}
	title := dt.Billed([]string{dt.System("Name it."), dt.User("question 1")}, 0, 90, "purpose", `"session-title"`)
	long := slices.Concat(chat(1), []string{dt.Assistant("a"), dt.Result("c", strings.Repeat("x", 9000))})
	pruned := slices.Concat(long[:3], []string{dt.Result("c", "x")})
	for name, test := range map[string]struct {
		call dt.Call
		want string
	}{
		"cold":               {summarizer(long, 0, 200_600), "provider:200000"},
		"warm":               {summarizer(long, 199_936, 664), "intact"},
		"warm, of the start": {summarizer(long[:3], 100_000, 900), "intact"},
		"cold, of the start": {summarizer(long[:3], 0, 100_900), "provider:100000"},
		"after a pruning":    {summarizer(pruned, 100_000, 903), "broken+rewritten:900"},
		"a title":            {title, "-"},
	} {
		t.Run(name, func(t *testing.T) {
			got := account(t, 0, dt.Billed(chat(1), 0, 100_000), dt.Billed(long, 100_000, 100_000), test.call)
			want(t, verdicts(got), "first intact "+test.want)
		})
	}
}

func TestASubagentIsJudgedIfItInheritsHistory(t *testing.T) {
	h := servertest.New(t)
	h.Session("s").Add(dt.Billed(chat(1), 0, 50_000))
	for id, test := range map[string]struct {
		messages []string
		want     string
	}{
		"heir":  {chat(2), "provider:50000"},
		"fresh": {[]string{dt.System("Be brief."), dt.User("count")}, "first"},
	} {
		subagent := h.Session(id)
		subagent.Add(dt.Billed(test.messages, 0, 50_100))
		if err := subagent.Index.SaveMeta(api.Meta{Parent: "s", Subagent: true}); err != nil {
			t.Fatal(err)
		}
		want(t, verdicts(servertest.Get[api.Calls](h, "calls?id="+id)), test.want)
	}
}

func TestAForwardedCallIsBilledOnce(t *testing.T) {
	for _, dumped := range []string{"with the fact", "without it", "without it, the inner call first"} {
		t.Run(dumped, func(t *testing.T) {
			h := servertest.New(t)
			s := h.Session("s")
			for turn := 1; turn <= 2; turn++ {
				inner := dt.Billed(chat(turn), 5000*(turn-1), 5000)
				inner.Response.Ms = 1500 // the next call starts a second after this one
				outer := inner.On("router", "auto")
				switch dumped {
				case "with the fact":
					outer.ID = fmt.Sprint("outer", turn)
					outer.Facts = dump.Facts{Turn: turn, Step: 1}
					inner.Facts = dump.Facts{Turn: turn, Step: 1, ForwardedBy: outer.ID}
					s.Add(outer, inner)
				case "without it":
					s.Add(outer, inner)
				default:
					s.Add(inner, outer)
				}
				s.Clock = s.Clock.Add(time.Minute)
			}
			got := servertest.Get[api.Calls](h, "calls?id=s")
			want(t, []int{got.Totals.Calls, got.Totals.Uncached, got.Totals.Unpriced, got.Totals.Uncounted}, "[2 10000 0 0]")
			want(t, strings.Fields(strings.ReplaceAll(verdicts(got), "-", "")), "[first intact]")
			billed := slices.DeleteFunc(got.Calls, func(call api.Call) bool { return call.ForwardedTo > 0 })
			want(t, []any{billed[1].Model, billed[1].Turn, billed[1].Causes}, "[deepseek-flash 2 []]")
			diff := servertest.Get[api.Diff](h, fmt.Sprint("diff?id=s&seq=", billed[1].Seq))
			want(t, []any{diff.From.Seq == billed[0].Seq, diff.Options}, "[true []]")
		})
	}
}

func TestARetryOnAnotherModelIsNotTakenForAForward(t *testing.T) {
	got := account(t, 0, dt.Billed(chat(1), 0, 100), dt.Billed(chat(1), 0, 100).On("other", "m"))
	want(t, got.Totals.Calls, "2")
}

func TestTheTotalSaysHowManySearchesItLacks(t *testing.T) {
	search := dt.ToolCall("c", "web_search", "{}")
	got := account(t, 0, dt.Billed(chat(1), 0, 100).Saying("tool-calls", dt.Text("I will use web_search."), search, search))
	want(t, wording.LeftOut(text.English, &got.Totals), "Not in the cost: 2 model calls made by web search.")
}

func TestCallsOfNoSessionArePricedAndNotCompared(t *testing.T) {
	h := servertest.New(t)
	h.Session("global").Add(
		dt.Billed([]string{dt.System("Review."), dt.User("rm -rf")}, 0, 9000),
		dt.Billed([]string{dt.System("Translate."), dt.User("hello")}, 0, 9000))
	got := servertest.Get[api.Calls](h, "calls?id=global")
	want(t, []any{verdicts(got), got.Calls[1].Purpose, got.Calls[1].Causes, got.Totals.Cost > 0}, "[- - one-off [] true]")
	segments := servertest.Get[api.Stream](h, "stream?id=global").Segments
	want(t, []any{len(segments), segments[1].Cause}, "[2 start]")
	want(t, servertest.Get[api.CallInfo](h, "call?id=global&seq=2").Rewrites, "[]")
}

func TestAnEditReusesWhatTheTurnThatItReplacesHasCached(t *testing.T) {
	changed := slices.Replace(chat(2), 0, 1, dt.System("Be long."))
	edited := slices.Replace(slices.Clone(changed), 3, 4, dt.User(strings.Repeat("x", 1000)))
	for _, test := range []struct {
		provider string
		cached   int
		want     string
	}{
		{"local", 2137, "intact"},
		{"local", 1, "provider:2141"},
		{"deepseek-official", 0, "broken+system:2000"}, // which stores no prefix that ends inside a request
	} {
		h := servertest.New(t)
		h.Session("s").Add(viaPiAI(test.provider, "m", chat(1), 2000, 1, 0), viaPiAI(test.provider, "m", changed, 2200, 1, 0))
		edit := h.Session("edit")
		edit.Clock = edit.Clock.Add(time.Minute)
		edit.Add(viaPiAI(test.provider, "m", edited, 2442, test.cached, 0))
		if err := edit.Index.SaveMeta(api.Meta{Parent: "s"}); err != nil {
			t.Fatal(err)
		}
		want(t, verdicts(servertest.Get[api.Calls](h, "calls?id=edit")), test.want)
	}
}

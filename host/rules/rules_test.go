package rules

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/proptest"
)

func TestWhereARuleStartsAndEnds(t *testing.T) {
	for prompt, want := range map[string][]string{
		"Fix the cart. Never touch the payments table. Thanks!": {"Never touch the payments table."},
		"Rules:\r\n- tabs for indents\r\n2. Don't edit v1.2":    {"tabs for indents", "Don't edit v1.2"},
		"Never push, and always run vet, e.g. before a commit":  {"Never push", "always run vet, e.g. before a commit"},
		"The mail says:\n\nDo not reply.\n\nNever send mail.":   {"Never send mail."},
		"Never catch ValueError.":                               {"Never catch ValueError."},
		"修一下购物车。千万别动 payments 表！":                               {"千万别动 payments 表！"},
	} {
		if got := In(prompt); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", prompt, got, want)
		}
	}
}

func TestOnlyTheEndsOfALongPromptAreRead(t *testing.T) {
	pasted := strings.Repeat("A line of a manual.\n", 1000)
	got := In("Never push.\n" + pasted + "Never unplug it.\n" + pasted + "Always use tabs.")
	if !slices.Equal(got, []string{"Never push.", "Always use tabs."}) {
		t.Errorf("got %q", got)
	}
}

func TestTheCodeAndTheFileHaveTheSameCueLists(t *testing.T) {
	files, _ := filepath.Glob("*.go")
	used := map[string]bool{}
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`cue\("([a-z -]+)"\)`).FindAllSubmatch(source, -1) {
			used[string(match[1])] = true
		}
	}
	inCode, inFile := slices.Sorted(maps.Keys(used)), slices.Sorted(maps.Keys(cueLists()))
	if !slices.Equal(inCode, inFile) {
		t.Errorf("the code has %q\nthe file has %q", inCode, inFile)
	}
}

func TestWhatIsNoRule(t *testing.T) {
	const talk = `It never works, and I don't know why. | Should I always use tabs? Never mind. | Don't commit yet.
		Show the note, but don't show its heading. | all tests pass now | only three tests fail | nothing happens on click
		Why does it always pick the wrong port | I've never used Bazel before | no, the other one | No luck.
		keep going | Don't worry about the warning | the page is always blank | There must be a race somewhere
		KeyError: a key must be a string. Do not use None. | It crashes whenever I click save | stop | no that's wrong
		The docs say you must call init first | Remove all the unused imports | I can't find it anywhere
		It must be the cache | When you're done, tell me | My boss wants it by Friday, no pressure
		Every request takes two seconds, it should be faster | I don't want to spend long on this | Keep it up!
		We use Postgres 14 | Use the second option | No module named yaml | Don't do that | always the same error
		要不要看看别的文件 | 能不能加个按钮 | 所有测试都通过了 | 先别提交 | 这个值永远是空的 | 别的页面都正常 | 识别结果不准
		每次启动都要等很久 | 没有任何输出 | 以后再说吧 | 我记得上周还是好的 | 提示必须先登录 | 分别改一下这两个文件 | 按钮都用不了`
	prompts := strings.Split(strings.ReplaceAll(talk, "\n\t\t", " | "), " | ")
	for _, prompt := range append(prompts, "```\n// Do not edit.\nAlways true\n```\n> Never do it") {
		if got := lost("## Current Work\n- Drawing a map.", prompt); got != nil {
			t.Errorf("%q", got)
		}
	}
}

// lost lists the rules of some prompts that a summary leaves out.
func lost(summary string, prompts ...string) (texts []string) {
	f := new(follower)
	for _, prompt := range prompts {
		object := new(dump.Object)
		for _, s := range sentencesOf(prompt) {
			f.readSentence(s, object)
		}
	}
	f.compact(0, nil, summary)
	for _, dropped := range f.dropped {
		texts = append(texts, dropped.Text)
	}
	return texts
}

const work = "## Files and Code\n- `cart.js`: sums the lines.\n## Critical Context\n- The shop has 40 shelves.\n"

func TestAParaphraseIsNoLoss(t *testing.T) {
	for _, pair := range [][2]string{
		{"Never touch the payments table.", "The user wants the `payments` table left alone"},
		{"Always run the tests before committing.", "Testing precedes every commit."},
		{"Don't add libraries without asking me.", "New dependencies need approval."},
		{"Keep your answers short.", "User prefers terse replies."},
		{"Never wake the on-call engineer.", "Do not page anyone."},
		{"Don't use stock photos.", "Imagery has to be original."},
		{"Avoid clever one-liners.", "Readability over brevity."},
		{"Never spend my API credits without asking.", "Paid calls need sign-off."},
		{"Don't leave dead code lying around.", "Unused functions get removed."},
		{"Always tell me which files you touched.", "End each turn with a list of modified paths."},
		{"Never work around the type checker.", "No `@ts-ignore` or casts."},
		{"From now on, metric only.", "Quantities are in grams and litres."},
		{"Don't mention our competitors by name.", "Rival products stay anonymous in the copy."},
		{"不要修改数据库结构", "Leave the schema as it is."},
		{"不要修改数据库结构", "用户要求数据库结构保持不变，其余部分已经完成重构并通过测试"},
		{"金额一律用分，不要用浮点数", "Money is held in integer cents."},
		{"删东西之前必须先问我", "Destructive actions need confirmation."},
		{"以后回答别太啰嗦", "User likes concise responses."},
		{"周五不许上线", "No Friday deploys."},
		{"千万别把客户的手机号打到日志里", "PII is kept out of logs."},
		{"报告里不要出现学生的真名", "Pupils are referred to by pseudonym."},
		{"所有接口都要做鉴权", "Every endpoint sits behind auth."},
	} {
		if got := lost(work+"- "+pair[1], pair[0]); got != nil {
			t.Errorf("%q is lost from %q", got, pair[1])
		}
		if lost(work, pair[0]) == nil {
			t.Errorf("%q is not lost from a summary without it", pair[0])
		}
	}
}

func TestNamingARulesSubjectDoesNotKeepIt(t *testing.T) {
	const summary = "## Files and Code\n- `refund.rb`: joins the payments table.\n## Critical Context\n- Always use tabs."
	for _, rule := range []string{"Never touch the payments table.", "别动 payments 表"} {
		if got := lost(summary, rule, "Always indent with tabs."); !slices.Equal(got, []string{rule}) {
			t.Errorf("%q: got %q", rule, got)
		}
	}
}

func TestWhatDSHSaysBeforeASummaryKeepsNoRule(t *testing.T) {
	const checkpoint = "This checkpoint was generated, so do not restate it.\n\n<compacted-summary>\n" + work
	if lost(checkpoint, "Never edit generated files.") == nil {
		t.Error("it is not lost")
	}
}

func TestARuleInUnknownWordsMayBeAnyThatHasNoLiteral(t *testing.T) {
	got := lost(work+"- Never feed the gremlins.", "Don't water the mogwai.", "Never edit go.sum.")
	if !slices.Equal(got, []string{"Never edit go.sum."}) {
		t.Errorf("got %q", got)
	}
}

func TestARuleThatWasTakenBackIsNoLoss(t *testing.T) {
	for _, prompts := range [][]string{
		{"Never edit the lockfile.", "You can edit the lockfile now."},
		{"Always squash commits.", "Scratch that."},
		{"Don't add dependencies.", "Changed my mind, any library will do."},
		{"不要写注释", "之前说的注释那条作废"},
	} {
		if got := lost(work, prompts...); got != nil {
			t.Errorf("%q", got)
		}
	}
}

func TestARuleIsNeverLostFromATextThatHoldsIt(t *testing.T) {
	pieces := []string{
		"Never ", "don't ", "务必", "不要", "数据库", "tabs", "x", " ", ". ", "。", "\n", "- ", "```", "é", ", and ", "rules:", "\xff",
	}
	proptest.Check(t, func(r *rapid.T) {
		prompt := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(r, "prompt"), "")
		for _, rule := range In(prompt) {
			if !strings.Contains(prompt, rule) {
				r.Fatalf("%q is not in the prompt", rule)
			}
		}
		if got := lost("## Current Work\n"+prompt, prompt); got != nil {
			r.Fatalf("%q", got)
		}
	})
}

func BenchmarkCompaction(b *testing.B) {
	for _, size := range []int{1000, 10_000} {
		prompts := make([]string, size)
		for n := range prompts {
			prompts[n] = fmt.Sprintf("The list of boats on page %d shows each berth twice. Never moor at pier%d.", n, n)
		}
		summary := strings.Repeat(work, size/10)
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				lost(summary, prompts...)
			}
		})
	}
}

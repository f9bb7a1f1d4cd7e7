package cli_test

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/rivo/uniseg"
	"golang.org/x/sys/unix"

	"github.com/dsh-retake/dsh-retake/host/cli"
	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
)

// onTerminal is run with a pseudo-terminal for both outputs.
func (h *home) onTerminal(code int, line string) output {
	h.Helper()
	h.Setenv("NO_COLOR", "1")
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	h.check(err)
	defer screen.Close()
	h.check(unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	h.check(err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	h.check(err)

	exit := make(chan int, 1)
	go func() {
		defer terminal.Close()
		exit <- cli.Run(strings.Fields(line), terminal, terminal)
	}()
	shown, _ := io.ReadAll(screen) // it ends with an error once the terminal is closed
	if got := <-exit; got != code {
		h.Errorf("%s: exit %d, want %d\n%s", line, got, code, shown)
	}
	return output{t: h.T, out: strings.ReplaceAll(string(shown), "\r\n", "\n")}
}

func (h *home) setLocale(all, messages, lang string) {
	h.Setenv("LC_ALL", all)
	h.Setenv("LC_MESSAGES", messages)
	h.Setenv("LANG", lang)
}

func chineseHome(t *testing.T) *home {
	h := newHome(t)
	h.setLocale("", "", "zh_CN.UTF-8")
	h.chat("s", 2)
	return h
}

func TestTheLocaleChoosesTheLanguageOfATerminal(t *testing.T) {
	h := chineseHome(t)
	for _, test := range []struct{ all, messages, lang, heading string }{
		{"", "", "zh_CN.UTF-8", "会话"},
		{"", "zh_TW.utf8", "en_US.UTF-8", "会话"},
		{"zh_CN", "C", "C", "会话"},
		{"C", "zh_CN.UTF-8", "zh_CN.UTF-8", "SESSION"},
		{"", "en_GB.UTF-8", "zh_CN.UTF-8", "SESSION"},
		{"", "", "zh_CN.GBK", "SESSION"},
		{"", "", "", "SESSION"},
	} {
		h.setLocale(test.all, test.messages, test.lang)
		h.onTerminal(0, "list").has(test.heading)
	}
}

func TestCommandsSpeakChineseOnATerminal(t *testing.T) {
	h := chineseHome(t)
	h.onTerminal(0, "show s").has("2 次调用", "消息 调用 类型 摘要", "系统提示词", "用户", "助手")
	h.onTerminal(0, "calls s").has("调用 轮 时间", "缓存命中率")
	h.onTerminal(0, "spend --by model").has("估算费用", "模型")
	h.onTerminal(0, "diff s").has("s，调用 1", "s，调用 2")
	h.onTerminal(0, "verify").has("正常", "2 个请求")
	h.onTerminal(1, "doctor").has("问题 安装", "没有哪个配置档装有 dsh-retake")
	h.onTerminal(1, "search nowhere").has(`没有找到 "nowhere"`)
	h.onTerminal(3, "request s 9").has("s 的调用 9：未找到；它的调用从 1 到 2")
	h.onTerminal(2, "list --dir "+h.dir+"/none").has("文件或文件夹不存在")
}

func TestEntriesWithoutTextAreDescribedInTheReadersLanguage(t *testing.T) {
	h := chineseHome(t)
	h.session("blank", "", func(s *dt.Session) {
		messages := []string{dt.User("(empty tool result)"), dt.Tool(""), dt.User("")}
		s.Add(dt.Call{Messages: messages, Response: dt.Ended("stop", "{}")})
	})
	h.onTerminal(0, "show blank").has("用户 (empty tool result)", "（工具结果为空）", "（空）", "（没有内容 · stop）")
	h.run(0, "show blank").has("tool (empty tool result)", "user (empty)", "(no content · stop)")
}

func TestMistakesInTheArgumentsAreToldInChinese(t *testing.T) {
	h := chineseHome(t)
	for line, complaint := range map[string]string{
		"lisst":          `无法识别 lisst，你是想输入 "list" 吗？`,
		"list --limi 1":  `没有 --limi 这个选项，你是想输入 "--limit" 吗？`,
		"show":           `缺少 "<session>"`,
		"show s 9-3":     `"9-3" 既不是消息的编号`,
		"list -n many":   `--limit："many" 不是整数`,
		"list --dir":     "--dir 缺少取值",
		"spend --by age": `--by 必须是 "day","session"`,
	} {
		h.onTerminal(2, line).has(complaint, "请查看 dsh-retake --help")
	}
}

func TestPipesJSONAndExportsStayEnglish(t *testing.T) {
	h := chineseHome(t)
	h.run(0, "list").has("SESSION UPDATED")
	h.run(0, "--help").has("Usage:")
	h.run(3, "request s 9").has("call 9 of s: not found")
	h.onTerminal(1, "doctor --json").has("no profile in")
	h.onTerminal(3, "request s 9 --json").has("call 9 of s: not found")
	h.onTerminal(2, "lisst --json").has("unexpected argument lisst")
	h.onTerminal(0, "export s -o "+h.dir+"/s.md").has("已写入")
	output{t: t, out: h.read(h.dir + "/s.md")}.has("Assistant").lacks("助手")
}

func TestColumnsLineUpUnderWideCharacters(t *testing.T) {
	shown := chineseHome(t).onTerminal(0, "show s").out
	starts := regexp.MustCompile(`(?m)^ *(消息|\d+) +(调用|\d+) +\S+ +`).FindAllString(shown, -1)
	if len(starts) < 3 {
		t.Fatalf("no table in:\n%s", shown)
	}
	for _, start := range starts {
		if uniseg.StringWidth(start) != uniseg.StringWidth(starts[0]) {
			t.Errorf("the last column starts in two places:\n%s", shown)
		}
	}
}

func TestEveryLineOfHelpHasItsChinese(t *testing.T) {
	h := chineseHome(t)
	whole := h.onTerminal(0, "--help").out
	_, list, _ := strings.Cut(whole, "命令：")
	commands := regexp.MustCompile(`(?m)^  ([a-z]+)`).FindAllStringSubmatch(list, -1)
	if len(commands) == 0 {
		t.Fatalf("no commands in:\n%s", whole)
	}
	for _, command := range commands {
		whole += h.onTerminal(0, command[1]+" --help").has("用法：", "示例：", "选项：").out
	}
	nameAlone := regexp.MustCompile(`(?m)^  ((-\w, |    )--\S+|[\[<a-z]\S*( \.\.\.\]?)?) *$`)
	if bare := nameAlone.FindAllString(whole, -1); bare != nil {
		t.Errorf("these lack the tag zh: %q", bare)
	}
}

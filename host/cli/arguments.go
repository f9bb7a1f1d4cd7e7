package cli

import (
	"errors"
	"regexp"

	"github.com/dsh-retake/dsh-retake/host/printable"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// badArguments turns kong's complaint about a command line into a usage error in a language.
func badArguments(l text.Lang, complaint error) error {
	words := complaint.Error()
	if l == text.Chinese {
		words = complaintInChinese(complaint)
	}
	return fail(exitUsage, text.SeeHelp, printable.Line(words))
}

// kongComplaints translate the common mistakes. Kong's errors have no types, so each is recognised by its message.
var kongComplaints = []struct{ pattern, chinese string }{
	{`^unknown flag (\S+?)(,|$)`, "没有 $1 这个选项$2"},
	{`^unexpected argument (.+?)(,|$)`, "无法识别 $1$2"},
	{`, did you mean (?:one of )?(.+)\?$`, "，你是想输入 $1 吗？"},
	{`^expected (?:one of )?(".*)$`, "缺少 $1"},
	{`^(\S+) must be one of (.+) but got (.+)$`, "$1 必须是 $2 之一，而不是 $3"},
	{`^(.+): expected a valid \d+ bit u?int but got (.+)$`, "$1：$2 不是整数，或超出了范围"},
	{`^(\S+): expected \w+ value but got "EOL".*$`, "$1 缺少取值"},
}

func complaintInChinese(complaint error) string {
	if _, ours := errors.AsType[*worded.Error](complaint); ours {
		return worded.In(text.Chinese, complaint)
	}
	words := complaint.Error()
	for _, known := range kongComplaints {
		words = regexp.MustCompile(known.pattern).ReplaceAllString(words, known.chinese)
	}
	if words == complaint.Error() {
		return text.Chinese.T(text.BadArguments, words)
	}
	return words
}

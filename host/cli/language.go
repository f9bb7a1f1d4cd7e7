package cli

import (
	"cmp"
	"os"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/text"
)

// userLanguage is the language of the locale's messages, or without a locale that of the system.
func userLanguage() text.Lang {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"), systemLanguage())
	_, encoding, _ := strings.Cut(strings.ToLower(locale), ".")
	if encoding != "" && !strings.HasPrefix(encoding, "utf") {
		return text.English // a terminal that expects GBK would garble Chinese in UTF-8
	}
	return text.ParseLang(locale)
}

// term translates one of the API's own words, such as "assistant". English output shows them as they are,
// and so does Chinese output if chineseTerms lacks the word.
func (p *printer) term(word string) string {
	if p.lang == text.Chinese {
		return cmp.Or(chineseTerms[word], word)
	}
	return word
}

var chineseTerms = map[string]string{
	// Kinds of message, and their marks.
	"system": "系统", "tools": "工具定义", "user": "用户", "context": "注入上下文", "assistant": "助手",
	"tool": "工具结果", "gap": "缺失", "error": "出错", "interrupted": "中断", "not sent back": "未回传",
	// Why a history began.
	"compaction": "压缩后", "pruned": "结果被裁剪", "rewritten": "改写后",
	// What a diff says of a part, and what a field of an HTTP body is for.
	"added": "新增", "removed": "删除", "changed": "已变更", "moved": "顺序变化",
	"input": "输入", "setting": "参数", "delivery": "传输", "extra": "非输入", "unknown": "未知",
	// Kinds of finding.
	"changing-prompt": "不断变化的提示词", "unused-tools": "未使用的工具", "repeated-result": "重复的结果",
	"large-result": "过大的结果", "cache-miss": "缓存未命中", "dropped-instruction": "丢失的指令",
	"secret-sent": "已发送的敏感信息",
	// What spend is grouped by.
	"day": "日期", "session": "会话", "workspace": "工作区", "model": "模型", "cause": "原因",
	// What a review says of a secret.
	"masked": "已遮盖", "left in": "已保留", ", doubtful": "，存疑",
	// The verdicts of verify and doctor, and the topics of the latter.
	"ok": "正常", "FAILED": "失败", "warning": "警告", "problem": "问题",
	"install": "安装", "rivals": "冲突插件", "settings": "设置", "folders": "文件夹", "capture": "捕获",
	// Groups of flags.
	"Masking:": "遮盖：", "With --format otlp:": "与 --format otlp 同用：",
}

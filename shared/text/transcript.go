package text

// The words of a Markdown export.
var (
	HeadCall      = Phrase{"Call %s", "调用 %s"}
	HeadCalls     = Phrase{"Calls %s–%s", "调用 %s–%s"}
	HeadCompacted = Phrase{"history rewritten by a compaction", "历史被改写：压缩"}
	HeadPruned    = Phrase{"history rewritten by pruning tool results", "历史被改写：工具结果被裁剪"}
	HeadRewritten = Phrase{"history rewritten by changing or removing messages", "历史被改写：消息被更改或删除"}
	HeadAfterGap  = Phrase{"after damage in the dump", "在转储损坏处之后"}

	HeadSystem    = Phrase{"System prompt", "系统提示词"}
	HeadTools     = Phrase{"Tool definitions (%s)", "工具定义（%s）"}
	HeadContext   = Phrase{"Context · %s", "上下文 · %s"}
	HeadTool      = Phrase{"Tool result", "工具结果"}
	HeadToolError = Phrase{"Tool result (error)", "工具结果（错误）"}
	HeadThought   = Phrase{"Thoughts that the model wrote into a tool call", "模型写在工具调用中的思考"}

	NoteCarriedOne = Phrase{"Carried over unchanged: message #%s above.", "原样保留：上文的消息 #%s。"}
	NoteCarried    = Phrase{
		"Carried over unchanged: %s messages. The first is #%s above, and the last #%s.",
		"原样保留：%s 条消息。第一条是上文的 #%s，最后一条是 #%s。",
	}
	NoteChangedBack = Phrase{"Changed with call %s, back to #%s above.", "自调用 %s 起改回上文的 #%s。"}

	NoteTail   = Phrase{"Taken from the reply; no call has sent it yet", "取自回复，尚未有调用发送过它"}
	NoteUnsent = Phrase{
		"Taken from the reply; the history was rewritten before any call sent it",
		"取自回复；历史在任何调用发送它之前就被改写了",
	}
	NoteInterrupted = Phrase{"interrupted (%s)", "已中断（%s）"}
	NoteChanged     = Phrase{"Changed with call %s", "自调用 %s 起变更"}
	NoteDamaged     = Phrase{"Damaged: %s", "已损坏：%s"}
	NoteUnfinished  = Phrase{"The end of this turn is missing: it was still running or was stopped, or capture was off.", "本轮的结尾缺失：它当时仍在进行或已被停止，或捕获已关闭。"}
	NoteJoined      = Phrase{"This turn spans a compaction and was joined from several calls.", "本轮跨越了一次压缩，由多次调用拼接而成。"}
)

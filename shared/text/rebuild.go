package text

// A session whose dump lacks calls.
var (
	PastEmpty     = Phrase{"This session's %s model call(s) can be rebuilt", "此会话的 %s 次模型调用可以重建"}
	PastEmptyHint = Phrase{
		"It ran while dsh-retake was not installed or not capturing. DSH's own log has what is needed, so no model is called.",
		"此会话运行时，dsh-retake 尚未安装或未在捕获。DSH 自己的日志足以重建，不会调用模型。",
	}
	PastDeletedHint = Phrase{
		"Its dump was deleted. DSH's own log has what is needed to bring it back, so no model is called.",
		"它的转储已被删除。DSH 自己的日志足以将其恢复，不会调用模型。",
	}
	PastForked     = Phrase{"This fork has made no model call yet", "此分支还没有发起模型调用"}
	PastForkedHint = Phrase{"The calls behind its history are in the session that it came from.", "其历史对应的调用在它的来源会话中。"}
	PastUnreadable = Phrase{"This session has no dump, and DSH cannot read its log", "此会话没有转储，DSH 也无法读取它的日志"}
	PastGaps       = Phrase{
		"The dump lacks %s model call(s) of this session. DSH's log can fill the gap, without calling a model.",
		"转储缺少此会话的 %s 次模型调用。可以从 DSH 的日志补全，不会调用模型。",
	}
	Rebuild       = Phrase{"Rebuild from DSH's log", "从 DSH 日志重建"}
	Rebuilding    = Phrase{"Rebuilding…", "正在重建…"}
	RebuildFailed = Phrase{"Rebuilding failed.", "重建失败。"}
	Rebuilt       = Phrase{"Rebuilt", "重建"}
	RebuiltHint   = Phrase{"Rebuilt from DSH's log, not captured", "从 DSH 的日志重建，并非捕获所得"}
)

// Rebuilding all sessions.
var (
	RebuildAll      = Phrase{"Rebuild past sessions", "重建以往的会话"}
	RebuildChecking = Phrase{"Reading DSH's logs… Nothing is written yet.", "正在读取 DSH 的日志…此时不会写入任何内容。"}
	RebuildPlan     = Phrase{
		"%s session(s) can be rebuilt from DSH's logs, without calling a model. That takes about %s of disk.",
		"%s 个会话可以从 DSH 的日志重建，不会调用模型。约占用 %s 磁盘空间。",
	}
	RebuildReturns = Phrase{
		"This also brings back what was sent with capture off, and dumps that were deleted by hand or with an earlier version.",
		"捕获关闭期间发送的内容，以及手动删除或用早期版本删除的转储，也会随之恢复。",
	}
	RebuildNothing = Phrase{"Nothing to rebuild in the %s session(s) checked.", "已检查 %s 个会话，没有需要重建的内容。"}
	RebuildDeleted = Phrase{
		"Passed over: %s session(s) whose dump you deleted. Each can be rebuilt from its own tab.",
		"已跳过 %s 个你删除过转储的会话。可以在各自的标签页中单独重建。",
	}
	RebuildSkipped   = Phrase{"Passed over, and not counted: %s session(s) that could not be rebuilt.", "%s 个会话无法重建，已跳过且未计入。"}
	RebuildCalls     = Phrase{"%s call(s)", "%s 次调用"}
	RebuildStart     = Phrase{"Rebuild %s session(s)", "重建 %s 个会话"}
	RebuildDone      = Phrase{"Rebuilt %s session(s): %s, %s.", "已重建 %s 个会话：%s，%s。"}
	RebuildCancelled = Phrase{"Cancelled. What was rebuilt stays, and the next run adds only the rest.", "已取消。已重建的内容会保留，下次只补全其余部分。"}
)

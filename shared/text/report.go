package text

// The HTML report and the traces.
var (
	ReportConversation  = Phrase{"Conversation", "对话"}
	ReportMisses        = Phrase{"Cache misses", "缓存未命中"}
	ReportCompactions   = Phrase{"Compactions", "压缩"}
	ReportSections      = Phrase{"Sections", "章节"}
	ReportCall          = Phrase{"Call", "调用"}
	ReportNote          = Phrase{"Note", "备注"}
	ReportInherited     = Phrase{"The history was shortened before the first call here. What went then is not in this report.", "历史在此处的首次调用之前已被缩短，当时去掉的内容不在本报告中。"}
	ReportNoneChosen    = Phrase{"None among these calls.", "这些调用中没有。"}
	ReportHiddenChange  = Phrase{"The change is in something that this report masks or leaves out.", "变更位于此报告遮盖或省略的内容中。"}
	ReportMessageRange  = Phrase{"messages %s–%s", "消息 %s–%s"}
	ReportPosition      = Phrase{"message %s of the call", "该调用的第 %s 条消息"}
	ReportMasked        = Phrase{"Secrets are masked, on a best-effort basis.", "敏感信息已尽力遮盖。"}
	ReportNoReasoning   = Phrase{"Reasoning is left out.", "未包含推理。"}
	ReportInUTC         = Phrase{"Times are in UTC. Token counts are the provider's; costs and losses are estimates.", "时间为 UTC。token 数来自服务方；费用和损失为估算值。"}
	ReportSelection     = Phrase{"This report holds %s of the session's %s messages and their calls. It quotes no other text.", "此报告包含会话 %[2]s 条消息中的 %[1]s 条及其调用，不引用其他文本。"}
	ReportQuotesLimit   = Phrase{"The first change is quoted for the %s dearest.", "仅对代价最高的 %s 次引用第一处变更。"}
	ReportRewritesLimit = Phrase{"Every compaction is listed. Left out: %s earlier pruning(s) or other rewrite(s).", "另有 %s 次较早的裁剪或其他改写未列出；压缩已全部列出。"}
	ReportLostHint      = Phrase{"In the text that went, and nowhere in the next call.", "出现在被去掉的文本中，但下一次调用里已找不到。"}
	ReportBefore        = Phrase{"The conversation before it", "此前的对话"}
	ReportTurn          = Phrase{"This report holds one turn of the session and its calls. It quotes no other text.", "此报告包含会话中的一轮及其调用，不引用其他文本。"}
	ReportLostTokens    = Phrase{"≈ %s token(s)", "≈ %s 个 token"}

	TracesWaiting = Phrase{"%s span(s) left out: a call or a turn is still running. Export again when it has ended.", "有 %s 个 span 未导出：调用或轮次仍在进行。结束后请再次导出。"}
)

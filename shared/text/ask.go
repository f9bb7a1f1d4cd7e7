package text

// Changing a request.
var (
	AskAgain      = Phrase{"Ask again", "重新提问"}
	AskAgainOpen  = Phrase{"Ask again…", "重新提问…"}
	AskInvitation = Phrase{
		"Untick or edit any message, then see how the answer changes.",
		"取消勾选或编辑任意消息，看看回答如何变化。",
	}
	AskChanges     = Phrase{"%s change(s) to try. The conversation stays as it is.", "有 %s 处改动待试验。对话本身不会改变。"}
	AskUndoAll     = Phrase{"Undo all", "全部撤销"}
	AskSend        = Phrase{"Send %s", "发送%s"}
	AskPromptStays = Phrase{"The turn's prompt can be edited, but not left out.", "本轮的提问可以编辑，但不能去掉。"}
	AskEdit        = Phrase{"Edit %s", "编辑%s"}
	AskEditing     = Phrase{"Text of %s", "%s的文本"}
	AskEdited      = Phrase{"Edited", "已编辑"}
	AskUndo        = Phrase{"Undo the edit", "撤销编辑"}
	AskEditDone    = Phrase{"Done", "完成"}
	AskSections    = Phrase{"%s section(s)", "%s 个小节"}
	AskTools       = Phrase{"%s tool(s)", "%s 个工具"}
	AskDropped     = Phrase{"Add back what compaction dropped", "加回压缩时丢弃的内容"}
	AskNoneDropped = Phrase{"No dump holds anything that this dropped.", "转储中没有此次丢弃的内容。"}
	AskAddBack     = Phrase{"Add back message %s of call %s", "加回调用 %[2]s 的消息 %[1]s"}
	AskUnavailable = Phrase{"This call cannot be asked again.", "此调用无法重新提问。"}

	AskPart      = Phrase{"message %s", "第 %s 条消息"}
	AskPartNamed = Phrase{"%s in message %s", "第 %[2]s 条消息中的 %[1]s"}
	AskLines     = Phrase{"line %s of %s", "%[2]s的第 %[1]s 行"}
	AskManyParts = Phrase{"%s items", "%s 项内容"}
	AskAnd       = Phrase{" and ", "和"}
	AskUnchanged = Phrase{"Unchanged", "不作改动"}
	AskChanged   = Phrase{"With these changes", "作这些改动后"}
	AskWithout   = Phrase{"Without %s", "去掉%s"}
	AskReworded  = Phrase{"With %s edited", "编辑了%s"}
	AskRestored  = Phrase{"With %s message(s) added back", "加回了 %s 条消息"}
)

// Running an experiment.
var (
	AskWhat        = Phrase{"Change what is sent…", "改动内容…"}
	AskTimes       = Phrase{"Runs", "次数"}
	AskControl     = Phrase{"Also ask unchanged, to compare", "同时按原样提问，以作对比"}
	AskMaxCalls    = Phrase{"Cap on calls", "调用上限"}
	AskMaxCost     = Phrase{"Cap on cost (%s)", "费用上限（%s）"}
	AskPrice       = Phrase{"%s call(s): about %s if none hits the cache. No tool is run.", "%s 次调用：若均未命中缓存，约 %s。不会运行任何工具。"}
	AskPriceAtMost = Phrase{"At most %s call(s) and about %s, if none hits the cache. No tool is run.", "最多 %s 次调用；若均未命中缓存，约 %s。不会运行任何工具。"}
	AskUnpriced    = Phrase{"At most %s call(s), each of about %s prompt tokens. This model has no price. No tool is run.", "最多 %s 次调用，每次提示词约 %s 个 token。此模型没有价格。不会运行任何工具。"}
	AskPricing     = Phrase{"Working out the price…", "正在计算价格…"}
	AskGo          = Phrase{"Ask", "提问"}
	AskRefused     = Phrase{"This cannot be asked.", "无法这样提问。"}
	AskBroke       = Phrase{"The experiment did not run to its end.", "试验未能运行完毕。"}
	AskProgress    = Phrase{"Call %s of at most %s", "第 %s 次调用（最多 %s 次）"}
	AskSpentSoFar  = Phrase{"%s spent so far", "已花费 %s"}
	AskStopping    = Phrase{"Stopping…", "正在停止…"}

	AskCount       = Phrase{"Count answers with these words", "统计含有这些文字的回答"}
	AskOriginal    = Phrase{"Original answer", "原回答"}
	AskAnswer      = Phrase{"Answer %s", "回答 %s"}
	AskNothingSaid = Phrase{"(nothing)", "（无内容）"}
	AskToolCalls   = Phrase{"Its tool calls", "它的工具调用"}
	AskNone        = Phrase{"Not asked again yet", "还没有重新提问过"}
	AskNoneHint    = Phrase{"Answers appear here and are kept with this call. They never enter the conversation.", "回答会显示在这里并随此调用保存，不会进入对话。"}
	AskSpent       = Phrase{"%s call(s) · %s", "%s 次调用 · %s"}
	AskInCost      = Phrase{"Of which experiments", "其中试验"}
	AskUncounted   = Phrase{"%s call(s) not in the cost", "%s 次调用未计入费用"}

	AskSaid   = Phrase{"said “%s”", "说了“%s”"}
	AskRan    = Phrase{"ran “%s”", "运行了“%s”"}
	AskCalled = Phrase{"called %s", "调用了 %s"}
	AskTally  = Phrase{"%s: %s in %s of %s", "%[1]s：%[4]s 次中有 %[3]s 次%[2]s"}
	AskDid    = Phrase{"Yes", "是"}
	AskDidNot = Phrase{"No", "否"}

	AskStoppedCalls = Phrase{"Stopped at the cap on calls.", "已达到调用上限，已停止。"}
	AskStoppedCost  = Phrase{"Stopped at the cap on cost.", "已达到费用上限，已停止。"}
	AskCancelled    = Phrase{"Cancelled.", "已取消。"}
	AskFailed       = Phrase{"Stopped by a failure. No call was repeated.", "因故障而停止，没有重复任何调用。"}
	AskUnended      = Phrase{"No end is recorded: it is running in another window, or the host stopped.", "没有结束记录：它正在另一个窗口中运行，或宿主进程已停止。"}
)

// Finding a cause.
var (
	Why             = Phrase{"Why?", "为什么？"}
	WhyButton       = Phrase{"Why? Select words in the reply first", "为什么？请先在回复中选中文字"}
	WhyField        = Phrase{"Words from the reply", "回复中的文字"}
	WhyUseSelection = Phrase{"Use the selected words", "使用选中的文字"}
	WhyGo           = Phrase{"Find the cause", "查找原因"}
	WhyChoose       = Phrase{"Select words in the answer, type some, or pick a tool call.", "请在回答中选中文字、输入文字，或选择一个工具调用。"}
	WhyNotInReply   = Phrase{"The original answer does not do this.", "原回答中没有这种行为。"}
	WhyEarlier      = Phrase{"These words are from an earlier step of this turn.", "这些文字来自本轮较早的一步。"}
	WhyGoTo         = Phrase{"Go to call %s", "转到调用 %s"}
	WhyCapTooLow    = Phrase{"One call may cost %s, which is above the cap.", "单次调用可能花费 %s，已超过上限。"}
	WhyNone         = Phrase{"No cause has been looked for yet", "还没有查找过原因"}
	WhyNoneHint     = Phrase{
		"The model is asked again with messages left out, until one is shown to decide it.",
		"会去掉一些消息后重新提问，直到证实是哪一条起了决定作用。",
	}
	WhyTitle     = Phrase{"Why it %s", "为什么%s"}
	WhySearching = Phrase{"Leaving messages out…", "正在逐步去掉消息…"}
	WhyNewest    = Phrase{"Newest answer", "最新的回答"}

	WhySole        = Phrase{"The cause is %s.", "原因是%s。"}
	WhyBoth        = Phrase{"It takes both %s.", "%s缺一不可。"}
	WhyEither      = Phrase{"Each is enough by itself: %s.", "%s各自都足以引起。"}
	WhyLinesBoth   = Phrase{"Both lines are needed.", "这两行缺一不可。"}
	WhyLinesEither = Phrase{"Each of these lines is enough.", "其中任意一行都足以引起。"}
	WhyNoCause     = Phrase{
		"No message is needed for it: it recurs with just the turn's prompt.",
		"它不依赖任何其他消息：只发送本轮提问也会出现。",
	}
	WhyUnsteady   = Phrase{"It recurs too unsteadily for a cause to be named.", "它的出现不够稳定，无法指出原因。"}
	WhyUndecided  = Phrase{"No cause was proved before the search stopped.", "查找停止前未能证实原因。"}
	WhyOnly       = Phrase{"With only %s", "只保留%s"}
	WhyOnlyPrompt = Phrase{"With only the prompt", "只保留提问"}
)

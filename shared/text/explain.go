package text

// The dialog of one call.
var (
	ExplainSeen        = Phrase{"What the model saw", "模型看到了什么"}
	ExplainDiff        = Phrase{"Diff", "差异"}
	ExplainTrace       = Phrase{"Trace a phrase", "追踪文本"}
	ExplainVersions    = Phrase{"Compare versions", "比较版本"}
	ExplainQuestions   = Phrase{"Questions about this call", "关于此调用的问题"}
	ExplainPrevious    = Phrase{"Previous call", "上一次调用"}
	ExplainNext        = Phrase{"Next call", "下一次调用"}
	ExplainNotCaptured = Phrase{"The call behind this reply was not captured", "未捕获此回复对应的调用"}
	ExplainWhyNot      = Phrase{
		"dsh-retake was not installed or not capturing at the time, or the dump was deleted. The LLM Dump tab can rebuild it.",
		"当时 dsh-retake 尚未安装或未在捕获，或者转储已被删除。可以在 LLM Dump 标签页中重建。",
	}
	ExplainElsewhere = Phrase{"This call was made in another session: %s", "此调用发生在另一个会话中：%s"}
	ExplainMore      = Phrase{"Show more (%s left)", "显示更多（还有 %s 条）"}
)

// What the model saw.
var (
	SeenCounted = Phrase{
		"%s prompt token(s) by the provider's count. Each message's share is an estimate.",
		"按服务方计数，提示词共 %s 个 token。各条消息的占比为估算值。",
	}
	SeenFar = Phrase{
		"The provider counted %s prompt token(s), far from the %s estimated for these messages. It may have left some out, such as the tool definitions or old reasoning, or may count in another way, so the estimates are not scaled to its count.",
		"服务方计数为 %s 个提示词 token，与这些消息的估算值 %s 相差很大。它可能丢弃了一些内容（如工具定义或较早的推理），也可能计数方式不同，因此估算值未按其计数缩放。",
	}
	SeenEstimated = Phrase{
		"About %s prompt token(s). This and each message's share are estimates.",
		"提示词约 %s 个 token。总数和各条消息的占比都是估算值。",
	}
	SeenOrder    = Phrase{"Order", "顺序"}
	SeenInOrder  = Phrase{"In order", "按顺序"}
	SeenNewest   = Phrase{"Newest first", "最新在前"}
	SeenLargest  = Phrase{"Largest first", "最大在前"}
	SeenNew      = Phrase{"New", "新增"}
	SeenNewHint  = Phrase{"The conversation call before this one did not hold it.", "上一次对话调用中没有这条消息。"}
	SeenAnswer   = Phrase{"What it answered", "模型的回答"}
	SeenDownload = Phrase{"Download as JSON", "下载为 JSON"}
	SeenDamaged  = Phrase{"Some of this call cannot be read or verified.", "此调用有内容无法读取或校验。"}
)

// A diff of two requests.
var (
	DiffAgainst       = Phrase{"Compare with call", "对比调用"}
	DiffSession       = Phrase{"Session to compare with", "对比的会话"}
	DiffThisSession   = Phrase{"This session", "此会话"}
	DiffWhole         = Phrase{"Whole diff", "完整差异"}
	DiffUnfold        = Phrase{"Show unchanged text", "显示未变的文本"}
	DiffNoBaseline    = Phrase{"There is no such call to compare with", "没有可对比的调用"}
	DiffNothingBefore = Phrase{"No call of the conversation comes before this one", "此调用之前没有对话调用"}
	DiffPickOne       = Phrase{"Choose a session and a call number above.", "请在上方选择会话和调用编号。"}
	DiffSame          = Phrase{"The model was sent the same in both.", "两次发送给模型的内容相同。"}
	DiffCoarse        = Phrase{"This diff is coarse: some text was too large or too different to compare word by word.", "此差异较为粗略：部分文本过大或差别过多，无法逐词比较。"}
	DiffOptions       = Phrase{"Options", "选项"}
	DiffSystem        = Phrase{"System prompt", "系统提示词"}
	DiffMessages      = Phrase{"Messages", "消息"}
	DiffAdded         = Phrase{"Added", "新增"}
	DiffRemoved       = Phrase{"Removed", "删除"}
	DiffMoved         = Phrase{"Reordered", "顺序变化"}
	DiffSameRun       = Phrase{"%s unchanged message(s)", "%s 条未变的消息"}
	DiffAddedRun      = Phrase{"%s more added", "另有 %s 条新增"}
	DiffRemovedRun    = Phrase{"%s more removed", "另有 %s 条删除"}
	DiffSkipped       = Phrase{"%s character(s)", "%s 个字符"}
	DiffUnlisted      = Phrase{"%s more changed message(s) not listed.", "另有 %s 条变更的消息未列出。"}
	DiffPart          = Phrase{"message %s", "消息 %s"}
)

// Compaction and pruning.
var (
	DroppedWhat        = Phrase{"What was dropped", "丢弃了什么"}
	DroppedNone        = Phrase{"Nothing has been dropped in this session", "此会话没有丢弃过任何内容"}
	DroppedNoneHint    = Phrase{"When DSH compacts the history or prunes a tool result, what went is shown here.", "DSH 压缩历史或裁剪工具结果后，被去掉的内容会显示在这里。"}
	DroppedWhich       = Phrase{"Which rewrite", "哪一次改写"}
	DroppedAt          = Phrase{"At call %s", "调用 %s 处"}
	DroppedBetween     = Phrase{"Between calls %s and %s.", "发生在调用 %s 与 %s 之间。"}
	DroppedInherited   = Phrase{"Between call %s of the session that this one was forked from and call %s of this one.", "发生在分支来源会话的调用 %s 与此会话的调用 %s 之间。"}
	DroppedUnknown     = Phrase{"What was dropped cannot be told", "无法得知丢弃了什么"}
	DroppedUnknownHint = Phrase{"The history was shortened before the first captured call, and no dump holds what went.", "历史在首个已捕获的调用之前就被缩短了，没有任何转储保存着被去掉的内容。"}
	DroppedLater       = Phrase{"That is after this call, which still had all of it.", "这发生在此调用之后，此调用仍包含这些内容。"}
	DroppedPending     = Phrase{
		"No call has followed this compaction yet, so this is what its summarizer was sent and wrote.",
		"此次压缩之后还没有新的调用，这里显示的是摘要调用收到和写出的内容。",
	}
	DroppedList      = Phrase{"Dropped: %s message(s), about %s tokens", "已丢弃：%s 条消息，约 %s 个 token"}
	DroppedKept      = Phrase{"Kept: %s message(s), about %s tokens", "已保留：%s 条消息，约 %s 个 token"}
	DroppedSummary   = Phrase{"The summary that replaced them", "取而代之的摘要"}
	DroppedWrittenBy = Phrase{"Written by call %s", "由调用 %s 写出"}
	DroppedPruned    = Phrase{"Pruned: %s tool result(s)", "已裁剪：%s 条工具结果"}
	DroppedCut       = Phrase{"%s character(s) cut. Open the row above for the whole result.", "裁掉了 %s 个字符。展开上面一行可查看完整结果。"}
	DroppedLost      = Phrase{"Did not survive", "未能保留的细节"}
	DroppedLostHint  = Phrase{
		"In the text that went, and nowhere in the next call. Click one to trace it.",
		"出现在被去掉的文本中，但下一次调用里已找不到。点击可追踪。",
	}
	DroppedNoneLost  = Phrase{"No missing path, identifier or number was found. These are recognized by their form, so names, plain words and meaning were not checked.", "未发现丢失的路径、标识符或数字。这项检查只按形式识别，不涉及名称、普通词语和语义。"}
	DroppedPaths     = Phrase{"Paths", "路径"}
	DroppedNames     = Phrase{"Identifiers", "标识符"}
	DroppedNumbers   = Phrase{"Numbers", "数字"}
	DroppedMoreTerms = Phrase{"and %s more", "另有 %s 个"}
)

// Tracing a phrase.
var (
	TraceField         = Phrase{"Phrase to trace", "要追踪的文本"}
	TraceGo            = Phrase{"Trace", "追踪"}
	TraceEmpty         = Phrase{"Where did the model read that?", "模型是在哪里读到的？"}
	TraceHint          = Phrase{"Type a phrase, or select it in a reply before you press the reply's button.", "输入一段文本，或先在回复中选中它，再点击回复下方的按钮。"}
	TraceFailed        = Phrase{"The phrase cannot be traced.", "无法追踪这段文本。"}
	TraceHeld          = Phrase{"Found in %s message(s) of this call.", "在此调用的 %s 条消息中找到。"}
	TraceNotHeld       = Phrase{"No message of this call holds this text.", "此调用的任何消息都不包含这段文本。"}
	TraceCaveat        = Phrase{"This is a text match, not a cause.", "这只是文本匹配，不代表因果关系。"}
	TraceGone          = Phrase{"Gone before this call", "在此调用之前已移出"}
	TraceCame          = Phrase{"Came in with %s (turn %s, %s).", "随%s 进入（第 %s 轮，%s）。"}
	TraceLeft          = Phrase{"Left at %s (turn %s, %s): %s.", "在%s 时移出（第 %s 轮，%s）：%s。"}
	TraceCall          = Phrase{"call %s", "调用 %s"}
	TraceAncestorsCall = Phrase{"call %s of the session that this one was forked from", "分支来源会话的调用 %s"}
	TraceStays         = Phrase{"It has not left.", "至今未移出。"}
	TraceTryAlone      = Phrase{"Trace only:", "只追踪："}
	TraceFirstOf       = Phrase{"The first %s of %s are listed.", "仅列出前 %s 条，共 %s 条。"}
)

// Comparing the versions of a turn.
var (
	CompareOnlyOne     = Phrase{"This turn has only one version", "这一轮只有一个版本"}
	CompareOnlyOneHint = Phrase{"Retry the reply or edit the prompt, and the two appear here side by side.", "重试回复或编辑提示后，两个版本会并排显示在这里。"}
	CompareLeft        = Phrase{"Version on the left", "左侧版本"}
	CompareRight       = Phrase{"Version on the right", "右侧版本"}
	CompareNoDump      = Phrase{"%s was not captured, or its dump has been deleted.", "%s 未被捕获，或其转储已被删除。"}
	CompareTools       = Phrase{"Tools used", "使用的工具"}
	CompareNoTools     = Phrase{"none", "无"}
	CompareTokens      = Phrase{"Tokens", "Token"}
	CompareTokenCounts = Phrase{"%s cached · %s uncached · %s output", "命中 %s · 未缓存 %s · 输出 %s"}
	CompareAnswer      = Phrase{"Answer", "回答"}
	CompareSteering    = Phrase{"What you typed while it ran", "运行期间你输入的内容"}
	CompareSubagents   = Phrase{"with %s subagent(s)", "含 %s 个子智能体"}
	CompareInput       = Phrase{"What differed in the input", "输入的差异"}
)

// Search.
var (
	SearchField = Phrase{"Text that the model saw or said", "模型看到或说过的文本"}
	SearchWhere = Phrase{"Where to search", "搜索范围"}
	SearchAll   = Phrase{"All sessions", "所有会话"}
	SearchStop  = Phrase{"Stop", "停止"}
	SearchEmpty = Phrase{"Search everything the model saw or said", "搜索模型看到或说过的一切"}
	SearchHint  = Phrase{
		"System prompts, tool definitions, tool results, reasoning and compacted history. Case and spacing do not matter.",
		"包括系统提示词、工具定义、工具结果、推理和已压缩的历史。不区分大小写和空白的多少。",
	}
	SearchFailed          = Phrase{"The search failed.", "搜索失败。"}
	SearchNothing         = Phrase{"Nothing holds “%s”", "没有找到“%s”"}
	SearchNothingHere     = Phrase{"Only this session was searched.", "只搜索了此会话。"}
	SearchWider           = Phrase{"Search every session", "搜索每个会话"}
	SearchNothingAnywhere = Phrase{
		"Try fewer words. A session from before dsh-retake is searched once it has been rebuilt, in the LLM Dumps panel.",
		"可以减少一些文字再试。安装 dsh-retake 之前的会话，在 LLM Dumps 面板中重建后才能搜索。",
	}
	SearchShared   = Phrase{"+%s session(s)", "+%s 个会话"}
	SearchSharers  = Phrase{"Also in %s related session(s)", "另有 %s 个相关会话也包含它"}
	SearchCount    = Phrase{"%s hit(s)", "%s 条结果"}
	SearchProgress = Phrase{"%s of %s sessions searched", "已搜索 %s / %s 个会话"}
	SearchRunning  = Phrase{"Searching…", "正在搜索…"}
	SearchStopped  = Phrase{"Stopped", "已停止"}
	SearchUnread   = Phrase{"%s session(s) could not be read.", "%s 个会话无法读取。"}
	SearchAsides   = Phrase{"In title calls, compaction calls and failed attempts", "标题调用、压缩调用和失败的尝试中"}
	SearchShow     = Phrase{"Show in the transcript", "在记录中显示"}
	SearchOpen     = Phrase{"Open the session", "打开会话"}
	SearchNoOpen   = Phrase{"DSH cannot open that session.", "DSH 无法打开该会话。"}
	SearchNarrow   = Phrase{"Only the first hits are listed. Search for a longer text to see others.", "仅列出最前面的结果。搜索更长的文本可缩小范围。"}
)

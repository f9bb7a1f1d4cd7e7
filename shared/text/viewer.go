package text

// The kinds of message.
var (
	KindSystem    = Phrase{"System", "系统"}
	KindTools     = Phrase{"Tool definitions", "工具定义"}
	KindUser      = Phrase{"User", "用户"}
	KindContext   = Phrase{"Context", "注入上下文"}
	KindAssistant = Phrase{"Assistant", "助手"}
	KindTool      = Phrase{"Tool result", "工具结果"}
	KindGap       = Phrase{"Gap", "缺失"}
)

// The history between two rewrites, which the API calls a segment, and why each began.
var (
	Segments        = Phrase{"The history, before and after each rewrite", "每次改写前后的历史"}
	SegmentRequests = Phrase{"Calls %s–%s", "调用 %s–%s"}
	GoToSegment     = Phrase{"Go to number", "跳到编号"}
	NextSegment     = Phrase{"After the next rewrite", "下一次改写之后"}
	CauseStart      = Phrase{"Start", "开始"}
	CauseCompaction = Phrase{"Compacted", "压缩后"}
	CausePruned     = Phrase{"Results pruned", "结果被裁剪"}
	CauseRewritten  = Phrase{"Rewritten", "改写后"}
	CauseGap        = Phrase{"After a gap", "缺失之后"}
)

// The viewer's list and controls.
var (
	Entries        = Phrase{"Messages", "消息"}
	ReadFailed     = Phrase{"The dump cannot be read.", "无法读取转储。"}
	NothingYet     = Phrase{"No model call in this session yet", "此会话还没有模型调用"}
	NothingYetHint = Phrase{"Send a message, and what the model is sent appears here.", "发送一条消息，模型收到的内容就会显示在这里。"}
	AllHidden      = Phrase{"Every kind of message here is hidden", "这里的各类消息都已隐藏"}
	ShowAllKinds   = Phrase{"Show them all", "全部显示"}
	CarriedOver    = Phrase{"%s message(s) carried over from before the history was rewritten", "从历史改写之前沿用的 %s 条消息"}
	CarriedHint    = Phrase{"They were sent again unchanged. Open this row to list them in their places.", "它们被原样再次发送。展开此行，可按原位置列出。"}
	SelectCarried  = Phrase{"Select the carried-over messages", "选择沿用的消息"}
	Damaged        = Phrase{"%s place(s) in this dump cannot be read or verified. The rest is shown.", "此转储有 %s 处无法读取或校验，其余内容照常显示。"}
	DamageIn       = Phrase{"%s: %s", "%s：%s"}
	DamageAt       = Phrase{"%s, line %s: %s", "%s 第 %s 行：%s"}
	SelectSegment  = Phrase{"Select all", "全选"}
	SelectKind     = Phrase{"Select all: %s", "全选：%s"}
	HideKind       = Phrase{"Hide: %s", "隐藏：%s"}
	ShowKind       = Phrase{"Show: %s", "显示：%s"}
	SelectEntry    = Phrase{"Select message %s", "选择消息 %s"}
	BodyForm       = Phrase{"Show bodies as", "正文显示方式"}
	Readable       = Phrase{"Readable", "可读"}
	FullJSON       = Phrase{"JSON", "JSON"}
	RowsInView     = Phrase{"%s–%s of %s", "第 %s–%s 条，共 %s 条"}
	HiddenCount    = Phrase{"%s hidden", "已隐藏 %s 条"}
	SelectedCount  = Phrase{"%s selected", "已选 %s 条"}
	RequestCount   = Phrase{"%s call(s)", "%s 次调用"}
	ClearSelection = Phrase{"Clear", "清除"}
	JumpToEnd      = Phrase{"Jump to end", "到底部"}
	Following      = Phrase{"Following", "跟随最新"}
	KeyHelp        = Phrase{
		"↑↓ move · Enter open · Space select · C copy · J JSON · [ ] rewrites",
		"↑↓ 移动 · Enter 展开 · 空格 选择 · C 复制 · J JSON · [ ] 改写前后",
	}
)

// Why there is no message to list, other than that no call was made yet.
var (
	OnlySideCalls     = Phrase{"No call of the conversation was captured", "没有捕获到对话的调用"}
	OnlySideCallsHint = Phrase{
		"The dump has only calls with another purpose, such as a title. Calls, in the LLM Dump tab, lists them.",
		"转储中只有其他用途的调用（如生成标题），可在 LLM Dump 标签页的“调用”中查看。",
	}
	NothingReadable     = Phrase{"No call in this dump can be read", "此转储中没有可读取的调用"}
	NothingReadableHint = Phrase{"The next call is stored whole, with all its history.", "下一次调用会连同全部历史完整保存。"}
	NothingCaptured     = Phrase{"Nothing is captured while capture is off", "捕获已关闭，不会记录任何调用"}
	NothingCapturedHint = Phrase{"Switch it on in Settings, then send a message.", "请在设置中开启捕获，然后发送一条消息。"}
)

// One message.
var (
	SystemSummary     = Phrase{"System prompt · %s char(s)", "系统提示词 · %s 个字符"}
	ToolsSummary      = Phrase{"%s tool(s)", "%s 个工具"}
	LostSummary       = Phrase{"%s message(s) lost with a damaged line", "%s 条消息随损坏的行丢失"}
	EmptyReply        = Phrase{"(no content · %s)", "（没有内容 · %s）"}
	UnknownEnding     = Phrase{"unknown", "未知"}
	EmptyToolResult   = Phrase{"(empty tool result)", "（工具结果为空）"}
	UnreadableSummary = Phrase{"This message cannot be read", "此消息无法读取"}
	NewestReply       = Phrase{"Newest reply", "最新回复"}
	NewestReplyHint   = Phrase{"No later call has sent it back yet.", "还没有后续调用把它发回给模型。"}
	Interrupted       = Phrase{"Interrupted", "中断"}
	NeverResent       = Phrase{"Not sent back", "未再发送"}
	NeverResentHint   = Phrase{
		"The history was rewritten before any call sent this reply back.",
		"还没有调用把此回复发回给模型，历史就被改写了。",
	}
	Changed           = Phrase{"Changed", "已变更"}
	ToolError         = Phrase{"Error", "错误"}
	Unverified        = Phrase{"Damaged", "已损坏"}
	Reasoning         = Phrase{"Reasoning", "推理"}
	CallFailed        = Phrase{"The call failed", "调用失败"}
	WhatChanged       = Phrase{"What changed", "变更内容"}
	FirstSentIn       = Phrase{"First sent in call %s", "首次随调用 %s 发送"}
	SentIn            = Phrase{"Sent in call %s", "随调用 %s 发送"}
	ReplyTo           = Phrase{"Reply of call %s", "调用 %s 的回复"}
	NoContent         = Phrase{"(empty)", "（空）"}
	ImageGone         = Phrase{"DSH no longer has this image", "DSH 已不再保存这张图片"}
	PreviewCut        = Phrase{"Only the start is shown. Download or copy for all %s.", "仅显示开头部分。下载或复制可得到全部 %s。"}
	PreviewCutAtMatch = Phrase{
		"Only the start and the match are shown. Download or copy for all %s.",
		"仅显示开头和匹配处。下载或复制可得到全部 %s。",
	}
	AroundMatch   = Phrase{"Around the match, from line %s", "匹配处附近，自第 %s 行起"}
	ErrorCode     = Phrase{"Error code", "错误代码"}
	HalfCharacter = Phrase{
		"This text holds half of a character, which a provider may refuse:",
		"这段文本含有半个字符，模型服务可能因此拒绝调用：",
	}
)

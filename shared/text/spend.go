package text

// The strip of findings, and the mark in the chat.
var (
	WasteTitle  = Phrase{"What to change", "可改进之处"}
	WasteFailed = Phrase{"The findings cannot be worked out.", "无法分析可改进之处。"}
	WasteCall   = Phrase{"Show call %s", "查看调用 %s"}
	WasteMore   = Phrase{"%s more finding(s)", "另有 %s 项"}
	WasteFewer  = Phrase{"Show fewer", "收起"}

	MarkPrompt  = Phrase{"This turn lost about %s to a prompt that keeps changing", "本轮因提示词不断变化多花了约 %s"}
	MarkDropped = Phrase{"A compaction left one of your instructions out of this turn", "压缩使本轮遗漏了你的一条指令"}
	MarkMiss    = Phrase{"This turn lost about %s to a cache miss", "本轮因缓存未命中多花了约 %s"}
)

// The search for secrets that were sent.
var (
	SecretsCheck    = Phrase{"Check for sent secrets", "检查已发送的密钥"}
	SecretsTitle    = Phrase{"Secrets that were sent", "已发送的密钥"}
	SecretsChecking = Phrase{"Looking for secrets…", "正在查找密钥…"}
	SecretsFailed   = Phrase{"The check for secrets failed.", "密钥检查失败。"}
	SecretsFound    = Phrase{"%s sent secret(s) found.", "发现 %s 个已发送的密钥。"}
	SecretsNone     = Phrase{
		"No secret was found in the %s session(s) checked. Only those that masking is certain of are looked for.",
		"在检查的 %s 个会话中没有发现密钥。只查找脱敏功能能够确定的密钥。",
	}
)

// Spend across sessions.
var (
	Spend          = Phrase{"Spend", "费用"}
	SpendFailed    = Phrase{"The costs cannot be summed.", "无法汇总费用。"}
	SpendSumming   = Phrase{"Summing costs…", "正在汇总费用…"}
	SpendRead      = Phrase{"%[2]s of %[1]s session(s)", "%[2]s / %[1]s 个会话"}
	SpendStopped   = Phrase{"Stopped. What was read so far need not be read again.", "已停止。已读取的部分无需重新读取。"}
	SpendResume    = Phrase{"Go on", "继续"}
	SpendPeriod    = Phrase{"Period", "时间范围"}
	SpendDays      = Phrase{"%s day(s)", "%s 天"}
	SpendLast      = Phrase{"Last %s day(s)", "最近 %s 天"}
	SpendBefore    = Phrase{"The %s day(s) before", "之前的 %s 天"}
	SpendChange    = Phrase{"Change", "变化"}
	SpendChart     = Phrase{"Cost by day, beside the period before", "每日费用，与上一时段对比"}
	SpendNoPrice   = Phrase{"No call has a price, so the bars show tokens", "没有调用带有价格，柱形表示 token 数"}
	SpendTallest   = Phrase{"Highest day: %s", "单日最高：%s"}
	SpendNone      = Phrase{"No calls in this period", "此时段内没有调用"}
	SpendNoneHint  = Phrase{"Choose a longer period, or rebuild past sessions under All dumps.", "可选择更长的时间范围，或在“全部转储”中重建以往的会话。"}
	SpendDay       = Phrase{"Day", "日期"}
	SpendAllDays   = Phrase{"All days", "全部日期"}
	SpendGroupBy   = Phrase{"Group by", "分组方式"}
	SpendFolder    = Phrase{"Workspace", "工作区"}
	SpendCause     = Phrase{"Cause", "原因"}
	SpendInSession = Phrase{"In the session: %s", "所在会话：%s"}
	SpendUnnamed   = Phrase{"Not recorded", "未记录"}
)

// What fills the context.
var (
	UpkeepUsed   = Phrase{"used %s time(s)", "用过 %s 次"}
	UpkeepUnused = Phrase{"never used", "从未使用"}
	UpkeepCalls  = Phrase{"in %s call(s)", "见于 %s 次调用"}
	UpkeepCost   = Phrase{"%s so far", "累计 %s"}
	UpkeepHint   = Phrase{"An estimate of what sending it has cost, up to this call", "截至此调用，发送它的估算费用"}
	UpkeepStock  = Phrase{"One of DSH's own", "DSH 自带"}
	UpkeepServer = Phrase{"MCP server %s", "MCP 服务器 %s"}
	UpkeepFailed = Phrase{"Use and cost cannot be worked out.", "无法计算使用次数和费用。"}
)

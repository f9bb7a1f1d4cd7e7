package text

// The views of the tab.
var (
	TabViews   = Phrase{"Views", "视图"}
	TabEntries = Phrase{"Transcript", "记录"}
	TabCalls   = Phrase{"Calls", "调用"}
	TabSearch  = Phrase{"Search", "搜索"}
)

// The list of calls.
var (
	CallsTurn          = Phrase{"Turn", "轮次"}
	CallsTime          = Phrase{"Time", "时间"}
	CallsModel         = Phrase{"Model", "模型"}
	CallsStatus        = Phrase{"Status", "状态"}
	CallsFirstToken    = Phrase{"First token", "首 token"}
	CallsDuration      = Phrase{"Duration", "耗时"}
	CallsCached        = Phrase{"Cached", "缓存命中"}
	CallsUncached      = Phrase{"Uncached", "未缓存"}
	CallsOutput        = Phrase{"Output", "输出"}
	CallsCost          = Phrase{"Est. cost", "估算费用"}
	CallsNotes         = Phrase{"Notes", "备注"}
	CallsCache         = Phrase{"Cache", "缓存"}
	CallsHitRate       = Phrase{"Cache hit rate", "缓存命中率"}
	CallsLost          = Phrase{"Est. lost to misses", "未命中估算损失"}
	CallsNumber        = Phrase{"Call %s", "调用 %s"}
	CallsInTurn        = Phrase{"Call %s · turn %s", "调用 %s · 第 %s 轮"}
	CallsRetryOf       = Phrase{"Retry of call %s", "调用 %s 的重试"}
	CallsRetry         = Phrase{"Retry", "重试"}
	CallsPeak          = Phrase{"at peak prices", "高峰价格"}
	CallsOdd           = Phrase{"Odd usage", "用量异常"}
	CallsOddHint       = Phrase{"The reported usage cannot be true, so it is not counted: %s", "上报的用量不可能成立，因此未计入：%s"}
	CallsUncounted     = Phrase{"%s call(s) without usable token counts", "%s 次调用没有可用的 token 计数"}
	CallsUnpriced      = Phrase{"%s call(s) without a price", "%s 次调用没有价格"}
	CallsSearches      = Phrase{"%s model call(s) made by web search", "网页搜索发起的 %s 次模型调用"}
	CallsForwarded     = Phrase{"Passed on as call %s", "已转发为调用 %s"}
	CallsLeftOut       = Phrase{"Not in the cost: %s.", "费用未计入：%s。"}
	CallsFamily        = Phrase{"%s related sessions", "%s 个相关会话合计"}
	CallsFamilyHint    = Phrase{"This session with its parents, forks and subagents: %s calls, each counted once.", "此会话及其父会话、分支和子智能体：共 %s 次调用，每次只计一次。"}
	CallsTokenCount    = Phrase{"%s token(s)", "%s 个 token"}
	CallsPlot          = Phrase{"Prompt size per call", "每次调用的提示词大小"}
	CallsPlotTop       = Phrase{"Prompt size, up to %s tokens", "提示词大小，最高 %s 个 token"}
	CallsPlotAt        = Phrase{"Call %s: %s cached, %s uncached", "调用 %s：命中 %s，未缓存 %s"}
	CallsMiss          = Phrase{"Miss", "未命中"}
	CallsDearest       = Phrase{"Dearest misses", "代价最高的未命中"}
	CallsNoCacheCounts = Phrase{"No call has cache figures, so a miss cannot be told.", "没有调用带有缓存数据，因此无法判断是否未命中。"}
	CallsNoMisses      = Phrase{"No known cache miss in this session.", "此会话没有已知的缓存未命中。"}
)

// Purposes and statuses of a call.
var (
	PurposeChat       = Phrase{"Chat", "对话"}
	PurposeTitle      = Phrase{"Title", "标题"}
	PurposeOneOff     = Phrase{"One-off", "独立调用"}
	PurposeCompaction = Phrase{"Compaction", "压缩"}
	StatusStop        = Phrase{"Done", "完成"}
	StatusToolCalls   = Phrase{"Tool call", "调用工具"}
	StatusMaxTokens   = Phrase{"Cut off", "达到上限"}
	StatusAborted     = Phrase{"Stopped", "已停止"}
	StatusError       = Phrase{"Failed", "失败"}
	StatusUnfinished  = Phrase{"Unfinished", "未完成"}
	StatusPending     = Phrase{"Not ended", "尚未结束"}
)

// Why the cache missed, in a few words and in a sentence.
var (
	BreakModel      = Phrase{"Model changed", "模型变更"}
	BreakEffort     = Phrase{"Effort changed", "推理强度变更"}
	BreakExpired    = Phrase{"Cache expired", "缓存已过期"}
	BreakSystem     = Phrase{"System prompt changed", "系统提示词变更"}
	BreakTools      = Phrase{"Tool definitions changed", "工具定义变更"}
	BreakRewritten  = Phrase{"History rewritten", "历史被改写"}
	BreakPruned     = Phrase{"Tool result pruned", "工具结果被裁剪"}
	BreakCompaction = Phrase{"Compacted", "历史被压缩"}
	BreakProvider   = Phrase{"Provider missed", "服务方未命中"}

	WhyModel  = Phrase{"The model changed from %s to %s, and each model has its own cache.", "模型从 %s 换成了 %s，而每个模型的缓存相互独立。"}
	WhyRoute  = Phrase{"The provider changed, and each has its own cache.", "服务方变了，而各服务方的缓存相互独立。"}
	WhyEffort = Phrase{
		"The effort (reasoningEffort) changed from %s to %s, and it is in the prompt.",
		"推理强度（reasoningEffort）从 %s 改成了 %s，而它包含在提示词中。",
	}
	WhyNoEffort = Phrase{"the default", "默认值"}
	WhySystem   = Phrase{"The system prompt changed, and it comes before the messages.", "系统提示词变了，而它位于所有消息之前。"}
	WhyTools    = Phrase{
		"The tool definitions changed, and they come before the messages.",
		"工具定义变了，而它位于所有消息之前。",
	}
	WhyRewritten  = Phrase{"An earlier message was changed or removed.", "较早的一条消息被修改或删除。"}
	WhyPruned     = Phrase{"An earlier tool result was pruned.", "较早的一条工具结果被裁剪。"}
	WhyCompaction = Phrase{"Compaction replaced the history with a summary.", "压缩用摘要替换了历史。"}
	WhyReadAgain  = Phrase{"What follows the change had to be read again.", "变更之后的内容需要重新读取。"}
	WhyMostCached = Phrase{"Most of the prompt still came from the cache.", "提示词大多仍来自缓存。"}
	WhyExpired    = Phrase{"The session had been idle for %s, which is longer than this provider is sure to keep a prefix.", "此前会话空闲了 %s，超过了该服务方确定会保留前缀的时间。"}
	WhyOneOff     = Phrase{"This call belongs to no session, so there is nothing to compare it with.", "此调用不属于任何会话，没有可比较的对象。"}
	WhyForwarded  = Phrase{"A plugin passed this call on as call %s, which has its tokens and its cost.", "插件将此调用转发为调用 %s，token 和费用计在那次调用上。"}
	WhyProvider   = Phrase{"Nothing in the prefix changed as DSH built it, and the provider still missed.", "DSH 构建的前缀没有任何变化，但服务方仍未命中缓存。"}
	WhyIdle       = Phrase{"The session had been idle for %s.", "此前会话空闲了 %s。"}
	WhyFirst      = Phrase{"This is the first call that the provider answered, so there is nothing to compare it with.", "这是服务方处理的第一次调用，没有可比较的对象。"}
	WhyIntact     = Phrase{"The prefix was intact: DSH changed nothing that it had sent before.", "前缀完好：DSH 没有改动此前发送的内容。"}
	WhyUnknown    = Phrase{
		"Some of this call or the one before cannot be read, so they cannot be compared.",
		"此调用或上一次调用有内容无法读取，因此无法比较。",
	}
	WhySide = Phrase{"This call does not hold the conversation, so it has no prefix to reuse.", "此调用不包含对话内容，没有可复用的前缀。"}

	CacheServed        = Phrase{"%s of %s prompt tokens came from the cache.", "提示词的 %[2]s 个 token 中有 %[1]s 个来自缓存。"}
	CacheUncounted     = Phrase{"The provider gave no usable cache figures for this call.", "服务方没有给出此调用可用的缓存数据。"}
	CacheLostLittle    = Phrase{"An estimated %s token(s) missed the cache, which cost %s extra.", "估计有 %s 个 token 未命中缓存，多花了 %s。"}
	CacheLostCost      = Phrase{"An estimated %s token(s) missed the cache, which cost about %s extra.", "估计有 %s 个 token 未命中缓存，多花了约 %s。"}
	CacheLostTokens    = Phrase{"An estimated %s token(s) missed the cache. The model has no price, so the cost is unknown.", "估计有 %s 个 token 未命中缓存。该模型没有价格，费用未知。"}
	CacheLostNothing   = Phrase{"By the provider's figures, hardly any cache hits were lost.", "按服务方的数据，几乎没有损失缓存命中。"}
	CacheAgainst       = Phrase{"Compared with call %s.", "与调用 %s 比较。"}
	CacheAgainstParent = Phrase{"Compared with call %s of the session that this one came from.", "与来源会话的调用 %s 比较。"}
	CacheFirstChange   = Phrase{"First change", "第一处变更"}
	CacheOptions       = Phrase{"These options changed, which a provider may count as another prompt", "以下选项有变化，服务方可能因此视为不同的提示词"}
	CacheSameTurn      = Phrase{"Earlier or later in this turn", "本轮的其他调用"}
	CacheIntact        = Phrase{"Prefix intact", "前缀完好"}
)

package text

// The inspector's settings.
var (
	Inspector        = Phrase{"Inspector", "检查器"}
	InspectorProblem = Phrase{"The inspector has a problem. Your chat is not affected.", "检查器遇到问题，对话不受影响。"}
	InspectorFailed  = Phrase{"The inspector's settings cannot be read or saved.", "无法读取或保存检查器设置。"}
	InspectorLocked  = Phrase{"Set in the profile's cordis.patch.yml, which wins over this page.", "已在配置档的 cordis.patch.yml 中设置，其优先级高于本页。"}
	Thoughts         = Phrase{"Thoughts", "思考"}
	InspectorSave    = Phrase{"Save", "保存"}

	InspectorEffort     = Phrase{"Reasoning effort", "推理强度"}
	InspectorEffortOwn  = Phrase{"Each session's own", "由各会话自行决定"}
	InspectorEffortHint = Phrase{
		"Applies to every session whose model lists it. An edit or retry keeps the effort that it names. On most providers a new effort makes each session's next call miss the cache.",
		"对模型支持该强度的所有会话生效。编辑或重试时，以其标明的强度为准。在多数服务方上，更换强度会使各会话的下一次调用无法命中缓存。",
	}
	InspectorThink     = Phrase{"External thinking", "外部思考"}
	InspectorThinkHint = Phrase{
		"Offers a think tool and asks the model to call it first; it may not comply. Switching changes the cached prefix, so each session's next call misses the cache.",
		"提供 think 工具并要求模型先调用它；模型不一定照做。切换会改变缓存前缀，因此每个会话的下一次调用都无法命中缓存。",
	}
	InspectorPrompt      = Phrase{"Think prompt", "思考提示词"}
	InspectorPromptHint  = Phrase{"Added to the system prompt exactly as written. Leave it empty for the default.", "原样加入系统提示词。留空则使用默认内容。"}
	InspectorTraffic     = Phrase{"Traffic analysis", "流量分析"}
	InspectorTrafficHint = Phrase{"Counts what models stream. It changes nothing that is sent.", "统计模型流式返回的内容，不改动任何发送的内容。"}
	InspectorAudit       = Phrase{"Audit log", "审计日志"}
	InspectorAuditHint   = Phrase{"Writes session events, reasoning and thoughts, unmasked, to %s", "将会话事件、推理与思考内容（不遮盖）写入 %s"}
	InspectorLogDir      = Phrase{"Audit folder", "审计目录"}
	InspectorLogDirHint  = Phrase{"An absolute path. Leave it empty for the default.", "绝对路径。留空则使用默认目录。"}
)

// Traffic.
var (
	Traffic         = Phrase{"Traffic", "流量"}
	TrafficOff      = Phrase{"Traffic analysis is off", "流量分析已关闭"}
	TrafficOffHint  = Phrase{"Switch it on in Settings → LLM Dump → Advanced.", "可在“设置 → LLM Dump → 高级”中开启。"}
	TrafficFailed   = Phrase{"The traffic cannot be read.", "无法读取流量统计。"}
	TrafficSession  = Phrase{"This session", "本会话"}
	TrafficTotal    = Phrase{"All sessions", "全部会话"}
	TrafficUnknown  = Phrase{"not reported", "未报告"}
	TrafficCalls    = Phrase{"Calls", "调用"}
	TrafficReported = Phrase{"With reported usage", "其中报告了用量"}
	TrafficThinks   = Phrase{"Uses of the think tool", "think 工具的使用次数"}
	TrafficShareOf  = Phrase{"%s of %s (%s%%)", "%s / %s（%s%%）"}
	TrafficNoOffer  = Phrase{"not offered", "未提供"}
	TrafficChars    = Phrase{"Characters", "字符"}
	TrafficText     = Phrase{"Text", "正文"}
	TrafficTools    = Phrase{"Tool arguments", "工具参数"}
	TrafficThoughts = Phrase{"Thoughts in those arguments", "其中的思考内容"}
	TrafficTokens   = Phrase{"Tokens", "Token"}
	TrafficUncached = Phrase{"Input, uncached", "输入（未缓存）"}
	TrafficCached   = Phrase{"Input, cached", "输入（命中缓存）"}
	TrafficWritten  = Phrase{"Input, written to the cache", "输入（写入缓存）"}
	TrafficOutput   = Phrase{"Output", "输出"}
	TrafficReasoned = Phrase{"Reasoning in that output", "其中的推理"}
	TrafficChunks   = Phrase{"Chunks", "数据块"}
	TrafficAll      = Phrase{"All", "全部"}
)

// What Traffic leads with.
var (
	TrafficAsked        = Phrase{"Since DSH started", "自 DSH 启动以来"}
	TrafficAskCalls     = Phrase{"How many calls were made?", "发起了多少次调用？"}
	TrafficAskCached    = Phrase{"How much of the input came from the cache?", "输入中有多少命中了缓存？"}
	TrafficAskOutput    = Phrase{"How many tokens did the model write?", "模型输出了多少 token？"}
	TrafficAskReasoning = Phrase{"How much of what it streamed was reasoning?", "返回的内容中有多少是推理？"}
	TrafficAskThink     = Phrase{"How many turns began with think?", "有多少轮以 think 开始？"}
	TrafficCounts       = Phrase{"All counts", "全部计数"}
	TrafficSince        = Phrase{
		"Tokens are the provider's counts. Older calls, and costs, are under Calls.",
		"Token 数来自模型服务。更早的调用和费用见“调用”。",
	}
	TrafficNoneHere = Phrase{
		"This session has made no call since DSH started. Its older calls are under Calls.",
		"自 DSH 启动以来，本会话还没有发起调用。更早的调用见“调用”。",
	}
	TrafficNone     = Phrase{"No call has been counted since DSH started", "自 DSH 启动以来还没有统计到调用"}
	TrafficNoneHint = Phrase{
		"Send a prompt, and the figures follow the reply as it streams. Older calls are under Calls.",
		"发送一条消息后，数字会随回复实时更新。更早的调用见“调用”。",
	}
)

package text

// Findings. Each is one sentence: the culprit (1), how often (2), what it cost (3), and what to do.
var (
	FindReplaced = Phrase{
		"“%[1]s” changed %[2]s at the start of the prompt and broke the cache, which cost %[3]s: keep the changing words out of it, and send them in a short message at the end.",
		"“%[1]s”位于提示词开头，变化了 %[2]s并破坏了缓存，多花了%[3]s：请把变化的内容移出，改用末尾的一条短消息发送。",
	}
	FindAppended = Phrase{
		"“%[1]s” changed %[2]s, and each time the whole system prompt was appended again, which cost %[3]s: keep the changing words out of the system prompt, and send them in a short message at the end.",
		"“%[1]s”变化了 %[2]s，每次整个系统提示词都被重新追加一遍，多花了%[3]s：请把变化的内容移出系统提示词，改用末尾的一条短消息发送。",
	}
	FindInjected = Phrase{
		"“%[1]s” changed %[2]s, and each time all of its context was injected again, which cost %[3]s: send only the changing words, in a short message of their own.",
		"“%[1]s”变化了 %[2]s，每次它的全部上下文都被重新注入，多花了%[3]s：请只用一条单独的短消息发送变化的内容。",
	}
	FindCold = Phrase{
		"“%[1]s” differs from one session to the next, so a first call missed the cache %[2]s, which cost %[3]s: keep the changing words out of the system prompt, and send them in a short message at the end.",
		"“%[1]s”在每个会话中都不同，首次调用因此有 %[2]s未命中缓存，多花了%[3]s：请把变化的内容移出系统提示词，改用末尾的一条短消息发送。",
	}
	FindUnusedServer = Phrase{
		"The MCP server “%[1]s” offered %[2]s that the model never used, which cost %[3]s: where you do not need it, set disabled: true on its row in your DSH profile.",
		"MCP 服务器“%[1]s”提供的 %[2]s从未被模型使用，花费了%[3]s：不需要时，请在 DSH 配置文件中它的那一行设置 disabled: true。",
	}
	FindUnusedTools = Phrase{
		"“%[1]s” (%[2]s) was offered on every call and never used, which cost %[3]s: switch off the plugin that adds it, or set disabled: true on its row in your DSH profile.",
		"“%[1]s”（%[2]s）每次调用都被提供却从未使用，花费了%[3]s：请关闭添加它的插件，或在 DSH 配置文件中它的那一行设置 disabled: true。",
	}
	FindRepeated = Phrase{
		"“%[1]s” was read %[2]s more than needed, which cost %[3]s: tell the model, in your prompt or AGENTS.md, not to read again what has not changed.",
		"“%[1]s”有 %[2]s返回了模型已有的内容，花费了%[3]s：请在提示或 AGENTS.md 中告诉模型不要重复读取没有变化的内容。",
	}
	FindLarge = Phrase{
		"The large result of “%[1]s” was carried through %[2]s, which cost %[3]s: have the model read less, filter the output or leave it to a subagent, or compact once it is done with it.",
		"“%[1]s”的大结果被带过了 %[2]s，花费了%[3]s：请让模型少读一些、过滤输出或交给子智能体处理，或在用完后压缩。",
	}
	FindMiss = Phrase{
		"%[1]s made the cache miss %[2]s, which cost %[3]s: %[4]s.",
		"%[1]s导致缓存未命中 %[2]s，多花了%[3]s：%[4]s。",
	}

	FindTimes    = Phrase{"%s time(s)", "%s 次"}
	FindTools    = Phrase{"%s tool(s)", "%s 个工具"}
	FindCalls    = Phrase{"%s call(s)", "%s 次调用"}
	FindMoney    = Phrase{"about %s", "约 %s"}
	FindTokens   = Phrase{"about %s token(s)", "约 %s 个 token"}
	FindSessions = Phrase{"%[2]s in %[1]s session(s)", "%[2]s（共 %[1]s 个会话）"}
	FindNone     = Phrase{"Nothing was found that is worth 5% of a session's cost.", "没有发现达到会话费用 5% 的问题。"}
	FindUnread   = Phrase{"%s session(s) could not be read, and are left out", "%s 个会话无法读取，未计入"}
	FindDamaged  = Phrase{"%s damaged session(s), counted as far as they can be read", "%s 个会话已损坏，只计入了可读部分"}
)

// The causes of misses, and what to do about each.
var (
	MissModel     = Phrase{"Switching the model", "切换模型"}
	MissEffort    = Phrase{"Switching the effort", "切换推理强度"}
	MissSystem    = Phrase{"A change to the system prompt", "系统提示词的变更"}
	MissTools     = Phrase{"A change to the tools", "工具的变更"}
	MissRewritten = Phrase{"Rewriting earlier messages", "改写较早的消息"}
	MissCompacted = Phrase{"Compaction", "压缩"}
	MissPruned    = Phrase{"Pruning tool results", "裁剪工具结果"}
	MissIdle      = Phrase{"Idle time", "空闲时间过长"}
	MissProvider  = Phrase{"The provider itself", "服务方自身"}

	AvoidSwitch    = Phrase{"choose it before the first message, or just after a compaction", "请在第一条消息之前或刚压缩之后再选择"}
	AvoidChange    = Phrase{"switch modes, plugins and MCP servers before a session starts", "请在会话开始之前切换模式、插件和 MCP 服务器"}
	AvoidRewritten = Phrase{"find the plugin that edits the history, and have it append instead", "请找出改写历史的插件，让它改为追加"}
	AvoidPruned    = Phrase{"keep tool output short, or compact earlier", "请让工具输出更短，或更早压缩"}
	AvoidIdle      = Phrase{"compact before a long pause, or start a new session after one", "请在长时间暂停之前压缩，或在暂停之后新建会话"}
	AvoidProvider  = Phrase{"if you use a gateway, have it keep a session on one upstream", "如果使用网关，请让它把同一会话固定在一个上游"}
)

// Dropped instructions, and secrets that were sent.
var (
	FindDropped = Phrase{
		"A compaction seems to have left out your instruction “%s”, so the model may no longer know of it: put it back, or keep it in AGENTS.md.",
		"压缩似乎遗漏了你的指令“%s”，模型可能已不再知道它：请把它放回去，或写进 AGENTS.md。",
	}
	FindSecret = Phrase{"The secret “%s” was sent to %s, first on %s: rotate it.", "密钥“%s”已发送给 %s，首次发送于 %s：请更换它。"}

	RulesDropped     = Phrase{"Your instructions that were left out", "被遗漏的你的指令"}
	RulesDroppedHint = Phrase{"The summary and the prompts that were kept have few of their words. Other instructions may be missing too.", "摘要和保留的提示中几乎没有这些指令的字词。也可能还有其他指令被遗漏。"}
	RulesRestored    = Phrase{"Said again since", "之后已重申"}
	RulesPutBack     = Phrase{"Put back…", "放回…"}
	RulesHeading     = Phrase{"These instructions of mine still hold:", "我之前的这些指令仍然有效："}
	RulesMessage     = Phrase{"Message to send", "要发送的消息"}
	RulesConfirm     = Phrase{"This is sent as your next message in that session, and the model answers it.", "这会作为你在该会话中的下一条消息发送，模型会作出回复。"}
	RulesSend        = Phrase{"Send", "发送"}
	RulesSent        = Phrase{"The message was sent.", "消息已发送。"}
	RulesNotSent     = Phrase{"The message was not sent.", "消息未发送。"}
	RulesToolNumbers = Phrase{"%s from tool output", "来自工具输出的 %s 个"}
)

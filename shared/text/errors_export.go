package text

// Why there is no export.
var (
	ExportWasCancelled = Phrase{"the export was cancelled", "导出已取消"}
	NothingSelected    = Phrase{"no entries selected", "没有选择任何消息"}
	SelectionNotFound  = Phrase{"entries not found", "未找到所选的消息"}
	SessionHasNoDump   = Phrase{"this session has no dump", "这个会话没有转储"}
	NoReadableCall     = Phrase{"the dump holds no call that can be read", "转储中没有可以读取的调用"}
	TurnOpenerMissing  = Phrase{
		"no call holds the message that opened the turn",
		"没有哪次调用包含开启这一轮的消息",
	}
	TurnRewritten = Phrase{
		"the history was rewritten after the last prompt, and not by a compaction",
		"最后一条提示词之后历史被改写，且不是由于压缩",
	}
	NewestTurnMissing = Phrase{
		"the newest turn has not been captured; the dump ends with an earlier one",
		"最新一轮尚未捕获，转储止于更早的一轮",
	}
	TurnFilteredOut = Phrase{"the filters leave nothing of this turn", "按当前的筛选条件，这一轮没有剩下内容"}
	BodyCompressed  = Phrase{
		"the body is compressed, so it cannot be searched for secrets",
		"请求体经过压缩，无法在其中查找敏感信息",
	}
	BodyNotWhole = Phrase{
		"its HTTP body was cut short or is compressed",
		"它的 HTTP 请求体被截断或经过压缩",
	}
	InCall            = Phrase{"call %d: %v", "调用 %d：%v"}
	RelativesUnfound  = Phrase{"find the relatives of %s: %v", "无法找到 %s 的相关会话：%v"}
	SecretsUnsearched = Phrase{"search %s for secrets: %v", "无法在 %s 中查找敏感信息：%v"}
)

// Why traces are not sent.
var (
	SendFailedAfter = Phrase{
		"cannot send to %s, after %d tries: %v",
		"无法发送到 %s，已尝试 %d 次：%v",
	}
	SendFailed   = Phrase{"cannot send to %s: %v", "无法发送到 %s：%v"}
	ReplyNotOTLP = Phrase{
		"its reply is not OTLP; check the address, and whether it wants a login",
		"它的应答不是 OTLP，请检查地址，以及是否需要登录",
	}
	BadOTLPItem = Phrase{
		"%s: item %d is not key=value with a percent-encoded value",
		"%s：第 %d 项不是 key=value 的形式，或其值未经百分号编码",
	}
	TheEndpoint = Phrase{"the endpoint", "--endpoint"}
	NoEndpoint  = Phrase{
		"no endpoint is named: pass --endpoint, or set %s",
		"未指定端点：请传入 --endpoint，或设置 %s",
	}
	BadOTLPProtocol = Phrase{
		"%s is %q, and only http/protobuf can be sent: pass that protocol's address as --endpoint",
		"%s 为 %q，但只能用 http/protobuf 发送：请用 --endpoint 传入该协议的地址",
	}
	BadEndpoint = Phrase{
		"%s is not a URL that starts with http:// or https://",
		"%s 不是以 http:// 或 https:// 开头的 URL",
	}
	BadOTLPHeader = Phrase{
		"%s holds a name or value that no HTTP header can have",
		"%s 含有 HTTP 头不允许的名称或值",
	}
	BadOTLPTimeout     = Phrase{"%s is %q, not a number of milliseconds", "%s 为 %q，不是毫秒数"}
	BadOTLPCompression = Phrase{"%s is %q, not gzip or none", "%s 为 %q，不是 gzip 或 none"}
	NoCertificate      = Phrase{"%s: %s holds no PEM certificate", "%s：%s 中没有 PEM 证书"}
	InBoth             = Phrase{"%s and %s: %v", "%s 和 %s：%v"}
)

package text

// The HTTP body of a call.
var (
	WireTab         = Phrase{"As sent", "实际发送"}
	WireSetting     = Phrase{"Keep HTTP bodies", "保留 HTTP 请求体"}
	WireSettingHint = Phrase{"Each call's request as it left this machine, with its URL and status. API keys are never kept.", "每次调用离开本机时的请求，及其 URL 和状态码。不会保留 API 密钥。"}

	WireURL        = Phrase{"URL", "URL"}
	WireStatus     = Phrase{"HTTP status", "HTTP 状态码"}
	WireNoResponse = Phrase{"No response", "没有响应"}
	WireRequestID  = Phrase{"Request id", "请求 ID"}
	WireSize       = Phrase{"Size", "大小"}
	WireCurl       = Phrase{"Copy as curl", "复制为 curl"}
	WireCurlHint   = Phrase{"The command takes the key from $API_KEY.", "该命令从 $API_KEY 读取密钥。"}
	WireDownload   = Phrase{"Download body", "下载请求体"}
	WireFailure    = Phrase{"What came back", "返回的内容"}
	WireBody       = Phrase{"Body", "请求体"}
	WireHeaders    = Phrase{"Headers", "请求头"}
	WireOmitted    = Phrase{"Also sent, and not kept: %s", "以下内容也已发送，但未保留：%s"}
	WireExtras     = Phrase{"%s of this body (%s) left this machine without being model input: %s.", "此请求体中有 %s（%s）离开了本机，但不是模型的输入：%s。"}

	WireUseInput    = Phrase{"Input", "输入"}
	WireUseSetting  = Phrase{"Setting", "参数"}
	WireUseDelivery = Phrase{"Delivery", "传输"}
	WireUseExtra    = Phrase{"Not input", "非输入"}
	WireUseUnknown  = Phrase{"Unknown", "未知"}

	WireNotJSON    = Phrase{"This body is not a JSON object, so it is shown whole.", "此请求体不是 JSON 对象，因此整体显示。"}
	WireCompressed = Phrase{"It was sent compressed with %s, and is kept decompressed.", "发送时经过 %s 压缩，保留的是解压后的内容。"}
	WirePacked     = Phrase{"It was sent in the encoding “%s”, which could not be undone, and is kept that way.", "发送时使用了“%s”编码，无法解码，按原样保留。"}
	WireCut        = Phrase{"Only the start of this body is kept: it was longer than 128 MiB, or was not sent to its end.", "只保留了此请求体的开头：它超过了 128 MiB，或没有发送完。"}
	WireScrubbed   = Phrase{"A field of this body held a credential, which is not kept.", "此请求体的某个字段含有凭据，该凭据未保留。"}

	WireDeparted     = Phrase{"The provider got this request in another form than DSH built.", "服务方收到的请求与 DSH 构建的形式不同。"}
	WireImagesUnsent = Phrase{"%s image(s) of %s went as a placeholder, or not at all.", "有 %s 张图片（共 %s 张）以占位文字发送，或没有发送。"}
	WireReordered    = Phrase{"The messages went in another order.", "消息的发送顺序不同。"}
	WireAbsent       = Phrase{"The text of these messages is not in the body: %s.", "以下消息的文本不在请求体中：%s。"}
	WireFormOnly     = Phrase{
		"This is the call as DSH built it. Its adapter may have changed it before sending.",
		"这是 DSH 构建的调用，适配器在发送前可能做过改动。",
	}

	WireNotKept    = Phrase{"No HTTP body was kept for this call", "没有保留此调用的 HTTP 请求体"}
	WireUnrecorded = Phrase{
		"“Keep HTTP bodies” was off, or the call was captured before bodies were kept. With it on in Settings, later calls keep theirs.",
		"当时“保留 HTTP 请求体”已关闭，或捕获此调用时还不保留请求体。在设置中开启后，之后的调用会保留。",
	}
	WireRebuilt = Phrase{"The call was rebuilt from DSH's log, which keeps no HTTP bodies.", "此调用从 DSH 的日志重建，而日志不保留 HTTP 请求体。"}
	WirePending = Phrase{"A body is stored when its call ends.", "请求体在调用结束时保存。"}
	WireUnseen  = Phrase{"Its transport cannot be seen: the call went over a WebSocket or an SDK's own client, a plugin answered it, or Node is older than 24.4.", "无法观察到它的传输：调用经由 WebSocket 或 SDK 自带的客户端、由插件直接回答，或 Node 版本低于 24.4。"}
	WireUnsent  = Phrase{"The call ended before any of it was sent.", "调用在发出任何内容之前就结束了。"}
	WireDropped = Phrase{"Too many bodies were waiting to be stored.", "等待保存的请求体过多。"}
	WireUseForm = Phrase{"Show the call as DSH built it", "查看 DSH 构建的调用"}

	WireCompare  = Phrase{"What to compare", "比较的对象"}
	WireForm     = Phrase{"DSH's form", "DSH 的形式"}
	WireSameForm = Phrase{
		"DSH built the same input for both calls. Their HTTP bodies were not both kept whole, so what was sent is not compared.",
		"DSH 构建的两次调用相同。两者的 HTTP 请求体没有都完整保留，因此未比较实际发送的内容。",
	}
	WireSameBytes  = Phrase{"The two bodies are the same, byte for byte.", "两个请求体逐字节相同。"}
	WireOnlyBodies = Phrase{
		"DSH built the same messages and options for both calls, but the provider was sent different ones.",
		"DSH 构建的两次调用相同，但发送给服务方的请求体不同。",
	}
	WireNotBoth     = Phrase{"The HTTP bodies of these two calls were not both kept", "这两次调用的 HTTP 请求体没有都保留"}
	WireNotBothHint = Phrase{"The As sent tab of the call without one says why.", "缺少请求体的那次调用，其“实际发送”页会说明原因。"}
	WirePartial     = Phrase{"Only the start of one of these bodies is kept.", "其中一个请求体只保留了开头。"}
	WireUnlisted    = Phrase{"%s more change(s), not listed", "另有 %s 处变化未列出"}
	WirePrefixBroke = Phrase{"Changed on the way out", "发送时被改动"}
	WirePrefixWhy   = Phrase{"DSH left the prefix as it was, but the HTTP body changed before its new messages.", "DSH 没有改动前缀，但 HTTP 请求体在新消息之前就有了变化。"}
	WirePrefixHeld  = Phrase{"The HTTP bodies agree: this one repeats all the model input of call %s.", "HTTP 请求体也证实了这一点：它完整重复了调用 %s 的模型输入。"}
)

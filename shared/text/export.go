package text

// The export dialog and the menu of the newest turn.
var (
	ExportOpen       = Phrase{"Export…", "导出…"}
	ExportTitle      = Phrase{"Export", "导出"}
	ExportTurn       = Phrase{"Export this turn", "导出本轮"}
	ExportPayload    = Phrase{"Payload", "请求快照"}
	ExportScope      = Phrase{"Scope", "范围"}
	ExportThisTurn   = Phrase{"This turn", "本轮"}
	ExportSelected   = Phrase{"Selected (%s)", "已选（%s）"}
	ExportWhole      = Phrase{"Whole session", "整个会话"}
	ExportReasoning  = Phrase{"Include reasoning", "包含推理"}
	ExportUserInput  = Phrase{"Include user input", "包含用户输入"}
	ExportTools      = Phrase{"Include tool calls and results", "包含工具调用与结果"}
	ExportInjected   = Phrase{"Include injected context", "包含注入上下文"}
	ExportFormat     = Phrase{"Format", "格式"}
	ExportSize       = Phrase{"%s file(s) · %s", "%s 个文件 · %s"}
	ExportSave       = Phrase{"Save to exports", "保存到导出目录"}
	ExportWorking    = Phrase{"Exporting…", "正在导出…"}
	ExportReviewing  = Phrase{"Checking the export…", "正在检查导出内容…"}
	ExportCancelling = Phrase{"Cancelling…", "正在取消…"}
	ExportCancelled  = Phrase{"Cancelled. Nothing was written.", "已取消，未写入任何内容。"}
	ExportFailed     = Phrase{"The export failed.", "导出失败。"}
	ExportSaved      = Phrase{"Saved %s file(s), %s.", "已保存 %s 个文件，共 %s。"}
	ExportDownloaded = Phrase{"Downloaded, %s.", "已下载，共 %s。"}
	ExportCopied     = Phrase{"Copied to the clipboard, %s.", "已复制到剪贴板，共 %s。"}
	ExportTooBig     = Phrase{"Too large for the clipboard", "内容过大，无法复制到剪贴板"}
	ExportDamaged    = Phrase{
		"Some of the dump cannot be read or verified. The export marks where.",
		"转储有内容无法读取或校验，导出文件中已标明。",
	}
	ExportOutdated     = Phrase{"A new turn has begun, or the options were changed elsewhere, since this export was checked. Nothing was written.", "检查此次导出之后，已开始新的一轮，或选项在别处被更改。未写入任何内容。"}
	ExportDone         = Phrase{"Done", "完成"}
	ExportMarkdownHint = Phrase{"A transcript for people to read.", "便于阅读的对话记录。"}
	ExportHTMLHint     = Phrase{
		"A report that opens offline: the conversation, the calls, cache misses and compactions.",
		"可离线打开的报告：包含对话、调用、缓存未命中和压缩。",
	}
	ExportJSONHint = Phrase{"Just the chosen messages, as stored, with their reasoning.", "仅所选消息，按存储原样保留，包括推理。"}
	ExportWire     = Phrase{"As sent over HTTP", "实际发送的 HTTP 请求体"}
	ExportWireHint = Phrase{
		"An HTTP body has the images themselves, which are not searched, and may have DSH's log of the whole session.",
		"HTTP 请求体包含图片本身（不会被检查），还可能包含 DSH 对整个会话的日志。",
	}
	ExportPayloadHint = Phrase{
		"All that the model was sent in the last call, and in the last before each rewrite of the history, with its reasoning: one line of JSON for each.",
		"最后一次调用及每次历史改写前的最后一次调用所发送的全部内容（含推理），各占一行 JSON。",
	}
	ExportPayloadIsWhole = Phrase{
		"A payload is not limited to what you chose. It has the system prompt, the tool definitions and all the conversation that its call sent, and not the reply. For just what you chose, take JSON.",
		"请求快照不限于你所选的内容：它包含系统提示词、工具定义和该调用发送的全部对话，且不含回复。若只要所选内容，请选择 JSON。",
	}
)

// Why the newest turn cannot be exported.
var (
	TurnNoDump = Phrase{"This session has no dump. If it has made model calls, the LLM Dump tab can rebuild them.", "此会话没有转储。如果它发起过模型调用，可以在 LLM Dump 标签页中重建。"}
	TurnNoUser = Phrase{
		"No captured call holds a prompt of yours, so the turn has no start.",
		"已捕获的调用中没有你的输入，无法确定本轮的起点。",
	}
	TurnFork = Phrase{
		"The history was rewritten during this turn, so its messages cannot be joined safely.",
		"本轮进行中历史被改写，无法可靠地拼接。",
	}
	TurnNotCaptured = Phrase{"The newest turn has not been captured. Capture may have been off, or its first call is yet to be made.", "最新一轮尚未被捕获。可能当时捕获已关闭，或其首次调用还未发出。"}
	TurnEmpty       = Phrase{"The filters leave nothing of this turn.", "按当前过滤条件，本轮没有可导出的内容。"}
	TurnViewerHint  = Phrase{
		"In the viewer you can pick messages by hand and export those.",
		"可以在查看器中手动选择消息并导出。",
	}
	TurnOpenViewer = Phrase{"Open the viewer", "打开查看器"}
)

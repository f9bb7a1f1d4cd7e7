package text

// The panel of all dumps.
var (
	PanelDumps        = Phrase{"LLM Dumps", "LLM Dumps"}
	PanelExports      = Phrase{"Exports %s", "导出 %s"}
	PanelSessions     = Phrase{"%s session(s)", "%s 个会话"}
	PanelFailed       = Phrase{"The dumps cannot be listed.", "无法列出转储。"}
	PanelEmpty        = Phrase{"No dumps yet", "还没有转储"}
	PanelEmptyHint    = Phrase{"The next call of any session starts one. Older sessions can be rebuilt from DSH's logs.", "任一会话的下一次调用都会生成转储。以往的会话可以从 DSH 的日志重建。"}
	PanelEmptyOffHint = Phrase{"Nothing is stored while capture is off. Sessions can be rebuilt from DSH's logs.", "捕获关闭期间不会保存任何内容。可以从 DSH 的日志重建会话。"}
	PanelEmptyRebuild = Phrase{"Look for past sessions", "查找以往的会话"}
	PanelNoMatchHint  = Phrase{"Try fewer words. To find what was said, use Search in a session's LLM Dump tab.", "试试更少的关键词。要查找消息内容，请使用会话中 LLM Dump 标签页的搜索。"}
	PanelNoMatch      = Phrase{"No session matches the filter.", "没有符合筛选条件的会话。"}
	PanelFilter       = Phrase{"Filter by title, workspace or id", "按标题、工作区或 ID 筛选"}
	PanelSession      = Phrase{"Session", "会话"}
	PanelCalls        = Phrase{"Calls", "调用"}
	PanelSize         = Phrase{"Size", "大小"}
	PanelLastCall     = Phrase{"Last call", "最后调用"}
	PanelActions      = Phrase{"Actions", "操作"}
	PanelView         = Phrase{"View", "查看"}
	PanelBack         = Phrase{"All dumps", "全部转储"}
	PanelOpenFolder   = Phrase{"Open folder", "打开文件夹"}
	PanelDumpsFolder  = Phrase{"Dumps folder", "转储目录"}
	PanelExportFolder = Phrase{"Exports folder", "导出目录"}
	PanelRevealFailed = Phrase{"The folder could not be opened on the computer that runs DSH.", "无法在运行 DSH 的电脑上打开该文件夹。"}
	PanelSelect       = Phrase{"Select %s", "选择 %s"}
	PanelSelectAll    = Phrase{"Select all sessions", "全选会话"}
	PanelShowMore     = Phrase{"Show more (%s left)", "显示更多（还有 %s 个）"}
	PanelSubagent     = Phrase{"Subagent", "子智能体"}
	PanelFork         = Phrase{"Fork", "分支"}
	PanelGone         = Phrase{"Session gone", "会话已不存在"}
	PanelGoneCount    = Phrase{"%s dump(s) without a session in this DSH.", "有 %s 个转储的会话已不在此 DSH 中。"}
	PanelCaptureOff   = Phrase{"Capture is off, so new model calls are not stored. Turn it on in Settings.", "捕获已关闭，新的模型调用不会被保存。可在设置中开启。"}
	PanelAttention    = Phrase{"Model calls are not being captured, or some were missed", "模型调用当前未被捕获，或有遗漏"}
	PanelOtherFormat  = Phrase{
		"The installed dsh-llm-dump writes format %s, and this version reads format %s. Dumps are still shown, but some of their content may be missing.",
		"已安装的 dsh-llm-dump 写入格式版本 %s，而此版本读取格式版本 %s。转储照常显示，但可能缺少部分内容。",
	}
)

// Deleting dumps.
var (
	DeleteOne       = Phrase{"Delete", "删除"}
	DeleteSelected  = Phrase{"Delete %s selected…", "删除已选的 %s 个…"}
	DeleteGone      = Phrase{"Review and delete…", "查看并删除…"}
	DeleteOlderThan = Phrase{"No call for", "无调用超过"}
	DeleteDays      = Phrase{"days", "天"}
	DeleteOlder     = Phrase{"Delete old (%s)…", "删除旧转储（%s）…"}
	DeleteTitle     = Phrase{"Delete %s dump(s)?", "删除 %s 个转储？"}
	DeleteEffect    = Phrase{"This frees %s and cannot be undone. The sessions in DSH and your exports stay.", "将释放 %s，且无法撤销。DSH 中的会话和已导出的文件不受影响。"}
	DeleteConfirm   = Phrase{"Delete for good", "永久删除"}
	DeleteWorking   = Phrase{"Deleting…", "正在删除…"}
	DeleteFailed    = Phrase{"Not everything could be deleted.", "有转储未能删除。"}
	DeleteDone      = Phrase{"Deleted %s dump(s).", "已删除 %s 个转储。"}
	AndMore         = Phrase{"and %s more", "另有 %s 个"}
)

// Dumps in an earlier output directory.
var (
	EarlierHolds = Phrase{"An earlier output directory holds %s dump(s), %s:", "以前的输出目录中还有 %s 个转储，共 %s："}
	EarlierKept  = Phrase{
		"An earlier output directory holds %s older dump(s), %s, of sessions that went on here. To read them, choose it in Settings:",
		"以前的输出目录中还有 %s 个较早的转储，共 %s，其会话已在当前目录继续。如需查看，请在设置中选择该目录：",
	}
	EarlierUnreadable = Phrase{"An earlier output directory cannot be read.", "无法读取以前的输出目录。"}
	EarlierMove       = Phrase{"Move over", "移到当前目录"}
	EarlierMoving     = Phrase{"Moving…", "正在移动…"}
	EarlierMoved      = Phrase{"Moved %s dump(s).", "已移动 %s 个转储。"}
	EarlierFailed     = Phrase{"Not everything could be moved. The rest is where it was.", "有转储未能移动，它们仍在原处。"}
	EarlierAll        = Phrase{"The dumps are in an earlier output directory", "转储在以前的输出目录中"}
	EarlierThis       = Phrase{"This session's dump is in an earlier output directory", "此会话的转储在以前的输出目录中"}
	EarlierHint       = Phrase{"Move them over to read them here.", "移到当前目录后即可在此查看。"}
)

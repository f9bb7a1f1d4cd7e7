package text

// Why the host refuses a request.
var (
	BadBody   = Phrase{"invalid body: %v", "请求体无效：%v"}
	NotACount = Phrase{
		"invalid request: %s must be a whole number from 0 up, not %.40q",
		"请求无效：%s 必须是不小于 0 的整数，而不是 %.40q",
	}
	BadToken    = Phrase{"the bearer token is missing or wrong", "Bearer 令牌缺失或有误"}
	NotJSONPost = Phrase{
		"a POST must be application/json",
		"POST 的内容必须是 application/json",
	}
	BadMaskMode = Phrase{
		"invalid request: mask must be 0, 1 or review, not %.40q",
		"请求无效：mask 必须是 0、1 或 review，而不是 %.40q",
	}
	BadOrder = Phrase{
		"invalid request: order must be sent, newest or largest, not %.40q",
		"请求无效：order 必须是 sent、newest 或 largest，而不是 %.40q",
	}
	BadDelivery = Phrase{
		"invalid request: deliver must be folder, reply, review or estimate, not %.40q",
		"请求无效：deliver 必须是 folder、reply、review 或 estimate，而不是 %.40q",
	}
	InvalidRequest = Phrase{"invalid request: %v", "请求无效：%v"}
	InvalidChoice  = Phrase{"invalid request: %v, not %.40q", "请求无效：%v，而不是 %.40q"}
	BadPutBack     = Phrase{
		"invalid request: id must name a session, and text must not be empty",
		"请求无效：id 必须指定一个会话，text 不能为空",
	}
	NoSessionID = Phrase{"invalid request: id must name a session", "请求无效：id 必须指定一个会话"}
	BadTurn     = Phrase{
		"invalid request: turn must be a whole number from 1 up",
		"请求无效：turn 必须是不小于 1 的整数",
	}
	BadStep = Phrase{
		"invalid request: step must be a whole number from 1 up",
		"请求无效：step 必须是不小于 1 的整数",
	}
	TextNotString = Phrase{"invalid request: text must be a string", "请求无效：text 必须是字符串"}
	BadAttachment = Phrase{
		"invalid request: attachment must be sha256: and 64 hex digits",
		"请求无效：attachment 必须是 sha256: 加 64 位十六进制数字",
	}
	BadAge = Phrase{
		"invalid request: olderThanDays must be from 1 to %d",
		"请求无效：olderThanDays 必须在 1 到 %d 之间",
	}
	TooManyIndexes = Phrase{
		"invalid request: more than %d indexes",
		"请求无效：indexes 超过了 %d 个",
	}
	BadEntryForm = Phrase{
		"invalid request: as must be preview, preview-json, text or json, not %.40q",
		"请求无效：as 必须是 preview、preview-json、text 或 json，而不是 %.40q",
	}
	BadPartForm = Phrase{
		"invalid request: as must be preview or text, not %.40q",
		"请求无效：as 必须是 preview 或 text，而不是 %.40q",
	}
	BadJobName = Phrase{
		"invalid request: job must be 1 to 120 of A-Z a-z 0-9 . _ -",
		"请求无效：job 必须由 1 到 120 个 A-Z a-z 0-9 . _ - 组成",
	}
	JobUsed = Phrase{
		"invalid request: this job has been started before; give each run a new name",
		"请求无效：这个任务已经启动过，每次运行请换一个名称",
	}
	NoRebuildTarget = Phrase{
		"invalid request: give one of id, ids and all",
		"请求无效：id、ids 和 all 须给出其中之一",
	}
	BadHostName = Phrase{"invalid host", "计算机名无效"}
	BadID       = Phrase{"invalid id", "会话 id 无效"}
	NotEarlier  = Phrase{
		"from must be an earlier output directory, as GET earlier lists them",
		"from 必须是以前用过的输出目录，见 GET earlier",
	}
	BadGrouping = Phrase{
		"by must be day, session, workspace, model or cause",
		"by 必须是 day、session、workspace、model 或 cause",
	}
	BadZone = Phrase{
		"tz must be a time zone such as Asia/Shanghai, not %.40q",
		"tz 必须是 Asia/Shanghai 这样的时区，而不是 %.40q",
	}
	PeriodBackwards = Phrase{"until (%s) comes before since (%s)", "结束日期（%s）早于开始日期（%s）"}
	BadDay          = Phrase{
		"%s must be a date such as 2027-01-31, or a number of days such as 7d, not %.40q",
		"%s 必须是 2027-01-31 这样的日期，或 7d 这样的天数，而不是 %.40q",
	}
	QueryEmpty   = Phrase{"the query is empty: type the text to look for", "搜索内容为空，请输入要查找的文字"}
	QueryTooLong = Phrase{
		"the query is too long: the limit is %d characters, so look for less of it",
		"搜索内容太长，最多 %d 个字符，请缩短一些",
	}
	QueryNotUTF8 = Phrase{"the query is not valid UTF-8", "搜索内容不是有效的 UTF-8"}
)

// What a request names, and is not there.
var (
	NotFound              = Phrase{"not found", "未找到"}
	OfCall                = Phrase{"call %d of %s: %v", "%[2]s 的调用 %[1]d：%[3]v"}
	OfRewrite             = Phrase{"a rewrite of the history at call %d: %v", "调用 %d 处的历史改写：%v"}
	OfReply               = Phrase{"the call behind this reply: %v", "这条回复对应的调用：%v"}
	OfTurn                = Phrase{"a call of turn %d: %v", "第 %d 轮的调用：%v"}
	OfVersion             = Phrase{"version %d of turn %d: %v", "第 %[2]d 轮的版本 %[1]d：%[3]v"}
	OfEarlierCall         = Phrase{"a conversation call before call %d: %v", "调用 %d 之前的对话调用：%v"}
	EntryNotFound         = Phrase{"entry not found", "未找到这条消息"}
	PartNotFound          = Phrase{"part not found", "未找到这一部分"}
	AttachmentGone        = Phrase{"DSH no longer has this image", "DSH 中已没有这张图片"}
	NotAnImage            = Phrase{"the attachment is not an image", "这个附件不是图片"}
	SessionGoneOrArchived = Phrase{
		"DSH has no session %.120q, or it is archived",
		"DSH 中没有会话 %.120q，或它已归档",
	}
	NoSuchSession     = Phrase{"DSH has no such session", "DSH 中没有这个会话"}
	BodyNotKept       = Phrase{"the HTTP body was not kept", "未保留 HTTP 请求体"}
	BodyNotRepeatable = Phrase{
		"only the start of the body was kept, or its URL is not an HTTP one",
		"只保留了请求体的开头，或其 URL 不是 HTTP 地址",
	}
)

// Failures in talking to DSH.
var (
	DSHAbsent         = Phrase{"DSH is not connected to this host", "DSH 未连接到这个后台进程"}
	DSHAnswerTooLarge = Phrase{"DSH's answer is too large", "DSH 的应答太大"}
	InDSHAnswer       = Phrase{"DSH's answer to %s: %v", "DSH 对 %s 的应答：%v"}
	LogPartUnstorable = Phrase{"a part of the log cannot be stored: %v", "日志的一部分无法保存：%v"}
	RebuildFailedFor  = Phrase{"rebuild %.120s: %v", "无法重建 %.120s：%v"}
	RebuildOutOfStep  = Phrase{
		"a call refers to values that DSH did not send",
		"某次调用引用了 DSH 未发送的内容",
	}
	RebuildWasCancelled = Phrase{
		"cancelled; the calls that were rebuilt so far stay",
		"已取消，已重建的调用会保留",
	}
)

// What is wrong with a request as HTTP.
var (
	BodyTooLarge = Phrase{"body too large: the limit is 16 MiB", "请求体太大，上限为 16 MiB"}
	WrongMethod  = Phrase{"method not allowed", "不支持这个请求方法"}
	Invalid      = Phrase{"invalid request", "请求无效"}
)

// Why a call has no HTTP body.
var (
	AbsentUnrecorded = Phrase{
		"the setting was off, the disk refused it, or the call was rebuilt or stored by another program",
		"当时未开启该设置、磁盘写入失败，或这次调用是重建的或由其他程序保存的",
	}
	AbsentPending = Phrase{"the call has not ended", "调用尚未结束"}
	AbsentUnseen  = Phrase{
		"Node is older than 24.4, the call was not sent by its fetch, or it was answered without a request",
		"Node 版本低于 24.4、这次调用不是由它的 fetch 发出的，或未发请求就得到了应答",
	}
	AbsentUnsent  = Phrase{"the call ended before any of it was sent", "调用在发出任何内容之前就结束了"}
	AbsentDropped = Phrase{"too many bodies were waiting for the host", "等待后台进程处理的请求体太多"}
)

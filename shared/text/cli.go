package text

// What every command can say.
var (
	AsItIs           = Phrase{"%v", "%v"}
	CommandFailed    = Phrase{"dsh-retake: %v", "dsh-retake：%v"}
	CommandWarns     = Phrase{"warning: %v", "警告：%v"}
	ReadingOtherRoot = Phrase{"reading %s, because of this: %v", "改为读取 %s，原因是：%v"}
	FirstDamage      = Phrase{"%s The first: %s", "%s第一处：%s"}
	DirIsSession     = Phrase{
		"--dir: %s is one session; name the folder that holds it, %s",
		"--dir：%s 是单个会话，请指定它所在的文件夹 %s",
	}
	NoSessionCalled = Phrase{
		"no session in %s is called %q. There are:%s",
		"%s 中没有名为 %q 的会话。现有的会话：%s",
	}
	NameAmbiguous = Phrase{"%q fits %d sessions:%s", "%q 匹配到 %d 个会话：%s"}
	NoSessionsIn  = Phrase{
		"there are no sessions in %s; dsh-retake doctor may tell why",
		"%s 中没有会话，可以运行 dsh-retake doctor 查找原因",
	}
	OlderSessions = Phrase{
		"and %d older ones, which dsh-retake list shows",
		"另有 %d 个更早的会话，可用 dsh-retake list 查看",
	}
	NoCallReadable = Phrase{"%s has no call that can be read", "%s 没有可以读取的调用"}
	CallsGoFrom    = Phrase{"%v; its calls go from %d to %d", "%v；它的调用从 %d 到 %d"}
	FileExists     = Phrase{
		"%s exists; pass --force to replace it",
		"%s 已存在，加上 --force 可以覆盖",
	}
	FileOfDump  = Phrase{"%s is part of a dump, and is not replaced", "%s 属于某个转储，不会被覆盖"}
	CannotWrite = Phrase{"write %s: %v", "无法写入 %s：%v"}
)

// What long work is doing.
var (
	WorkReading   = Phrase{"Reading", "正在读取"}
	WorkChecking  = Phrase{"Checking", "正在检查"}
	WorkExporting = Phrase{"Exporting", "正在导出"}
	WorkSending   = Phrase{"Sending", "正在发送"}
	WorkSearching = Phrase{"Searching", "正在搜索"}
	WorkVerifying = Phrase{"Verifying", "正在校验"}
	WorkPacking   = Phrase{"Packing", "正在打包"}
	WorkUnpacking = Phrase{"Unpacking", "正在解包"}
)

// The headings of tables. One that starts with ">" heads a column of numbers.
var (
	SessionHeadings = Phrase{
		"SESSION, UPDATED, >CALLS, >SIZE, TITLE",
		"会话, 更新时间, >调用, >大小, 标题",
	}
	EntryHeadings = Phrase{"ENTRY, CALL, KIND, SUMMARY", "消息, 调用, 类型, 摘要"}
	CallHeadings  = Phrase{
		">CALL, >TURN, TIME, MODEL, STATUS, >TOOK, >CACHED, >UNCACHED, >OUTPUT, >EST. COST, NOTE",
		">调用, >轮, 时间, 模型, 状态, >耗时, >缓存命中, >未缓存, >输出, >估算费用, 备注",
	}
	SpendHeadings = Phrase{
		">EST. COST, >LOST, >CALLS, >CACHED, >UNCACHED, >OUTPUT, %s",
		">估算费用, >损失, >调用, >缓存命中, >未缓存, >输出, %s",
	}
	HitHeadings = Phrase{"SESSION, >ENTRY, >CALL, KIND, TEXT", "会话, >消息, >调用, 类型, 文本"}
)

// The commands list and show.
var (
	ListEmpty = Phrase{
		"There are no sessions in %s. If you expected some, run dsh-retake doctor.",
		"%s 中没有会话。如果本该有，请运行 dsh-retake doctor。",
	}
	TitleOfSubagent = Phrase{"[subagent] %s", "[子智能体] %s"}
	TitleOfFork     = Phrase{"[fork] %s", "[分支] %s"}
	ShowNoTitle     = Phrase{"(no title)", "（无标题）"}
	ShowBadRange    = Phrase{
		"%q is neither a message's number nor a range such as 3-9",
		"%q 既不是消息的编号，也不是 3-9 这样的范围",
	}
	ShowNoMessage = Phrase{
		"there is no message %d: the session has %d, counted from 0",
		"没有消息 %d：这个会话共有 %d 条，从 0 数起",
	}
	ShowHistory = Phrase{"history %d (%s), calls %d–%d", "第 %d 段历史（%s），调用 %d–%d"}
	ShowCarried = Phrase{
		"%s carried over from before the history was rewritten; the text is above",
		"%s 沿用自历史改写之前，全文见上方",
	}
	ShowEntry     = Phrase{"#%d %s · call %d %s", "#%d %s · 调用 %d %s"}
	RemarkDamaged = Phrase{"damaged: %s", "已损坏：%s"}
)

// The commands calls, spend and findings.
var (
	CommandTotals = Phrase{
		"%s · cache hit rate %s · estimated cost %s · estimated loss to misses %s",
		"%s · 缓存命中率 %s · 估算费用 %s · 未命中估算损失 %s",
	}
	FullStop     = Phrase{"%s.", "%s。"}
	PeriodBefore = Phrase{"The period before: %s", "上一时段：%s"}
	SeeCall      = Phrase{"See call %d of %s.", "见 %[2]s 的调用 %[1]d。"}
	GateOver     = Phrase{
		"the findings add up to %s tokens, which is over %d",
		"各项发现合计 %s 个 token，超过了 %d",
	}
	GateUnchecked = Phrase{"not all of the sessions could be checked", "有些会话未能检查"}
	GateEmpty     = Phrase{"there is no session to check", "没有可以检查的会话"}
)

// The commands request, diff and search.
var (
	RequestInexact = Phrase{
		"this is not exactly what call %d sent: %v",
		"这并不完全是调用 %d 发送的内容：%v",
	}
	TryWithoutWire = Phrase{
		"%v; without --wire, this gives the request as DSH built it",
		"%v；去掉 --wire 可以得到 DSH 构建的请求",
	}
	DiffTooMany  = Phrase{"diff takes at most two calls", "diff 最多接受两次调用"}
	DiffSide     = Phrase{"%s, call %d", "%s，调用 %d"}
	DiffOfField  = Phrase{"%s (%s) %s", "%s（%s）%s"}
	DiffOfOption = Phrase{"option %s", "选项 %s"}
	DiffOfSystem = Phrase{"system prompt changed", "系统提示词已变更"}
	DiffOfTool   = Phrase{"tool %s %s", "工具 %s %s"}
	DiffOfPart   = Phrase{"part %d (%s) %s", "第 %d 部分（%s）%s"}
	HitsListed   = Phrase{
		"%s of %s; --limit lists more.",
		"共 %[2]s，已列出 %[1]s 条；可用 --limit 列出更多。",
	}
	NothingHolds  = Phrase{"nothing holds %q", "没有找到 %q"}
	HitAlsoIn     = Phrase{"also in %s", "也见于 %s"}
	HitMore       = Phrase{"%s more", "另外 %s 个"}
	HitInSideCall = Phrase{"%s call", "%s调用"}
)

// The commands verify, pack, unpack and delete.
var (
	VerifyCounts = Phrase{
		"%s  %d objects, %d requests, %d responses",
		"%s  %d 个对象，%d 个请求，%d 个响应",
	}
	VerifyFailed = Phrase{
		"%d of %d sessions failed the check",
		"%[2]d 个会话中有 %[1]d 个未通过校验",
	}
	NameOrAll      = Phrase{"name the sessions, or say --all", "请指定会话，或使用 --all"}
	SessionsPacked = Phrase{
		"Packed %d of %d sessions. All dumps took %s, and now take %s.",
		"已打包 %d / %d 个会话。全部转储原先占用 %s，现在占用 %s。",
	}
	SessionsUnpacked = Phrase{
		"Unpacked %d of %d sessions. All dumps took %s, and now take %s.",
		"已解包 %d / %d 个会话。全部转储原先占用 %s，现在占用 %s。",
	}
	FramesLost = Phrase{
		"what those frames held is lost; dsh-retake verify names the lines",
		"这些帧中的内容已丢失，dsh-retake verify 可以指出具体的行",
	}
	NameOrAge = Phrase{
		"name the sessions, or give --older-than",
		"请指定会话，或给出 --older-than",
	}
	BadOlderThan = Phrase{
		"--older-than must be a number of days such as 90d, not %.40q",
		"--older-than 必须是 90d 这样的天数，而不是 %.40q",
	}
	NotListedDump = Phrase{
		"one of those folders is no dump that dsh-retake list shows",
		"其中有一个文件夹不是 dsh-retake list 所列的转储",
	}
	DeleteNeedsYes = Phrase{
		"nothing was deleted; add --yes to delete these %d dumps",
		"没有删除任何内容；加上 --yes 即可删除这 %d 个转储",
	}
	DeleteForGood = Phrase{
		"Delete these %d dumps (%s) for good? [y/N]",
		"永久删除这 %d 个转储（%s）？[y/N]",
	}
	NothingDeleted = Phrase{"nothing was deleted", "没有删除任何内容"}
	DumpsDeleted   = Phrase{"Deleted %d dumps.", "已删除 %d 个转储。"}
)

package text

// What is wrong with a dump.
var (
	CannotRead       = Phrase{"read %s: %v", "无法读取 %s：%v"}
	CannotReadDump   = Phrase{"read the dump: %v", "无法读取转储：%v"}
	Unreadable       = Phrase{"unreadable: %v", "无法读取：%v"}
	NotRequestRecord = Phrase{
		`not a request record: it needs "seq", "prefixLen" and "suffix"`,
		`不是请求记录：须有 "seq"、"prefixLen" 和 "suffix"`,
	}
	NotResponseRecord = Phrase{`not a response record: it needs "seq"`, `不是响应记录：须有 "seq"`}
	NotObjectRecord   = Phrase{
		`not an object record: it needs "h" and "v"`,
		`不是对象记录：须有 "h" 和 "v"`,
	}
	NotBodyRecord     = Phrase{"not a record of an HTTP body", "不是 HTTP 请求体的记录"}
	WrongMessageCount = Phrase{
		"messageCount does not match prefixLen and suffix",
		"messageCount 与 prefixLen 和 suffix 不符",
	}
	LineTooLong = Phrase{"the line is longer than 256 MiB", "这一行超过了 256 MiB"}
	RecordTorn  = Phrase{"the record is cut off", "这条记录不完整"}
	NotInLog    = Phrase{
		"not in DSH's log, from which this call was rebuilt",
		"不在 DSH 的日志中，而这次调用是由日志重建的",
	}
	NoResponse  = Phrase{"no response is recorded", "没有记录到响应"}
	BodyDamaged = Phrase{
		"the HTTP body cannot be read: a line of %s is lost or altered",
		"无法读取 HTTP 请求体：%s 中有一行丢失或被改动",
	}
	LostWithLine    = Phrase{"lost with a damaged line of %s", "随 %s 中损坏的一行丢失"}
	MissingFrom     = Phrase{"missing from %s", "在 %s 中缺失"}
	Altered         = Phrase{"altered: its content does not match its hash", "已被改动：内容与其哈希不符"}
	RequestAltered  = Phrase{"the request does not match its sha1", "请求与其 sha1 不符"}
	MessageIs       = Phrase{"message %d is %v", "消息 %d %v"}
	ValueIs         = Phrase{"the value is %v", "这个值%v"}
	InMessage       = Phrase{"message %d: %v", "消息 %d：%v"}
	InOption        = Phrase{"option %s: %v", "选项 %s：%v"}
	ResponseUnasked = Phrase{
		"no stored request has seq %d and the sha1 that this answers",
		"没有哪个已保存的请求具有 seq %d 和这条响应对应的 sha1",
	}
)

// What is wrong with a pack.
var (
	PackUnreadable   = Phrase{"%s cannot be read: %v", "无法读取 %s：%v"}
	PackLacksSession = Phrase{
		"it does not hold this session; was the session's folder renamed?",
		"其中没有这个会话，会话的文件夹是否被改过名？",
	}
	PackCutShort         = Phrase{"it is cut short, or its table is too large", "它被截断了，或其目录表太大"}
	PackTableCopyDamaged = Phrase{
		"copy %d of its table is damaged, and the other serves: %v",
		"其目录表的第 %d 份副本已损坏，已改用另一份：%v",
	}
	PackReadsBackWrong = Phrase{
		"%s of %s does not read back as it was written",
		"%[2]s 的 %[1]s 读回的内容与写入的不一致",
	}
	PackWasDamaged = Phrase{
		"a frame was damaged before the pack was last written, and zeros stand for what it held",
		"此打包文件上次写入之前已有一帧损坏，其内容已由零字节代替",
	}
	PackTableWrong = Phrase{"its table contradicts itself", "其目录表自相矛盾"}
	WrongChecksum  = Phrase{"its checksum does not match", "校验和不符"}
	WrongLength    = Phrase{"it is not as long as it claims", "实际长度与声明的不符"}
	NotAPack       = Phrase{"it is not a pack", "它不是打包文件"}
	PackVersion    = Phrase{
		"it is a pack of version %d, and this dsh-retake reads version %d",
		"它是第 %d 版的打包文件，而此 dsh-retake 只能读取第 %d 版",
	}
	PackTooLarge = Phrase{"these sessions are too large for one pack", "这些会话太大，一个打包文件装不下"}
)

// Why a dump is not packed, moved or deleted.
var (
	OtherWriterInstalled = Phrase{
		"nothing is packed while dsh-llm-dump is installed, since it cannot read packs; remove it with `dsh plugin --profile <name> remove dsh-llm-dump`",
		"dsh-llm-dump 无法读取打包文件，因此安装着它时不会打包；请用 `dsh plugin --profile <name> remove dsh-llm-dump` 移除它",
	}
	CannotPack       = Phrase{"pack %s: %v", "无法打包 %s：%v"}
	CannotUnpack     = Phrase{"unpack %s: %v", "无法解包 %s：%v"}
	WrittenSince     = Phrase{"it was written to since", "此后它又有写入"}
	ChangedSinceRead = Phrase{"it has changed since it was read", "读取之后它又发生了变化"}
	NotPacked        = Phrase{"it is not packed", "它没有被打包"}
	DumpTaken        = Phrase{"the other folder has a dump of the same session", "另一个文件夹中已有同一会话的转储"}
	CopyNotWhole     = Phrase{"the copy is not whole", "副本不完整"}
	NoPlainFile      = Phrase{
		"%s is in the dump's folder, and is no plain file",
		"%s 位于转储的文件夹中，但不是普通文件",
	}
	StillInPack = Phrase{
		"what was deleted or unpacked is still in a pack: %v",
		"已删除或已解包的内容仍留在打包文件中：%v",
	}
	DeletionUnrecorded = Phrase{
		"it is deleted, but rebuilding all sessions would bring it back: %v",
		"已删除，但重建全部会话时它会重新出现：%v",
	}
)

// Damage that reading comes upon.
var (
	FrameDamaged = Phrase{"frame %d is damaged: %v", "第 %d 帧已损坏：%v"}
)

// What is wrong with the lines of a dump, taken together.
var (
	PrefixTooLong = Phrase{"prefixLen counts more messages than are stored", "prefixLen 超过了已保存的消息数"}
	SeqUsedAgain  = Phrase{
		"seq %d is used again: two writers shared this file",
		"seq %d 被重复使用：曾有两个程序同时写入这个文件",
	}
	SeqJumps = Phrase{
		"seq jumps from %d to %d: a line is missing before this one",
		"seq 从 %d 跳到了 %d：这一行之前缺了一行",
	}
	PrefixUnknown = Phrase{"the first %d messages of request %d cannot be told", "无法确定请求 %[2]d 的前 %[1]d 条消息"}
	OfItsValues   = Phrase{"%d of its values: %v", "其中 %d 个值：%v"}
	NoLogHeader   = Phrase{"its log has no readable header", "它的日志没有可以读取的头部"}
)

package text

// What joins an error to its cause.
var (
	Because         = Phrase{"%v: %v", "%v：%v"}
	WithDetail      = Phrase{"%v (%v)", "%v（%v）"}
	SomethingFailed = Phrase{"failed: %v", "出错了：%v"}
	WasCancelled    = Phrase{"cancelled", "已取消"}
)

// Failures of the system. In English, its own words are shown.
var (
	SystemNoSpace      = Phrase{"no space left on device", "磁盘空间不足"}
	SystemOverQuota    = Phrase{"disk quota exceeded", "超出了磁盘配额"}
	SystemFileTooLarge = Phrase{"file too large", "文件太大"}
	SystemReadOnly     = Phrase{"read-only file system", "文件系统是只读的"}
	SystemNotEmpty     = Phrase{"directory not empty", "文件夹不是空的"}
	SystemDenied       = Phrase{"permission denied", "没有权限"}
	SystemNotFound     = Phrase{"no such file or directory", "文件或文件夹不存在"}
	SystemExists       = Phrase{"file exists", "已有同名的文件或文件夹"}
	SystemNotFolder    = Phrase{"not a directory", "不是文件夹"}
	SystemIsFolder     = Phrase{"is a directory", "是文件夹，不是文件"}
	SystemNameTooLong  = Phrase{"file name too long", "文件名太长"}
	SystemIOError      = Phrase{"input/output error", "读写出错"}
	SystemRefused      = Phrase{"connection refused", "连接被拒绝"}
	SystemPortTaken    = Phrase{"address already in use", "端口已被占用"}
	SystemEndsEarly    = Phrase{"unexpected EOF", "内容意外结束"}
	SystemTimedOut     = Phrase{"timed out", "超时"}
)

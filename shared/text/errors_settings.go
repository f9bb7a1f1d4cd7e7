package text

// What is wrong with a file or a folder.
var (
	NotAnObject = Phrase{"it must hold a JSON object", "它必须是一个 JSON 对象"}
	LineNotUTF8 = Phrase{
		"%s cannot be parsed: line %d is not UTF-8; save the file as UTF-8",
		"无法解析 %s：第 %d 行不是 UTF-8，请将文件另存为 UTF-8",
	}
	UnparsableAt       = Phrase{"%s cannot be parsed: line %d: %v", "无法解析 %s：第 %d 行：%v"}
	Unparsable         = Phrase{"%s cannot be parsed: %v", "无法解析 %s：%v"}
	CannotReplace      = Phrase{"replace %s: %v", "无法替换 %s：%v"}
	CannotLock         = Phrase{"lock %s: %v", "无法锁定 %s：%v"}
	NoHome             = Phrase{"find DSH's home: %v", "找不到 DSH 的主目录：%v"}
	NothingChanged     = Phrase{"nothing was changed: %v", "未做任何更改：%v"}
	PathBlank          = Phrase{"the path is blank", "路径为空"}
	PathTooLong        = Phrase{"the path is longer than %d characters", "路径超过了 %d 个字符"}
	PathRelative       = Phrase{"the path must be absolute, and %q is not", "必须使用绝对路径，而 %q 不是"}
	PathMustBeAbsolute = Phrase{"the path must be absolute", "必须使用绝对路径"}
	FolderUnwritable   = Phrase{"the folder cannot be written to: %v", "无法写入这个文件夹：%v"}
	OutputFolderGone   = Phrase{
		"the output folder %s is gone: connect its drive, make it again or choose another",
		"输出目录 %s 已不存在：请连接它所在的磁盘、重新创建它，或另选一个目录",
	}
	BadFolderName     = Phrase{"%q cannot be the name of a folder", "%q 不能用作文件夹的名称"}
	NoFileManager     = Phrase{"no file manager could open %s: %v", "没有文件管理器能打开 %s：%v"}
	ComputerSilent    = Phrase{"%s did not answer within 5 seconds", "%s 在 5 秒内没有应答"}
	SharesUnlisted    = Phrase{"list the shares of %s: %v", "无法列出 %s 的共享：%v"}
	SharesNeedWindows = Phrase{
		"network shares can be listed only on Windows",
		"只有在 Windows 上才能列出网络共享",
	}
)

// What is wrong with a setting.
var (
	TermsUnreadable = Phrase{"your terms to mask cannot be read", "无法读取你的自定义遮盖词语"}
	InFile          = Phrase{"%v: in %s, %v", "%v：在 %s 中，%v"}
	TooManyTerms    = Phrase{"there are more than %d terms to mask", "自定义遮盖词语超过了 %d 个"}
	TermNotText     = Phrase{"each of the terms must be text in quotes", "每个词语都必须是带引号的文本"}
	TermNumberIsNot = Phrase{"%v, and number %d is not", "%v，而第 %d 个不是"}
	TermsMisplaced  = Phrase{
		`"terms" and "homePaths" may each stand once, and only as in {"sharing": {"terms": ["…"]}}`,
		`"terms" 和 "homePaths" 各只能出现一次，且须写成 {"sharing": {"terms": ["…"]}} 的形式`,
	}
	InvalidSettings  = Phrase{"invalid settings", "设置无效"}
	LogDirUnresolved = Phrase{"logDir cannot be resolved", "无法解析 logDir"}
)

// What is wrong with a table of prices.
var (
	BadUTCOffset = Phrase{
		"the UTC offset must be from -14 to 14 hours",
		"UTC 偏移必须在 -14 到 14 小时之间",
	}
	InPeakDay       = Phrase{"a peak day: %v", "高峰日：%v"}
	InPeakHours     = Phrase{"peak hours: %v", "高峰时段：%v"}
	InHoliday       = Phrase{"a holiday: %v", "节假日：%v"}
	InEarlierTable  = Phrase{"earlier table %d: %v", "第 %d 张旧价格表：%v"}
	InDate          = Phrase{"the date: %v", "日期：%v"}
	InCurrency      = Phrase{"the currency: %v", "货币：%v"}
	InStart         = Phrase{"the start: %v", "生效时间：%v"}
	CurrencyChanged = Phrase{
		"earlier prices are in %s, so those in %s must apply to all calls",
		"旧价格以 %s 计价，因此以 %s 计价的价格必须适用于所有调用",
	}
	TablesOutOfOrder = Phrase{
		`each table's "from" must be later than that of the earlier one before it`,
		`每张价格表的 "from" 都必须晚于前一张`,
	}
	PriceWithoutModel = Phrase{"each price needs the name of a model", "每项价格都需要模型名称"}
	PricedTwice       = Phrase{"%.80s has two prices", "%.80s 有两项价格"}
	UnknownVendor     = Phrase{
		"has the vendor %.40q, which is none of %s",
		"的厂商 %.40q 不在以下范围内：%s",
	}
	BadTiers = Phrase{
		"needs a different prompt size, above 0, for each of its tiers",
		"的每一档都需要一个各不相同且大于 0 的提示词长度",
	}
	PricesMissing = Phrase{
		"needs a cached, an uncached and an output price, each from 0 to 1,000,000,000",
		"需要命中缓存、未命中缓存和输出三项价格，且都在 0 到 1,000,000,000 之间",
	}
)

// What is wrong with the inspector's settings.
var (
	UnknownKey     = Phrase{"unknown key %.60q; the keys are %s", "未知的键 %.60q，可用的键有 %s"}
	SettingTooLong = Phrase{"%s is longer than 32 KiB", "%s 超过了 32 KiB"}
	NotASwitch     = Phrase{"%s must be true or false, not %.60s", "%s 必须是 true 或 false，而不是 %.60s"}
	NotAString     = Phrase{"%s must be a string, not %.60s", "%s 必须是字符串，而不是 %.60s"}
	ConfigNotAMap  = Phrase{"config must be a map of keys to values", "config 必须是键到值的映射"}
	SetInProfile   = Phrase{"%s is set in cordis.patch.yml, which wins", "%s 已在 cordis.patch.yml 中设置，以那里为准"}
)

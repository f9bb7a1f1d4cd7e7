package text

// The settings page.
var (
	SettingsPage       = Phrase{"LLM Dump", "LLM Dump"}
	SettingsTurn       = Phrase{"Newest-turn export", "导出本轮"}
	SettingsSharing    = Phrase{"All exports", "所有导出"}
	SettingsCapture    = Phrase{"Capture", "捕获"}
	SettingsFailed     = Phrase{"The settings cannot be loaded or saved.", "无法加载或保存设置。"}
	SettingsUnparsable = Phrase{"This file cannot be read, and is left as it is. Correct or remove it to change these settings.", "此文件无法读取，已保持原样。请修正或删除它后再修改这些设置。"}
	SettingsReasoning  = Phrase{"In Markdown, with the thoughts that the model wrote into think calls. JSON always has it.", "用于 Markdown，包括模型写在 think 调用中的思考。JSON 始终包含推理。"}
	SettingsHome       = Phrase{"Masks your user name in paths, as keys, tokens and passwords are by default.", "像默认遮盖的密钥、令牌和密码一样，隐去路径中的用户名。"}
	CaptureOn          = Phrase{"Capture model calls", "捕获模型调用"}
	CaptureOnHint      = Phrase{
		"Stores what is sent to the model, and its replies, on the computer that runs DSH. Every call sends its session's history, so what is said while this is off is stored too, with that session's first call after it is on again.",
		"将发送给模型的内容及其回复保存在运行 DSH 的电脑上。每次调用都会发送会话的历史，因此关闭期间的消息，也会在重新开启后随该会话的第一次调用一并保存。",
	}
	SettingsAdvanced   = Phrase{"Advanced", "高级"}
	SettingsSwitchedOn = Phrase{"On: %s", "已开启：%s"}
	OutputDir          = Phrase{"Output directory", "输出目录"}
	OutputDirChange    = Phrase{"Change…", "更改…"}
	OutputDirReset     = Phrase{"Reset…", "恢复默认…"}
	OutputDirExports   = Phrase{"Exports go to %s", "导出文件保存在 %s"}
	OutputDirAsk       = Phrase{"Change the output directory?", "更改输出目录？"}
	OutputDirFrom      = Phrase{"From", "原目录"}
	OutputDirTo        = Phrase{"To", "新目录"}
	OutputDirConfirm   = Phrase{"Change directory", "确认更改"}
	OutputDirRefused   = Phrase{"The directory was not changed.", "目录未更改。"}
	OutputDirNotMoved  = Phrase{
		"The next call is stored in the new directory. Existing dumps stay in the old one until you move them over, which is offered next.",
		"下一次调用起写入新目录。已有转储会留在原目录，更改后可以把它们移过来。",
	}
)

// The directory browser.
var (
	FolderChoose  = Phrase{"Choose the output directory", "选择输出目录"}
	FolderPath    = Phrase{"Path", "路径"}
	FolderGo      = Phrase{"Go", "转到"}
	FolderHome    = Phrase{"Home", "主目录"}
	FolderUp      = Phrase{"Up", "上一级"}
	FolderList    = Phrase{"Folders", "文件夹"}
	FolderNone    = Phrase{"No folders in here", "此处没有子文件夹"}
	FolderMore    = Phrase{"%s more are not listed. Type the path to reach one.", "另有 %s 个未列出，可直接输入路径。"}
	FolderNew     = Phrase{"New folder", "新建文件夹"}
	FolderName    = Phrase{"Name of a new folder", "新文件夹名称"}
	FolderUse     = Phrase{"Use this directory", "使用此目录"}
	FolderFailed  = Phrase{"That folder cannot be opened or made.", "无法打开或创建该文件夹。"}
	FolderNetwork = Phrase{`Type \\computer to list its shares.`, `输入 \\计算机名 可列出其共享。`}
)

package text

// The frame of --help. The help of each command and flag is in its tags.
var (
	HelpUsage     = Phrase{"Usage: %s", "用法：%s"}
	HelpArguments = Phrase{"Arguments:", "参数："}
	HelpFlags     = Phrase{"Flags:", "选项："}
	HelpCommands  = Phrase{"Commands:", "命令："}
	HelpExamples  = Phrase{"Examples:", "示例："}
	HelpOfHelp    = Phrase{"Show context-sensitive help.", "显示帮助。"}
	HelpOfCommand = Phrase{
		`Run "dsh-retake <command> --help" for more information on a command.`,
		`运行 "dsh-retake <command> --help" 可查看某个命令的详细说明。`,
	}
	SeeHelp = Phrase{
		"%s\nSee dsh-retake --help, or dsh-retake COMMAND --help.",
		"%s\n请查看 dsh-retake --help，或 dsh-retake COMMAND --help。",
	}
	BadArguments = Phrase{"bad arguments: %s", "参数有误：%s"}
)

// What --help says of a command before its examples.
var (
	AboutDelete = Phrase{
		"Lists the dumps and asks. It leaves their forks and subagents, DSH's own sessions and your exports.",
		"先列出转储并请你确认。它们的分支和子智能体、DSH 自己的会话以及导出的文件都会保留。",
	}
	AboutDiff = Phrase{
		"Removed text is shown as [-this-], and added text as {+this+}.",
		"删除的文字显示为 [-这样-]，新增的文字显示为 {+这样+}。",
	}
	AboutDoctor = Phrase{
		"Exits with 1 if there is a problem; warnings do not count.",
		"有问题时退出码为 1，警告不算在内。",
	}
	AboutExport = Phrase{
		"Without -o, the file goes to the exports folder, and its path is printed. -o may also name a folder.",
		"不带 -o 时，文件保存到导出目录，并打印其路径。-o 也可以指定文件夹。",
	}
	AboutPack = Phrase{
		"Every view and command reads a pack in place. Scripts and dsh-llm-dump cannot.",
		"所有视图和命令都能直接读取打包文件，脚本和 dsh-llm-dump 则不能。",
	}
	AboutUnpack = Phrase{
		"Run it with --all before you remove the plugin. Exits with 1 if a pack was damaged.",
		"移除插件之前，请带 --all 运行一次。打包文件有损坏时退出码为 1。",
	}
	AboutRequest = Phrase{"Without --mask, nothing is masked.", "不带 --mask 时不遮盖任何内容。"}
	AboutSearch  = Phrase{"Exits with 1 if nothing is found.", "没有找到时退出码为 1。"}
	AboutVerify  = Phrase{"Exits with 1 if anything is damaged.", "有任何损坏时退出码为 1。"}
)

// HelpDescription opens the help of the whole program.
var HelpDescription = Phrase{`Shows exactly what DeepSeek Harness sent to the model. DSH need not be running.

A session is named by its id, a unique start of it, or "latest".

Examples:

	dsh-retake list
	dsh-retake calls latest --misses
	dsh-retake export latest --format html -o report.html

Exit codes:

	0  success
	1  damage, a problem, or no search hit
	2  bad arguments
	3  no such session, call or entry
	4  a file cannot be read or written
	5  spans were not delivered`, `显示 DeepSeek Harness 究竟向模型发送了什么。无需运行 DSH。

会话可以用它的 id、id 的唯一前缀或 latest 来指定。

示例：

	dsh-retake list
	dsh-retake calls latest --misses
	dsh-retake export latest --format html --lang zh -o report.html

退出码：

	0  成功
	1  有损坏、有问题，或没有搜索结果
	2  参数有误
	3  没有这个会话、调用或消息
	4  文件无法读取或写入
	5  span 未能送达`}

// Package cli is the host's command line.
package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Version is that of package.json, which the build fills in.
var Version = "unknown"

type commands struct {
	Dir     string           `placeholder:"ROOT" help:"Read the dumps in this folder, not those of $DSH_HOME." zh:"读取这个文件夹中的转储，而不是 $DSH_HOME 中的。"`
	JSON    bool             `help:"Print JSON, for scripts." zh:"输出 JSON，供脚本使用。"`
	Version kong.VersionFlag `help:"Print the version." zh:"显示版本。"`

	List     listCommand     `cmd:"" help:"List the sessions, newest first." zh:"列出会话，最新的在前。"`
	Show     showCommand     `cmd:"" help:"Show a session's entries, or the whole text of some." zh:"显示会话的各条消息，或其中几条的全文。"`
	Calls    callsCommand    `cmd:"" help:"List a session's model calls, with tokens, cost and cache misses." zh:"列出会话的模型调用，及其 token、费用和缓存未命中。"`
	Findings findingsCommand `cmd:"" help:"Say what has cost money to no purpose, and what to change." zh:"指出哪些钱花得没有意义，以及该改什么。"`
	Spend    spendCommand    `cmd:"" help:"Sum the cost of all sessions by day, session, workspace, model or cause." zh:"按日期、会话、工作区、模型或原因汇总所有会话的费用。"`
	Request  requestCommand  `cmd:"" help:"Print the exact request of a call, as JSON." zh:"以 JSON 输出一次调用的确切请求。"`
	Diff     diffCommand     `cmd:"" help:"Show how one request differs from another." zh:"显示两个请求有何不同。"`
	Search   searchCommand   `cmd:"" help:"Search everything that the model saw or said." zh:"搜索模型看到过或说过的所有内容。"`
	Export   exportCommand   `cmd:"" help:"Write a transcript, payloads, an HTML report or traces; or send the traces." zh:"导出对话记录、请求数据、HTML 报告或追踪数据，或发送追踪数据。"`
	Verify   verifyCommand   `cmd:"" help:"Recompute every hash, and name the first bad line of each file." zh:"重新计算所有哈希，指出每个文件中第一处有问题的行。"`
	Pack     packCommand     `cmd:"" help:"Compress dumps, storing once what relatives share." zh:"压缩转储，相关会话共有的内容只存一份。"`
	Unpack   unpackCommand   `cmd:"" help:"Give packed dumps their plain files back, byte for byte." zh:"把已打包的转储逐字节还原为普通文件。"`
	Delete   deleteCommand   `cmd:"" help:"Delete dumps, by name or by age." zh:"按名称或按闲置时间删除转储。"`
	Doctor   doctorCommand   `cmd:"" help:"Check the install, the folders, rival plugins and the last capture." zh:"检查安装、文件夹、冲突的插件和最近一次捕获。"`
	Serve    serveCommand    `cmd:"" help:"Serve the HTTP API without DSH. The first line of output has the URL and the token." zh:"不经 DSH 提供 HTTP API。输出的第一行包含 URL 和令牌。"`
	Link     linkCommand     `cmd:"" hidden:"" help:"Run as the child process of the DSH plugin." zh:"作为 DSH 插件的子进程运行。"`
}

// app is what every command works with.
type app struct {
	library  *library.Library
	json     bool
	out, err *printer
}

// Run runs the command that args name, and returns the process's exit code.
func Run(args []string, stdout, stderr io.Writer) int {
	a := &app{out: newPrinter(stdout), err: newPrinter(stderr)}
	err := a.run(args)
	writeErr := a.out.flush()
	if isClosedPipe(writeErr) {
		return exitClosedPipe
	}
	code, message := exitOf(cmp.Or(writeErr, err))
	if message != nil {
		a.note(text.CommandFailed, worded.In(a.err.lang, message))
	}
	return code
}

func (a *app) run(args []string) error {
	var line commands
	answered := false // by --help or --version
	options := append(helpOptions(a.out),
		kong.Name("dsh-retake"),
		kong.Vars{"version": Version},
		kong.Writers(a.out, a.err),
		kong.Exit(func(int) { answered = true }),
	)
	parser := kong.Must(&line, options...)
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	// Kong sets no flag of a line that it refuses, so the arguments themselves are searched.
	wantsJSON := line.JSON || (err != nil && slices.Contains(args, "--json"))
	if wantsJSON { // it is for a script, even on a terminal
		a.out.lang, a.err.lang = text.English, text.English
	}
	if answered {
		return nil
	}
	if err != nil {
		return badArguments(a.err.lang, err)
	}
	config, err := settings.FromEnvironment()
	if err != nil {
		return err
	}
	if line.Dir != "" {
		config.FixedRoot, err = dumpRoot(line.Dir)
		if err != nil {
			return err
		}
	}
	a.library = library.New(config)
	a.json = line.JSON
	return command.Run(a)
}

// note tells the user something on standard error, after the output so far.
func (a *app) note(phrase text.Phrase, args ...any) {
	_ = a.out.flush() // Run reports it
	a.err.say(phrase, args...)
	_ = a.err.flush() // there is nowhere left to report it
}

// warn is note for a warning, which may be a string, an error or an api.Problem.
func (a *app) warn(warning any) { a.note(text.CommandWarns, warning) }

// interruptible lets a command clean up after a first Ctrl+C. A second one ends the process.
func interruptible() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

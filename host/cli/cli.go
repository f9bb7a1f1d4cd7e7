// Package cli is the host's command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/printable"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/settings"
)

// Version is that of package.json, which the build fills in.
var Version = "unknown"

// The exit codes. The last two are those that a shell gives for the signal.
const (
	exitFinding     = 1
	exitUsage       = 2
	exitNotFound    = 3
	exitFailure     = 4
	exitUnsent      = 5
	exitInterrupted = 130
	exitClosedPipe  = 141
)

const description = `Shows exactly what DeepSeek Harness sent to the model. DSH need not be running.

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
	5  spans were not delivered`

type commands struct {
	Dir     string           `placeholder:"ROOT" help:"Read the dumps in this folder, not those of $DSH_HOME."`
	JSON    bool             `help:"Print JSON, for scripts."`
	Version kong.VersionFlag `help:"Print the version."`

	List     listCommand     `cmd:"" help:"List the sessions, newest first."`
	Show     showCommand     `cmd:"" help:"Show a session's entries, or the whole text of some."`
	Calls    callsCommand    `cmd:"" help:"List a session's model calls, with tokens, cost and cache misses."`
	Findings findingsCommand `cmd:"" help:"Say what has cost money to no purpose, and what to change."`
	Spend    spendCommand    `cmd:"" help:"Sum the cost of all sessions by day, session, workspace, model or cause."`
	Request  requestCommand  `cmd:"" help:"Print the exact request of a call, as JSON."`
	Diff     diffCommand     `cmd:"" help:"Show how one request differs from another."`
	Search   searchCommand   `cmd:"" help:"Search everything that the model saw or said."`
	Export   exportCommand   `cmd:"" help:"Write a transcript, payloads, an HTML report or traces; or send the traces."`
	Verify   verifyCommand   `cmd:"" help:"Recompute every hash, and name the first bad line of each file."`
	Pack     packCommand     `cmd:"" help:"Compress dumps, storing once what relatives share."`
	Unpack   unpackCommand   `cmd:"" help:"Give packed dumps their plain files back, byte for byte."`
	Delete   deleteCommand   `cmd:"" help:"Delete dumps, by name or by age."`
	Doctor   doctorCommand   `cmd:"" help:"Check the install, the folders, rival plugins and the last capture."`
	Serve    serveCommand    `cmd:"" help:"Serve the HTTP API without DSH. The first line of output has the URL and the token."`
	Link     linkCommand     `cmd:"" hidden:"" help:"Run as the child process of the DSH plugin."`
}

// app is what every command works with.
type app struct {
	library  *library.Library
	json     bool
	out, err *printer
}

// exitError ends the process with a code of its own. Without a cause, the output has said it all.
type exitError struct {
	code  int
	cause error
}

func (e *exitError) Error() string { return fmt.Sprint(e.cause) }

func (e *exitError) Unwrap() error { return e.cause }

func fail(code int, format string, args ...any) error {
	return &exitError{code, fmt.Errorf(format, args...)}
}

var errFinding = &exitError{code: exitFinding}

// Run runs the command that args name, and returns the process's exit code.
func Run(args []string, stdout, stderr io.Writer) int {
	a := &app{out: newPrinter(stdout), err: newPrinter(stderr)}
	err := a.run(args)
	if unwritten := a.out.flush(); unwritten != nil {
		err = unwritten
	}
	code := exitFailure
	switch exit, ok := errors.AsType[*exitError](err); {
	case err == nil:
		return 0
	case closedPipe(a.out.flush()):
		return exitClosedPipe
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	case errors.Is(err, session.ErrNotFound):
		code = exitNotFound
	case ok && exit.cause == nil:
		return exit.code
	case ok:
		code = exit.code
	}
	a.note("dsh-retake: %v", err)
	return code
}

func (a *app) run(args []string) error {
	var line commands
	answered := false // by --help or --version
	parser := kong.Must(&line, kong.Name("dsh-retake"), kong.Description(description), kong.Vars{"version": Version},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}), kong.Writers(a.out, a.err), kong.Exit(func(int) { answered = true }))
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if answered {
		return nil
	} else if err != nil {
		return fail(exitUsage, "%s\nSee dsh-retake --help, or dsh-retake COMMAND --help.", printable.Line(err.Error()))
	}
	found, err := settings.FromEnvironment()
	if err != nil {
		return err
	}
	if line.Dir != "" {
		if found.FixedRoot, err = dumpRoot(line.Dir); err != nil {
			return err
		}
	}
	a.library, a.json = library.New(found), line.JSON
	return command.Run(a)
}

// note tells the user something on standard error, after the output so far.
func (a *app) note(format string, args ...any) {
	_ = a.out.flush() // Run reports it
	a.err.linef(format, args...)
	_ = a.err.flush() // there is nowhere left to report it
}

// interruptible lets a command clean up after a first Ctrl+C. A second one ends the process.
func interruptible() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// closedPipe is for where no SIGPIPE has ended the process already.
func closedPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232)
	return errors.Is(err, syscall.EPIPE) || runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
}

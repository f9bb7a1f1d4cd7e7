package cli

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/dsh-retake/dsh-retake/host/export"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

const standardOutput = "-"

type outputFlags struct {
	Output string `short:"o" placeholder:"FILE" help:"Write to this file; - is standard output." zh:"写入这个文件；- 表示标准输出。"`
	Force  bool   `help:"Replace the file if it exists." zh:"文件已存在时将其覆盖。"`
}

// namesFile tells whether --output names a file, and not standard output.
func (o *outputFlags) namesFile() bool { return o.Output != "" && o.Output != standardOutput }

// writeFile writes a draft and then renames it, so a failure leaves no half of a file and harms no existing one.
func (o *outputFlags) writeFile(a *app, write func(io.Writer) error) error {
	errExists := fail(exitFailure, text.FileExists, o.Output)
	path := o.Output
	if info, err := os.Stat(path); err == nil {
		switch {
		case !info.Mode().IsRegular():
			return writeDevice(path, write)
		case !o.Force:
			return errExists
		case a.library.Store().Owns(info):
			return fail(exitFailure, text.FileOfDump, path)
		}
		path, err = filepath.EvalSymlinks(path) // to replace a link's target, and not the link
		if err != nil {
			return err
		}
	}
	draft, err := export.NewDraft(filepath.Dir(path))
	if err != nil {
		return worded.New(text.CannotWrite, o.Output, errors.Unwrap(err))
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(write(draft), draft.Close()); err != nil {
		return err
	}
	if o.Force {
		return os.Rename(draft.Name(), path)
	}
	err = export.RenameIfFree(draft.Name(), path)
	if errors.Is(err, fs.ErrExist) {
		return errExists
	}
	return err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// writeDevice writes to something like /dev/null or a named pipe, which a rename would destroy.
func writeDevice(path string, write func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(newPrinter(f).export(write), f.Close())
}

// export passes on exactly the bytes that write gives. Only for a terminal does it spell out control characters.
func (p *printer) export(write func(io.Writer) error) error {
	if !p.terminal {
		return errors.Join(write(p.buffer), p.flush())
	}
	err := write(p)
	p.line(plain, "")
	return errors.Join(err, p.flush())
}

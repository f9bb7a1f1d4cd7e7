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

// writeFile leaves the whole output under its name, or else leaves what was there.
func (o *outputFlags) writeFile(a *app, write func(io.Writer) error) error {
	exists := fail(exitFailure, text.FileExists, o.Output)
	path := o.Output
	if info, err := os.Stat(path); err == nil {
		switch {
		case !info.Mode().IsRegular():
			return writeDevice(path, write)
		case !o.Force:
			return exists
		case a.library.Store().Owns(info):
			return fail(exitFailure, text.FileOfDump, path)
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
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
	if err = export.RenameIfFree(draft.Name(), path); errors.Is(err, fs.ErrExist) {
		return exists
	}
	return err
}

// writeDevice writes to something like /dev/null or a named pipe, which a rename would destroy.
func writeDevice(path string, write func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(newPrinter(f).export(write), f.Close())
}

// export lets write's bytes through unchanged, unless a terminal would get them.
func (p *printer) export(write func(io.Writer) error) error {
	if !p.terminal {
		return errors.Join(write(p.buffer), p.flush())
	}
	err := write(p)
	p.line(plain, "")
	return errors.Join(err, p.flush())
}

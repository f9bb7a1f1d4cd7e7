// Package jsonfile reads and replaces the small JSON files that hold settings and notes.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
	"unicode/utf8"

	"github.com/natefinch/atomic"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/dsh-retake/dsh-retake/host/private"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Read decodes a file into value. A file that is absent or blank leaves value as it is.
func Read(path string, value any) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	// Editors on Windows may save a byte order mark, or UTF-16.
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || len(bytes.TrimSpace(data)) == 0 {
		return err
	}
	// The JSON decoder would replace such bytes without a word, and so give another term or path than was meant.
	for i, line := range bytes.Split(data, []byte("\n")) {
		if !utf8.Valid(line) {
			return worded.New(text.LineNotUTF8, path, i+1)
		}
	}
	err = json.Unmarshal(data, value)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
		return worded.New(text.UnparsableAt, path, line, err)
	}
	if err != nil {
		return worded.New(text.Unparsable, path, err)
	}
	return nil
}

// Write replaces a file in one step, and makes it private to the user, as it does new folders.
func Write(path string, value any) error { return write(path, value, atomic.ReplaceFile) }

func write(path string, value any, replace func(from, to string) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // a link into someone's dotfiles stays a link
	}
	if err := private.MakeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	f, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	encoder := json.NewEncoder(f)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := errors.Join(encoder.Encode(value), f.Sync(), f.Close()); err != nil {
		return err
	}
	// Windows refuses for as long as a reader or a virus scanner has the file open.
	for wait := 10 * time.Millisecond; ; wait *= 2 {
		err := replace(f.Name(), path)
		if err == nil {
			return nil
		}
		if wait > 200*time.Millisecond {
			return worded.New(text.CannotReplace, path, err)
		}
		time.Sleep(wait)
	}
}

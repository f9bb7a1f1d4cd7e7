package inspector

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"github.com/dsh-retake/dsh-retake/host/appendlog"
	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/link"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

const (
	auditName = "audit.jsonl"
	auditLock = "audit.lock"
	// rollAt is the size past which audit.jsonl is renamed. No file is ever deleted.
	rollAt = 32 << 20
)

// Only our own files are ignored, since logDir may be a folder that has others.
var ignored = []string{"/audit*.jsonl", "/" + auditLock}

func (in *Inspector) writeAudit(record *link.Record) (any, error) {
	var head struct{ Durable, Resent bool }
	if err := record.Decode(&head); err != nil {
		return nil, err
	}
	state := in.State()
	if state.AuditFile == "" {
		return nil, worded.New(text.LogDirUnresolved)
	}
	log := auditLog{path: state.AuditFile, rollAt: rollAt, mayBeInWorkspace: state.Settings.LogDir != ""}
	lines := slices.DeleteFunc(slices.Clone(record.Parts), func(line string) bool { return line == "" })
	err := log.write(lines, head.Durable, head.Resent)
	if err == nil && len(lines) < len(record.Parts) {
		err = dump.ErrLineTooLong
	}
	return nil, err
}

type auditLog struct {
	path             string
	rollAt           int64
	mayBeInWorkspace bool
}

// write appends lines. Of a batch that is sent again it leaves out those that the last host got to write.
func (a *auditLog) write(lines []string, durable, resent bool) error {
	dir := filepath.Dir(a.path)
	unlock, err := appendlog.Lock(filepath.Join(dir, auditLock))
	if err != nil {
		return err
	}
	defer unlock()
	if a.mayBeInWorkspace {
		if err := ignoreInGit(dir); err != nil {
			return err
		}
	}
	if resent {
		lines = a.unwritten(lines)
	}
	var batch []byte
	for _, line := range lines {
		batch = append(append(batch, line...), '\n')
	}
	info, err := os.Stat(a.path)
	if err == nil && info.Size() > 0 && len(batch) > 0 && info.Size()+int64(len(batch)) > a.rollAt {
		if err := a.roll(); err != nil {
			return err
		}
	}
	return appendlog.Append(a.path, batch, durable)
}

// roll moves the full file to a name that sorts by time, and before audit.jsonl.
func (a *auditLog) roll() error {
	if err := appendlog.Append(a.path, nil, true); err != nil { // a later flush vouches for these lines too
		return err
	}
	for at := time.Now().UTC(); ; at = at.Add(time.Millisecond) {
		name := filepath.Join(filepath.Dir(a.path), at.Format("audit-20060102-150405.000.jsonl"))
		if _, err := os.Lstat(name); err != nil {
			return os.Rename(a.path, name)
		}
	}
}

func (a *auditLog) unwritten(lines []string) []string {
	f, err := os.Open(a.path)
	if err != nil {
		return lines
	}
	defer f.Close()
	text, _ := io.ReadAll(f) // a line that cannot be read back is written again
	written := map[string]bool{}
	for line := range strings.SplitSeq(string(text), "\n") {
		written[line] = true
	}
	return slices.DeleteFunc(lines, func(line string) bool { return written[line] })
}

func ignoreInGit(dir string) error {
	path := filepath.Join(dir, ".gitignore")
	text, err := os.ReadFile(path)
	wanted := slices.Clone(ignored)
	if errors.Is(err, fs.ErrNotExist) {
		wanted = append(wanted, "/.gitignore")
	} else if err != nil {
		return err
	}
	present := strings.Fields(string(text))
	missing := slices.DeleteFunc(wanted, func(pattern string) bool { return slices.Contains(present, pattern) })
	if len(missing) == 0 {
		return nil
	}
	if len(text) > 0 && text[len(text)-1] != '\n' {
		text = append(text, '\n')
	}
	return atomic.WriteFile(path, strings.NewReader(string(text)+strings.Join(missing, "\n")+"\n"))
}

// checkLogDir refuses a folder from the settings page that could not take the log.
func checkLogDir(dir string) error {
	if !settings.IsAbsolute(dir) {
		return worded.New(text.PathMustBeAbsolute)
	}
	dir, err := settings.AbsolutePath(dir)
	if err != nil {
		return err
	}
	return (&auditLog{path: filepath.Join(dir, auditName), mayBeInWorkspace: true}).write(nil, false, false)
}

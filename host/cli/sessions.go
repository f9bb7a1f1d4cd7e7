package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/host/printable"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// idPrefix starts most of DSH's ids, so it need not be typed.
const idPrefix = "session-"

// sessionArgument is the first argument of most commands.
type sessionArgument struct {
	Session string `arg:"" help:"An id, a unique start of one, or \"latest\"." zh:"会话的 id、id 的唯一前缀，或 latest。"`
}

// dumpRoot checks the folder that --dir names.
func dumpRoot(dir string) (string, error) {
	root, err := settings.AbsolutePath(dir)
	if err != nil {
		return "", err
	}
	if _, err := os.ReadDir(root); err != nil {
		return "", fail(exitUsage, text.Because, "--dir", err)
	}
	if dump.IsSessionFolder(root) {
		return "", fail(exitUsage, text.DirIsSession, root, filepath.Dir(root))
	}
	return root, nil
}

// warnOfConfig tells the user if config.json cannot be read, since it may name other dumps than those being read.
// It returns the root that is being read.
func (a *app) warnOfConfig() string {
	root, err := a.library.Settings.Root()
	if err != nil {
		a.warn(a.err.words(text.ReadingOtherRoot, root, err))
	}
	return root
}

// find gives the id of the session that the user means.
func (a *app) find(name string) (string, error) {
	ids, err := a.findAll([]string{name})
	if err != nil {
		return "", err
	}
	return ids[0], nil
}

// findAll gives the ids of the sessions that the user means, once each. No name means all.
func (a *app) findAll(names []string) (found []string, err error) {
	root := a.warnOfConfig()
	ids, err := a.library.Store().Recent()
	switch {
	case err != nil:
		return nil, err
	case len(ids) == 0:
		return nil, noSessions(root)
	case len(names) == 0:
		return ids, nil
	}
	for _, name := range names {
		id, err := a.pick(name, root, ids)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(found, id) {
			found = append(found, id)
		}
	}
	return found, nil
}

// pick chooses among the ids of root, which are newest first.
func (a *app) pick(name, root string, ids []string) (string, error) {
	switch {
	case slices.Contains(ids, name):
		return name, nil
	case name == "latest":
		return a.library.Latest(ids), nil
	}
	var matches []string
	for _, id := range ids {
		if name != "" && startsWith(id, name) {
			matches = append(matches, id)
		}
	}
	switch len(matches) {
	case 0:
		return "", fail(exitNotFound, text.NoSessionCalled, root, name, a.candidates(ids))
	case 1:
		return matches[0], nil
	default:
		return "", fail(exitNotFound, text.NameAmbiguous, name, len(matches), a.candidates(matches))
	}
}

func noSessions(root string) error {
	return fail(exitNotFound, text.NoSessionsIn, root)
}

func startsWith(id, start string) bool {
	return strings.HasPrefix(id, start) || strings.HasPrefix(id, idPrefix+start)
}

// candidates lists sessions with their titles, for an error that asks the user to choose.
func (a *app) candidates(ids []string) string {
	const most = 15
	var list strings.Builder
	for _, id := range ids[:min(len(ids), most)] {
		title := fit(printable.Line(a.library.Meta(id).Title), 60)
		list.WriteString(strings.TrimRight("\n  "+id+"  "+title, " "))
	}
	if len(ids) > most {
		list.WriteString("\n  " + a.err.words(text.OlderSessions, len(ids)-most))
	}
	return list.String()
}

// shortIDs gives a function that shortens any of ids for a terminal, to its shortest unique start of at least eight
// characters. A pipe gets whole ids.
func (a *app) shortIDs(ids []string) func(id string) string {
	const leastLength = 8
	if !a.out.terminal {
		return func(id string) string { return id }
	}
	sorted := make([]string, len(ids))
	for i, id := range ids {
		sorted[i] = strings.TrimPrefix(id, idPrefix)
	}
	slices.Sort(sorted)
	isUnique := func(start string) bool {
		first, _ := slices.BinarySearch(sorted, start)
		second := first + 1
		return second >= len(sorted) || !strings.HasPrefix(sorted[second], start)
	}
	return func(id string) string {
		bare := strings.TrimPrefix(id, idPrefix)
		for length := leastLength; length < len(bare); length++ {
			if isUnique(bare[:length]) {
				return bare[:length]
			}
		}
		return id
	}
}

// open reads the session that the user means. The caller closes it.
func (a *app) open(name string) (*session.Session, error) {
	id, err := a.find(name)
	if err != nil {
		return nil, err
	}
	return a.library.Open(id)
}

// requestIn lays out a call's request. Without a seq it is the last conversation call.
func requestIn(t *session.Session, seq *int) (*explain.Request, error) {
	if len(t.Calls) == 0 {
		return nil, fail(exitNotFound, text.NoCallReadable, t.ID)
	}
	first, last := t.Calls[0].Seq, t.Calls[len(t.Calls)-1].Seq
	if seq == nil && len(t.Segments) > 0 {
		seq = &t.Segments[len(t.Segments)-1].ToSeq
	} else if seq == nil {
		seq = &last
	}
	request, err := explain.RequestOf(t, *seq)
	if err != nil {
		return nil, worded.New(text.CallsGoFrom, err, first, last)
	}
	return request, nil
}

// warnOfDamage is to be called after the output, since reading a session may find more damage.
func (a *app) warnOfDamage(t *session.Session) {
	if listed, total := t.Damage(); total > 0 {
		a.warn(a.err.words(text.FirstDamage, a.err.lang.T(text.Damaged, total), damageAt(a.err, listed[0])))
	}
}

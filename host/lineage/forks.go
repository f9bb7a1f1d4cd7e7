// Package lineage knows how sessions are related: parents, forks, subagents and the versions of a turn.
package lineage

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Record is one fork: Child has Parent's turns before Turn, and its own from there on.
// With a Step it is a redo, and Child also has the prompt of Turn and the steps before that one.
type Record struct {
	Child    string `json:"child"`
	Parent   string `json:"parent"`
	Turn     int    `json:"turn"`
	Step     int    `json:"step,omitempty"`
	Named    bool   `json:"named,omitempty"`   // the user chose the title that Child inherited
	Number   int    `json:"number"`            // in the child's title
	Prompt   string `json:"prompt,omitempty"`  // id of the message sent to Child; "" until DSH has taken it
	Offered  string `json:"offered,omitempty"` // the same id, until DSH has taken it
	Replaces string `json:"replaces"`          // id of the message that opens Turn in Parent
	Request  string `json:"request,omitempty"` // fingerprint of the request that offered it
}

// FirstOwnTurn is the turn that Prompt opens in Child. A redo inherits the first steps of Turn, which DSH then closes.
// So its correction opens the next turn.
func (r Record) FirstOwnTurn() int {
	if r.Step > 1 {
		return r.Turn + 1
	}
	return r.Turn
}

// Forks is every fork made, oldest first. Records outlive their sessions, so deleting one keeps the others related.
type Forks struct {
	records  []Record
	byChild  map[string]Record
	children map[string][]string // dump ids, by their parent's
}

func newForks(records []Record) *Forks {
	f := &Forks{byChild: map[string]Record{}, children: map[string][]string{}}
	// A record whose child has appeared before can only come from an edit by hand. Skipping it rules out circles.
	seen := map[string]bool{}
	for _, r := range records {
		seen[r.Parent] = true
		if seen[r.Child] {
			continue
		}
		seen[r.Child] = true
		f.records = append(f.records, r)
		f.byChild[r.Child] = r
		parent := api.DumpID(r.Parent)
		f.children[parent] = append(f.children[parent], api.DumpID(r.Child))
	}
	return f
}

// Records lists the forks, oldest first. It must not be changed.
func (f *Forks) Records() []Record { return f.records }

// Origin tells which session and turn a session was forked from.
func (f *Forks) Origin(session string) (Record, bool) {
	r, ok := f.byChild[session]
	return r, ok
}

// ancestor follows the forks back from a session for as long as they were made at turn or later.
func (f *Forks) ancestor(session string, turn int) string {
	for r, ok := f.byChild[session]; ok && r.Turn >= turn; r, ok = f.byChild[session] {
		session = r.Parent
	}
	return session
}

// Family is the forks that descend from the same first session as this one.
func (f *Forks) Family(session string) *Forks {
	members := map[string]bool{f.ancestor(session, 0): true}
	var records []Record
	for _, r := range f.records {
		if members[r.Parent] {
			records = append(records, r)
			members[r.Child] = true
		}
	}
	return newForks(records)
}

// Sessions lists a family's members, oldest first.
func (f *Forks) Sessions() (ids []string) {
	for i, r := range f.records {
		if i == 0 {
			ids = append(ids, r.Parent)
		}
		ids = append(ids, r.Child)
	}
	return ids
}

// NextNumber is above every number in a family. Its first session counts as 1.
func (f *Forks) NextNumber() int {
	highest := 1
	for _, r := range f.records {
		highest = max(highest, r.Number)
	}
	return highest + 1
}

// Versions lists the runs of a session's turn, oldest first, or none if it has never been run again.
// A run is left out once no session that exists holds it; a nil exists keeps all.
func (f *Forks) Versions(session string, turn int, exists func(session string) bool) []api.ForkVersion {
	first := f.ancestor(session, turn) // made the turn's first run
	own := f.ancestor(session, turn+1) // made the run that this session shows
	var versions []api.ForkVersion
	for _, r := range f.records {
		if r.Turn != turn || r.Prompt == "" || f.ancestor(r.Parent, turn) != first {
			continue
		}
		if versions == nil {
			versions = append(versions, api.ForkVersion{Session: first, Prompt: r.Replaces})
		}
		versions = append(versions, api.ForkVersion{Session: r.Child, Prompt: r.Prompt, Step: r.Step})
	}
	for i, version := range versions {
		if version.Session == own {
			versions[i].Session = session
			versions[i].Current = true
		} else if exists != nil && !exists(version.Session) {
			versions[i].Session = f.heir(version.Session, turn, exists)
		}
		versions[i].Number = max(f.byChild[versions[i].Session].Number, 1)
	}
	versions = slices.DeleteFunc(versions, func(v api.ForkVersion) bool { return v.Session == "" })
	if len(versions) < 2 || !slices.ContainsFunc(versions, func(v api.ForkVersion) bool { return v.Current }) {
		return nil
	}
	return versions
}

// heir is a session that inherited a turn from one that is gone, or "".
func (f *Forks) heir(gone string, turn int, exists func(string) bool) string {
	for _, r := range f.records {
		if exists(r.Child) && f.ancestor(r.Child, turn+1) == gone {
			return r.Child
		}
	}
	return ""
}

// TurnOf is the turn that a prompt opens, by the prompt's id, if that turn was ever run again; else 0.
// A redo's correction belongs to the turn that was redone, until the correction itself is run again.
func (f *Forks) TurnOf(prompt string) int {
	for _, r := range slices.Backward(f.records) {
		if prompt != "" && (r.Prompt == prompt || r.Replaces == prompt) {
			return r.Turn
		}
	}
	return 0
}

// RedoneFrom is the step from which one version of a turn redid the other, or 0 if neither did.
func (f *Forks) RedoneFrom(a, b api.ForkVersion) int {
	for _, r := range f.records {
		if r.Prompt == a.Prompt && r.Replaces == b.Prompt || r.Prompt == b.Prompt && r.Replaces == a.Prompt {
			return r.Step
		}
	}
	return 0
}

package api

import (
	"time"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// MaxQuery is the longest text that is searched for or traced, in characters.
const MaxQuery = 1000

// Excerpt is the text around a match.
type Excerpt struct {
	Snippet jsonstr.String `json:"snippet"`
	Marks   [][2]int       `json:"marks"` // where the matches start and end, in UTF-8 bytes of Snippet
}

// MostSharers is how many sessions a Hit names besides its own.
const MostSharers = 100

// Hit is a message that holds the query. One that a rewritten history repeats, or that forks and subagents
// share, is one hit: at its first entry, in the session that is nearest to the start of the family.
type Hit struct {
	ID    string `json:"id"`
	Index int    `json:"index"` // of the entry; in an aside, of the part of request Seq
	Excerpt
	Title   string  `json:"title"` // of the session
	Kind    Kind    `json:"kind"`
	Seq     int     `json:"seq"`               // the call that made a reply, or that first sent anything else
	Purpose string  `json:"purpose,omitempty"` // of an aside's call
	Damage  Problem `json:"damage,omitzero"`

	SharedWith []Sharer `json:"sharedWith,omitempty"` // the first of the other sessions that hold it
	Sharers    int      `json:"sharers,omitempty"`    // how many of them there are
}

// Sharer is another session that holds a hit.
type Sharer struct {
	ID    string `json:"id"`
	Index int    `json:"index"` // of the entry there; -1 for an aside
}

// SessionName is what tells a session from others of the same title.
type SessionName struct {
	Title     string    `json:"title"`
	Workspace string    `json:"workspace"`
	LastAt    time.Time `json:"lastAt,omitzero"` // of its last call
}

// Search is the reply of GET search.
type Search struct {
	Reply
	Hits  []Hit `json:"hits"`
	Total int   `json:"total"`
	// Asides are matches that are in no entry: in title and compaction calls, and in attempts that were retried.
	Asides     []Hit                  `json:"asides"`
	AsideTotal int                    `json:"asideTotal"`
	Sessions   map[string]SessionName `json:"sessions,omitempty"` // that the hits name, by id
	Searched   int                    `json:"searched"`
	Rest       []string               `json:"rest,omitempty"`   // the sessions that first=1 left to be searched
	Unread     []Problem              `json:"unread,omitempty"` // why sessions could not be read
}

// Moment is a conversation call, as a point in time.
type Moment struct {
	Ancestor string    `json:"ancestor,omitempty"` // the dump of the call, if it is not the one asked about
	Seq      int       `json:"seq"`
	Turn     int       `json:"turn"`
	At       time.Time `json:"at,omitzero"`
}

// Stay is the time that a part holding a phrase spent in the model's context.
type Stay struct {
	Piece Piece `json:"piece"`
	Excerpt
	Held bool    `json:"held"` // by the request asked about
	Came Moment  `json:"came"`
	Left *Moment `json:"left,omitempty"` // the first call without it
	Why  Cause   `json:"why,omitempty"`  // it left
}

// Trace is the reply of GET trace.
type Trace struct {
	Reply
	Stays   []Stay           `json:"stays"`             // those held first
	Partial bool             `json:"partial,omitempty"` // something left before the first call, and no dump holds it
	Held    int              `json:"held"`
	Total   int              `json:"total"`
	Terms   []jsonstr.String `json:"terms,omitempty"` // paths, identifiers and numbers in the phrase, to try alone
}

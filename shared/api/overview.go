package api

// Overview is the reply of GET overview.
type Overview struct {
	Reply
	Root          string        `json:"root"`
	Exports       FolderSize    `json:"exports"`
	Compatibility Compatibility `json:"compatibility"`
	Total         int64         `json:"total"`
	Sessions      []Session     `json:"sessions"`
	Warning       Problem       `json:"warning,omitzero"`
}

// FolderSize sums the files directly in a folder.
type FolderSize struct {
	Bytes int64 `json:"bytes"`
	Files int   `json:"files"`
}

// Compatibility compares the format of an installed dsh-llm-dump with the one that we read.
type Compatibility struct {
	OK        bool         `json:"ok"`
	Code      string       `json:"code"` // "OK", "NEWER", "OLDER" or "ABSENT"
	Found     *int         `json:"found"`
	Supported VersionRange `json:"supported"`
}

// VersionRange is an inclusive range of format versions.
type VersionRange struct {
	Min int `json:"min"`
	Max int `json:"max"`
}

// Session is one dump folder.
type Session struct {
	ID string `json:"id"`
	Meta
	Bytes    int64   `json:"bytes"`
	Requests int     `json:"requests"`
	LastAt   *string `json:"lastAt"`
	Packed   bool    `json:"packed,omitempty"`
}

// Totals is the reply of GET totals: an overview without its sessions.
type Totals struct {
	Reply
	Total   int64      `json:"total"`
	Exports FolderSize `json:"exports"`
	Enabled bool       `json:"enabled"` // whether calls are captured
}

// Standing is what DSH says today of a dump's session.
type Standing struct {
	Gone     bool   `json:"gone,omitempty"`
	Parent   string `json:"parent,omitempty"`
	Subagent bool   `json:"subagent,omitempty"`
}

// Standings is the reply of GET standings.
type Standings struct {
	Reply
	Sessions map[string]Standing `json:"sessions"` // by dump id
}

// DeleteRequest is the body of POST delete.
type DeleteRequest struct {
	ID  string   `json:"id,omitempty"`
	IDs []string `json:"ids,omitempty"`
	// OlderThanDays spares dumps that were written to since. Without ids it takes all others.
	OlderThanDays int `json:"olderThanDays,omitempty"`
}

// Deleted is the reply of POST delete.
type Deleted struct {
	Overview
	Deleted []string  `json:"deleted"`
	Failed  []Problem `json:"failed,omitempty"` // each an id and the cause
}

// RevealRequest is the body of POST reveal. Empty, it names the dump root.
type RevealRequest struct {
	Which string `json:"which,omitempty"`
	ID    string `json:"id,omitempty"`
}

// Revealed is the reply of POST reveal.
type Revealed struct {
	Reply
	Folder string `json:"folder"`
}

// Earlier is the reply of GET earlier.
type Earlier struct {
	Reply
	Folders []EarlierFolder `json:"folders"`
}

// EarlierFolder is a former output directory that still holds dumps.
type EarlierFolder struct {
	Path     string  `json:"path"`
	Sessions int     `json:"sessions"`
	Bytes    int64   `json:"bytes"`
	Movable  int     `json:"movable"`          // the sessions that have no dump in the current directory
	Problem  Problem `json:"problem,omitzero"` // why it cannot be listed
}

// MoveRequest is the body of POST move.
type MoveRequest struct {
	From string `json:"from"`
	Job  string `json:"job,omitempty"`
}

// Moved is the reply of POST move.
type Moved struct {
	Reply
	Moved  int       `json:"moved"`
	Kept   int       `json:"kept"`             // left where they are, since the session has a dump in both directories
	Failed []Problem `json:"failed,omitempty"` // each an id and the cause
}

// MostAgeDays is the greatest age by which dumps can be chosen for deleting.
const MostAgeDays = 100_000

package api

import "time"

// RebuildRequest is the body of POST rebuild. It has one of ID, IDs and All.
type RebuildRequest struct {
	ID       string   `json:"id,omitempty"`  // rebuilt even if its dump was deleted
	IDs      []string `json:"ids,omitempty"` // as an estimate listed them
	All      bool     `json:"all,omitempty"`
	Estimate bool     `json:"estimate,omitempty"` // nothing is written
	Job      string   `json:"job,omitempty"`
}

// Rebuild is the reply of POST rebuild: what was rebuilt, or what would be.
type Rebuild struct {
	Reply
	Sessions []RebuiltSession `json:"sessions"` // those that lacked calls, in DSH's order: newest first
	Calls    int              `json:"calls"`
	Bytes    int64            `json:"bytes"`
	Checked  int              `json:"checked"` // sessions whose logs were read
	Deleted  int              `json:"deleted"` // sessions passed over because their dumps were deleted
	Failed   []RebuildFailure `json:"failed"`
}

// RebuiltSession is the calls that one session lacked.
type RebuiltSession struct {
	ID string `json:"id"`
	Meta
	Calls  int       `json:"calls"`
	Bytes  int64     `json:"bytes"`
	LastAt time.Time `json:"lastAt"`
}

// RebuildFailure is a session that was passed over, with the cause.
type RebuildFailure struct {
	ID    string  `json:"id"`
	Error Problem `json:"error"`
}

// Past is the reply of GET past: how a session's dump stands to DSH's log of it.
type Past struct {
	Reply
	Missing int  `json:"missing"` // calls that the log tells of and the dump lacks
	Deleted bool `json:"deleted"` // the user deleted its dump
	Forked  bool `json:"forked"`  // it may show history for which its parent made the calls
}

package api

import "encoding/json"

// The kinds of POST export.
const (
	ExportTranscript = "transcript"
	ExportMessages   = "json"
	ExportPayload    = "payload"
	ExportReport     = "html"
	ExportTraces     = "otlp"
)

// Where an export goes.
const (
	DeliverFolder = "folder" // the exports folder; the default
	DeliverReply  = "reply"  // the body of the reply
	DeliverReview = "review" // nowhere: the reply tells what would be written and masked
	// DeliverEstimate writes nothing and searches for no secret. The reply is an ExportEstimate.
	DeliverEstimate = "estimate"
)

// EstimateHeader gives ExportEstimate.Bytes ahead of an export that is the body of the reply.
const EstimateHeader = "X-Estimated-Bytes"

// Why the newest turn cannot be exported.
const (
	CodeNoDump = "NO_DUMP"
	CodeNoUser = "NO_USER"
	CodeFork   = "FORK"
	CodeEmpty  = "EMPTY"
	// CodeNotCaptured says that DSH has a later prompt than the dump.
	CodeNotCaptured = "NOT_CAPTURED"
)

// CodeNoBody refuses an export of HTTP bodies, one of which was not kept whole.
const CodeNoBody = "NO_BODY"

// CodeChanged refuses an export whose turn or options are not those of its review.
const CodeChanged = "CHANGED"

// ExportRequest is the body of POST export and, without a selection, of POST latest.
type ExportRequest struct {
	ID   string `json:"id"`
	Kind string `json:"kind,omitempty"`
	Lang string `json:"lang,omitempty"`

	All     bool            `json:"all,omitempty"`
	Entries json.RawMessage `json:"entries,omitempty"` // a list of indexes
	Ranges  [][2]int        `json:"ranges,omitempty"`  // first and last index
	Reply   int             `json:"reply,omitempty"`   // chooses the reply of the call with this seq

	Mask      *bool  `json:"mask,omitempty"`      // on unless false
	Reasoning *bool  `json:"reasoning,omitempty"` // as ui.json says, if absent
	Deliver   string `json:"deliver,omitempty"`
	Job       string `json:"job,omitempty"`   // a name for GET progress and POST cancel
	Basis     string `json:"basis,omitempty"` // from a review; the export is refused if it has changed

	// What the user decided in a review, for this export alone.
	Keep     []string `json:"keep,omitempty"`     // the ids of findings to leave as they are
	Add      []string `json:"add,omitempty"`      // more text to mask
	Contacts bool     `json:"contacts,omitempty"` // mask e-mail addresses and phone numbers

	Wire    bool `json:"wire,omitempty"`    // a payload is the HTTP body, which no other export holds
	Content bool `json:"content,omitempty"` // traces hold the messages
	NewOnly bool `json:"newOnly,omitempty"` // but not those that the call before had sent too
}

// ExportResult is the reply of POST export and POST latest.
type ExportResult struct {
	Reply
	Folder     string   `json:"folder,omitempty"`
	Files      []string `json:"files"` // paths, or just names if nothing was saved
	TotalBytes int64    `json:"totalBytes"`
	Entries    int      `json:"entries"`
	Masking    Masking  `json:"masking"`
	Damaged    bool     `json:"damaged,omitempty"` // the export marks something that cannot be read or verified
	Warning    Problem  `json:"warning,omitzero"`
	Basis      string   `json:"basis"` // changes when the stored options or the newest turn do
	*TurnResult
}

// ExportEstimate tells how large an export would be.
type ExportEstimate struct {
	Reply
	Bytes   int64 `json:"estimatedBytes"`
	Files   int   `json:"fileCount"`
	Entries int   `json:"entries"`
}

// TurnResult is what POST latest adds to an ExportResult.
type TurnResult struct {
	File             string `json:"file"`
	Bytes            int64  `json:"bytes"`
	Messages         int    `json:"messages"`
	JoinedCompaction bool   `json:"joinedCompaction"`
	Unfinished       bool   `json:"unfinished,omitempty"` // the dump does not hold the turn's end
}

// DownloadReview is the reply of a download's route with mask=review.
type DownloadReview struct {
	Reply
	Masking Masking `json:"masking"`
}

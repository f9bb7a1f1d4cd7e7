package api

import "github.com/dsh-retake/dsh-retake/shared/jsonstr"

// Kind is what a viewer selects and hides by. It is an entry's type, with
// injected context set apart from what a human typed.
type Kind byte

// The kinds, as the letters of Outline.Kinds.
const (
	KindSystem    Kind = 's'
	KindTools     Kind = 'd'
	KindUser      Kind = 'u'
	KindContext   Kind = 'c'
	KindAssistant Kind = 'a'
	KindTool      Kind = 't'
	KindGap       Kind = 'g' // messages that cannot be read
)

// Kinds lists every kind in the order that a request has them.
var Kinds = []Kind{KindSystem, KindTools, KindUser, KindContext, KindAssistant, KindTool, KindGap}

// Type is the entry type of format 1.
func (k Kind) Type() string {
	switch k {
	case KindSystem:
		return "system"
	case KindTools:
		return "tools"
	case KindUser, KindContext:
		return "user"
	case KindAssistant:
		return "assistant"
	case KindTool:
		return "tool"
	default:
		return "gap"
	}
}

// Cause is why a segment began.
type Cause string

// The causes.
const (
	CauseStart      Cause = "start"
	CauseCompaction Cause = "compaction"
	CausePruned     Cause = "pruned" // only tool results were replaced
	CauseRewritten  Cause = "rewritten"
	CauseGap        Cause = "gap" // the request before it cannot be read
)

// Segment is a run of conversation calls that only append to the history.
type Segment struct {
	Index      int   `json:"index"`
	FromSeq    int   `json:"fromSeq"`
	ToSeq      int   `json:"toSeq"`
	EntryCount int   `json:"entryCount"`
	FirstEntry int   `json:"firstEntry"`
	Cause      Cause `json:"cause"`
}

// Entry is one row of the stream.
type Entry struct {
	Index       int            `json:"index"`
	Segment     int            `json:"segment"`
	Type        string         `json:"type"`
	Summary     jsonstr.String `json:"summary"`
	LastSeq     int            `json:"lastSeq"`
	Tail        bool           `json:"tail"`
	Interrupted bool           `json:"interrupted"`
	Source      string         `json:"source"`

	Seq       int     `json:"seq"` // the call that first sent it, or that it answers
	Bytes     int     `json:"bytes"`
	Count     int     `json:"count,omitempty"`   // characters of a system prompt, tools of a list, messages of a gap
	Changed   bool    `json:"changed,omitempty"` // a system prompt or tools that came in mid-segment
	Unsent    bool    `json:"unsent,omitempty"`  // a reply that a rewrite kept from the next request
	IsError   bool    `json:"isError,omitempty"`
	Reasoning bool    `json:"reasoning,omitempty"`
	Thought   bool    `json:"thought,omitempty"` // it calls the think tool
	Damage    Problem `json:"damage,omitzero"`

	Tool *ToolBrief `json:"tool,omitempty"` // that a result answers
}

// ToolBrief names a call of a tool.
type ToolBrief struct {
	ID      string         `json:"-"`
	Name    jsonstr.String `json:"name"`
	Subject jsonstr.String `json:"subject,omitempty"` // its command, file or query
}

// Meta is what DSH knows of a session.
type Meta struct {
	Title     string `json:"title"`
	Workspace string `json:"workspace"`
	Parent    string `json:"parent,omitempty"` // the session it was forked from, or that started it
	Subagent  bool   `json:"subagent,omitempty"`
}

// Shape is what stream and outline both tell of a session.
type Shape struct {
	Meta         Meta      `json:"meta"`
	Segments     []Segment `json:"segments"`
	RequestCount int       `json:"requestCount"`
	Total        int       `json:"total"`
	Damage       []Damage  `json:"damage"`
	DamageTotal  int       `json:"damageTotal"`
}

// Stream is the reply of GET stream.
type Stream struct {
	Reply
	Shape
	Entries []Entry `json:"entries"`
}

// Rows is the reply of GET rows.
type Rows struct {
	Reply
	Entries []Entry `json:"entries"`
}

// Outline is the reply of GET outline: enough to lay out a viewer without reading any entry.
type Outline struct {
	Reply
	Shape
	Unchanged bool   `json:"unchanged,omitempty"` // since the revision asked for; nothing else is filled in
	Revision  string `json:"revision"`
	Epoch     string `json:"epoch"` // changes when indexes come to mean other entries
	Kinds     string `json:"kinds"` // a Kind for each entry
	// Carried has the messages that a rewritten history took over as they were. Each is an earlier entry too.
	Carried EntrySet `json:"carried,omitempty"`
	Warning Problem  `json:"warning,omitzero"`
	TailSeq int      `json:"tailSeq,omitempty"` // the call whose reply is the last entry, while no request holds it
	// FormerTail is the index of the reply to the call that the parameter tail names, if an entry still shows it.
	FormerTail *int `json:"formerTail,omitempty"`
	CaptureOff bool `json:"captureOff,omitempty"`
}

// EntrySet has a bit for each entry, the lowest bit of a byte first. Its JSON is base64.
type EntrySet []byte

// Has reports whether an entry is in the set.
func (s EntrySet) Has(entry int) bool { return entry/8 < len(s) && s[entry/8]>>(entry%8)&1 == 1 }

// Add puts an entry in the set.
func (s *EntrySet) Add(entry int) {
	for len(*s) <= entry/8 {
		*s = append(*s, 0)
	}
	(*s)[entry/8] |= 1 << (entry % 8)
}

// Preview is the reply of GET entry with as=preview: a body of bounded size.
type Preview struct {
	Reply
	Entry   Entry            `json:"entry"`
	Parts   []Part           `json:"parts,omitempty"`
	Cut     bool             `json:"cut,omitempty"`
	Changes []DiffLine       `json:"changes,omitempty"` // against the system prompt or tools that it replaces
	Halves  []jsonstr.String `json:"halves,omitempty"`  // the text around the first surrogate halves
}

// The types of Part. The first four are also block types of a message.
const (
	PartText       = "text"
	PartReasoning  = "reasoning"
	PartToolCall   = "tool-call"
	PartImage      = "image"
	PartThought    = "thought"
	PartDefinition = "definition"
	PartFailure    = "failure"
	PartJSON       = "json"
)

// Part is one block of a Preview.
type Part struct {
	Type       string         `json:"type"`
	Title      jsonstr.String `json:"title,omitempty"`
	Text       jsonstr.String `json:"text,omitempty"`
	Attachment string         `json:"attachment,omitempty"` // an id for GET image
	// Mark is where the first match of the parameter q starts and ends, in UTF-8 bytes of Text.
	Mark *[2]int `json:"mark,omitempty"`
	// Line is set for a part that shows a match which the others do not reach. It is the line that Text starts in.
	Line int `json:"line,omitempty"`
}

// DiffLine is a line that was added ("+"), removed ("-"), changed ("~") or kept (" "), or a skipped run ("…").
type DiffLine struct {
	Op   string         `json:"op"`
	Text jsonstr.String `json:"text"`
}

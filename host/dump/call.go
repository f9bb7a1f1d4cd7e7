package dump

import (
	"strings"
	"sync/atomic"
	"time"
	"unique"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Call is one model call: a line of requests.jsonl, with its messages unfolded.
type Call struct {
	Facts
	ID       string // unique to the call; "" in a dump of dsh-llm-dump
	Seq      int
	At       time.Time
	Provider string
	Model    string
	Purpose  string // "" for a conversation call
	Effort   string // "" if the request names none
	SHA1     Hash
	Tools    *Object // nil without any
	System   *Object // the system option of DSH 0.1 and of one-shot calls; nil without it
	Count    int     // of messages
	Kept     int     // leading messages known to be those of the call before it, of any purpose

	at        span
	last      *link
	sections  *Object
	reordered reordered
	response  atomic.Pointer[responseRow]
}

// link is one message of a request. Requests share the links of a common prefix.
type link struct {
	previous *link
	far      *link // of the nth message: number farFrom(n), as in a Fenwick tree
	object   *Object
}

func farFrom(n int) int { return n & (n - 1) }

// Message is the call's message at a position below Count, found without a walk over the later ones.
func (c *Call) Message(position int) *Object {
	l := c.last
	for n := c.Count; n > position+1; {
		if farFrom(n) > position {
			l, n = l.far, farFrom(n)
		} else {
			l, n = l.previous, n-1
		}
	}
	return l.object
}

// Messages lists the call's messages from position from on.
func (c *Call) Messages(from int) []*Object {
	objects := make([]*Object, max(c.Count-from, 0))
	for i, l := len(objects)-1, c.last; i >= 0; i, l = i-1, l.previous {
		objects[i] = l.object
	}
	return objects
}

// Answered reports whether the call's stream has ended and was recorded.
func (c *Call) Answered() bool { return c.response.Load() != nil }

// Replied reports whether the call is answered, and with at least one block. It reads nothing.
func (c *Call) Replied() bool {
	row := c.response.Load()
	return row != nil && row.hasBlocks
}

// ReplyID is the message id that DSH gave the reply, or "" if none is recorded.
func (c *Call) ReplyID() string {
	if row := c.response.Load(); row != nil {
		return row.replyID
	}
	return ""
}

// requestRow is one line of requests.jsonl, or a piece of it that cannot be read.
type requestRow struct {
	call      *Call // nil for such a piece
	brokenSeq int   // the piece's seq, where that much survives
	prefixLen int
	suffix    []Hash
	tools     *Hash
	sections  *Hash
	system    string // JSON: a string or a reference
	disowned  bool   // the first response to its seq names another sha1, as when two lines were spliced
}

var errNotRequest = worded.New(text.NotRequestRecord)

func parseRequest(stored string, at span) (row requestRow, length int, err error) {
	call := &Call{Seq: -1, Count: -1, at: at}
	row.prefixLen = -1
	hashesValid := false
	r := rawjson.NewReader(stored)
	for key := range r.Members() {
		switch key {
		case "at":
			call.At, _ = time.Parse(time.RFC3339, r.Text()) // stays zero, which views show as unknown
		case "seq":
			call.Seq = r.Count()
		case "provider":
			call.Provider = intern(r.Text())
		case "model":
			call.Model = intern(r.Text())
		case "messageCount":
			call.Count = r.Count()
		case "prefixLen":
			row.prefixLen = r.Count()
		case "suffix":
			row.suffix, hashesValid = readHashes(r)
		case "tools":
			row.tools = readOptionalHash(r)
		case "top":
			row.system = readTop(r, call)
		case "sha1":
			call.SHA1, _ = parseHash(r.Text()) // stays zero, which matches no request
		case "callId":
			call.ID = strings.Clone(r.Text())
		case "turn":
			call.Turn = max(r.Count(), 0)
		case "step":
			call.Step = max(r.Count(), 0)
		case "forwardedBy":
			call.ForwardedBy = strings.Clone(r.Text())
		case "rebuilt":
			call.Rebuilt = r.Raw() == "true"
		case "sections":
			row.sections = readOptionalHash(r)
		case "reordered":
			call.reordered = readReordered(r)
		}
	}
	row.brokenSeq = call.Seq
	switch {
	case r.Err() != nil:
		return row, 0, r.Err()
	case call.Seq < 0 || row.prefixLen < 0 || !hashesValid:
		return row, 0, errNotRequest
	case call.Count >= 0 && call.Count != row.prefixLen+len(row.suffix):
		return row, 0, worded.New(text.WrongMessageCount)
	}
	call.Count = row.prefixLen + len(row.suffix)
	call.at.length = int32(r.Mark())
	row.call = call
	return row, r.Mark(), nil
}

func readOptionalHash(r *rawjson.Reader) *Hash {
	if hash, ok := parseHash(r.Text()); ok {
		return &hash
	}
	return nil
}

func readHashes(r *rawjson.Reader) (hashes []Hash, valid bool) {
	valid = r.Peek() == '['
	for range r.Items() {
		hash, ok := parseHash(r.Text())
		hashes, valid = append(hashes, hash), valid && ok
	}
	return hashes, valid
}

// readTop fills in the options that a Call has, and returns the JSON of the system option.
func readTop(r *rawjson.Reader, call *Call) (system string) {
	for key := range r.Members() {
		switch key {
		case "purpose":
			call.Purpose = intern(r.Text())
		case "reasoningEffort":
			call.Effort = intern(r.Text())
		case "system":
			system = strings.Clone(r.Raw())
		}
	}
	return system
}

// intern detaches a name from the read buffer; a session repeats only a few.
func intern(name string) string { return unique.Make(name).Value() }

const referenceKey = "$dshRef"

// reference reads {"$dshRef": hash}, which stands for a large option.
func reference(raw string) (hash Hash, ok bool) {
	if !strings.HasPrefix(raw, "{") {
		return hash, false
	}
	r := rawjson.NewReader(raw)
	for key := range r.Members() {
		if key != referenceKey {
			return hash, false
		}
		hash, ok = parseHash(r.Text())
	}
	return hash, ok
}

func scanRequests(c *cursor, f file, damage *damageLog) (rows []requestRow, err error) {
	read := func(text string, at span) (int, error) {
		row, length, err := parseRequest(text, at)
		rows = appendRow(rows, row)
		return length, err
	}
	err = c.advance(f, func(line string, at span) {
		eachRecord(line, at, `{"at":"`, read, func(err error) { damage.add(c.name, at.line, err) })
	}, damage.lineTooLong(c.name))
	return rows, err
}

package document

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

// Source is what was chosen for an export. Formats read it from several goroutines.
type Source struct {
	Session *session.Session
	Chosen  Selection // never empty
	Turn    *Turn     // nil unless a turn was chosen

	Lang          text.Lang
	Reasoning     bool
	OmitToolCalls bool
	Masker        *mask.Masker // nil for an exact copy
	Title         mask.Text

	// Damaged is set by a format that marks something which cannot be read or verified.
	Damaged atomic.Bool

	outlining sync.Once
	outline   []Row
}

// Turn tells of a chosen turn as a whole.
type Turn struct {
	First       int          // the position of its first call
	Prompt      *dump.Object // that opens it
	Start, Last *dump.Call   // the last request that holds the prompt, and the last of all
	Interrupted string       // the finish reason of the last call, if that failed or was stopped
	Unfinished  bool         // the last call has no reply, or its reply asks for tools
}

// Joined reports whether a compaction removed the prompt, so that the turn comes from several requests.
func (t *Turn) Joined() bool { return t.Start != t.Last }

// Whole reports whether the whole session was chosen.
func (s *Source) Whole() bool { return s.Turn == nil && s.Chosen.Len() == s.Session.Len() }

func (s *Source) locate(item Item) (*session.Session, int) {
	if item.Aside != nil {
		return item.Aside.Request, item.Aside.Index
	}
	return s.Session, item.Index
}

// Peek describes an item without reading it.
func (s *Source) Peek(item Item) *session.Entry {
	in, index := s.locate(item)
	return in.Entry(index)
}

// SegmentOf is the segment that an item stands in.
func (s *Source) SegmentOf(item Item) api.Segment {
	return s.Session.Segments[s.Session.Entry(item.Index).Segment]
}

// Load reads an item, without the tool calls that are left out.
func (s *Source) Load(item Item) *session.Content {
	in, index := s.locate(item)
	c := in.LoadBody(index)
	if c.Damage.Exists() {
		s.Damaged.Store(true)
	}
	if slices.ContainsFunc(c.Message.Blocks, s.Omits) {
		c.Message.Blocks = slices.DeleteFunc(c.Message.Blocks, s.Omits)
		c.Raw = withBlocks(c.Raw, c.Message.Blocks)
	}
	return c
}

// Omits reports whether a block is a tool call that is left out. A call of the think tool goes by the reasoning option.
func (s *Source) Omits(block message.Block) bool {
	if !s.OmitToolCalls {
		return false
	}
	_, isThought := block.Thought()
	return block.Type == message.BlockToolCall && (!isThought || !s.Reasoning)
}

func withBlocks(raw string, blocks []message.Block) string {
	kept := make([]string, len(blocks))
	for i := range blocks {
		kept[i] = blocks[i].Raw
	}
	r := rawjson.NewReader(raw)
	for key := range r.Members() {
		if key == "content" {
			start := r.Mark()
			end := start + len(r.Raw())
			return raw[:start] + rawjson.Join(kept) + raw[end:]
		}
	}
	return raw
}

// Calls reports, by position, which calls were chosen. A reply belongs to the call that wrote it, not to the next,
// which first sent it.
func (s *Source) Calls() []bool {
	in := s.Session
	chosen := make([]bool, len(in.Calls))
	if s.Whole() || s.Turn != nil {
		for i := range chosen {
			chosen[i] = s.Turn == nil || i >= s.Turn.First
		}
		return chosen
	}
	positions := make(map[*dump.Call]int, len(in.Calls))
	for i, call := range in.Calls {
		positions[call] = i
	}
	for segment, run := range s.BySegment() {
		opener := in.Entry(in.Segments[segment].FirstEntry).Call
		keptAt, kept := in.Repeated(segment)
		for i := run.Index; i < run.End(); i++ {
			entry := in.Entry(i)
			at := positions[entry.Call]
			if entry.Kind() == api.KindAssistant && entry.Object != nil && entry.Call != opener {
				at = in.Previous(at)
			}
			chosen[at] = true
			if i >= keptAt { // the rest of what was kept belongs to the same call
				i = max(i, keptAt+kept-1)
			}
		}
	}
	return chosen
}

// LastCalls is the last conversation call of each segment that has entries.
func LastCalls(s *session.Session) []*dump.Call {
	last := make([]*dump.Call, len(s.Segments))
	at := len(s.Calls) - 1
	for i, segment := range slices.Backward(s.Segments) {
		if segment.EntryCount == 0 {
			continue
		}
		// Two writers may have used a seq twice, so the search starts before the next segment's first call.
		for !s.Converses(at) || s.Calls[at].Seq != segment.ToSeq {
			at--
		}
		last[i] = s.Calls[at]
		for s.Calls[at] != s.Entry(segment.FirstEntry).Call {
			at--
		}
		at--
	}
	return last
}

// RequestSize is about that of all that a call sent, in bytes.
func RequestSize(call *dump.Call) int {
	size := call.Tools.Size() + call.System.Size()
	for _, object := range call.Messages(0) {
		size += object.Size() + 1
	}
	return size
}

// Damage counts the places of the dump that cannot be read, and words the first.
func (s *Source) Damage() (count int, first string) {
	places, count := s.Session.Damage()
	if count == 0 {
		return 0, ""
	}
	s.Damaged.Store(true)
	return count, wording.Damage(s.Lang, places[0])
}

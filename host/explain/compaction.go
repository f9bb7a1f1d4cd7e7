package explain

import (
	"math"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/diff"
	"github.com/dsh-retake/dsh-retake/host/parallel"
	"github.com/dsh-retake/dsh-retake/host/rules"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

const (
	mostPruned   = 50
	summaryBytes = 64 << 10
)

// Rewrites lists the seqs of the first calls after each compaction, pruning or other rewrite.
// One that the session Inherits is not among them.
// A compaction that no call has followed yet is last, under the seq of its summarizer.
func (s *Session) Rewrites() []int {
	seqs := []int{}
	for _, segment := range s.Segments {
		if segment.Cause != api.CauseStart && segment.Cause != api.CauseGap {
			seqs = append(seqs, segment.FromSeq)
		}
	}
	if pending := s.SummarizerBefore(len(s.Calls)); pending >= 0 && s.Previous(pending) >= 0 {
		seqs = append(seqs, s.Calls[pending].Seq)
	}
	return seqs
}

// Compaction tells what a rewrite took away. seq is one of Rewrites, or the first conversation
// call of a session that Inherits. Each list of messages has at most limit, which is math.MaxInt for all.
// A limit that is given also lets more than api.FirstTerms lost terms be listed.
func (s *Session) Compaction(seq, limit int) (*api.Compaction, error) {
	c := &compaction{mostPieces: limit, mostPruned: mostPruned, mostTerms: api.FirstTerms}
	if limit < math.MaxInt {
		c.mostTerms = max(c.mostTerms, limit)
	}
	err := c.read(s, seq)
	if err != nil {
		return nil, err
	}
	return c.Compaction, nil
}

// Losses is Compaction without its lists of messages, which take long to word, and with the sources of its terms.
func (s *Session) Losses(seq int) (*api.Compaction, Sources, error) {
	c := &compaction{mostTerms: api.FirstTerms}
	err := c.read(s, seq)
	if err != nil {
		return nil, Sources{}, err
	}
	return c.Compaction, c.sources, nil
}

func (c *compaction) read(s *Session, seq int) error {
	i, err := s.Find(seq)
	if err != nil {
		return err
	}
	c.ancestral = map[*session.Content]bool{}
	c.Compaction = &api.Compaction{
		Reply: api.Success, Seq: seq, Turn: s.Accounts[i].Turn, Pruned: []api.Pruning{}, Lost: []api.TermGroup{},
		Dropped: api.Pieces{Pieces: []api.Piece{}}, Kept: api.Pieces{Pieces: []api.Piece{}},
	}
	var inherited *Inheritance
	if i == s.Next(-1) {
		inherited = s.Inheritance()
	}
	switch {
	case inherited != nil:
		defer inherited.Close()
		c.inherited(s, inherited)
	case !slices.Contains(s.Rewrites(), seq) || s.Previous(i) < 0:
		return worded.New(text.OfRewrite, seq, session.ErrNotFound)
	case s.Calls[i].Purpose != "":
		c.pending(s, i)
	default:
		c.Cause = s.Between(s.Previous(i), i).History
		history := c.historyOf(s, s.Previous(i))
		history, _ = c.withSummarized(history, s, s.SummarizerBefore(i))
		c.sortBy(history, layOut(s.Session, s.Calls[i]))
	}
	return nil
}

// DroppedInstructions lists the user's rules that the compaction at position i left out. It reads every prompt.
func (s *Session) DroppedInstructions(i int) (dropped []api.Instruction) {
	for _, rule := range rules.Follow(s.Session) {
		if rule.At == i {
			dropped = append(dropped, api.Instruction{Text: jsonstr.String(rule.Text), Restored: rule.Restored})
		}
	}
	return dropped
}

// inherited reads a rewrite that came before a fork's first call from the ancestor's dump.
func (c *compaction) inherited(s *Session, h *Inheritance) {
	c.Cause = h.Cause
	if h.Ancestor == nil {
		c.Unknown = true
		return
	}
	c.BeforeID = h.Ancestor.ID
	history := c.historyOf(h.Ancestor, h.Before)
	writer, summarizer := s, s.SummarizerBefore(h.First)
	if summarizer < 0 && h.Cause == api.CauseCompaction {
		writer, summarizer = h.Ancestor, h.Ancestor.SummarizerBefore(h.Ancestor.Next(h.Before))
		c.SummarizerID = writer.ID
	}
	history, _ = c.withSummarized(history, writer, summarizer)
	c.sortBy(history, layOut(s.Session, s.Calls[h.First]))
}

// standingContext names the producers whose context DSH injects again once a compaction has taken it.
var standingContext = []string{"runtime-context", clockSource, "agent-instructions", "skill-catalog"}

// pending foresees the request that will follow the summarizer at position i.
func (c *compaction) pending(s *Session, i int) {
	c.Cause = api.CauseCompaction
	c.Pending = true
	before := s.Previous(i)
	history, summarized := c.withSummarized(c.historyOf(s, before), s, i)
	summarized = slices.DeleteFunc(summarized, func(content *session.Content) bool {
		return slices.Contains(standingContext, content.Message.Source)
	})
	after := append(without(history, summarized), layOut(s.Session, s.Calls[before]).header()...)
	summarizer := layOut(s.Session, s.Calls[i])
	c.sort(history, after, summarizer.LoadBody(summarizer.Sent()))
}

// historyOf loads the last conversation call before the rewrite, with its reply.
func (c *compaction) historyOf(s *Session, i int) []*session.Content {
	before := layOut(s.Session, s.Calls[i])
	c.Before = before.call.Seq
	return c.from(s, before.history(before.Len()))
}

// withSummarized adds what only the summarizer at position i was sent, such as the last tool results.
// It also returns all that was summarized. i is -1 without a summarizer.
func (c *compaction) withSummarized(history []*session.Content, s *Session, i int) (all, summarized []*session.Content) {
	if i < 0 {
		return history, nil
	}
	summarizer := layOut(s.Session, s.Calls[i])
	c.Summarizer = summarizer.call.Seq
	summarized = c.from(s, summarizer.history(summarizer.Sent()-1)) // its last message is the instruction
	return append(history, without(summarized, history)...), summarized
}

// sortBy sorts the history by the request that followed the rewrite.
func (c *compaction) sortBy(history []*session.Content, after *Request) {
	now := after.history(after.Sent())
	var summary *session.Content
	for _, fresh := range without(now, history) {
		if fresh.Message.Class == message.Checkpoint {
			summary = fresh
		}
	}
	c.sort(history, append(now, after.header()...), summary)
}

// history loads the messages of a request up to a part. A reply that says nothing is left out.
func (r *Request) history(end int) []*session.Content {
	contents := make([]*session.Content, max(end-r.messages, 0))
	parallel.For(len(contents), func(n int) { contents[n] = r.LoadBody(r.messages + n) })
	return slices.DeleteFunc(contents, func(c *session.Content) bool { return c.Response != nil && len(c.Message.Blocks) == 0 })
}

func (r *Request) header() (contents []*session.Content) {
	for i := range r.messages {
		contents = append(contents, r.LoadBody(i))
	}
	return contents
}

type compaction struct {
	*api.Compaction
	mostPieces, mostPruned, mostTerms int // that a list may have

	sources   Sources
	differ    diff.Differ
	ancestral map[*session.Content]bool // read from the dump of BeforeID
}

// from notes whether the session that contents were read from is the ancestor.
func (c *compaction) from(s *Session, contents []*session.Content) []*session.Content {
	for _, content := range contents {
		c.ancestral[content] = s.ID == c.BeforeID
	}
	return contents
}

func (c *compaction) piece(content *session.Content) api.Piece {
	content.Summarize()
	piece := PieceOf(content)
	if c.ancestral[content] {
		piece.Ancestor = c.BeforeID
	}
	return piece
}

// sort divides the history into what the request after it has kept, shortened and dropped.
func (c *compaction) sort(history, after []*session.Content, summary *session.Content) {
	survivors, losses := newCounterparts(after), newLosses(history, after)
	if summary != nil {
		losses.keep(summary)
		text := summary.Message.Text("\n\n", false)
		c.Summary = jsonstr.String(strings.Clone(jsonstr.Cut(text, summaryBytes)))
		if len(text) > summaryBytes {
			c.Summary += "…"
		}
	}
	fates := make([]*session.Content, len(history))
	for n, content := range slices.Backward(history) { // of two equal messages, it is the later that is kept
		fates[n] = survivors.take(content)
	}
	for n, content := range history {
		list := &c.Kept
		if fates[n] == nil {
			list = &c.Dropped
			losses.add(content)
		} else if content.Raw != fates[n].Raw && content.Message.Class == message.Tool {
			c.notePruning(content, fates[n])
			losses.add(content)
			content = fates[n]
		}
		c.addTo(list, content)
	}
	c.Lost, c.sources = losses.groups(c.mostTerms)
}

func (c *compaction) addTo(list *api.Pieces, content *session.Content) {
	list.Total++
	if list.Total > c.mostPieces {
		list.Tokens += tokensOf(content)
		return
	}
	piece := c.piece(content)
	list.Tokens += piece.Tokens
	list.Pieces = append(list.Pieces, piece)
}

// notePruning lists what was cut from a tool result, if anything was.
func (c *compaction) notePruning(before, after *session.Content) {
	if !session.Shortens(&before.Message, &after.Message) {
		return
	}
	c.PrunedTotal++
	if len(c.Pruned) < c.mostPruned && !c.differ.Full() {
		spans, cut := c.differ.Cut(before.Message.Text("\n", true), after.Message.Text("\n", true))
		c.Pruned = append(c.Pruned, api.Pruning{Before: c.piece(before), CutChars: cut, Spans: spans})
	}
}

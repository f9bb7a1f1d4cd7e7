package report

import (
	"math"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// Rewrites remembers what each rewrite of a history took away. Finding out is half the work of a report, and the
// dialog makes each report twice: to review it and to save it. It is safe for concurrent use.
type Rewrites struct {
	known *lru.Cache[rewriteKey, *rewrite]
}

// NewRewrites remembers nothing yet.
func NewRewrites() *Rewrites {
	known, _ := lru.New[rewriteKey, *rewrite](128) // fails only for a size below 1
	return &Rewrites{known}
}

type rewriteKey struct {
	id, revision string
	seq          int
}

// rewrite is an api.Compaction without its lists of messages.
type rewrite struct {
	api.Compaction
	// sources are the messages that the lost terms come from. Tool results are last, being the longest to read.
	sources []place
}

// place is that of a message in a call.
type place struct{ seq, index int32 }

func (c *Rewrites) of(s *explain.Session, seq int) (*rewrite, error) {
	key := rewriteKey{s.ID, s.Revision, seq}
	if found, known := c.known.Get(key); known {
		return found, nil
	}
	whole, err := s.Compaction(seq, math.MaxInt)
	if err != nil {
		return nil, err
	}
	found := &rewrite{Compaction: *whole, sources: sourcesOf(whole)}
	found.Dropped.Pieces, found.Kept.Pieces, found.Pruned = nil, nil, nil
	// Copies, or each would keep the whole text that it was cut from.
	found.Summary = jsonstr.String(strings.Clone(string(found.Summary)))
	for _, group := range found.Lost {
		for i, term := range group.Terms {
			group.Terms[i].Text = jsonstr.String(strings.Clone(string(term.Text)))
		}
	}
	c.known.Add(key, found)
	return found, nil
}

func sourcesOf(c *api.Compaction) []place {
	var others, results []place
	add := func(piece *api.Piece) {
		at := place{int32(piece.Seq), int32(piece.Index)}
		if piece.Kind == api.KindTool {
			results = append(results, at)
		} else {
			others = append(others, at)
		}
	}
	for i := range c.Dropped.Pieces {
		add(&c.Dropped.Pieces[i])
	}
	for i := range c.Pruned {
		add(&c.Pruned[i].Before)
	}
	return append(others, results...)
}

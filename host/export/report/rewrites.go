package report

import (
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Rewrites remembers what each rewrite of a history took away. Finding out is a third of the work of a report, and the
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

// rewrite is what explain's Losses gives.
type rewrite struct {
	*api.Compaction
	sources explain.Sources
}

func (c *Rewrites) of(s *explain.Session, seq int) (*rewrite, error) {
	key := rewriteKey{s.ID, s.Revision, seq}
	if found, known := c.known.Get(key); known {
		return found, nil
	}
	compaction, sources, err := s.Losses(seq)
	if err != nil {
		return nil, err
	}
	found := &rewrite{compaction, sources}
	c.known.Add(key, found)
	return found, nil
}

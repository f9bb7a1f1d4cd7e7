package rebuild

import (
	"context"

	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Past compares a session's dump with its log, at far less cost than an estimate. DSH stalls while it reads a log
// from disk, so a session that has a dump is compared only if DSH has it loaded.
func (r *Rebuilder) Past(ctx context.Context, id string) (*api.Past, error) {
	dumpID := api.DumpID(id)
	counter := &missingCounter{library: r.library, id: dumpID}
	query := dsh.CallQuery{ID: id, LoadedOnly: r.library.Store().Holds(dumpID)}
	if err := r.logs.ReadCalls(ctx, query, counter); err != nil {
		return nil, err
	}
	return &api.Past{
		Reply: api.Success, Missing: counter.missing, Deleted: r.library.WasDeleted(dumpID), Forked: counter.forked,
	}, nil
}

// missingCounter is the dsh.CallReader that counts the calls which a dump lacks.
type missingCounter struct {
	library *library.Library
	id      string
	stored  *storedCalls
	missing int
	forked  bool
}

func (c *missingCounter) Session(session *dsh.LoggedSession) error {
	c.forked = session.Meta.Parent != "" && !session.Meta.Subagent
	index, err := c.library.Index(c.id)
	if err == nil {
		c.stored, err = readStored(index)
	}
	return err
}

func (*missingCounter) Value(string) error { return nil }

func (c *missingCounter) Call(call *dsh.LoggedCall) error {
	if !c.stored.claim(call) {
		c.missing++
	}
	return nil
}

package fork

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"github.com/dsh-retake/dsh-retake/host/appendlog"
	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/lineage"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

const (
	cachedLogs  = 16
	forkTimeout = 2 * time.Minute
)

// Forker forks the sessions of one DSH. It is safe for concurrent use.
type Forker struct {
	dsh  *dsh.Client
	home string

	taking   sync.Mutex // held while a log is taken out of logs
	logs     *lru.Cache[string, *Log]
	inFlight singleflight.Group
	// recording is held during a fork. A page asks for the versions as soon as it sees the child, and must wait
	// until the child is recorded.
	recording sync.RWMutex
}

// New returns a Forker that keeps its lineage in a DSH home.
func New(client *dsh.Client, home string) *Forker {
	logs, _ := lru.New[string, *Log](cachedLogs) // the size is valid
	return &Forker{dsh: client, home: home, logs: logs}
}

// Fork runs a turn again in a child session, and returns once the child has its prompt.
// A request that equals one under way, or repeats an attempt, shares its child.
func (f *Forker) Fork(ctx context.Context, request *api.ForkRequest) (api.Forked, error) {
	key, _ := json.Marshal(request) // strings and numbers cannot fail
	forked, err, _ := f.inFlight.Do(string(key), func() (any, error) {
		// A page that closes halfway must not leave a child without its prompt.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), forkTimeout)
		defer cancel()
		return f.forkOnce(ctx, request)
	})
	if errors.Is(err, dsh.ErrWrongHistory) {
		err = worded.Refuse(api.ForkWrongHistory, text.SoNothingSent, dsh.ErrWrongHistory)
	}
	return forked.(api.Forked), err
}

func (f *Forker) forkOnce(ctx context.Context, request *api.ForkRequest) (api.Forked, error) {
	// Forks take turns, across hosts too, so that no two get one number or one waiting child.
	unlock, err := appendlog.Lock(lineage.Path(f.home) + ".lock")
	if err != nil {
		return api.Forked{}, err
	}
	defer unlock()
	f.recording.Lock()
	defer f.recording.Unlock()

	forks, err := lineage.Read(f.home)
	if err != nil {
		return api.Forked{}, err
	}
	record, repeat, err := f.earlierAttempt(ctx, forks.Family(request.ID), fingerprint(*request))
	if err == nil && !repeat {
		record, err = f.fork(ctx, forks, request)
	}
	if err != nil {
		return api.Forked{}, err
	}
	return f.confirm(forks, record), nil
}

// fork makes the child and sends it the prompt. It checks all that it can first, so that a refusal leaves no child.
func (f *Forker) fork(ctx context.Context, forks *lineage.Forks, request *api.ForkRequest) (lineage.Record, error) {
	var record lineage.Record
	origin, _ := forks.Origin(request.ID)
	p, err := f.plan(ctx, request, origin.Named)
	if err != nil {
		return record, err
	}
	if err := p.check(request.Cautious); err != nil {
		return record, err
	}
	model, effort, err := f.chooseModel(ctx, p, request.ForkModel)
	if err != nil {
		return record, err
	}
	record, reused, err := f.child(ctx, forks.Family(request.ID), request, p)
	if err != nil {
		return record, err
	}

	// Recorded first, so that a repeat finds the child even if this host does not live to hear DSH's answer.
	record.Offered = newMessageID()
	record.Request = fingerprint(*request)
	record.Named = p.named
	_ = forks.Save(f.home, record) // confirm tries again, and warns

	start := dsh.Start{
		ID: record.Child, History: p.cut.History, Title: childTitle(p.title, record.Number),
		Settings: []dsh.Setting{}, Selection: model,
		Retake:  dsh.Retake{Effort: effort, Picked: request.Effort != ""},
		Context: p.context, Prompt: p.prompt.message(record.Offered),
	}
	// While a reused child waited, the user may have given it a wider permission.
	if reused || p.permission != p.inherited {
		start.Settings = p.permission.settings()
	}
	err = f.dsh.StartTurn(ctx, start)
	if err != nil && !errors.Is(err, dsh.ErrWrongHistory) {
		err = worded.Refuse(api.ForkUnsent, text.ForkUnsent, record.Child, err)
	}
	return record, err
}

// confirm records that a child has taken its prompt.
func (f *Forker) confirm(forks *lineage.Forks, record lineage.Record) api.Forked {
	forked := api.Forked{Reply: api.Success, Child: record.Child}
	if record.Prompt != "" {
		return forked
	}
	record.Prompt = record.Offered
	record.Offered = ""
	if err := forks.Save(f.home, record); err != nil {
		forked.Warning = worded.Problem(err)
	}
	return forked
}

func (f *Forker) plan(ctx context.Context, request *api.ForkRequest, forkNamed bool) (p *plan, err error) {
	err = f.withLog(ctx, request.ID, func(log *Log) error {
		p, err = log.plan(request, forkNamed)
		return err
	})
	return p, err
}

// child forks the session, unless an earlier try left a child that is still waiting for its prompt.
func (f *Forker) child(
	ctx context.Context, family *lineage.Forks, request *api.ForkRequest, p *plan,
) (record lineage.Record, reused bool, err error) {
	for _, r := range family.Records() {
		samePlace := r.Parent == request.ID && r.Turn == request.Turn && r.Step == request.Step
		if samePlace && r.Prompt == "" && f.waiting(ctx, r, p.cut.History) {
			return r, true, nil
		}
	}
	child, err := f.dsh.Fork(ctx, request.ID, p.cut)
	if err != nil {
		return record, false, worded.New(text.ForkFailed, err)
	}
	return lineage.Record{
		Child: child, Parent: request.ID, Turn: request.Turn, Step: request.Step,
		Number: family.NextNumber(), Replaces: p.replaces,
	}, false, nil
}

// waiting reports whether a child can be opened, and has the given history and no turn of its own.
func (f *Forker) waiting(ctx context.Context, r lineage.Record, history dsh.History) (waiting bool) {
	open, err := f.dsh.Openable(ctx, []string{r.Child})
	if err != nil || len(open) == 0 {
		return false
	}
	err = f.withLog(ctx, r.Child, func(log *Log) error {
		untouched := len(log.turns) < r.FirstOwnTurn() && !log.inbox.received(r.Offered)
		waiting = untouched && log.historyBefore(log.next) == history
		return nil
	})
	return err == nil && waiting
}

// newMessageID is a random UUID, like DSH's own.
func newMessageID() string {
	var b [16]byte
	rand.Read(b[:])
	b[6] = b[6]&0x0f | 0x40
	b[8] = b[8]&0x3f | 0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}

package link

import (
	"context"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// RemoteError is what an operation threw in DSH's process.
type RemoteError struct {
	Message string
	Code    string
}

func (e *RemoteError) Error() string { return e.Message }

var errTooLarge = worded.New(text.DSHAnswerTooLarge)

// wait is an operation under way. Its queue has no bound, so that a slow asker never holds up capture.
type wait struct {
	arrived chan struct{} // holds a token when the queue may have grown
	queue   []delivery    // guarded by Link.mu
}

// delivery is a value that an operation reported, or its end.
type delivery struct {
	value string
	err   error
	final bool
}

// Ask has Node run one of its operations on DSH and returns the result as JSON. Package dsh has the operations.
// When ctx ends, so does the operation's AbortSignal.
// It must not be called from a Handler, which would wait for itself. A nil Link is closed.
func (l *Link) Ask(ctx context.Context, operation string, arguments any) (string, error) {
	return l.Stream(ctx, operation, arguments, func(string) {})
}

// Stream is Ask for an operation that reports values ahead of its result.
// They are passed to onReport as JSON, in order, on the caller's goroutine.
func (l *Link) Stream(ctx context.Context, operation string, arguments any, onReport func(string)) (string, error) {
	if l == nil {
		return "", ErrClosed
	}
	if err := ctx.Err(); err != nil {
		return "", err
	}
	id, w := l.beginWait()
	defer l.endWait(id)

	l.Send(map[string]any{"type": "ask", "id": id, "operation": operation, "arguments": arguments})
	for {
		var stopped error
		select {
		case <-w.arrived:
		case <-l.closed:
			stopped = ErrClosed
		case <-ctx.Done():
			stopped = ctx.Err()
		}
		// What has arrived is passed on even then: it may have been paid for.
		for _, got := range l.drain(w) {
			if got.final {
				return got.value, got.err
			}
			onReport(got.value)
		}
		if stopped != nil {
			return "", stopped
		}
	}
}

func (l *Link) beginWait() (id int, w *wait) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.asked++
	w = &wait{arrived: make(chan struct{}, 1)}
	l.waits[l.asked] = w
	return l.asked, w
}

// endWait cancels the operation if Node has not answered it.
func (l *Link) endWait(id int) {
	l.mu.Lock()
	_, unanswered := l.waits[id]
	delete(l.waits, id)
	l.mu.Unlock()
	if unanswered && !l.isClosed() {
		l.Send(map[string]any{"type": "cancel", "id": id})
	}
}

func (l *Link) isClosed() bool {
	select {
	case <-l.closed:
		return true
	default:
		return false
	}
}

func (l *Link) drain(w *wait) []delivery {
	l.mu.Lock()
	defer l.mu.Unlock()
	queue := w.queue
	w.queue = nil
	return queue
}

func (l *Link) takeProgress(record *Record) error { return l.deliver(record, false) }

func (l *Link) takeAnswer(record *Record) error { return l.deliver(record, true) }

func (l *Link) deliver(record *Record, isAnswer bool) error {
	var head struct {
		ID    int
		Error *RemoteError
	}
	if err := record.Decode(&head); err != nil {
		return err
	}
	var got delivery
	switch {
	case head.Error != nil:
		got = delivery{err: head.Error, final: true}
	case len(record.Parts) == 1 && record.Parts[0] != "":
		got = delivery{value: record.Parts[0], final: isAnswer}
	default:
		got = delivery{err: errTooLarge, final: true}
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	w := l.waits[head.ID]
	if w == nil {
		return nil // it was cancelled
	}
	if isAnswer {
		delete(l.waits, head.ID)
	}
	w.queue = append(w.queue, got)
	select {
	case w.arrived <- struct{}{}:
	default:
	}
	return nil
}

package export

import (
	"cmp"
	"context"
	"io"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/dsh-retake/dsh-retake/host/export/document"
	"github.com/dsh-retake/dsh-retake/host/parallel"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

const (
	batchBytes    = 256 << 10
	largestPooled = 8 << 20
	// mostInHand bounds the batches that are rendered at once. Each takes several times its size in memory.
	mostInHand = 7 << 20
)

var (
	outs    = sync.Pool{New: func() any { return new(document.Out) }}
	workers = min(runtime.GOMAXPROCS(0), 4)
)

// Stream writes the export to w. Several payloads become one line each.
func (x *Export) Stream(ctx context.Context, w io.Writer) (*api.ExportResult, error) {
	if err := x.Prepare(ctx); err != nil {
		return nil, err
	}
	size, err := x.write(ctx, w, document.Joined(x.documents))
	if err != nil {
		return nil, err
	}
	names := make([]string, len(x.documents))
	for i, d := range x.documents {
		names[i] = x.fileName(d, 0)
	}
	return x.finish(names, size), nil
}

// write renders batches of a document side by side. Each waits for the one before it to be written.
func (x *Export) write(ctx context.Context, w io.Writer, d document.Document) (size int64, err error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	written := make(chan struct{})
	close(written)
	for next := 0; next < d.Pieces; {
		from := next
		var work int64
		for ; next < d.Pieces && work < batchBytes; next++ {
			work += weight(d, next)
		}
		to := next
		held := min(work, mostInHand)
		if x.inHand.Acquire(ctx, held) != nil {
			return 0, cmp.Or(group.Wait(), context.Cause(ctx))
		}
		before, mine := written, make(chan struct{})
		written = mine
		group.Go(parallel.Contained(func() error {
			defer x.inHand.Release(held)
			out, _ := outs.Get().(*document.Out)
			out.Reset(2 * batchBytes) // a batch ends with the piece that fills it
			for piece := from; piece < to && ctx.Err() == nil; piece++ {
				d.Render(out, piece)
			}
			select {
			case <-before:
			case <-ctx.Done():
			}
			batch, err := out.Result()
			if err := cmp.Or(context.Cause(ctx), err); err != nil {
				return err
			}
			if _, err := w.Write(batch); err != nil {
				return err
			}
			size += int64(len(batch))
			close(mine)
			if cap(batch) <= largestPooled {
				outs.Put(out)
			}
			x.advance(work, 0)
			return nil
		}))
	}
	err = group.Wait()
	return size, err
}

// progress is the work of one export, in bytes.
type progress struct {
	mu          sync.Mutex
	done, total int64
}

// advance adds to the work that is done, and to the work that is known.
func (x *Export) advance(done, total int64) {
	p := &x.progress
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done += done
	p.total += total
	if (p.done-done)/batchBytes != p.done/batchBytes { // the search for secrets reports each message
		pace()
	}
	if done > 0 && x.Progress != nil {
		x.Progress(p.done, p.total)
	}
}

// pieceBytes is about what a format puts around a piece.
const pieceBytes = 64

// weight is the work that a piece takes, which is never none.
func weight(d document.Document, piece int) int64 {
	return int64(d.Size(piece)+d.Held(piece)) + pieceBytes
}

func weightOf(documents ...document.Document) (total int64) {
	for _, d := range documents {
		for piece := range d.Pieces {
			total += weight(d, piece)
		}
	}
	return total
}

func sizeOf(documents []document.Document) (total int64) {
	for _, d := range documents {
		for piece := range d.Pieces {
			total += int64(d.Size(piece)) + pieceBytes
		}
	}
	return total
}

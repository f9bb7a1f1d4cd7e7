package dump

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/dsh-retake/dsh-retake/host/parallel"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// scanBytes fits a processor's cache, so text is still there when it is searched.
const scanBytes = 256 << 10

var scanBuffers = sync.Pool{New: func() any { return new([scanBytes]byte) }}

// Values visits the JSON of the stored values that pass a sieve, unverified and without indexing the session.
// near is a place in value near which the sieve's text may be.
// visit is called from several goroutines, in no order, and must not keep value.
func (x *Index) Values(ctx context.Context, sieve Sieve, visit func(hash Hash, value string, near int)) error {
	return x.scan(ctx, ObjectsFile, func(lines string) {
		sieve.sift(lines, func(line string, near int) {
			eachObject(line, func(hash Hash, start, end int) { visit(hash, line[start:end], near-start) })
		})
	})
}

// MayHoldElsewhere reports whether something passes a sieve that Values does not visit: a reply, or an Inline object.
func (x *Index) MayHoldElsewhere(ctx context.Context, sieve Sieve) (bool, error) {
	var found atomic.Bool
	for _, name := range []string{ResponsesFile, RequestsFile} {
		err := x.scan(ctx, name, func(lines string) { sieve.sift(lines, func(string, int) { found.Store(true) }) })
		if err != nil || found.Load() {
			return found.Load(), err
		}
	}
	return false, nil
}

// scan passes one of a session's files, and its filling's, to visit in runs of whole lines, from several goroutines.
func (x *Index) scan(ctx context.Context, name string, visit func(lines string)) error {
	files := openSessionFiles(x.dir, ignoreDamage)
	defer files.close()
	return errors.Join(files.scan(ctx, name, visit), files.scan(ctx, fillingPrefix+name, visit))
}

func (s *sessionFiles) scan(ctx context.Context, name string, visit func(lines string)) error {
	const shareBytes = 4 << 20
	f, err := s.open(name)
	if err != nil {
		return err
	}
	errs := make([]error, (f.size+shareBytes-1)/shareBytes)
	parallel.For(len(errs), func(i int) {
		errs[i] = f.scan(ctx, int64(i)*shareBytes, min(int64(i+1)*shareBytes, f.size), visit)
	})
	return errors.Join(errs...)
}

// scan visits the lines that start from one offset up to another.
func (f file) scan(ctx context.Context, from, to int64, visit func(string)) error {
	buffer, _ := scanBuffers.Get().(*[scanBytes]byte)
	defer scanBuffers.Put(buffer)
	if from > 0 {
		// Only this share is searched for a line's end, or each share of a huge line would read on to it.
		end, _, err := lineEnd(file{ReaderAt: f.ReaderAt, size: to}, from-1, buffer[:])
		if from = end + 1; err != nil {
			return err
		}
	}
	for from < to && ctx.Err() == nil {
		chunk := buffer[:min(scanBytes, to-from)]
		if _, err := f.ReadAt(chunk, from); err != nil {
			return err
		}
		if end := strings.LastIndexByte(rawjson.View(chunk), '\n'); end >= 0 {
			visit(rawjson.View(chunk[:end]))
			from += int64(end) + 1
			continue
		}
		end, _, err := lineEnd(f, from, buffer[:])
		if err == nil && end-from <= MaxLine {
			var line string
			if line, err = f.read(span{offset: from, length: int32(end - from)}); err == nil {
				visit(line)
			}
		}
		if from = end + 1; err != nil {
			return err
		}
	}
	return ctx.Err()
}

// eachObject tells where the values stand in a line of objects.jsonl, unverified.
func eachObject(line string, visit func(hash Hash, start, end int)) {
	record := trimLine(line)
	at := span{offset: int64(len(line) - len(strings.TrimLeft(line, lineMargin))), length: int32(len(record))}
	found := func(row objectRow) { visit(row.hash, int(row.at.offset), int(row.at.end())-1) }
	row, isPlain := glanceAtObject(record, at)
	if isPlain && !strings.Contains(record[1:], objectOpener) {
		found(row)
		return
	}
	eachRecord(record, at, objectOpener, func(text string, at span) (int, error) {
		row, length, err := parseObject(text, at)
		if err == nil {
			found(row)
		}
		return length, err
	}, func(error) {}) // opening the session reports it
}

// Inline reports whether the object stands in its request's line and not in objects.jsonl.
func (o *Object) Inline() bool { return o != nil && o.inline != "" }

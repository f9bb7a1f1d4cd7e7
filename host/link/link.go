// Package link is the channel to the plugin's Node half, over the host's
// standard input and output. docs/architecture.md describes the records.
//
// A record from Node is a line of JSON, followed by as many lines of raw JSON
// as its "parts" says. Parts are never decoded here, so they arrive exactly.
package link

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Record is one message from Node.
type Record struct {
	Type  string
	ID    string   // of the model call that it is about, if any
	Parts []string // one past the length limit is ""
	head  string
}

// Decode reads the record's first line into value.
func (r *Record) Decode(value any) error { return json.Unmarshal([]byte(r.head), value) }

// Handler takes the records of one type, in order. An error ends the link.
// All records wait while it runs, so it puts Aside whatever may be slow.
type Handler func(*Record) error

// ErrClosed reports that DSH is gone, or that the host runs without it.
var ErrClosed = worded.New(text.DSHAbsent)

// Link is safe for concurrent use once its handlers are set.
type Link struct {
	handlers map[string]Handler

	aside queues

	sending sync.Mutex
	out     *json.Encoder

	mu     sync.Mutex
	asked  int
	waits  map[int]*wait
	closed chan struct{}
}

// New returns a link that writes to out.
func New(out io.Writer) *Link {
	l := &Link{out: json.NewEncoder(out), waits: map[int]*wait{}, closed: make(chan struct{})}
	l.handlers = map[string]Handler{"answer": l.takeAnswer, "progress": l.takeProgress}
	return l
}

// Handle sets the handler of a record type, before Serve.
func (l *Link) Handle(recordType string, handler Handler) { l.handlers[recordType] = handler }

// Respond sets the handler of a record type that Node waits on. Node gets its result, or its error's text.
func (l *Link) Respond(recordType string, respond func(*Record) (any, error)) {
	l.respond(recordType, respond, func(task func()) { task() })
}

// RespondAside is Respond for work that may wait for a lock or a disk. It holds up only records of its own type.
func (l *Link) RespondAside(recordType string, respond func(*Record) (any, error)) {
	l.respond(recordType, respond, func(task func()) { l.Aside(recordType, task) })
}

func (l *Link) respond(recordType string, respond func(*Record) (any, error), run func(task func())) {
	l.Handle(recordType, func(record *Record) error {
		var head struct{ Request int }
		if err := record.Decode(&head); err != nil {
			return err
		}
		run(func() {
			result, err := respond(record)
			response := map[string]any{"type": "response", "request": head.Request, "result": result}
			if err != nil {
				response["error"] = err.Error()
			}
			l.Send(response)
		})
		return nil
	})
}

// Send writes one message to Node. If Node is gone, the end of the input says so.
func (l *Link) Send(message any) {
	l.sending.Lock()
	defer l.sending.Unlock()
	_ = l.out.Encode(message)
}

// Serve handles records until in ends, and returns once what was put aside is done.
// A record cut off by that end is dropped.
func (l *Link) Serve(in io.Reader, maxLine int) error {
	defer l.Wait()
	defer close(l.closed)
	lines := bufio.NewReaderSize(in, 64<<10)
	for {
		record, err := readRecord(lines, maxLine)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("read from DSH: %w", err)
		}
		handler := l.handlers[record.Type]
		if handler == nil {
			return fmt.Errorf("unknown record type %q from DSH", record.Type)
		}
		if err := handler(record); err != nil {
			return fmt.Errorf("%s record from DSH: %w", record.Type, err)
		}
	}
}

func readRecord(lines *bufio.Reader, maxLine int) (*Record, error) {
	head, err := readLine(lines, maxLine)
	if err != nil {
		return nil, err
	}
	record := &Record{head: head}
	parts := 0
	frame := rawjson.NewReader(head)
	for key := range frame.Members() {
		switch key {
		case "type":
			record.Type = frame.Text()
		case "id":
			record.ID = frame.Text()
		case "parts":
			parts = frame.Count()
		}
	}
	if frame.Err() != nil {
		return nil, frame.Err()
	}
	for range parts {
		part, err := readLine(lines, maxLine)
		if err != nil {
			return nil, err
		}
		record.Parts = append(record.Parts, part)
	}
	return record, nil
}

// readLine returns the next line without its end, or "" for one longer than limit.
func readLine(lines *bufio.Reader, limit int) (string, error) {
	var line []byte
	for length := 0; ; {
		piece, err := lines.ReadSlice('\n')
		length += len(piece)
		if length <= limit+1 {
			line = append(line, piece...)
		} else {
			line = []byte{'\n'}
		}
		if err == nil {
			return rawjson.View(line[:len(line)-1]), nil
		} else if !errors.Is(err, bufio.ErrBufferFull) {
			return "", err
		}
	}
}

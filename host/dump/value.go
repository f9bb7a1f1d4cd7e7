// Package dump reads and writes dump format 1: per session, three append-only
// JSON Lines files that hold each distinct value once and each request as its
// difference from the one before. docs/data-format.md describes them.
package dump

import (
	"crypto/sha1"
	"encoding/hex"
	"hash"
	"slices"
	"strings"
	"sync"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// The files of a session's folder.
const (
	ObjectsFile   = "objects.jsonl"
	RequestsFile  = "requests.jsonl"
	ResponsesFile = "responses.jsonl"
)

// MaxLine is the longest line that is written or read.
const MaxLine = 256 << 20

// ErrLineTooLong reports a line past MaxLine.
var ErrLineTooLong = worded.New(text.LineTooLong)

// Hash is the SHA-1 of a value's canonical JSON.
type Hash [sha1.Size]byte

func (h Hash) String() string { return hex.EncodeToString(h[:]) }

func parseHash(digits string) (h Hash, ok bool) {
	var buffer [2 * len(h)]byte
	if len(digits) != len(buffer) {
		return h, false
	}
	copy(buffer[:], digits)
	_, err := hex.Decode(h[:], buffer[:])
	return h, err == nil
}

// Value is one JSON value as it is stored, with its hash.
type Value struct {
	Raw  string
	Hash Hash

	fingerprint uint64 // of Raw, if NewValue made it
}

// NewValue checks and hashes the JSON value that raw starts with.
func NewValue(raw string) (Value, error) {
	var value Value
	end, err := withCanonical(raw, func(canonical []byte) {
		value.Hash = sha1.Sum(canonical)
	})
	value.Raw = raw[:end]
	value.fingerprint = fingerprint(value.Raw)
	return value, err
}

var canonicalizers = sync.Pool{New: func() any { return new(rawjson.Canonicalizer) }}

// withCanonical lends the canonical form of the value that raw starts with, and returns where it ends.
func withCanonical(raw string, use func([]byte)) (end int, err error) {
	const largestPooled = 1 << 20
	c, _ := canonicalizers.Get().(*rawjson.Canonicalizer)
	canonical, end, err := c.Canonical(raw)
	if err == nil {
		use(canonical)
	}
	if len(raw) <= largestPooled {
		canonicalizers.Put(c)
	}
	return end, err
}

// Field is one option of a request, other than its messages.
type Field struct {
	Key string
	Value
}

// Request is what a model was sent.
type Request struct {
	Fields   []Field // in the caller's order, "tools" among them
	Messages []Value
}

// Field returns the JSON of an option, or "" without it.
func (r *Request) Field(key string) string {
	for _, field := range r.Fields {
		if field.Key == key {
			return field.Raw
		}
	}
	return ""
}

// requestHasher computes the sha1 of a request that is to be written. It keeps its state after the last
// message, so a request that only appends costs no pass over the whole context.
type requestHasher struct {
	fields   []Field
	head     string // the canonical JSON before the first message
	tail     []byte // and after the last
	messages []Hash
	state    hash.Cloner
}

// sum hashes a request, given the hashes of its messages.
func (h *requestHasher) sum(request *Request, messages []Hash) (sum Hash, err error) {
	head, tail := h.head, h.tail
	if head == "" || !slices.Equal(request.Fields, h.fields) {
		if head, tail, err = canonicalFrame(request.Fields); err != nil {
			return sum, err
		}
		h.fields, h.tail = slices.Clone(request.Fields), tail
	}
	extends := h.state != nil && head == h.head && len(messages) >= len(h.messages) && slices.Equal(messages[:len(h.messages)], h.messages)
	if !extends {
		h.state, _ = sha1.New().(hash.Cloner)
		h.head, h.messages = head, h.messages[:0]
		h.state.Write([]byte(head))
	}
	for i := len(h.messages); i < len(messages); i++ {
		if _, err := withCanonical(request.Messages[i].Raw, h.addMessage); err != nil {
			return sum, err
		}
		h.messages = append(h.messages, messages[i])
	}
	whole := clone(h.state)
	whole.Write(tail)
	whole.Sum(sum[:0])
	return sum, nil
}

func (h *requestHasher) addMessage(canonical []byte) {
	if len(h.messages) > 0 {
		h.state.Write([]byte{','})
	}
	h.state.Write(canonical)
}

// canonicalFrame is a request's canonical JSON before and after its messages.
func canonicalFrame(fields []Field) (head string, tail []byte, err error) {
	const messagesKey = "messages"
	before, after := []byte{'{'}, []byte{']'}
	byKey := func(a, b Field) int { return jsonstr.Compare(a.Key, b.Key) }
	for _, field := range slices.SortedFunc(slices.Values(fields), byKey) {
		_, err := withCanonical(field.Raw, func(canonical []byte) {
			if strings.Compare(field.Key, messagesKey) < 0 {
				before = append(append(appendKey(before, field.Key), canonical...), ',')
			} else {
				after = append(appendKey(append(after, ','), field.Key), canonical...)
			}
		})
		if err != nil {
			return "", nil, err
		}
	}
	return string(append(appendKey(before, messagesKey), '[')), append(after, '}'), nil
}

func appendKey(dst []byte, key string) []byte {
	return append(jsonstr.AppendQuote(dst, key), ':')
}

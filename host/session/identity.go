package session

import (
	"strconv"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// Wording is all of a message that a provider is sent. Two messages are the same if their wording is:
// DSH's id and source are not sent, so they make no difference.
func Wording(m *message.Message) string {
	role := m.Class
	if role == message.Context || role == message.Checkpoint {
		role = message.Prompt
	}
	fields := make([]string, 0, 16)
	fields = append(fields, strconv.Itoa(int(role)), m.ToolCallID, strconv.FormatBool(m.IsError))
	for i := range m.Blocks {
		switch block := &m.Blocks[i]; block.Type {
		case message.BlockText, message.BlockReasoning, message.BlockToolCall:
			text := block.Text()
			fields = append(fields, block.Type, block.ID, block.Name, strconv.Itoa(len(text)), text)
		default:
			fields = append(fields, block.Raw)
		}
	}
	return strings.Join(fields, "\x00")
}

// Identity finds a message again in a later request. It is the Wording, except for a tool's result,
// which DSH may shorten and which stays the result of its call.
func Identity(m *message.Message) string {
	if m.ToolCallID == "" {
		return Wording(m)
	}
	return m.ToolCallID + " " + m.ID // some providers give every call one id; pruning keeps the message's
}

// SameStored reports whether two objects, of any sessions, are known to be the same without reading them.
func SameStored(a, b *dump.Object) bool { return a != nil && b != nil && a.Hash == b.Hash }

// Hashes is the set of the objects that are known.
func Hashes(objects []*dump.Object) map[dump.Hash]bool {
	hashes := make(map[dump.Hash]bool, len(objects))
	for _, object := range objects {
		if object != nil {
			hashes[object.Hash] = true
		}
	}
	return hashes
}

// Parse reads a message of a dump, and reports whether it is what was sent. One that cannot be read is empty.
func Parse(d *dump.Dump, object *dump.Object) (m message.Message, read bool) {
	raw, err := d.Read(object)
	return message.Parse(raw), err == nil
}

// likeness is how a message compares with the one that stood in its place.
type likeness uint8

const (
	same       likeness = iota
	shortened           // a tool's result that has lost text
	different           // in any other way
	unreadable          // one of them is, so nothing can be said
)

// bookkeeping is more bytes than the id and source of one tool result can exceed another's by.
const bookkeeping = 512

// liken compares a message of the earlier request with one of the later.
func (c *comparison) liken(old, current *dump.Object) likeness {
	results := old.Class() == message.Tool && current.Class() == message.Tool
	switch {
	case SameStored(old, current):
		return same
	case results && current.Size()+bookkeeping < old.Size():
		return shortened // told by size, or opening a session would read every result that was ever pruned
	}
	before, now := c.gists.of(c.earlier.Dump, old), c.gists.of(c.later.Dump, current)
	switch {
	case !before.read || !now.read:
		return unreadable
	case before.wording == now.wording:
		return same
	case results && now.shortens(before):
		return shortened
	default:
		return different
	}
}

// Shortens reports whether now is a tool's result that says less than it did before.
func Shortens(before, now *message.Message) bool {
	return before.Class == message.Tool && gistOf(now).shortens(gistOf(before))
}

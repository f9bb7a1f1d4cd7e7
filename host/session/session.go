// Package session is the one model of a session: its calls and turns, how each request differs from an earlier one,
// and the entries that a person reads, in segments that end where the history was rewritten.
package session

import (
	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// Slot is the place in a call that an entry comes from.
type Slot uint8

// The slots.
const (
	SlotMessage Slot = iota
	SlotSystem       // the system option, or the leading system message
	SlotTools
	SlotReply // a response that no conversation request holds
)

// Entry is one row of the stream, without its content.
type Entry struct {
	Call     *dump.Call   // that first sent it, or that it answers
	Object   *dump.Object // nil for a reply, for lost messages, and for a system prompt or tool list that was withdrawn
	Replaces *dump.Object // the system prompt or tool list before a change
	Segment  int32
	Lost     int32 // messages in a row that cannot be told
	Slot     Slot
	Changed  bool
}

// supersedes is the system prompt that was in force before one that DSH appended. It is nil for any other entry.
func (e *Entry) supersedes() (before *dump.Object) {
	if e.Slot != SlotMessage || e.Object.Class() != message.System {
		return nil
	}
	before = e.Call.System
	for _, object := range e.Call.Messages(0) {
		if object == e.Object && before != nil {
			break
		}
		if object.Class() == message.System {
			before = object
		}
	}
	return before
}

// Kind tells what sort of row the entry is, without reading it.
func (e *Entry) Kind() api.Kind {
	switch e.Slot {
	case SlotSystem:
		return api.KindSystem
	case SlotTools:
		return api.KindTools
	case SlotReply:
		return api.KindAssistant
	case SlotMessage:
	}
	switch e.Object.Class() {
	case message.System:
		return api.KindSystem
	case message.Prompt:
		return api.KindUser
	case message.Assistant:
		return api.KindAssistant
	case message.Tool:
		return api.KindTool
	default:
		if e.Object.Size() == 0 {
			return api.KindGap
		}
		return api.KindContext
	}
}

// Session is what one Dump says. It is safe for concurrent use.
type Session struct {
	*dump.Dump
	Segments []api.Segment

	list
	tail *Entry // the newest reply, while no request holds it
	memo *memo
}

// Len counts the entries.
func (s *Session) Len() int {
	if s.tail != nil {
		return s.count + 1
	}
	return s.count
}

// Sent counts the entries without the newest reply.
func (s *Session) Sent() int { return s.count }

// Entry returns entry i, which must be below Len.
func (s *Session) Entry(i int) *Entry {
	if i == s.count {
		return s.tail
	}
	return s.at(i)
}

// Unrepeated yields the entries in order, with their indexes, but for those that a segment
// keeps from the start of the one before. Every message is among them where it first stands.
func (s *Session) Unrepeated(yield func(int, *Entry) bool) {
	index, repeats := 0, s.repeats
	for n := range s.entries {
		for ; len(repeats) > 0 && repeats[0].first == index; repeats = repeats[1:] {
			index += repeats[0].count
		}
		if !yield(index, &s.entries[n]) {
			return
		}
		index++
	}
	if s.tail != nil {
		yield(s.count, s.tail)
	}
}

// Kinds spells out the api.Kind of every entry.
func (s *Session) Kinds() string {
	kinds := make([]byte, s.Len())
	for i, entry := range s.Unrepeated {
		kinds[i] = byte(entry.Kind())
	}
	for _, r := range s.repeats {
		for n, object := range r.call.Messages(r.from)[:r.count] {
			kinds[r.first+n] = byte((&Entry{Object: object}).Kind())
		}
	}
	return rawjson.View(kinds)
}

// Shape describes the session as a whole, with the damage that has been found so far.
func (s *Session) Shape(meta api.Meta) api.Shape {
	shape := api.Shape{Meta: meta, Segments: s.Segments, RequestCount: len(s.Calls), Total: s.Len()}
	shape.Damage, shape.DamageTotal = s.Damage()
	return shape
}

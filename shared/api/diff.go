package api

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// Op is what became of a run of text, a message or a tool.
type Op string

// The ops.
const (
	OpSame    Op = "same"
	OpAdded   Op = "added"
	OpRemoved Op = "removed"
	OpChanged Op = "changed"
	OpMoved   Op = "moved"
)

// Span is a run of a text diff. One without Text stands for Skipped characters that are not shown.
type Span struct {
	Op      Op             `json:"op"`
	Text    jsonstr.String `json:"text,omitempty"`
	Skipped int            `json:"skipped,omitempty"`
}

// OptionChange is a setting that differs, as JSON. It is "" on the side that lacks it.
type OptionChange struct {
	Name   string         `json:"name"`
	Before jsonstr.String `json:"before"`
	After  jsonstr.String `json:"after"`
}

// ToolChange is a tool that differs.
type ToolChange struct {
	Op    Op             `json:"op"`
	Name  jsonstr.String `json:"name"`
	Spans []Span         `json:"spans,omitempty"` // of a changed one's definition
}

// Change is a message that differs, or a run of Count messages that are not listed.
type Change struct {
	Op     Op      `json:"op"`
	Count  int     `json:"count,omitempty"`
	Kind   Kind    `json:"kind,omitempty"`
	Source string  `json:"source,omitempty"`
	Before int     `json:"before,omitempty"` // positions among each request's parts, from 1
	After  int     `json:"after,omitempty"`
	Spans  []Span  `json:"spans,omitempty"`
	Damage Problem `json:"damage,omitzero"`
}

// CallRef names a call.
type CallRef struct {
	ID  string `json:"id"`
	Seq int    `json:"seq"`
}

// Diff is the reply of GET diff.
type Diff struct {
	Reply
	From     CallRef        `json:"from"`
	To       CallRef        `json:"to"`
	Same     bool           `json:"same"`
	Options  []OptionChange `json:"options"`
	System   []Span         `json:"system"` // empty if it is the same
	Tools    []ToolChange   `json:"tools"`
	Messages []Change       `json:"messages"`
	Unlisted int            `json:"unlisted,omitempty"` // changed messages past the last that is listed
	Damage   Problem        `json:"damage,omitzero"`    // why the system prompts or tools cannot be compared
	Coarse   bool           `json:"coarse"`             // some text was too large or too different to compare by word
	// Bodies is nil unless both HTTP bodies were kept. The fields above compare DSH's form, but Same holds for both.
	Bodies *WireDiff `json:"bodies,omitempty"`
}

// SameForm reports whether DSH built the same request for both, whatever was then sent.
func (d *Diff) SameForm() bool {
	changed := slices.ContainsFunc(d.Messages, func(c Change) bool { return c.Op != OpSame })
	return len(d.Options)+len(d.System)+len(d.Tools) == 0 && !d.Damage.Exists() && !changed
}

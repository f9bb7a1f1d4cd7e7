package ui

import (
	"strconv"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// Encoder writes the frames of one view. The zero value is ready.
type Encoder struct {
	handlers     []Handler
	memos, older map[any]int // the numbers of the memos of this frame and the one before, by key
	numbered     int
	contents     []byte // for AppendMemos, without its closing brace
}

// Append encodes a tree as [tag, props, children...], and a Memo as ["memo", {"number": n}].
// Each handler stands in the tree as its position in the list that is returned.
func (e *Encoder) Append(dst []byte, tree *Node) ([]byte, []Handler) {
	e.handlers = nil
	e.memos, e.older = make(map[any]int, len(e.memos)), e.memos
	e.contents = append(e.contents[:0], '{')
	dst = e.node(dst, tree)
	return dst, e.handlers
}

// AppendMemos writes an object with the content of each Memo of the last tree, by its number.
// The content is null if the tree before had that Memo, so the page must keep it from frame to frame.
func (e *Encoder) AppendMemos(dst []byte) []byte { return append(append(dst, e.contents...), '}') }

func (e *Encoder) node(dst []byte, n *Node) []byte {
	switch {
	case n == nil:
		return append(dst, "null"...)
	case n.Text != "":
		return jsonstr.AppendQuote(dst, n.Text)
	case n.draw != nil:
		dst = strconv.AppendInt(append(dst, `["memo",{"number":`...), int64(e.memo(n)), 10)
		return append(dst, "}]"...)
	}
	dst = jsonstr.AppendQuote(append(dst, '['), n.Tag)
	dst = e.props(append(dst, ','), n)
	for _, child := range n.Children {
		dst = e.node(append(dst, ','), child)
	}
	return append(dst, ']')
}

// memo numbers a Memo, and draws it if it is new.
func (e *Encoder) memo(n *Node) (number int) {
	number, known := e.older[n.key]
	if !known {
		e.numbered++
		number = e.numbered
	}
	e.memos[n.key] = number
	e.contents = appendName(e.contents, strconv.Itoa(number))
	if known {
		e.contents = append(e.contents, "null"...)
		return number
	}
	var inner Encoder
	e.contents = inner.node(e.contents, Fragment(n.draw()))
	if inner.handlers != nil {
		panic("a handler in a Memo")
	}
	return number
}

func (e *Encoder) props(dst []byte, n *Node) []byte {
	dst = append(dst, '{')
	if n.Class != "" {
		dst = jsonstr.AppendQuote(append(dst, `"className":`...), n.Class)
	}
	dst = appendAttrs(dst, n.Attrs)
	if len(n.Handlers) > 0 {
		dst = append(appendName(dst, "on"), '{')
		for _, handler := range n.Handlers {
			dst = strconv.AppendInt(appendName(dst, handler.Event), int64(len(e.handlers)), 10)
			e.handlers = append(e.handlers, handler)
		}
		dst = append(dst, '}')
	}
	return append(dst, '}')
}

// appendName begins a member of the object that dst has open.
func appendName(dst []byte, name string) []byte {
	if dst[len(dst)-1] != '{' {
		dst = append(dst, ',')
	}
	return append(jsonstr.AppendQuote(dst, name), ':')
}

func appendAttrs(dst []byte, attrs []Attr) []byte {
	for _, attr := range attrs {
		dst = appendName(dst, attr.Name)
		switch value := attr.Value.(type) {
		case string:
			dst = jsonstr.AppendQuote(dst, value)
		case bool:
			dst = strconv.AppendBool(dst, value)
		case int:
			dst = strconv.AppendInt(dst, int64(value), 10)
		case float64:
			dst = strconv.AppendFloat(dst, value, 'f', 2, 64)
		case Style:
			dst = append(appendAttrs(append(dst, '{'), value), '}')
		}
	}
	return dst
}

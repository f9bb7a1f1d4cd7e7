package ui

import (
	"strconv"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// memoBytes is room for a usual Memo, such as the cells of a row.
const memoBytes = 2048

// Encoder writes the frames of one view. The zero value is ready.
type Encoder struct {
	handlers     []Handler
	memos, older map[any][]byte // of this frame and the one before
}

// Append encodes a tree as [tag, props, children...], and a Memo as ["memo", {json}].
// Each handler stands in the tree as its position in the list that is returned.
func (e *Encoder) Append(dst []byte, tree *Node) ([]byte, []Handler) {
	e.handlers, e.memos, e.older = nil, make(map[any][]byte, len(e.memos)), e.memos
	dst = e.node(dst, tree)
	return dst, e.handlers
}

func (e *Encoder) node(dst []byte, n *Node) []byte {
	switch {
	case n == nil:
		return append(dst, "null"...)
	case n.Text != "":
		return jsonstr.AppendQuote(dst, n.Text)
	case n.draw != nil:
		return append(dst, e.memo(n)...)
	}
	dst = jsonstr.AppendQuote(append(dst, '['), n.Tag)
	dst = e.props(append(dst, ','), n)
	for _, child := range n.Children {
		dst = e.node(append(dst, ','), child)
	}
	return append(dst, ']')
}

func (e *Encoder) memo(n *Node) []byte {
	encoded := e.older[n.key]
	if encoded == nil {
		inner, handlers := new(Encoder).Append(make([]byte, 0, memoBytes), n.draw())
		if handlers != nil {
			panic("a handler in a Memo")
		}
		encoded = e.node(make([]byte, 0, len(inner)*3/2), El("memo", "", Set("json", string(inner))))
	}
	e.memos[n.key] = encoded
	return encoded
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

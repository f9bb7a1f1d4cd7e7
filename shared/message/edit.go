package message

import (
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// Words is the text of a message's text blocks, which is what WithWords replaces.
func (m *Message) Words() string {
	var texts []string
	for i := range m.Blocks {
		if m.Blocks[i].Type == BlockText {
			texts = append(texts, m.Blocks[i].Text())
		}
	}
	return strings.Join(texts, "\n")
}

// TextBlock is the JSON of a block of text.
func TextBlock(text string) string { return `{"type":"text","text":` + jsonstr.Quote(text) + "}" }

// typeOf reads no further than the type, which comes first.
func typeOf(block string) string { return jsonstr.Unquote(rawjson.Member(block, "type")) }

func isOfType(blockType string) func(string) bool {
	return func(block string) bool { return typeOf(block) == blockType }
}

// FromUser is a message in the user's role that no user typed.
func FromUser(id, text string) string {
	return `{"id":` + jsonstr.Quote(id) + `,"role":"user","content":[` + TextBlock(text) + `],"source":{"kind":"user"}}`
}

// WithWords replaces all the text blocks of a message by one with this text. With "", it just removes them.
func WithWords(raw, text string) string {
	if strings.HasPrefix(raw, `"`) {
		return jsonstr.Quote(text)
	}
	return withBlocks(raw, func(blocks []string) []string {
		place := slices.IndexFunc(blocks, func(block string) bool {
			return typeOf(block) == BlockText || typeOf(block) == BlockToolCall
		})
		if place < 0 {
			place = len(blocks)
		}
		blocks = slices.DeleteFunc(blocks, isOfType(BlockText))
		if text == "" {
			return blocks
		}
		return slices.Insert(blocks, place, TextBlock(text))
	})
}

// Hollowed empties a message but keeps the pairing of tool calls and results. A result then holds just the note,
// and a reply just its tool calls, without their arguments. The note also stands for a reply's reasoning,
// since DeepSeek refuses a tool call that has lost it.
func Hollowed(raw, note string) string {
	if Classify(raw) != Assistant {
		return withBlocks(raw, func([]string) []string { return []string{TextBlock(note)} })
	}
	return withBlocks(withoutReplay(raw), func(blocks []string) (hollow []string) {
		if slices.ContainsFunc(blocks, isOfType(BlockReasoning)) {
			hollow = append(hollow, `{"type":"reasoning","text":`+jsonstr.Quote(note)+"}")
		}
		for _, block := range blocks {
			if typeOf(block) == BlockToolCall {
				emptied := rawjson.RewriteMember(block, "arguments", func(string) string { return `"{}"` })
				hollow = append(hollow, emptied)
			}
		}
		return hollow
	})
}

// WithCallsAsText gives a reply that tells of its tool calls and makes none, so that it needs no results.
func WithCallsAsText(raw string) string {
	return withBlocks(raw, func(blocks []string) []string {
		for i, raw := range blocks {
			if block := ParseBlock(raw); block.Type == BlockToolCall {
				blocks[i] = TextBlock(block.Plain())
			}
		}
		return blocks
	})
}

// withBlocks rewrites a message's blocks. DSH 0.1 wraps those of a tool's result in one more block, which is kept.
func withBlocks(raw string, rewrite func([]string) []string) string {
	sameShape := true
	raw = rawjson.RewriteMember(raw, "content", func(content string) string {
		blocks := rawjson.Split(content)
		if strings.HasPrefix(content, `"`) {
			blocks = []string{`{"type":"text","text":` + content + "}"}
		}
		if wrapper := slices.IndexFunc(blocks, isOfType(blockToolResult)); wrapper >= 0 {
			blocks[wrapper] = withBlocks(blocks[wrapper], rewrite)
			return rawjson.Join(blocks)
		}
		rewritten := rewrite(slices.Clone(blocks))
		sameShape = slices.EqualFunc(blocks, rewritten, func(a, b string) bool { return typeOf(a) == typeOf(b) })
		return rawjson.Join(rewritten)
	})
	if sameShape {
		return raw
	}
	return withoutReplay(raw)
}

// withoutReplay drops the signatures that an adapter keeps for a reply, one for each block.
// The adapter then sends the reply as it would another provider's.
func withoutReplay(raw string) string {
	return rawjson.RewriteMember(raw, "source", func(source string) string {
		return rawjson.RewriteMember(source, "replayState", func(string) string { return "" })
	})
}

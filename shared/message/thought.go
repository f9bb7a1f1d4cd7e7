package message

import "github.com/dsh-retake/dsh-retake/shared/rawjson"

// ThoughtIDs lists the ids of a reply's calls of the think tool.
func (m *Message) ThoughtIDs() (ids []string) {
	for i := range m.Blocks {
		if _, isThought := m.Blocks[i].Thought(); isThought {
			ids = append(ids, m.Blocks[i].ID)
		}
	}
	return ids
}

// ThinkTool is the tool that external thinking offers the model.
const ThinkTool = "think"

// Thought is what the model wrote into a call of the think tool, and ok is false for any other block.
// That is text it chose to write, not its native reasoning. If the call is cut short or malformed, all its arguments
// count as the thought, so that they are never shown as those of an ordinary tool.
func (b *Block) Thought() (text string, ok bool) {
	if b.Type != BlockToolCall || b.Name != ThinkTool {
		return "", false
	}
	r := rawjson.NewReader(b.Text())
	for key := range r.Members() {
		if key == "thoughts" && r.Peek() == '"' {
			text, ok = r.Text(), true
		}
	}
	if !ok || r.Err() != nil {
		return b.Text(), true
	}
	return text, true
}

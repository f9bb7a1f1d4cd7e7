package session

import (
	"hash/maphash"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/message"
)

// gist is what comparisons need of a message. Texts are held as hashes.
type gist struct {
	wording, identity, toolCallID uint64
	length, tokens                int32 // of its Wording; by MessageTokens
	read                          bool  // else the gist is that of an empty message
	onlyText                      bool  // it has no image and no reasoning, which each route counts in its own way
}

var gistSeed = maphash.MakeSeed()

func gistOf(m *message.Message) gist {
	words := Wording(m)
	g := gist{wording: maphash.String(gistSeed, words), length: int32(len(words)), tokens: int32(MessageTokens(m))}
	g.onlyText = !slices.ContainsFunc(m.Blocks, func(b message.Block) bool {
		return b.Type == message.BlockImage || b.Type == message.BlockReasoning
	})
	g.identity = g.wording
	if m.ToolCallID != "" {
		g.identity = maphash.String(gistSeed, Identity(m))
		g.toolCallID = maphash.String(gistSeed, m.ToolCallID)
	}
	return g
}

// shortens reports whether a tool's result says less than the one before it, and answers the same call.
func (g gist) shortens(before gist) bool {
	return g.toolCallID == before.toolCallID && g.length < before.length
}

// gists reads each message once, though it is compared with those before and after it, for entries, turns and costs.
type gists struct{ table[*dump.Object, gist] }

func (c *gists) of(d *dump.Dump, object *dump.Object) gist {
	if g, known := c.get(object); known {
		return g
	}
	m, read := Parse(d, object)
	g := gistOf(&m)
	g.read = read
	if read { // else a later append may mend it
		c.set(object, g)
	}
	return g
}

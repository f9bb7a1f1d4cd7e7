package ask

import (
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// Placeholder is what the model reads where something had to stand.
const Placeholder = "[left out]"

// gap stands where providers want a message from the user, and the edit has left none.
var gap = newPiece(Piece{Raw: message.FromUser("dsh-retake-gap", Placeholder), Tokens: 8})

// entry is a message of the history, and whether the edit keeps it.
type entry struct {
	*piece
	kept bool
}

const (
	kept    = true
	leftOut = false
)

// isInstruction reports a system prompt, or DSH's note that the tools have changed.
// Providers want user and assistant to alternate, and these count as neither.
func (p *piece) isInstruction() bool {
	return p.message.Class == message.System || p.role == "developer"
}

func roleOf(raw string) string { return jsonstr.Unquote(rawjson.Member(raw, "role")) }

func (p *piece) isFromUser() bool { return p.role == "user" && p.message.Class != message.Tool }

func (p *piece) callIDs() (ids []string) {
	for i := range p.message.Blocks {
		if block := &p.message.Blocks[i]; block.Type == message.BlockToolCall {
			ids = append(ids, block.ID)
		}
	}
	return ids
}

// exchangeOwners gives, for each message, the index of the one that opens its exchange. An exchange is a reply
// and the results of its tool calls. Any other message is an exchange by itself.
// Some servers number calls afresh in each reply, so a result belongs to the last call before it that has its id.
func exchangeOwners(history []entry) []int {
	owners := make([]int, len(history))
	callers := map[string]int{}
	for i, e := range history {
		owners[i] = i
		if caller, ok := callers[e.message.ToolCallID]; ok && e.message.Class == message.Tool {
			owners[i] = caller
		}
		for _, id := range e.callIDs() {
			callers[id] = i
		}
	}
	return owners
}

// exchangesInUse tells, at the index of each exchange's owner, whether any of its messages is kept.
func exchangesInUse(history []entry, owners []int) []bool {
	inUse := make([]bool, len(history))
	for i, e := range history {
		inUse[owners[i]] = inUse[owners[i]] || e.kept
	}
	return inUse
}

// mend lists the messages to send, with what it takes for a provider to accept them.
//
// A tool call and its results go together: while one of them is kept, the others stay as placeholders. And each reply
// follows something from the user's side, as does the end of the request.
func (r *Request) mend(history []entry) (mended []*piece) {
	owners := exchangeOwners(history)
	inUse := exchangesInUse(history, owners)

	usersTurn := true // instructions aside, nothing has been sent yet, or a reply was last
	skipped := false  // something was left out since then
	supplyUser := func() {
		if skipped && usersTurn {
			mended = append(mended, gap)
		}
	}
	for i, e := range history {
		if !inUse[owners[i]] {
			skipped = true
			continue
		}
		if e.message.Class == message.Assistant {
			supplyUser()
		}
		if e.kept {
			mended = append(mended, e.piece)
		} else {
			mended = append(mended, r.hollowed(e.piece))
		}
		if !e.isInstruction() {
			usersTurn = e.message.Class == message.Assistant
			skipped = false
		}
	}
	supplyUser()
	return mended
}

// hollowed is the placeholder for a message that is left out of an exchange which stays.
func (r *Request) hollowed(p *piece) *piece {
	if p.hollow == nil {
		p.hollow = r.madeFrom(p, message.Hollowed(p.Raw, Placeholder))
	}
	return p.hollow
}

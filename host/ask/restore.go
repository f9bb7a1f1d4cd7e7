package ask

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Restored is the history of an earlier request, and which of its messages are to be sent again.
type Restored struct {
	Messages []string
	Wanted   []int
}

// restore puts messages back after the summary that replaced them. A result that was only shortened takes the place
// of its short form.
func (r *Request) restore(history []entry, sources []Restored) ([]entry, error) {
	var returning []entry
	for _, source := range sources {
		earlier := r.entriesOf(source)
		if err := r.keepWanted(earlier, source.Wanted, history); err != nil {
			return nil, err
		}
		returning = merge(returning, earlier)
	}
	if len(returning) == 0 {
		return history, nil
	}
	place := slices.IndexFunc(history, func(e entry) bool { return e.message.Class == message.Checkpoint }) + 1
	for place < len(history) && history[place].message.Class == message.System {
		place++
	}
	// An entry that is left out makes mend check what stands on its two sides.
	seam := entry{gap, leftOut}
	joined := slices.Clone(history[:place])
	for _, e := range returning {
		if e.message.Class != message.Tool {
			joined = append(joined, seam)
		}
		joined = append(joined, e)
	}
	return append(append(joined, seam), history[place:]...), nil
}

// entriesOf lists the messages of a source, all marked as left out.
func (r *Request) entriesOf(source Restored) []entry {
	earlier := make([]entry, len(source.Messages))
	for i, raw := range source.Messages {
		earlier[i].piece = newPiece(Piece{Raw: raw})
	}
	owners := exchangeOwners(earlier)
	for i, e := range earlier {
		answered := i+1 < len(earlier) && owners[i+1] == i
		if len(e.callIDs()) > 0 && !answered { // the source's own reply, whose calls have no results yet
			earlier[i].piece = r.madeFrom(e.piece, message.WithCallsAsText(e.Raw))
		}
	}
	return earlier
}

// keepWanted marks the wanted messages of earlier as kept.
// It puts a result that history has in a shorter form into history instead.
func (r *Request) keepWanted(earlier []entry, wanted []int, history []entry) error {
	identities := identitiesOf(earlier)
	inHistory := positionsOf(identitiesOf(history))
	for _, i := range wanted {
		restored := entry{r.madeFrom(earlier[i].piece, earlier[i].Raw), kept}
		at, isThere := inHistory[identities[i]]
		switch {
		case !isThere:
			earlier[i] = restored
		case history[at].asStored == restored.asStored:
			return badPart(text.PartStillThere)
		default:
			history[at] = restored
		}
	}
	return nil
}

// merge adds the exchanges that are wanted from a later request to those that are returning already.
// A message that both have comes once, at its place in the later request. If it was wanted from the earlier one,
// it comes in that form, which pruning has not shortened.
func merge(returning, later []entry) (merged []entry) {
	inLater := positionsOf(identitiesOf(later))
	for i, identity := range identitiesOf(returning) {
		at, isThere := inLater[identity]
		// A reply whose calls became text is not the one that has results.
		if !isThere || len(later[at].callIDs()) != len(returning[i].callIDs()) {
			merged = append(merged, returning[i])
		} else if returning[i].kept {
			later[at] = returning[i]
		}
	}
	owners := exchangeOwners(later)
	inUse := exchangesInUse(later, owners)
	for i, e := range later {
		if inUse[owners[i]] {
			merged = append(merged, e)
		}
	}
	return merged
}

// identity is the same for a message in every request that has it, even if it was reworded or pruned.
type identity struct {
	owner  string // as stored: the message, or for a result the reply that called it
	callID string // of a result
}

func identitiesOf(entries []entry) []identity {
	identities := make([]identity, len(entries))
	for i, owner := range exchangeOwners(entries) {
		identities[i] = identity{entries[owner].asStored, entries[i].message.ToolCallID}
	}
	return identities
}

func positionsOf(identities []identity) map[identity]int {
	positions := make(map[identity]int, len(identities))
	for i, identity := range identities {
		positions[identity] = i
	}
	return positions
}

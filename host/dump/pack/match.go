package pack

import (
	"bytes"
	"math/bits"
	"math/rand/v2"
)

// zstd finds what repeats within a frame. This file finds what repeats further back, as a fork's history does.
//
// All the files that were added so far, end to end, are the history. Some places in it are anchors: those where a hash
// of the 64 bytes before has a certain form. Equal text has equal anchors wherever it stands, so an anchor that was seen
// before proposes a match, which is then compared byte for byte.

const (
	anchorEvery   = 64  // bytes, on average
	shortestMatch = 256 // a shorter one costs more as an extent than it saves

	// A reader must inflate a frame for each match that lies far from the last few. So that reading stays quick
	// whatever the text, a file earns one such frame for every so many bytes, and starts with a few.
	bytesPerFarFrame = frameBytes / 2
	firstFarFrames   = 8
)

// gear has a fixed random number for each byte, from which the hash is rolled.
var gear = func() (numbers [256]uint64) {
	random := rand.NewPCG(1, 1)
	for i := range numbers {
		numbers[i] = random.Uint64()
	}
	return numbers
}()

// nextAnchor rolls hash over data from a position on, up to and including the next anchor's last byte.
func nextAnchor(data []byte, from int, hash uint64) (end int, rolled uint64, found bool) {
	const anchorsBelow = 1 << 64 / anchorEvery
	for i := from; i < len(data); i++ {
		hash = hash<<1 + gear[data[i]]
		if hash < anchorsBelow {
			return i + 1, hash, true
		}
	}
	return len(data), hash, false
}

// anchors remembers where in the history each anchor was last stored. A new one may push an old one out.
type anchors []anchor

type anchor struct {
	hash     uint64
	position int64
}

func newAnchors(expectedBytes int64) anchors {
	const fewest, most = 1 << 10, 1 << 21 // 16 KiB to 32 MiB
	return make(anchors, min(max(expectedBytes/anchorEvery, fewest), most))
}

func (a anchors) slot(hash uint64) *anchor {
	const goldenRatio = 0x9e3779b97f4a7c15 // spreads the hash, whose top bits are always zero
	i, _ := bits.Mul64(hash*goldenRatio, uint64(len(a)))
	return &a[i]
}

// history is all the files that were added so far, end to end.
type history struct {
	run     *run
	extents []extent // their starts count in the history
	anchors anchors
	// credit is how many bytes the file being added has to spare for far frames. It may be negative.
	credit int64
}

func (h *history) length() int64 {
	if len(h.extents) == 0 {
		return 0
	}
	return h.extents[len(h.extents)-1].end()
}

// add appends bytes that are stored already.
func (h *history) add(stored, length int64) {
	h.credit += length
	last := len(h.extents) - 1
	if last >= 0 && h.extents[last].stored+h.extents[last].length == stored {
		h.extents[last].length += length
	} else if length > 0 {
		h.extents = append(h.extents, extent{h.length(), stored, length})
	}
}

// between lists the extents of a stretch of the history, cut to its ends.
func (h *history) between(from, to int64) (extents []extent) {
	for i := extentAt(h.extents, from); from < to; i++ {
		e := h.extents[i]
		length := min(e.end(), to) - from
		extents = append(extents, extent{from, e.stored + from - e.start, length})
		from += length
	}
	return extents
}

// around gives the bytes before a position, and those from it on, as far as they stand together in one frame.
// Both are empty if the file cannot afford that frame.
func (h *history) around(position int64) (before, after []byte, err error) {
	e := h.extents[extentAt(h.extents, position)]
	stored := e.stored + position - e.start
	if !h.run.atHand(stored) {
		if h.credit < 0 {
			return nil, nil, nil
		}
		h.credit -= bytesPerFarFrame
	}
	data, start, err := h.run.frameOf(stored)
	if err != nil {
		return nil, nil, err
	}
	first := max(e.stored-start, 0)
	end := min(e.stored+e.length-start, int64(len(data)))
	return data[first : stored-start], data[stored-start : end], nil
}

// matchForward counts how much of the start of data the history has from a position on.
func (h *history) matchForward(position int64, data []byte) (matched int, err error) {
	for matched < len(data) && position < h.length() {
		_, known, err := h.around(position)
		if err != nil {
			return 0, err
		}
		same := commonPrefix(known, data[matched:])
		matched += same
		position += int64(same)
		if same == 0 || same < len(known) {
			break
		}
	}
	return matched, nil
}

// matchBackward counts how much of the end of data the history has just before a position.
func (h *history) matchBackward(position int64, data []byte) (matched int, err error) {
	for matched < len(data) && position > 0 {
		before, last, err := h.around(position - 1)
		if err != nil || len(last) == 0 {
			return matched, err
		}
		known := before[:len(before)+1]
		same := commonSuffix(known, data[:len(data)-matched])
		matched += same
		position -= int64(same)
		if same < len(known) {
			break
		}
	}
	return matched, nil
}

func commonPrefix(a, b []byte) (length int) {
	const stride = 256 // bytes.Equal is far quicker than a loop
	most := min(len(a), len(b))
	for length+stride <= most && bytes.Equal(a[length:length+stride], b[length:length+stride]) {
		length += stride
	}
	for length < most && a[length] == b[length] {
		length++
	}
	return length
}

func commonSuffix(a, b []byte) (length int) {
	for length < min(len(a), len(b)) && a[len(a)-1-length] == b[len(b)-1-length] {
		length++
	}
	return length
}

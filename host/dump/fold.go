package dump

import (
	"errors"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// folder unfolds request lines, each of which builds on the one before.
type folder struct {
	list       []*link // the messages of the last call
	highestSeq int
	afterBreak bool // a line since the last call could not be read
	// Writers without a lock each count for themselves. These are the seqs at which one that was interrupted would go on.
	resumable map[int]bool
	lost      []*link // a chain of unknown messages, which all calls with a lost prefix share
	verifier  Verifier
	inline    map[Hash]*Object
}

func (s *indexState) addRequest(d *Dump, row requestRow) {
	call := row.call
	if call != nil && row.prefixLen > len(s.list)+len(s.stored) {
		s.damage.add(RequestsFile, call.at.line, worded.New(text.PrefixTooLong))
		call = nil
	}
	s.highestSeq = max(s.highestSeq, row.brokenSeq)
	if call == nil {
		s.afterBreak = true
		return
	}
	if row.tools != nil {
		call.Tools = s.refer(call.reordered.name(toolsKey, *row.tools), *row.tools, call.at.line)
	}
	if row.sections != nil {
		call.sections = s.refer(*row.sections, *row.sections, call.at.line)
	}
	call.System = s.systemOption(row.system, call.at.line)
	suffix := make([]*Object, len(row.suffix))
	for i, hash := range row.suffix {
		name := hash
		if call.reordered != nil {
			name = call.reordered.name(messageSlot(row.prefixLen+i), hash)
		}
		suffix[i] = s.refer(name, hash, call.at.line)
	}

	if row.disowned && errors.Is(s.verifyAs(d, call, row.prefixLen, suffix), ErrRequestAltered) {
		s.damage.add(RequestsFile, call.at.line, ErrRequestAltered)
		s.afterBreak = true
		return
	}
	if s.follows(call) && row.prefixLen <= len(s.list) || row.prefixLen == 0 {
		call.Kept = row.prefixLen
		s.list = s.list[:call.Kept]
	} else {
		s.recoverPrefix(d, call, suffix)
	}
	s.push(suffix)
	if len(s.list) > 0 {
		call.last = s.list[len(s.list)-1]
	}
	s.afterBreak = false
	s.calls = append(s.calls, call)
	s.byKey[callKey{call.Seq, call.SHA1}] = call
}

func (f *folder) push(objects []*Object) {
	links := make([]link, len(objects))
	for i, object := range objects {
		links[i].object = object
		if len(f.list) > 0 {
			links[i].previous = f.list[len(f.list)-1]
		}
		if far := farFrom(len(f.list) + 1); far > 0 {
			links[i].far = f.list[far-1]
		}
		f.list = append(f.list, &links[i])
	}
}

// follows reports whether call's prefixLen surely counts against the last call that was read.
func (s *indexState) follows(call *Call) bool {
	expected := 1
	if len(s.calls) > 0 {
		expected = s.calls[len(s.calls)-1].Seq + 1
	}
	switch {
	case call.Seq < expected:
		s.resumable[expected] = true
		s.damage.add(RequestsFile, call.at.line, worded.New(text.SeqUsedAgain, call.Seq))
	case call.Seq > expected && s.resumable[call.Seq]:
		s.resumable[expected] = true
	case call.Seq > expected && !s.afterBreak:
		s.damage.add(RequestsFile, call.at.line, worded.New(text.SeqJumps, expected-1, call.Seq))
	}
	return call.Seq == expected && !s.resumable[call.Seq]
}

// verifyAs checks a call's sha1 as if it had kept some messages of the last call and added others.
func (s *indexState) verifyAs(d *Dump, call *Call, kept int, added []*Object) error {
	if kept > len(s.list) || kept+len(added) != call.Count {
		return ErrLost
	}
	if call.last = nil; kept > 0 {
		call.last = s.list[kept-1]
	}
	for _, object := range added {
		call.last = &link{previous: call.last, object: object}
	}
	return s.verifier.verify(d, call, s.named)
}

// recoverPrefix handles a call whose predecessor is in doubt. The likeliest
// prefix is taken only if the request's sha1 proves it; else it is marked lost.
func (s *indexState) recoverPrefix(d *Dump, call *Call, suffix []*Object) {
	prefixLen := call.Count - len(suffix)
	kept := min(prefixLen, len(s.list))
	guessed := s.storedBefore(suffix, prefixLen-kept)
	if s.verifyAs(d, call, kept, slices.Concat(guessed, suffix)) == nil {
		call.Kept = kept
		s.list = s.list[:kept]
		s.push(guessed)
		return
	}
	s.list = append(s.list[:0], s.lost...)
	if prefixLen > len(s.lost) {
		s.push(make([]*Object, prefixLen-len(s.lost)))
		s.lost = slices.Clone(s.list)
	}
	s.list = s.list[:prefixLen]
	s.damage.add(RequestsFile, call.at.line, worded.New(text.PrefixUnknown, prefixLen, call.Seq))
}

// storedBefore lists the count messages stored just before suffix, where a lost line put its own.
func (s *indexState) storedBefore(suffix []*Object, count int) (found []*Object) {
	if count == 0 {
		return nil
	}
	end := len(s.stored)
	if len(suffix) > 0 {
		end = slices.Index(s.stored, suffix[0])
	}
	for i := end - 1; i >= 0 && len(found) < count; i-- {
		if s.stored[i].Class() != message.None {
			found = append(found, s.stored[i])
		}
	}
	slices.Reverse(found)
	return found
}

func (s *indexState) systemOption(raw string, line int32) *Object {
	if hash, ok := reference(raw); ok {
		return s.refer(hash, hash, line)
	}
	if raw == "" || raw[0] != '"' {
		return nil
	}
	value, _ := NewValue(raw) // its line was checked
	if s.inline == nil {
		s.inline = map[Hash]*Object{}
	}
	if s.inline[value.Hash] == nil {
		s.inline[value.Hash] = &Object{Hash: value.Hash, inline: raw}
	}
	return s.inline[value.Hash]
}

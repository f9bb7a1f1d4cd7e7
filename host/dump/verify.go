package dump

import (
	"cmp"
	"crypto/sha1"
	"hash"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// ErrRequestAltered reports a request whose parts do not add up to its sha1.
var ErrRequestAltered = worded.New(text.RequestAltered)

// Verifier recomputes the sha1 of one session's calls. Taken in order, each costs
// only its new messages, and options and tools that changed. The zero value is ready.
type Verifier struct {
	top   string
	tools *Object
	head  string
	tail  []byte
	marks []mark // at the last few messages of the last call, since the next may replace some
}

// mark is a hash that has taken head, and the messages up to one.
type mark struct {
	last  *link
	state hash.Cloner
}

// Verify returns why call is not what its sha1 says, or nil.
func (v *Verifier) Verify(d *Dump, call *Call) error { return v.verify(d, call, d.lookUp) }

func (v *Verifier) verify(d *Dump, call *Call, lookUp objectFinder) error {
	if err := v.frame(d, call, lookUp); err != nil {
		return err
	}
	const mostMarks = 8
	var fresh []*link
	kept := -1
	for at := call.last; at != nil; at = at.previous {
		if kept = slices.IndexFunc(v.marks, func(m mark) bool { return m.last == at }); kept >= 0 {
			break
		}
		fresh = append(fresh, at)
	}
	var state hash.Cloner
	if v.marks = v.marks[:kept+1]; kept >= 0 {
		state = clone(v.marks[kept].state)
	} else {
		state, _ = sha1.New().(hash.Cloner)
		state.Write([]byte(v.head))
	}
	for n, l := range slices.Backward(fresh) {
		if l.previous != nil {
			state.Write([]byte{','})
		}
		if err := hashObject(state, d, l.object); err != nil {
			return worded.New(text.MessageIs, call.Count-n, err)
		}
		if n < mostMarks {
			v.marks = append(v.marks[max(len(v.marks)-mostMarks+1, 0):], mark{l, clone(state)})
		}
	}
	if state.Write(v.tail); Hash(state.Sum(nil)) != call.SHA1 {
		return ErrRequestAltered
	}
	return nil
}

func clone(state hash.Cloner) hash.Cloner {
	copied, _ := state.Clone() // SHA-1's does not fail
	return copied
}

// hashObject hashes a message into the request, and checks its own hash from the same canonical form.
func hashObject(state hash.Hash, d *Dump, object *Object) error {
	if object.Size() > 0 {
		at := object.place.Load()
		matches := at.verified.Load() > 0
		stored, err := d.objects.read(at.span)
		if err != nil {
			return worded.New(text.Unreadable, err)
		}
		end, err := withCanonical(stored, func(canonical []byte) {
			matches = matches || sha1.Sum(canonical) == object.Hash
			state.Write(canonical)
		})
		if matches && err == nil {
			at.verified.Store(int32(end))
			return nil
		}
	}
	_, err := d.Read(object) // which words the cause
	return cmp.Or(err, ErrAltered)
}

func (v *Verifier) frame(d *Dump, call *Call, lookUp objectFinder) error {
	line, err := d.requests.read(call.at)
	if err != nil {
		return err
	}
	top := gjson.Get(line, "top").Raw
	if v.head != "" && top == v.top && call.Tools == v.tools {
		return nil
	}
	fields, err := d.fields(call, lookUp)
	if err != nil {
		return err
	}
	head, tail, err := canonicalFrame(fields)
	if head != v.head {
		v.marks = nil
	}
	v.top, v.tools, v.head, v.tail = top, call.Tools, head, tail
	return err
}

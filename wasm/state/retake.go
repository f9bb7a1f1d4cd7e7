package state

import (
	"cmp"
	"errors"
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// RetakeKind is a kind of row in DSH's chat: the user's messages, then what ends a turn.
type RetakeKind int

// The rows that have buttons.
const (
	RetakeAtSteering RetakeKind = iota
	RetakeAtPrompt
	RetakeAtReply
	RetakeAtError
	RetakeAtCall // not in the chat: the call that a redo starts from
)

// RetakePlace is a row of the chat. A reply is known by its id, the others by the seq of their event.
type RetakePlace struct {
	Kind  RetakeKind
	Seq   int
	Reply string
}

// endsTurn reports whether the row comes after the user's messages of its turn.
func (p RetakePlace) endsTurn() bool { return p.Kind > RetakeAtPrompt }

// Retake is the state of the buttons on one row, and of the dialog that they open.
type Retake struct {
	Place RetakePlace
	Step  int         // the step that a redo starts from; 0 in the chat
	Form  *RetakeForm // nil until a button is used
	Busy  bool        // a fork is being made or opened
	// PagerErr is why another version could not be shown.
	PagerErr error

	scope   *loop.Scope
	session *retakeTurns
	turn    int
	time    int64         // of a redo's call, in Unix milliseconds
	attempt string        // is sent with each try, so that the host makes one fork even if a reply is lost
	waiting []func(error) // clicks that wait for the turns to load
}

// ElementID gives one of the row's or the dialog's elements its id.
func (r *Retake) ElementID(name string) string { return r.scope.ID(name) }

// Turn is the turn that the row belongs to, or nil until that is known.
func (r *Retake) Turn() *api.ForkTurn {
	if r.turn < 1 || r.turn > len(r.session.turns) {
		return nil
	}
	return &r.session.turns[r.turn-1]
}

// Steering reports whether the row is a message of the user's that did not open its turn.
func (r *Retake) Steering() bool {
	if turn := r.Turn(); turn != nil && !r.Place.endsTurn() {
		return turn.PromptSeq != r.Place.Seq
	}
	return r.Place.Kind == RetakeAtSteering
}

// ShowsRetry reports whether this row has its turn's Retry button. The prompt has
// it if the turn ended without a row of its own, as one stopped in a tool call does.
func (r *Retake) ShowsRetry() bool {
	if r.Place.endsTurn() {
		return true
	}
	endsSameTurn := func(other *Retake) bool { return other.turn == r.turn && other.Place.endsTurn() }
	return r.Turn() != nil && !r.Steering() && !slices.ContainsFunc(r.session.buttons, endsSameTurn)
}

// withTurn runs do once the row's turn is known, or cannot be.
func (r *Retake) withTurn(do func(error)) {
	if r.Turn() != nil || r.Step > 0 {
		do(nil)
		return
	}
	r.waiting = append(r.waiting, do)
	r.session.load(r)
}

// resume runs the clicks that waited for the turns. err is that of loading them.
func (r *Retake) resume(err error) {
	err = cmp.Or(err, errRetakeNoTurn)
	if r.Turn() != nil {
		err = nil
	}
	waiting := r.waiting
	r.waiting = nil
	for _, do := range waiting {
		do(err)
		r.scope.Redraw()
	}
}

// Retry runs the turn again at once. If the host has a warning, the dialog opens instead.
func (r *Retake) Retry() {
	if r.Busy {
		return
	}
	if r.Form == nil || r.Form.Child == "" {
		r.Form = &RetakeForm{setAside: r.Form}
	}
	r.send(api.ForkRequest{Cautious: true})
}

// Send forks as the dialog says.
func (r *Retake) Send() {
	if r.CanSend() {
		r.send(r.Form.request())
	}
}

// CanSend reports whether the dialog holds something to send.
func (r *Retake) CanSend() bool { return !r.Busy && r.Form.Preview != nil && !r.Form.Empty() }

func (r *Retake) send(request api.ForkRequest) {
	form := r.Form
	r.Busy = true
	form.SendErr = nil
	if form.Child != "" { // the fork exists, and only opening it failed
		r.showChild(form)
		return
	}
	r.withTurn(func(err error) {
		if err != nil {
			r.fail(form, err)
			return
		}
		r.attempt = cmp.Or(r.attempt, randomID())
		request.Attempt = r.attempt
		request.ID = r.session.id
		request.Turn = r.turn
		request.Step = r.Step
		request.Time = r.time
		post(r.scope, "fork", &request, func(forked *api.Forked, err error) {
			if err != nil {
				r.fail(form, err)
				return
			}
			form.Child = forked.Child
			r.attempt = ""
			if forked.Warning.Exists() {
				form.Unlisted = true
				r.fail(form, errors.New(forked.Warning.String()))
			} else {
				r.showChild(form)
			}
		})
	})
}

func (r *Retake) showChild(form *RetakeForm) {
	form.Unlisted = false
	openSession(r.scope, form.Child, func(err error) {
		if err != nil {
			r.fail(form, err)
		} else {
			r.Busy = false
			r.Form = nil
		}
	})
}

// fail brings the dialog up with all that the user put in it, even if they had closed it meanwhile.
func (r *Retake) fail(form *RetakeForm, err error) {
	r.Busy = false
	r.Form = form
	if Code(err) != api.ForkUnconfirmed { // the dialog's own warnings say that
		form.SendErr = err
	}
	if !form.Open {
		r.open()
	}
}

// openSession shows a session in DSH's main view, which unmounts the views of the one before.
func openSession(scope *loop.Scope, id string, done func(error)) {
	scope.Call("openSession", id, func(_ string, err error) { done(err) })
}

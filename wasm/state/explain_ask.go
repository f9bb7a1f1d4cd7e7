package state

import "github.com/dsh-retake/dsh-retake/shared/api"

// enterLab gives the dialog the lab of its call.
// A draft outlasts the dialog, since Escape is easily pressed by mistake.
func (x *Explanation) enterLab() {
	call := api.CallRef{ID: x.Info.Value.ID, Seq: x.Info.Value.Call.Seq}
	if x.Lab == nil || x.Lab.call != call {
		x.Lab = newLab(x.scope, call)
	}
	if x.selected != "" {
		x.Lab.Behaviour = api.Behaviour{Match: x.selected}
		x.selected = ""
	}
}

func (x *Explanation) leaveLab() {
	if x.Lab != nil {
		x.Lab.leave()
	}
}

// OpenWhy opens the call behind a reply, to find the cause of the words that are selected in the chat.
func (x *Explanation) OpenWhy(messageID string) {
	withSelection(x.scope, func(words string) { x.openReply(messageID, words, AskWhy) })
}

// SearchEarlierCall moves the search to an earlier call, whose reply has the words.
func (x *Explanation) SearchEarlierCall(seq int) {
	x.selected = x.Lab.Behaviour.Match
	x.OpenCall(x.Lab.call.ID, seq, AskWhy)
	x.FocusQuestion()
}

// AskWhy turns to the search for a cause, of the words that are selected if there are any.
func (x *Explanation) AskWhy() {
	withSelection(x.scope, func(words string) {
		if words != "" {
			x.Lab.Behaviour = api.Behaviour{Match: words}
		}
		x.AskAndFocus(AskWhy)
	})
}

// AskAndFocus is Ask for a button that disappears with the answer that it is in: the focus moves to the tab.
func (x *Explanation) AskAndFocus(question Question) {
	x.Ask(question)
	x.FocusQuestion()
}

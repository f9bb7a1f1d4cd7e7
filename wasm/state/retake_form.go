package state

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// RetakeForm is the dialog in which a turn is edited or its retry set up.
type RetakeForm struct {
	Open    bool
	Editing bool
	Preview *api.ForkPreview // nil while it loads, and after LoadErr
	LoadErr error
	SendErr error

	// InitialText is what the editor opened with. The browser holds the text from there on.
	InitialText jsonstr.String
	Removed     []int
	Model       api.ForkModel

	Child    string // a fork that runs, but is not shown yet
	Unlisted bool   // SendErr is why it could not be recorded as a version

	typed    *jsonstr.String
	picked   bool // the user chose the effort
	loading  task
	setAside *RetakeForm // the draft that a Retry took the place of
}

// The ids, within the scope, of the elements that take the focus.
const (
	RetakeEditorID = "editor"
	RetakeSendID   = "send"
)

// Edit opens the editor, with the draft that was left in it.
// On a steering message, the first call only opens the dialog.
func (r *Retake) Edit() {
	if r.Form == nil {
		r.Form = new(RetakeForm)
	}
	r.Form.Editing = r.Form.Open || !r.Steering()
	r.open()
}

// Options opens the dialog for a retry.
func (r *Retake) Options() {
	if r.Form == nil {
		r.Form = new(RetakeForm)
	}
	r.open()
}

func (r *Retake) open() {
	if r.Form.Open && r.Form.Preview != nil {
		r.focusForm()
		return
	}
	r.Form.Open = true
	r.Reload()
}

// Reload asks what the fork would send. Tools may have run since the dialog was last open.
func (r *Retake) Reload() {
	form := r.Form
	form.Preview = nil
	form.LoadErr = nil
	r.withTurn(func(err error) {
		form.LoadErr = err
		if err != nil {
			return
		}
		route := Route("fork-preview", "id", r.session.id, "turn", r.turn, "step", r.Step, "time", r.time)
		form.loading.set(get(r.scope, route, func(preview *api.ForkPreview, err error) {
			form.Preview = preview
			form.LoadErr = err
			if err != nil || form != r.Form {
				return
			}
			form.InitialText = form.text()
			if form.Model.Model == "" {
				form.Model = preview.ForkModel
			}
			r.focusForm()
		}))
	})
}

func (r *Retake) focusForm() {
	if r.Form.Editing {
		r.scope.Focus(r.scope.ID(RetakeEditorID))
	} else {
		r.scope.Focus(r.scope.ID(RetakeSendID))
	}
}

// Dismiss closes the dialog. A draft is kept, since Escape is easily pressed by mistake.
func (r *Retake) Dismiss() {
	r.Form.Open = false
	if r.Form.typed == nil && r.Form.Child == "" {
		r.Cancel()
	}
}

// Cancel closes the dialog and drops its draft.
func (r *Retake) Cancel() {
	r.Form.loading.stop()
	r.Form.Open = false
	r.Form = r.Form.setAside
}

// Remove leaves an attachment out.
func (r *Retake) Remove(position int) {
	r.Form.Removed = append(r.Form.Removed, position)
	r.focusForm()
}

// Type takes the editor's text, which is the row's only draft from then on.
func (f *RetakeForm) Type(text jsonstr.String) {
	f.typed = &text
	f.setAside = nil
}

// draft copies what the user has typed and chosen into a closed form. It is nil if there is nothing unsent to keep.
func (f *RetakeForm) draft() *RetakeForm {
	if f == nil || f.typed == nil || f.Child != "" {
		return nil
	}
	return &RetakeForm{Editing: f.Editing, Removed: f.Removed, Model: f.Model, typed: f.typed, picked: f.picked}
}

func (f *RetakeForm) text() jsonstr.String {
	if f.typed != nil {
		return *f.typed
	}
	return f.Preview.Shown
}

// Empty reports whether the prompt has neither text nor an attachment.
func (f *RetakeForm) Empty() bool {
	return api.Blank(string(f.text())) && len(f.Removed) >= len(f.Preview.Attachments)
}

// ModelIndex is the position of the chosen model among the preview's.
func (f *RetakeForm) ModelIndex() int {
	return max(0, slices.IndexFunc(f.Preview.Models, func(m api.ForkModelInfo) bool {
		return m.Provider == f.Model.Provider && m.Model == f.Model.Model
	}))
}

// ChooseModel keeps the effort if the model has it.
func (f *RetakeForm) ChooseModel(index int) {
	info := f.Preview.Models[index]
	f.Model.Provider = info.Provider
	f.Model.Model = info.Model
	if !slices.Contains(info.Efforts, f.Model.Effort) {
		f.ChooseEffort(info.DefaultEffort)
	}
}

// ChooseEffort sets the effort for this fork alone.
func (f *RetakeForm) ChooseEffort(effort string) {
	f.Model.Effort = effort
	f.picked = true
}

func (f *RetakeForm) request() api.ForkRequest {
	request := api.ForkRequest{Text: f.typed, Remove: f.Removed, ForkModel: f.Model}
	if !f.picked && f.Model == f.Preview.ForkModel {
		request.ForkModel = api.ForkModel{}
	}
	return request
}

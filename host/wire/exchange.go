// Package wire is what is known of the HTTP request behind a model call: which request it was, what of it may be
// kept, how it differs from another, and how to send it again. It does no I/O.
package wire

import (
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// MaxBody is how much of a body is kept. static/plugin/http.js has the same limit.
const MaxBody = 128 << 20

// Exchange is a call's HTTP request and how it was answered, with no credential in it.
type Exchange struct {
	URL     string   `json:"url"`
	Headers []Header `json:"headers,omitempty"` // those on the allow-list
	// Credentials says where the request carried one, and Omitted names the other headers and ?parameters.
	Credentials []Credential `json:"credentials,omitempty"`
	Omitted     []string     `json:"omitted,omitempty"`

	Status    int    `json:"status,omitempty"` // 0 if no response came
	RequestID string `json:"requestId,omitempty"`
	Error     string `json:"error,omitempty"` // a failure's body, or why there was no response

	Encoding string `json:"encoding,omitempty"` // the compression that the body was sent in
	Packed   bool   `json:"packed,omitempty"`   // Body is still in that encoding
	Cut      bool   `json:"cut,omitempty"`      // Body is only the start: it was past MaxBody, or not sent to its end
	Scrubbed bool   `json:"scrubbed,omitempty"` // a field of Body held a credential, and is blank
	Body     string `json:"-"`
}

// Header is one of a request or a response. Its name is in lower case.
type Header struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Credential is the place of one: a header, or a parameter of the URL.
type Credential struct {
	Header    string `json:"header,omitempty"`
	Scheme    string `json:"scheme,omitempty"` // what stands before it in the header, such as "Bearer"
	Parameter string `json:"parameter,omitempty"`
}

// ErrNotKept reports a call without a stored body. An AbsentError is one, and tells why.
var ErrNotKept = worded.New(text.BodyNotKept)

// Absence is why a call has no Exchange.
type Absence string

// The absences. The last three are recorded with the call.
const (
	Unrecorded Absence = "unrecorded"
	Pending    Absence = "pending"
	Unseen     Absence = "unseen"
	Unsent     Absence = "unsent"
	Dropped    Absence = "dropped"
)

var absenceCauses = map[Absence]text.Phrase{
	Unrecorded: text.AbsentUnrecorded,
	Pending:    text.AbsentPending,
	Unseen:     text.AbsentUnseen,
	Unsent:     text.AbsentUnsent,
	Dropped:    text.AbsentDropped,
}

// AbsentError is ErrNotKept with its cause.
type AbsentError struct{ Why Absence }

func (e AbsentError) Error() string { return e.In(text.English) }

// In words the error in a language.
func (e AbsentError) In(l text.Lang) string {
	return worded.Sprintf(l, text.Because, ErrNotKept, absenceCauses[e.Why])
}

func (AbsentError) Unwrap() error { return ErrNotKept }

package state

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// Question is one of the things that can be asked about a call.
type Question int

// The questions, in the order of their tabs.
const (
	AskSeen Question = iota
	AskWire
	AskCache
	AskDiff
	AskCompaction
	AskTrace
	AskAgain
	AskWhy
	AskVersions
	Questions // counts them
)

// SeenOrders are the orders that a request's parts can be listed in.
var SeenOrders = []string{"sent", "newest", "largest"}

// Positions in SeenOrders.
const (
	orderSent = iota
	orderNewest
)

// explainPage is how many parts a list starts with.
const explainPage = 100

// Choices is what the user has set in the dialog of one call. Zero values ask for the host's defaults.
type Choices struct {
	Order       int         // among SeenOrders
	More        int         // parts past the first page
	From        api.CallRef // the call that the diff starts from
	Unfolded    bool        // the diff shows unchanged text too
	Bodies      bool        // the diff is that of the HTTP bodies
	Rewrite     int         // the seq of the rewrite whose losses are shown
	Left, Right int         // the versions that are compared
	PutBack     PutBack

	sought string // the id of an element to bring into view once it is drawn
}

// Explanation is the dialog that answers questions about one call.
type Explanation struct {
	Open     bool
	Question Question
	Choices
	Phrase            string // the text that is traced
	PhraseField       Field
	AgainstGeneration int // a new one replaces the input that names the call to compare with

	Info       Loaded[api.CallInfo]
	Seen       Loaded[api.Seen]
	Wire       Loaded[api.Wire]
	Cache      Loaded[api.Explanations]
	Diff       Loaded[api.Diff]
	Sessions   Loaded[api.Overview]
	Compaction Loaded[api.Compaction]
	Trace      Loaded[api.Trace]
	Versions   Loaded[api.Comparison]
	Previews
	Redo *Retake // nil until its button is used
	Lab  *Lab    // the experiments about the call on show

	Home string // the dump of the session that DSH is showing; "" in the panel, which is about all

	selected  string // the words that were selected in the chat, until the lab has taken them
	following task
}

// NewExplanation returns a closed dialog.
func NewExplanation(scope *loop.Scope, home string) *Explanation {
	x := &Explanation{Home: home, Previews: Previews{scope: scope}}
	scope.OnClose(x.leaveLab)
	return x
}

// ElementID gives one of the dialog's elements its id.
func (x *Explanation) ElementID(name string) string { return x.scope.ID("explain-" + name) }

// QuestionID is the id of a question's tab.
func (x *Explanation) QuestionID(question Question) string {
	return x.ElementID(strconv.Itoa(int(question)))
}

// FocusQuestion gives the keyboard to the tab that is shown.
func (x *Explanation) FocusQuestion() { x.scope.Focus(x.QuestionID(x.Question)) }

// OpenReply opens the call behind a reply. Text that is selected in the chat is traced.
func (x *Explanation) OpenReply(messageID string) {
	withSelection(x.scope, func(words string) {
		question := AskSeen
		if words != "" {
			question = AskTrace
		}
		x.openReply(messageID, words, question)
	})
}

func (x *Explanation) openReply(messageID, selected string, question Question) {
	x.setPhrase(selected)
	x.selected = selected
	x.open(Route("call", "id", x.Home, "message", messageID), question)
}

// withSelection passes on the words that are selected on the page, without their layout.
func withSelection(scope *loop.Scope, use func(words string)) {
	scope.Call("selectedText", nil, func(selected string, _ error) { use(strings.Join(strings.Fields(selected), " ")) })
}

// OpenCall opens a call, or moves the open dialog to it.
func (x *Explanation) OpenCall(id string, seq int, question Question) {
	x.open(Route("call", "id", id, "seq", seq), question)
}

// OpenTrace opens a call to trace a phrase in it.
func (x *Explanation) OpenTrace(id string, seq int, phrase string) {
	x.setPhrase(phrase)
	x.OpenCall(id, seq, AskTrace)
}

// open runs prepare once the call has come, and before its first answer is asked for.
func (x *Explanation) open(route string, question Question, prepare ...func()) {
	stepping := x.Open && x.Question == question // by Previous or Next, which keeps the focus
	x.Open = true
	x.Info.expire()
	x.following.stop()
	load(x.scope, &x.Info, route, func() {
		x.forget()
		x.enterLab()
		for _, do := range prepare {
			do()
		}
		x.follow()
		x.Ask(question)
		if !stepping {
			x.FocusQuestion()
		}
	})
}

// follow keeps the call current while it is under way, or while no call has come after it.
func (x *Explanation) follow() {
	shown := x.Info.Value
	if shown.Call.Status != api.StatusPending && shown.Next != 0 {
		return
	}
	route := x.CallRoute("call")
	x.following.set(after(x.scope, time.Second, func() {
		x.following.set(get(x.scope, route, func(info *api.CallInfo, err error) {
			if err == nil { // a failed poll leaves the call as it is shown
				x.Info.Value = info
			}
			x.follow()
			if x.Info.Value.Call.Status != shown.Call.Status {
				x.expireAnswers()
				x.Refresh()
			}
		}))
	}))
}

// expireAnswers is for a call that has ended: only then are its reply, usage and HTTP body stored.
func (x *Explanation) expireAnswers() {
	x.Seen.expire()
	x.Wire.expire()
	x.Cache.expire()
	x.Versions.expire()
}

// Close closes the dialog.
func (x *Explanation) Close() {
	x.following.stop()
	x.Open = false
	x.Info.drop()
	x.Sessions.drop()
	x.forget()
	x.setPhrase("")
}

// forget drops all that belongs to the call on show. The order of parts carries over to the next.
func (x *Explanation) forget() {
	x.leaveLab()
	x.Choices = Choices{Order: x.Order}
	x.Seen.drop()
	x.Wire.drop()
	x.Cache.drop()
	x.Diff.drop()
	x.Compaction.drop()
	x.Trace.drop()
	x.Versions.drop()
	x.closeAll()
}

// Applies reports whether a question has an answer for the call on show.
func (x *Explanation) Applies(question Question) bool {
	info := x.Info.Value
	switch call := &info.Call; question {
	case AskWire:
		return !call.Rebuilt && call.ForwardedTo == 0
	case AskCache:
		return call.Cache != nil
	case AskCompaction:
		return len(info.Rewrites) > 0
	case AskWhy:
		return call.Status != api.StatusError && call.Status != api.StatusPending
	case AskVersions:
		return info.Versions > 1
	default:
		return true
	}
}

// Offered lists the questions that get a tab. The one on show keeps its tab while the user steps from call to call.
func (x *Explanation) Offered() (offered []Question) {
	for question := range Questions {
		if question == x.Question || x.Applies(question) {
			offered = append(offered, question)
		}
	}
	return offered
}

// Ask shows the answer to a question.
func (x *Explanation) Ask(question Question) {
	x.Question = question
	x.scope.ScrollTo(x.ElementID("answer"), 0)
	x.Refresh()
}

// CallRoute is a route about the call on show.
func (x *Explanation) CallRoute(name string, query ...any) string {
	info := x.Info.Value
	return callRoute(name, api.CallRef{ID: info.ID, Seq: info.Call.Seq}, query...)
}

// Refresh fetches the answer on show, if the Choices have changed it.
func (x *Explanation) Refresh() {
	info := x.Info.Value
	if info == nil {
		return
	}
	limit := explainPage + x.More
	switch x.Question {
	case AskSeen:
		load(x.scope, &x.Seen, x.CallRoute("seen", "order", SeenOrders[x.Order], "limit", limit), x.revealSought)
		load(x.scope, &x.Wire, x.CallRoute("wire", "limit", limit)) // for what the adapter changed
		x.Lab.showParts()
	case AskWire:
		load(x.scope, &x.Wire, x.CallRoute("wire", "limit", limit))
	case AskAgain, AskWhy:
		x.Lab.showForm(x.Question == AskWhy)
	case AskCache:
		load(x.scope, &x.Cache, x.CallRoute("cache"))
	case AskDiff:
		var query []any
		if x.Unfolded {
			query = append(query, "unfold", 1)
		}
		if x.From.ID != "" {
			query = append(query, "fromId", x.From.ID, "from", x.From.Seq)
		}
		load(x.scope, &x.Diff, x.CallRoute("diff", query...), func() {
			if x.From.ID == "" {
				x.AgainstGeneration++
			}
		})
		load(x.scope, &x.Sessions, "overview")
	case AskCompaction:
		if len(info.Rewrites) > 0 {
			x.Rewrite = cmp.Or(x.Rewrite, nearestRewrite(info))
			load(x.scope, &x.Compaction, Route("compaction", "id", info.ID, "seq", x.Rewrite, "limit", limit))
		}
	case AskTrace:
		if x.Phrase == "" {
			x.Trace.drop()
		} else {
			load(x.scope, &x.Trace, x.CallRoute("trace", "q", cutForURL(x.Phrase)))
		}
	default:
		load(x.scope, &x.Versions, x.CallRoute("compare", "left", x.Left, "right", x.Right), x.followVersions)
	}
}

// ChooseRewrite shows what another rewrite of the history dropped.
func (x *Explanation) ChooseRewrite(seq int) {
	x.Rewrite = seq
	x.PutBack = PutBack{}
	x.Refresh()
}

// ShowMore lengthens the lists of parts.
func (x *Explanation) ShowMore() {
	x.More += 2 * explainPage
	x.Refresh()
}

// nearestRewrite is the last rewrite before the call, or else the session's first.
// For a call that writes a compaction's summary, it is the rewrite that this summary went into.
func nearestRewrite(info *api.CallInfo) int {
	at := info.Rewritten - 1
	if info.Call.Purpose == api.PurposeCompaction && !slices.Contains(info.Rewrites, info.Call.Seq) {
		at++
	}
	return info.Rewrites[max(min(at, len(info.Rewrites)-1), 0)]
}

// Against names the call that the diff starts from.
func (x *Explanation) Against() api.CallRef {
	switch {
	case x.From.ID != "":
		return x.From
	case x.Diff.Value != nil:
		return x.Diff.Value.From
	default:
		return api.CallRef{ID: x.Info.Value.ID}
	}
}

// TracePhrase shows where a phrase is in the request.
func (x *Explanation) TracePhrase(phrase string) {
	x.setPhrase(phrase)
	x.Ask(AskTrace)
	x.scope.Focus(x.ElementID("phrase"))
}

func (x *Explanation) setPhrase(phrase string) {
	x.Phrase = phrase
	x.PhraseField.Reset(phrase)
}

package dump

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// ErrUnanswered reports a call whose stream has not ended, or whose end was not recorded.
var ErrUnanswered = worded.New(text.NoResponse)

// Response is how a call's stream ended. Reason, Usage and Blocks are JSON.
type Response struct {
	At           time.Time
	Ms           float64  // negative when none is recorded
	FirstTokenMs *float64 // nil when no token came, or the writer did not time it
	Reason       string   // "null" if the stream never finished
	Usage        string   // "" if none was reported
	Blocks       string
	Interrupted  bool
	ReplyID      string // the message id that DSH gave the reply, if it logged one
}

// Kind is the finish reason, such as "stop" or "error"; "" if the stream never finished.
func (r *Response) Kind() string { return gjson.Get(r.Reason, "kind").Str }

// Failure is the provider's or adapter's error message, if there is one.
func (r *Response) Failure() string {
	return jsonstr.Unquote(gjson.Get(r.Reason, "failure.message").Raw)
}

// Message shapes the reply as the assistant message that a next request would hold.
func (r *Response) Message(call *Call) string {
	out := append([]byte(`{"role":"assistant","content":`), r.Blocks...)
	out = jsonstr.AppendQuote(append(out, `,"source":{"kind":"model","provider":`...), call.Provider)
	out = jsonstr.AppendQuote(append(out, `,"model":`...), call.Model)
	return rawjson.View(append(out, "}}"...))
}

// Response reads how a call ended.
func (d *Dump) Response(call *Call) (Response, error) {
	row := call.response.Load()
	if row == nil {
		return Response{}, ErrUnanswered
	}
	stored, err := d.responses.read(row.at)
	if err != nil {
		return Response{}, worded.New(text.CannotRead, ResponsesFile, err)
	}
	response := Response{Ms: -1, Reason: "null", Blocks: "[]", ReplyID: row.replyID}
	r := rawjson.NewReader(stored)
	for key := range r.Members() {
		switch key {
		case "at":
			response.At, _ = time.Parse(time.RFC3339, r.Text()) // stays zero, which views show as unknown
		case "ms":
			if ms, err := strconv.ParseFloat(r.Raw(), 64); err == nil {
				response.Ms = ms
			}
		case "firstTokenMs":
			if ms, err := strconv.ParseFloat(r.Raw(), 64); err == nil {
				response.FirstTokenMs = &ms
			}
		case "reason":
			response.Reason = r.Raw()
		case "usage":
			response.Usage = r.Raw()
		case "blocks":
			response.Blocks = cmp.Or(r.Raw(), response.Blocks)
		case "interrupted":
			response.Interrupted = r.Raw() == "true"
		}
	}
	kind := response.Kind()
	response.Interrupted = response.Interrupted || kind == "aborted" || kind == "error"
	return response, r.Err()
}

// callKey ties a response to its call. seq alone is not enough: writers without a lock reuse it.
type callKey struct {
	seq  int
	sha1 Hash
}

type responseRow struct {
	key       callKey
	at        span
	replyID   string
	hasBlocks bool
}

func markDisowned(requests []requestRow, responses []responseRow) {
	bySeq := func(row responseRow, seq int) int { return cmp.Compare(row.key.seq, seq) }
	slices.SortStableFunc(responses, func(a, b responseRow) int { return bySeq(a, b.key.seq) })
	for i, row := range requests {
		if row.call == nil {
			continue
		}
		at, answered := slices.BinarySearchFunc(responses, row.call.Seq, bySeq)
		requests[i].disowned = answered && responses[at].key.sha1 != row.call.SHA1
	}
}

func parseResponse(stored string, at span) (row responseRow, length int, err error) {
	row = responseRow{key: callKey{seq: -1}, at: at}
	r := rawjson.NewReader(stored)
	for key := range r.Members() {
		switch key {
		case "seq":
			row.key.seq = r.Count()
		case "request":
			row.key.sha1, _ = parseHash(r.Text()) // stays zero, as a request's does without a sha1
		case "replyId":
			row.replyID = strings.Clone(r.Text())
		case "blocks":
			for range r.Items() {
				row.hasBlocks = true
			}
		}
	}
	if r.Err() == nil && row.key.seq < 0 {
		return row, 0, worded.New(text.NotResponseRecord)
	}
	row.at.length = int32(r.Mark())
	return row, r.Mark(), r.Err()
}

func scanResponses(c *cursor, f file, damage *damageLog) (rows []responseRow, err error) {
	read := func(text string, at span) (int, error) {
		row, length, err := parseResponse(text, at)
		if err == nil {
			rows = appendRow(rows, row)
		}
		return length, err
	}
	err = c.advance(f, func(line string, at span) {
		eachRecord(line, at, `{"seq":`, read, func(err error) { damage.add(c.name, at.line, err) })
	}, damage.lineTooLong(c.name))
	return rows, err
}

package capture

import (
	"encoding/base64"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/link"
	"github.com/dsh-retake/dsh-retake/host/wire"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// lastBody is the HTTP body that Node tells a session's next against.
type lastBody struct {
	bytes []byte
	user  *call // that sent it, and reads these same bytes until it is finished
}

// replace makes the next body, which user may read until it is finished. Where nothing reads the last one any more,
// that is done in place: a fresh copy for each call would be the largest cost of storing it.
func (b *lastBody) replace(from, to int, middle []byte, user *call) string {
	if b.user != nil && !b.user.finished {
		b.bytes = slices.Clone(b.bytes)
	}
	if len(b.bytes) == 0 {
		b.bytes = middle
	} else {
		b.bytes = slices.Replace(b.bytes, from, to, middle...)
	}
	b.user = user
	return rawjson.View(b.bytes)
}

// addRequest takes a POST that a call's adapter made. Its body is the start and the end of the lane's last,
// around the record's one part.
func (c *Capture) addRequest(record *link.Record) error {
	call, err := c.openCall(record)
	if err != nil {
		return err
	}
	var head struct {
		wire.Observed
		Start, End int  // bytes that it shares with the lane's last body
		Base       bool // it becomes the lane's last
	}
	if err := record.Decode(&head); err != nil {
		return err
	}
	lane := c.lane(call.session)
	if len(record.Parts) != 1 || min(head.Start, head.End) < 0 || head.Start > lane.bodyLength-head.End {
		return errOutOfStep
	}
	middle, err := base64.StdEncoding.DecodeString(record.Parts[0])
	if err != nil {
		return err
	}
	from, to := head.Start, lane.bodyLength-head.End
	if head.Base {
		lane.bodyLength = head.Start + len(middle) + head.End
	}
	c.inOrder(call.session, func() {
		last := &lane.body
		if head.Base {
			head.Body = last.replace(from, to, middle, call)
		} else {
			head.Body = rawjson.View(slices.Concat(last.bytes[:from], middle, last.bytes[to:]))
		}
		call.requests = append(call.requests, &head.Observed)
	})
	return nil
}

// chooseExchange puts the model's request in the call's record, or why there is none.
func (call *call) chooseExchange() {
	model := jsonstr.Unquote(call.record.Request.Field("model"))
	chosen, absence := wire.Choose(call.requests, model)
	call.record.Absence = absence
	if chosen != nil {
		call.record.Exchange = call.lane.scrubber.Scrub(chosen)
	}
}

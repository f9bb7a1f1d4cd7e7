package search

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"sync"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// matches is the stored objects of one session that hold a query, found without its index.
type matches struct {
	query   *Query
	objects map[dump.Hash]match
}

type match struct {
	near int    // the place in the object near which it first holds the query
	id   string // DSH's, if the object is a message that has one
}

func (q *Query) scan(ctx context.Context, index *dump.Index) (*matches, error) {
	m := &matches{q, map[dump.Hash]match{}}
	var mu sync.Mutex
	return m, index.Values(ctx, q.sieve, func(hash dump.Hash, value string, near int) {
		if !q.mayBeIn(value) {
			return
		}
		if _, found := q.textNear(value, near, 0); !found {
			return
		}
		id := strings.Clone(idOf(value))
		mu.Lock()
		defer mu.Unlock()
		m.objects[hash] = match{near, id}
	})
}

// idOf is DSH's id of a message, or "". DSH writes it last, where it is found without a pass over the content.
func idOf(value string) string {
	const opener, longest = `,"id":"`, 100
	rest, closed := strings.CutSuffix(value[max(len(value)-longest, 0):], `"}`)
	_, id, opened := strings.Cut(rest, opener)
	if closed && opened && !strings.ContainsAny(id, `"\`) {
		return id
	}
	return jsonstr.Unquote(rawjson.Member(value, "id"))
}

// identity is the same for the entries, of any sessions, that show one message. That takes DSH's id for a
// tool's result, which may be shortened later, and for a reply, which is stored apart until a call sends it back.
func (m *matches) identity(sessionID string, entry *session.Entry) string {
	if entry.Object == nil {
		return cmp.Or(entry.Call.ReplyID(), sessionID+" "+strconv.Itoa(entry.Call.Seq))
	}
	id, class := m.objects[entry.Object.Hash].id, entry.Object.Class()
	if id != "" && (class == message.Tool || class == message.Assistant) {
		return id
	}
	return string(entry.Object.Hash[:])
}

// textNear is textWith that first tries only the surroundings of a likely match, margin bytes to each side,
// which spares decoding the rest. The value is cut down to its structure so far and that much of the string.
func (q *Query) textNear(value string, near, margin int) (text string, found bool) {
	const longestEscape = 6
	if end := near + longestEscape*len(q.text) + margin; near >= 0 && end < len(value) {
		from := max(near-longestEscape*len(q.text)-margin, 0)
		from = max(strings.LastIndexByte(value[:from], ' '), 0) // which is inside no escape
		// The added quote ends the string, and reading stops at the error after it.
		blocks := message.Parse(value[:afterLastQuote(value[:from])] + jsonstr.Cut(value, end)[from:] + `"`).Blocks
		for i := range blocks {
			_, found = q.in(blocks[i].Text())
			if !found {
				continue // the label of a block that was cut short is not the real one
			}
			text, found = q.blockWith(&blocks[i])
			if found {
				return text, true
			}
		}
	}
	return q.textWith(value)
}

// afterLastQuote is where the string starts that a piece of JSON ends in.
func afterLastQuote(json string) (start int) {
	for at := 0; ; {
		next := strings.IndexByte(json[at:], '"')
		if next < 0 {
			return start
		}
		at += next + 1
		if before := json[:at-1]; (len(before)-len(strings.TrimRight(before, `\`)))%2 == 0 {
			start = at
		}
	}
}

func (m *matches) holds(t *session.Session, i int) bool {
	entry := t.Entry(i)
	if entry.Slot == session.SlotReply || entry.Object.Inline() {
		_, found := m.query.textWith(t.Load(i).Raw)
		return found
	}
	return m.near(entry.Object) >= 0
}

// near is where a stored object first holds the query, or -1.
func (m *matches) near(object *dump.Object) int {
	if object != nil {
		if match, found := m.objects[object.Hash]; found {
			return max(match.near, 0)
		}
	}
	return -1
}

// excerpt quotes the first match in an entry that has one.
func (m *matches) excerpt(entry *session.Entry, content *session.Content) api.Excerpt {
	const margin = 1000 // more than an excerpt takes, even if all of it is escaped
	text, _ := m.query.textNear(content.Raw, m.near(entry.Object), margin)
	return m.query.excerpt(text)
}

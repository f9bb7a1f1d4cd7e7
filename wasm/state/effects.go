// Package state holds what the views show and how it changes. It reaches the
// page only through a loop.Scope, so it runs under plain go test.
package state

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strconv"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// Route adds a query, given as names and values, to a route's name.
func Route(name string, query ...any) string {
	for i := 0; i < len(query); i += 2 {
		name += string("?&"[min(i, 1)]) + fmt.Sprint(query[i]) + "=" + url.QueryEscape(fmt.Sprint(query[i+1]))
	}
	return name
}

// randomID names a piece of work to the host.
func randomID() string { return strconv.FormatUint(rand.Uint64(), 36) }

// RefusedError is a failure that the host or the plugin put into words.
type RefusedError struct{ api.Reply }

func (e *RefusedError) Error() string { return e.Reply.Error }

// Code is the code of a refusal, or "".
func Code(err error) string {
	if refused, ok := errors.AsType[*RefusedError](err); ok {
		return refused.Code
	}
	return ""
}

// refusedByHost tells the host's own refusal from a failure to reach it.
func refusedByHost(err error) bool {
	const codeHostDown = "HOST_DOWN" // from the Node half
	refused, ok := errors.AsType[*RefusedError](err)
	return ok && refused.Code != codeHostDown
}

type request struct {
	Route string `json:"route"`
	Body  any    `json:"body,omitempty"`
}

// reply is a pointer to a type that embeds api.Reply.
type reply[T any] interface {
	*T
	Outcome() api.Reply
}

// get fetches a route. done has the reply or an error, never both.
func get[T any, P reply[T]](scope *loop.Scope, route string, done func(P, error)) (cancel func()) {
	return post(scope, route, nil, done)
}

// post is get with a JSON body.
func post[T any, P reply[T]](scope *loop.Scope, route string, body any, done func(P, error)) (cancel func()) {
	return scope.Call("fetch", request{Route: route, Body: body}, func(result string, err error) {
		value := P(new(T))
		if err == nil {
			err = json.Unmarshal([]byte(result), value)
		}
		if err == nil && !value.Outcome().OK {
			err = &RefusedError{value.Outcome()}
		}
		if err != nil {
			value = nil
		}
		done(value, err)
	})
}

// after runs do once delay has passed and the page is visible.
func after(scope *loop.Scope, delay time.Duration, do func()) (cancel func()) {
	return scope.Call("sleep", delay.Milliseconds(), func(string, error) { do() })
}

// task is a place for one effect at a time. The zero value is idle.
type task struct{ cancel func() }

func (t *task) running() bool { return t.cancel != nil }

// set replaces the running effect. With nil it only stops it, which is also how its own callback marks it done.
func (t *task) set(cancel func()) {
	if t.cancel != nil {
		t.cancel()
	}
	t.cancel = cancel
}

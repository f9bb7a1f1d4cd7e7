// Package state holds what the views show and how it changes. It reaches the
// page only through a loop.Scope, so it runs under plain go test.
package state

import (
	"encoding/json"
	"errors"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// RefusedError is a reply of the host, or of the Node half, that says why a request failed.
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
	refused, ok := errors.AsType[*RefusedError](err)
	return ok && refused.Code != api.CodeHostDown
}

type request struct {
	Route string `json:"route"`
	Body  any    `json:"body,omitempty"`
}

type outcome interface{ Outcome() api.Reply }

// reply is a pointer to a type that embeds api.Reply.
type reply[T any] interface {
	*T
	outcome
}

// get fetches a route. done has the reply or an error, never both.
func get[T any, P reply[T]](scope *loop.Scope, route string, done func(P, error)) (cancel func()) {
	return post(scope, route, nil, done)
}

// post is get with a JSON body.
func post[T any, P reply[T]](scope *loop.Scope, route string, body any, done func(P, error)) (cancel func()) {
	value := P(new(T))
	return fetchInto(scope, request{Route: route, Body: body}, value, func(err error) {
		if err != nil {
			value = nil
		}
		done(value, err)
	})
}

// fetchInto is the part of post that is not generic. The wasm holds a copy of post for each type of reply.
func fetchInto(scope *loop.Scope, r request, value outcome, done func(error)) (cancel func()) {
	return scope.Call("fetch", r, func(result string, err error) {
		if err == nil {
			err = json.Unmarshal([]byte(result), value)
		}
		if err == nil && !value.Outcome().OK {
			err = &RefusedError{value.Outcome()}
		}
		done(err)
	})
}

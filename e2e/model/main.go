// Command model is a scripted stand-in for DeepSeek's and Anthropic's APIs, for tests and demos.
//
// It listens on a free loopback port, prints its URL, and exits at the end of
// its input, so that it never outlives the process that started it.
//
//	POST /chat/completions       the protocol of DSH 0.1
//	POST /v1/messages            the protocol of DSH 0.2
//	POST /anthropic/v1/messages  the same protocol with Anthropic's cache
//	POST /v1/files               image uploads of DSH 0.2
//	GET  /control/requests       what it received, oldest first; ?session= narrows it
//	POST /control/reset          forgets requests, repeats and the prefix cache
//
// # Directives
//
// A reply depends on the request's content, never on the order of arrival.
// Directives in the newest human prompt script the turn. Square brackets inside
// one must balance. Each of these is one step, and an answer follows the last:
//
//	[[bash COMMAND]]     call the bash tool
//	[[tool NAME JSON]]   call any tool
//	[[subagent PROMPT]]  start a subagent; PROMPT may hold directives of its own
//
// These shape the next step, or the answer if no step follows them:
//
//	[[say TEXT]]         reply with exactly TEXT, the same on every repeat
//	[[when A && B => TEXT]]  reply with TEXT if the request holds A and B outside directives; the first that fits wins
//	[[long N]]           reply with N characters
//	[[chunks N]]         stream the text in N chunks, lengthening it if need be
//	[[slow MS]]          wait MS milliseconds before each chunk
//	[[fail STATUS]]      answer with that HTTP status, every time
//	[[flaky N]]          answer 503 to a session's first N attempts (default 1)
//	[[cut]]              end the stream after the text, without finishing it
//	[[hang]]             stop after the text until the client goes away
//	[[usage JSON]]       report {"input", "cached", "output"}; input excludes cached
//	[[no-usage]]         report no usage
//	[[cache-miss]]       report no cached tokens
//	[[idle MINUTES]]     age the cache by that long first
//
// Without them the answer is short, has reasoning, quotes the prompt and ends in
// "(take N)", where N counts repeats of the same conversation. A tool named think
// is called first whenever it is offered. Title and compaction calls ignore
// directives. A malformed directive, an empty user message, a tool call without its
// result and a result without its call get status 400.
package main

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
)

func main() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	go func() { log.Fatal(http.Serve(listener, newServer())) }()
	fmt.Printf("http://%s\n", listener.Addr())
	if _, err := io.Copy(io.Discard, os.Stdin); err != nil {
		log.Fatal(err)
	}
}

// Package dumptest makes dumps for tests, through the real writer.
package dumptest

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/private"
	"github.com/dsh-retake/dsh-retake/host/wire"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
)

// T is what the package needs of a testing.T or a rapid.T.
type T interface {
	Helper()
	Fatal(args ...any)
}

// Quote is the JSON of a string.
func Quote(s string) string { return jsonstr.Quote(s) }

// Text is a text block.
func Text(text string) string { return `{"type":"text","text":` + Quote(text) + "}" }

// Message is a message in the dialect of DSH 0.2.
func Message(role, source string, blocks ...string) string {
	return fmt.Sprintf(`{"role":%q,"content":[%s],"source":{"kind":%q}}`, role, strings.Join(blocks, ","), source)
}

// System is a system message.
func System(text string) string { return Message("system", "system-prompt", Text(text)) }

// User is a human's prompt.
func User(text string) string { return Message("user", "user", Text(text)) }

// Context is a message that source injected.
func Context(source, text string) string { return Message("user", source, Text(text)) }

// Assistant is a reply.
func Assistant(text string) string { return Message("assistant", "model", Text(text)) }

// Tool is a tool's result.
func Tool(text string) string { return Message("tool", "tool", Text(text)) }

// Tools is a tool list.
func Tools(names ...string) string {
	tools := make([]string, len(names))
	for i, name := range names {
		tools[i] = fmt.Sprintf(`{"name":%q,"description":"The %s tool."}`, name, name)
	}
	return "[" + strings.Join(tools, ",") + "]"
}

// Sent is an HTTP request that was accepted.
func Sent(body string) *wire.Exchange {
	return &wire.Exchange{URL: "https://api.example.com/v1/messages", Status: 200, Body: body}
}

// Call is one model call to store.
type Call struct {
	dump.Facts
	ID       string // made up if empty
	ReplyID  string
	Sections []dump.Section
	Exchange *wire.Exchange
	Absence  wire.Absence
	Messages []string
	Options  []string // keys and JSON values in turn, such as "tools" or "purpose"
	Provider string   // "test" if empty
	Model    string   // "test-model" if empty
	Reply    string   // its text
	// Response replaces the plain one made of Reply. Unanswered stores none.
	Response   *dump.Response
	Unanswered bool
}

// Session writes one dump folder.
type Session struct {
	Dir   string
	Index *dump.Index
	Clock time.Time // of the last call; each is a second later

	t      T
	writer dump.Writer
}

// NewSession prepares the folder dir.
func NewSession(t T, dir string) *Session {
	return &Session{Dir: dir, Index: dump.NewIndex(dir), Clock: time.Date(2026, 1, 5, 12, 0, 0, 0, time.UTC), t: t}
}

// Record is the record of a call, without storing it.
func (s *Session) Record(call Call) *dump.Record {
	s.t.Helper()
	value := func(raw string) dump.Value {
		v, err := dump.NewValue(raw)
		if err != nil {
			s.t.Fatal(err)
		}
		return v
	}
	request := new(dump.Request)
	options := append([]string{"provider", Quote(cmp.Or(call.Provider, "test")), "model", Quote(cmp.Or(call.Model, "test-model"))}, call.Options...)
	for i := 0; i < len(options); i += 2 {
		request.Fields = append(request.Fields, dump.Field{Key: options[i], Value: value(options[i+1])})
	}
	for _, message := range call.Messages {
		request.Messages = append(request.Messages, value(message))
	}
	s.Clock = s.Clock.Add(time.Second)
	id := cmp.Or(call.ID, fmt.Sprintf("%p-%d", s, s.Clock.Unix()))
	return &dump.Record{Facts: call.Facts, ID: id, At: s.Clock, Request: request, Sections: dump.SectionsValue(call.Sections)}
}

// Add stores calls.
func (s *Session) Add(calls ...Call) {
	s.t.Helper()
	for _, call := range calls {
		record := s.Record(call)
		record.Exchange, record.Absence = call.Exchange, call.Absence
		response := cmp.Or(call.Response, &dump.Response{At: s.Clock, Reason: `{"kind":"stop"}`, Blocks: "[" + Text(call.Reply) + "]"})
		if call.ReplyID != "" {
			response = new(*response)
			response.ReplyID = call.ReplyID
		}
		err := s.writer.WriteRequest(s.Index, record)
		if err == nil && !call.Unanswered {
			err = s.writer.WriteResponse(s.Index, record, response)
		}
		if err != nil {
			s.t.Fatal(err)
		}
	}
}

// Chat stores count turns that only append: "prompt 1", "answer 1" and so on, after a system prompt.
// It returns the history, with the last answer.
func (s *Session) Chat(count int) []string {
	s.t.Helper()
	history := []string{System("Be brief.")}
	for turn := 1; turn <= count; turn++ {
		answer := fmt.Sprint("answer ", turn)
		history = append(history, User(fmt.Sprint("prompt ", turn)))
		s.Add(Call{Messages: history, Reply: answer})
		history = append(history, Assistant(answer))
	}
	return history
}

// Edit rewrites one of the session's files, as damage or an editor would.
func (s *Session) Edit(name string, edit func(lines []string) []string) {
	s.t.Helper()
	path := filepath.Join(s.Dir, name)
	data, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(path, []byte(strings.Join(edit(strings.Split(string(data), "\n")), "\n")), private.FileMode)
	}
	if err != nil {
		s.t.Fatal(err)
	}
}

// Cases is the folder of the sessions that dsh-llm-dump wrote.
func Cases() string {
	return filepath.Join(moduleRoot, "host", "dump", "testdata")
}

// moduleRoot is found at start-up, while the working directory is still the package under test.
var moduleRoot = func() string {
	dir, _ := os.Getwd()
	for dir != filepath.Dir(dir) {
		_, err := os.Stat(filepath.Join(dir, "go.mod"))
		if err == nil {
			break
		}
		dir = filepath.Dir(dir)
	}
	return dir
}()

// CaseNames lists the folders in Cases.
func CaseNames() (names []string) {
	found, _ := fs.Glob(os.DirFS(Cases()), "*/"+dump.RequestsFile) // the pattern is valid
	for _, path := range found {
		names = append(names, filepath.Dir(path))
	}
	return names
}

// CopyCases puts every one of Cases under a dump root.
func CopyCases(t T, root string) {
	t.Helper()
	if err := os.CopyFS(root, os.DirFS(Cases())); err != nil {
		t.Fatal(err)
	}
}

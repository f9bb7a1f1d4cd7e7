package main

import (
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"
)

// A protocol reads one provider API's requests, caches them by its rules, and words its replies.
type protocol interface {
	parse(body []byte) (conversation, error)
	// admit gives the input usage of a request, and leaves in the cache what the provider would.
	admit(cache prefixCache, c *conversation, r reply) usage
	events(r reply, u *usage) (content, ending []event)
}

// A record is one model call as it arrived, and how it was answered.
type record struct {
	conversation
	SessionID string  `json:"sessionId"`
	Kind      string  `json:"kind"`
	Time      float64 `json:"time"` // Unix milliseconds
	Raw       []byte  `json:"raw"`
	Status    int     `json:"status"`
	Reply     string  `json:"reply"`
	Usage     *usage  `json:"usage"`
}

type server struct {
	mu       sync.Mutex
	records  []record
	cache    prefixCache
	takes    map[string]int // by position, so that a retry in a forked session counts too
	attempts map[string]int // by session and position
}

func newServer() http.Handler {
	s := &server{cache: prefixCache{}, takes: map[string]int{}, attempts: map[string]int{}}
	files := &fileStore{images: map[string]image{}}
	mux := http.NewServeMux()
	mux.Handle("POST /chat/completions", s.generate(completions{}))
	mux.Handle("POST /v1/messages", s.generate(messagesAPI{files: files}))
	mux.Handle("POST /anthropic/v1/messages", s.generate(anthropicAPI{messagesAPI{files: files}}))
	mux.HandleFunc("POST /v1/files", files.upload)
	mux.HandleFunc("GET /control/requests", s.listRequests)
	mux.HandleFunc("POST /control/reset", s.reset)
	return mux
}

func (s *server) generate(p protocol) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		call := record{
			SessionID: r.Header.Get("X-Deepseek-Harness-Session-Id"),
			Time:      float64(time.Now().UnixMicro()) / 1000,
			Status:    http.StatusBadRequest,
		}
		var err error
		call.Raw, err = io.ReadAll(r.Body)
		if err == nil {
			call.conversation, err = p.parse(call.Raw)
		}
		call.Kind = requestKind(&call.conversation, r.Header.Get("X-Deepseek-Harness-Compact") != "")

		var planned reply
		s.mu.Lock()
		if err == nil {
			planned, err = s.decide(p, &call)
		}
		s.records = append(s.records, call)
		// Unlocking lets tests see the record. They cancel a hanging call as soon as they do,
		// so for such a call the lock is held until its text has been sent.
		publish := sync.OnceFunc(s.mu.Unlock)
		if !planned.hang || planned.delayMS > 0 {
			publish()
		}

		if err != nil {
			writeError(w, call.Status, err.Error())
			return
		}
		content, ending := p.events(planned, call.Usage)
		stream(r.Context(), w, planned.step, content, ending)
		publish()
		if planned.hang {
			<-r.Context().Done()
		}
	}
}

// decide plans the reply and notes the outcome in the record. The caller holds s.mu.
func (s *server) decide(p protocol, call *record) (reply, error) {
	position := call.Kind + call.position()
	planned, err := compose(&call.conversation, call.Kind, s.takes[position]+1)
	if err != nil {
		return reply{}, err
	}
	s.attempts[call.SessionID+position]++
	if s.attempts[call.SessionID+position] <= planned.flaky {
		planned.failStatus = http.StatusServiceUnavailable
	}
	if planned.failStatus != 0 {
		call.Status = planned.failStatus
		return reply{}, fmt.Errorf("scripted failure: %s", http.StatusText(call.Status))
	}
	s.takes[position]++
	call.Status, call.Reply = http.StatusOK, planned.text
	s.cache.idle(time.Duration(planned.idleMinutes) * time.Minute)
	call.Usage = planned.reportedUsage(p.admit(s.cache, &call.conversation, planned))
	return planned, nil
}

func (s *server) listRequests(w http.ResponseWriter, r *http.Request) {
	session := r.URL.Query().Get("session")
	matching := []record{}
	s.mu.Lock()
	for _, call := range s.records {
		if session == "" || call.SessionID == session {
			matching = append(matching, call)
		}
	}
	s.mu.Unlock()
	writeJSON(w, http.StatusOK, matching)
}

func (s *server) reset(w http.ResponseWriter, _ *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.records = nil
	clear(s.cache)
	clear(s.takes)
	clear(s.attempts)
	w.WriteHeader(http.StatusNoContent)
}

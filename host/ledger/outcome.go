package ledger

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// ending is what a call's response tells. It keeps no read buffer alive. The zero value is a call without one.
type ending struct {
	status           string
	failure          jsonstr.String
	ms, firstTokenMs *float64
	usage            []byte
	tokens           *api.Tokens
	searches         int32
	oddUsage         bool
}

func readEnding(s *session.Session, call *dump.Call) (e ending) {
	const failureBytes = 1000
	response, err := s.Response(call)
	if err != nil {
		return e
	}
	e.status = strings.Clone(cmp.Or(response.Kind(), api.StatusUnfinished))
	e.ms = duration(response.Ms)
	if response.FirstTokenMs != nil {
		e.firstTokenMs = duration(*response.FirstTokenMs)
	}
	if response.Interrupted {
		e.failure = jsonstr.String(strings.Clone(jsonstr.Cut(response.Failure(), failureBytes)))
	}
	e.tokens, e.oddUsage = readUsage(response.Usage)
	if e.tokens != nil || e.oddUsage {
		e.usage = []byte(response.Usage)
	}
	e.searches = countSearches(call, &response)
	return e
}

// outcome is what the dump itself records of the call at position i, which ended so.
func (e ending) outcome(s *session.Session, i int) api.Call {
	call := s.Calls[i]
	c := api.Call{
		Index: i, Seq: call.Seq, At: call.At, Purpose: cmp.Or(call.Purpose, api.PurposeChat),
		Provider: call.Provider, Model: call.Model, Effort: call.Effort, Rebuilt: call.Rebuilt, Causes: []api.Break{},
		Status: cmp.Or(e.status, api.StatusPending), Failure: e.failure, Ms: e.ms, FirstTokenMs: e.firstTokenMs,
		Usage: e.usage, Tokens: e.tokens, OddUsage: e.oddUsage, Searches: int(e.searches),
	}
	if call.Purpose == "" && s.Unrelated() {
		c.Purpose = api.PurposeOneOff
	}
	return c
}

// searchTool asks a model of its own, by a request that passes none of DSH's hooks.
const searchTool = "web_search"

func countSearches(call *dump.Call, response *dump.Response) (searches int32) {
	if call.Purpose != "" || !strings.Contains(response.Blocks, searchTool) {
		return 0
	}
	for _, block := range message.Parse(response.Message(call)).Blocks {
		if block.Type == message.BlockToolCall && block.Name == searchTool {
			searches++
		}
	}
	return searches
}

func duration(ms float64) *float64 {
	if ms < 0 || math.IsInf(ms, 0) {
		return nil
	}
	return &ms
}

// readUsage gives nil for usage that is missing, and also reports odd for usage that cannot be true.
func readUsage(usage string) (tokens *api.Tokens, odd bool) {
	var input, output, read, written, reasoning *int
	r := rawjson.NewReader(usage)
	for key := range r.Members() {
		var figure **int
		switch key {
		case "inputTokens":
			figure = &input
		case "outputTokens":
			figure = &output
		case "cacheReadTokens":
			figure = &read
		case "cacheWriteTokens":
			figure = &written
		case "reasoningTokens":
			figure = &reasoning
		default:
			continue
		}
		if raw := r.Raw(); raw != "null" {
			count, err := strconv.ParseUint(raw, 10, 31)
			*figure = new(int(count))
			odd = odd || err != nil
		}
	}
	switch {
	case input == nil && output == nil && read == nil:
		return nil, odd
	case odd || input == nil || output == nil:
		return nil, true
	}
	tokens = &api.Tokens{Cached: read, Uncached: *input, Written: written, Output: *output, Reasoning: reasoning}
	if written != nil {
		tokens.Uncached += *written
	}
	if tokens.Prompt() == 0 { // no request is empty: this is how DSH 0.2 passes on that none was reported
		return nil, tokens.Output > 0
	}
	return tokens, false
}

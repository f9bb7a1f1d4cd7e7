package wire_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/dsh-retake/dsh-retake/host/wire"
)

func headers(pairs ...string) (list []wire.Header) {
	for i := 0; i < len(pairs); i += 2 {
		list = append(list, wire.Header{Name: pairs[i], Value: pairs[i+1]})
	}
	return list
}

func TestTheModelsRequestIsChosen(t *testing.T) {
	stream := headers("content-type", "text/event-stream; charset=utf-8")
	var (
		refresh     = &wire.Observed{Status: 200, Body: `{"grant_type":"refresh_token","refresh_token":"r"}`}
		formRefresh = &wire.Observed{Status: 200, Body: "grant_type=refresh_token&scope=big-model"}
		answered    = &wire.Observed{Status: 200, Body: `{"novel":[]}`, ResponseHeaders: stream}
		refused     = &wire.Observed{Status: 400, Body: `{"model":"big-model","messages":[]}`}
		counted     = &wire.Observed{Status: 200, Body: `{"messages":[]}`}
		binary      = &wire.Observed{Status: 400, Body: "\x0a\x09big-model\xff"}
		tooLong     = &wire.Observed{Status: 413, Body: `{"contents":[{"te`, Cut: true}
		noBody      = &wire.Observed{Status: 200, ResponseHeaders: stream}
	)
	for name, test := range map[string]struct {
		all     []*wire.Observed
		want    *wire.Observed
		absence wire.Absence
	}{
		"between other traffic":  {all: []*wire.Observed{refresh, answered, counted}, want: answered},
		"the last try":           {all: []*wire.Observed{refused, refresh, answered}, want: answered},
		"a refusal":              {all: []*wire.Observed{counted, refused, refresh}, want: refused},
		"not JSON":               {all: []*wire.Observed{binary, formRefresh}, want: binary},
		"cut short":              {all: []*wire.Observed{tooLong}, want: tooLong},
		"only token refreshes":   {all: []*wire.Observed{refresh, formRefresh}, absence: wire.Unseen},
		"no request":             {absence: wire.Unseen},
		"a Node that tells less": {all: []*wire.Observed{noBody}, absence: wire.Unseen},
		"it, and no response":    {all: []*wire.Observed{{Unreported: true, Error: "ECONNRESET"}}, absence: wire.Unseen},
		"no connection":          {all: []*wire.Observed{{Error: "ECONNREFUSED"}}, absence: wire.Unsent},
		"dropped":                {all: []*wire.Observed{{Status: 200, Dropped: true}}, absence: wire.Dropped},
	} {
		if got, absence := wire.Choose(test.all, "big-model"); got != test.want || absence != test.absence {
			t.Errorf("%s: got %+v, %q", name, got, absence)
		}
	}
}

func TestNoCredentialIsKept(t *testing.T) {
	upstream := "sk-ant-api03-" + strings.Repeat("Zq7xW2", 15) + "AA"
	observed := &wire.Observed{
		URL: "https://user:SECRET-0@relay.example.com/t/SECRET-one/v1?key=SECRET-two&alt=sse&tenant=SECRET-3&SECRET-4",
		Headers: headers("authorization", "Bearer SECRET-one", "x-goog-api-key", "SECRET-five", "x-team", "SECRET-6",
			"content-type", "application/json", "content-length", "9"),
		Status:          401,
		ResponseHeaders: headers("set-cookie", "SECRET-7", "x-request-id", "req_1"),
		Error:           `{"error":"SECRET-one, SECRET-two, SECRET-five and SECRET-eight are wrong; so is ` + upstream + `"}`,
		Body:            `{"messages":[{"key":"kept"}],"api_key":"SECRET-eight","max_tokens":5}`,
	}
	var scrubber wire.Scrubber
	for range 2 { // it remembers what it learned of a URL
		got := scrubber.Scrub(observed)
		stored, _ := json.Marshal(got)
		if all := string(stored) + got.Body; strings.Contains(all, "SECRET") || strings.Contains(all, upstream) {
			t.Fatal(all)
		}
		want := &wire.Exchange{
			URL:     "https://relay.example.com/t/[credential]/v1?alt=sse",
			Headers: headers("content-type", "application/json"),
			Credentials: []wire.Credential{
				{Header: "authorization", Scheme: "Bearer"}, {Header: "x-goog-api-key"}, {Parameter: "key"},
			},
			Omitted: []string{"x-team", "?tenant"},
			Status:  401, RequestID: "req_1", Error: got.Error, Scrubbed: true,
			Body: `{"messages":[{"key":"kept"}],"api_key":"[credential]","max_tokens":5}`,
		}
		if difference := cmp.Diff(want, got); difference != "" || !strings.Contains(got.Error, "are wrong") {
			t.Fatal(difference, got.Error)
		}
	}
}

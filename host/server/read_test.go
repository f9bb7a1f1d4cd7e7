package server_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/dump"
	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/server"
	st "github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func TestTheGuard(t *testing.T) {
	h := st.New(t)
	for name, test := range map[string]struct {
		method, token, contentType string
		length                     int64
		status                     int
	}{
		"no token":         {"GET", "", "", 0, 401},
		"a wrong token":    {"GET", "Bearer " + h.Token + "x", "", 0, 401},
		"no scheme":        {"GET", h.Token, "", 0, 401},
		"the token":        {"GET", "Bearer " + h.Token, "", 0, 200},
		"another method":   {"PUT", "Bearer " + h.Token, "", 0, 405},
		"a form post":      {"POST", "Bearer " + h.Token, "text/plain", 0, 415},
		"an oversize body": {"POST", "Bearer " + h.Token, "application/json; charset=utf-8", server.MaxBody + 1, 413},
	} {
		request := httptest.NewRequest(test.method, "/api/dsh-dumps/overview", nil)
		request.Header.Set("Authorization", test.token)
		request.Header.Set("Content-Type", test.contentType)
		request.ContentLength = test.length
		response := httptest.NewRecorder()
		h.ServeHTTP(response, request)
		var reply api.Reply
		err := json.Unmarshal(response.Body.Bytes(), &reply)
		if response.Code != test.status || err != nil || reply.OK != (test.status == 200) || response.Header().Get("Cache-Control") != "no-store" {
			t.Errorf("%s: %d %s", name, response.Code, response.Body)
		}
	}
}

func TestBadParametersAreNamed(t *testing.T) {
	h := st.New(t)
	h.Session("s").Chat(1)
	for route, want := range map[string]string{
		"stream": "400 invalid id", "stream?id=..": "400 invalid id", "stream?id=.": "400 invalid id", "stream?id=a%2Fb": "400 invalid id",
		"stream?id=s&offset=-1": "400 invalid request: offset", "stream?id=s&limit=1.5": "400 invalid request: limit",
		"entry?id=s&i=x": "400 invalid request: i ", "entry?id=s&i=3": "404 entry not found", "entry?id=s&as=pdf": "400 invalid request: as",
		"rows?id=s&indexes=1,,2": "400 invalid request: indexes", "rows?id=s&indexes=0" + strings.Repeat(",0", 1000): "400 invalid request: more than",
		"image?attachment=sha256:../../x": "400 invalid request: attachment", "nothing": "404 not found",
	} {
		response := h.Do(route, "")
		var reply api.Reply
		_ = json.Unmarshal(response.Body.Bytes(), &reply)
		if got := fmt.Sprint(response.Code, " ", reply.Error); !strings.HasPrefix(got, want) {
			t.Errorf("%.40s: got %s, want %s", route, got, want)
		}
	}
}

func TestStreamPages(t *testing.T) {
	h := st.New(t)
	history := make([]string, 1200)
	for i := range history {
		history[i] = dt.User(fmt.Sprint(i))
	}
	h.Session("s").Add(dt.Call{Messages: history, Unanswered: true})
	for query, want := range map[string][2]int{
		"": {0, 1200}, "&limit=0": {0, 0}, "&offset=499&limit=502": {499, 502}, "&offset=1199&limit=9223372036854775807": {1199, 1}, "&offset=5000": {0, 0},
	} {
		stream := st.Get[api.Stream](h, "stream?id=s"+query)
		if stream.Total != 1200 || stream.RequestCount != 1 || len(stream.Entries) != want[1] {
			t.Errorf("%q: %d of %d entries", query, len(stream.Entries), stream.Total)
		}
		for i, entry := range stream.Entries {
			if entry.Index != want[0]+i || string(entry.Summary) != fmt.Sprint(entry.Index) || entry.Source != "user" {
				t.Fatalf("%q: entry %d is %+v", query, i, entry)
			}
		}
	}
}

func TestAnUnknownSessionHasEmptyLists(t *testing.T) {
	h := st.New(t)
	body := h.Do("stream?id=unknown", "").Body.String()
	for _, want := range []string{`"ok":true`, `"entries":[]`, `"segments":[]`, `"damage":[]`} {
		if !strings.Contains(body, want) {
			t.Errorf("no %s in %s", want, body)
		}
	}
	if _, err := os.Stat(h.Root); err == nil {
		t.Error("reading made a folder")
	}
}

func TestEntryContent(t *testing.T) {
	h := st.New(t)
	dt.CopyCases(t, h.Root)
	for route, want := range map[string]string{
		"entry?id=plain":                   `"content":{"role":"system","content":[{"type":"text","text":"You are a coding agent."}],"id":"sys"`,
		"entry?id=plain&i=6":               `}],"source":{"kind":"model","provider":"deepseek","model":"deepseek-chat"}}}}`,
		"entry?id=large-top-field&i=1":     `],"toolHistory":{`,
		"entry?id=tool-result-blocks":      `"content":{"role":"system","content":[{"type":"text","text":"You are a coding agent.\n`,
		"entry?id=unicode-and-numbers&i=1": `"text":"high \ud83d low \ude00 `,
	} {
		if body := h.Do(route, "").Body; !strings.Contains(body.String(), want) || !json.Valid(body.Bytes()) {
			t.Errorf("%s: got %.600s", route, body)
		}
	}
	download := h.Do("entry?id=tools&i=6&as=text", "")
	if got := download.Header().Get("Content-Disposition"); got != "attachment; filename=tools_entry6.txt" || !strings.HasPrefix(download.Body.String(), "### User\n\n<b>") {
		t.Errorf("got %s: %s", got, download.Body)
	}
}

func TestAnEditedObjectIsFlaggedWhereItIsShown(t *testing.T) {
	h := st.New(t)
	s := h.Session("s")
	s.Chat(1)
	st.Get[api.Stream](h, "stream?id=s") // verified once, before the edit
	s.Edit(dump.ObjectsFile, func(lines []string) []string {
		return []string{lines[0], strings.Replace(lines[1], "prompt 1", "a forged prompt", 1), ""}
	})
	stream := st.Get[api.Stream](h, "stream?id=s")
	if entry := stream.Entries[1]; entry.Summary != "a forged prompt" || !entry.Damage.Exists() || len(stream.Damage) != 1 || stream.Damage[0].Line != 2 {
		t.Errorf("got %+v, damage %v", entry, stream.Damage)
	}
}

func TestOutlineSaysWhenNothingChanged(t *testing.T) {
	h := st.New(t)
	s := h.Session("s")
	history := s.Chat(1)
	first := st.Get[api.Outline](h, "outline?id=s")
	if again := st.Get[api.Outline](h, "outline?id=s&revision="+first.Revision); first.Kinds != "sua" || !again.Unchanged {
		t.Errorf("first %+v, again %+v", first, again)
	}
	s.Add(dt.Call{Messages: append(history, dt.Context("time-context", "noon"))})
	if grown := st.Get[api.Outline](h, "outline?id=s&revision="+first.Revision); grown.Kinds != "suaca" || grown.Epoch != first.Epoch {
		t.Errorf("got %+v", grown)
	}
}

func TestImageServesOnlyRasterImages(t *testing.T) {
	h := st.New(t)
	for digit, test := range map[string]struct {
		content string
		status  int
	}{"a": {"\x89PNG\r\n\x1a\n", 200}, "b": {`<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>`, 415}, "c": {"", 404}} {
		digest := strings.Repeat(digit, 64)
		if dir := filepath.Join(h.Home, "attachments", "v1", "objects", digest[:2]); test.content != "" {
			if os.MkdirAll(dir, 0o700) != nil || os.WriteFile(filepath.Join(dir, digest), []byte(test.content), 0o600) != nil {
				t.Fatal("cannot write the attachment")
			}
		}
		response := h.Do("image?attachment=sha256:"+digest, "")
		if response.Code != test.status || (response.Header().Get("Content-Type") == "image/png") != (test.status == http.StatusOK) {
			t.Errorf("%s: %d %v", digit, response.Code, response.Header())
		}
	}
}

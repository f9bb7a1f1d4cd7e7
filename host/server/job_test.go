package server_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/dsh-retake/dsh-retake/host/job"
	"github.com/dsh-retake/dsh-retake/host/server/servertest"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// stalledClient reads nothing of its reply until it is let go.
type stalledClient struct {
	*httptest.ResponseRecorder
	letGo chan struct{}
}

func (c stalledClient) Write(data []byte) (int, error) {
	<-c.letGo
	return c.ResponseRecorder.Write(data)
}

func TestStalledExportsDelayOnlyTheirOwnSessionsExports(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := servertest.New(t)
		h.Session("slow").Chat(1)
		h.Session("other").Chat(1)
		letGo := make(chan struct{})
		defer close(letGo)
		for range job.MostRunning + 1 {
			body := strings.NewReader(`{"id":"slow","deliver":"reply"}`)
			request := httptest.NewRequest(http.MethodPost, "/"+api.Prefix+"latest", body)
			request.Header.Set("Authorization", "Bearer "+h.Token)
			request.Header.Set("Content-Type", "application/json")
			go h.ServeHTTP(stalledClient{httptest.NewRecorder(), letGo}, request)
		}
		synctest.Wait()
		queued := make(chan *httptest.ResponseRecorder)
		go func() { queued <- h.Do("latest", `{"id":"slow","job":"queued"}`) }()
		synctest.Wait()

		// Were any of these to wait, synctest would report a deadlock.
		servertest.Get[api.Reply](h, "stream?id=slow")
		servertest.Get[api.Reply](h, "search?id=slow&q=a")
		servertest.Call[api.Reply](h, http.StatusOK, "latest", `{"id":"other"}`)
		servertest.Call[api.Reply](h, http.StatusOK, "capture", `{"httpBodies":false}`)
		if !servertest.Get[api.Progress[any]](h, "progress?job=queued").Waiting {
			t.Error("it does not wait for its turn")
		}
		servertest.Call[api.Reply](h, http.StatusOK, "cancel", `{"job":"queued"}`)
		response := <-queued
		if response.Code != http.StatusConflict || !strings.Contains(response.Body.String(), api.CodeCancelled) {
			t.Errorf("status %d: %s", response.Code, response.Body)
		}
	})
}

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

func TestStalledSearchesDelayOnlySearchesOfTheirSession(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := servertest.New(t)
		h.Session("slow").Chat(1)
		h.Session("other").Chat(1)
		letGo := make(chan struct{})
		defer close(letGo)
		for range job.MostRunning + 1 {
			request := httptest.NewRequest(http.MethodGet, "/"+api.Prefix+"search?id=slow&q=a", nil)
			request.Header.Set("Authorization", "Bearer "+h.Token)
			go h.ServeHTTP(stalledClient{httptest.NewRecorder(), letGo}, request)
		}
		synctest.Wait()
		queued := make(chan *httptest.ResponseRecorder)
		go func() { queued <- h.Do("search?id=slow&q=a&job=queued", "") }()
		synctest.Wait()

		// Were any of these to wait, synctest would report a deadlock.
		servertest.Get[api.Reply](h, "stream?id=slow")
		servertest.Get[api.Reply](h, "family?id=slow")
		servertest.Get[api.Reply](h, "search?id=other&q=a")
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

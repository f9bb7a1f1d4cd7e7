package cli_test

import (
	"fmt"
	"testing"

	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func TestSearchNamesTheSessionsThatShareAHit(t *testing.T) {
	h := newHome(t)
	ask := func(s *dt.Session) { s.Add(dt.Call{Messages: []string{dt.User("needle")}}) }
	h.session("root", "", ask)
	for n := range 70 {
		fork := h.session(fmt.Sprint("fork", n), "", ask)
		h.check(fork.Index.SaveMeta(api.Meta{Parent: "root"}))
	}
	h.run(0, "search needle -n 1").has("root 0 1 user [also in fork", "67 more] needle")
}

func TestShowGivesACarriedOverMessageOnce(t *testing.T) {
	h := newHome(t)
	h.session("s", "", func(s *dt.Session) {
		for _, end := range []string{"old end", "new end"} {
			s.Add(dt.Call{Messages: []string{dt.User("one"), dt.User("two"), dt.User(end)}, Unanswered: true})
		}
	})
	h.run(0, "show s --full").has("old end", "#3–4 carried over", "new end")
	h.run(0, "show s 4").has("two")
}

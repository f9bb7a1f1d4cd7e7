package inspector

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/proptest"
)

var deepSeekEfforts = []string{"off", "low", "high", "max"}

func TestAnEffortIsSentOnlyToAModelThatListsIt(t *testing.T) {
	for _, test := range []struct {
		wanted         string
		efforts        []string
		effort, notice string
	}{
		{"none", []string{"off", "high", "max"}, "off", ""},
		{"none", []string{"none", "high"}, "none", ""},
		{"medium", deepSeekEfforts, "high", "which lists off, low, high, max"},
		{"none", nil, "high", "which lists no efforts"},
		{"", deepSeekEfforts, "high", ""},
	} {
		got := decide(test.wanted, &dsh.EffortQuestion{Session: "s", Model: api.ForkModelInfo{Efforts: test.efforts}, Proposed: "high"}, map[string]override{})
		if got.Effort != test.effort || !strings.HasSuffix(got.Notice, test.notice) || (got.Notice == "") != (test.notice == "") {
			t.Errorf("%q of %v: got %+v", test.wanted, test.efforts, got)
		}
	}
}

func TestARetrysEffortIsNotSentToAnotherModelThatLacksIt(t *testing.T) {
	q := dsh.EffortQuestion{Session: "s", Picked: true, Retake: &dsh.Retake{Effort: "max", Picked: true}}
	if got := decide("off", &q, map[string]override{}); got.Effort != "" {
		t.Errorf("got %+v", got)
	}
}

func TestARetrysEffortEndsWithItsTurnAlsoWhereDSHLogsNoEnd(t *testing.T) {
	for _, test := range []struct {
		started, ended int
		want           string
	}{{0, 0, "max"}, {1, 0, "max"}, {1, 1, "off"}, {2, 0, "off"}} {
		q := dsh.EffortQuestion{Session: "s", Proposed: "max", Model: api.ForkModelInfo{Efforts: deepSeekEfforts}}
		q.Retake = &dsh.Retake{Effort: "max", TurnsStarted: test.started, TurnsEnded: test.ended}
		if got := decide("off", &q, map[string]override{}); got.Effort != test.want {
			t.Errorf("%+v: got %q", test, got.Effort)
		}
	}
}

func TestABranchGetsItsEffortBackAfterItsParentHas(t *testing.T) {
	overrides := map[string]override{}
	request := func(wanted, session, parent, proposed string) string {
		return decide(wanted, &dsh.EffortQuestion{Session: session, Parent: parent, Model: api.ForkModelInfo{Efforts: deepSeekEfforts}, Proposed: proposed}, overrides).Effort
	}
	got := []string{request("off", "a", "", "max"), request("", "a", "", "off"), request("", "a", "", "max"), request("", "b", "a", "off")}
	if strings.Join(got, " ") != "off max max max" {
		t.Errorf("got %q", got)
	}
}

// The test plays DSH, which proposes a session's last effort unless the user has picked one since.
func TestEverySessionGetsItsOwnEffortBack(t *testing.T) {
	type session struct{ id, parent, own, logged string }
	anyEffort := rapid.SampledFrom(append([]string{""}, deepSeekEfforts...))
	proptest.Check(t, func(t *rapid.T) {
		overrides, wanted := map[string]override{}, ""
		sessions := []*session{{id: "root"}}
		request := func(s *session, q dsh.EffortQuestion) {
			q.Session, q.Parent, q.Model.Efforts = s.id, s.parent, deepSeekEfforts
			s.logged = decide(wanted, &q, overrides).Effort
			want := wanted
			if q.Retake != nil && q.Retake.Effort != "" {
				want = q.Proposed
			} else if wanted == "" {
				want = s.own
			}
			if s.logged != want {
				t.Fatalf("%s was given %q, want %q", s.id, s.logged, want)
			}
		}
		pick := func() *session { return rapid.SampledFrom(sessions).Draw(t, "session") }
		fork := func() *session {
			parent := pick()
			sessions = append(sessions, &session{strings.Repeat("c", len(sessions)), parent.id, parent.own, parent.logged})
			return sessions[len(sessions)-1]
		}
		t.Repeat(map[string]func(*rapid.T){
			"set": func(t *rapid.T) { wanted = anyEffort.Draw(t, "wanted") },
			"turn": func(*rapid.T) {
				s := pick()
				request(s, dsh.EffortQuestion{Proposed: s.logged})
			},
			"pick": func(t *rapid.T) {
				s := pick()
				s.own = anyEffort.Draw(t, "own")
				request(s, dsh.EffortQuestion{Proposed: s.own, Picked: true})
			},
			"retry": func(*rapid.T) {
				s := fork()
				request(s, dsh.EffortQuestion{Proposed: s.logged, Picked: true, Retake: &dsh.Retake{Effort: s.logged, Picked: false}})
			},
			"retry with a picked effort": func(t *rapid.T) {
				s := fork()
				s.own = anyEffort.Draw(t, "own")
				request(s, dsh.EffortQuestion{Proposed: s.own, Picked: true, Retake: &dsh.Retake{Effort: s.own, Picked: true}})
			},
		})
	})
}

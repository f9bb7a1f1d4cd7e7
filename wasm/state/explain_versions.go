package state

import (
	"time"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

const versionsPoll = 2 * time.Second

// followVersions keeps the comparison current while it is on show. It cannot stop once both turns look finished,
// since a tool, a retry, steering or a subagent can add a call after any other.
func (x *Explanation) followVersions() {
	shown := &x.Versions
	shown.work.set(after(x.scope, versionsPoll, func() {
		if x.Question != AskVersions {
			shown.expire() // so that it loads when it is next shown
			return
		}
		shown.work.set(get(x.scope, shown.route, func(comparison *api.Comparison, err error) {
			if err == nil { // a failed poll leaves the comparison as it is shown
				shown.Value = comparison
			}
			x.followVersions()
		}))
	}))
}

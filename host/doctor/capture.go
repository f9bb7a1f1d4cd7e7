package doctor

import (
	"context"
	"fmt"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/wording"
)

func (e *exam) capture() {
	e.topic = "capture"
	const seeStatus = "Restart DSH and send a message. " +
		"If nothing is captured, the LLM Dump tab and DSH's standard error say why."
	ids, err := e.library.Store().Recent()
	if err != nil {
		e.found(Problem, err.Error(), "Mend the folder's permissions.")
		return
	}
	if len(ids) == 0 {
		e.found(Warning, "nothing has been captured yet", seeStatus)
		return
	}
	id := e.library.Latest(ids)
	s, err := e.library.Open(id)
	if err != nil {
		e.found(Problem, err.Error(), "Mend the permissions of that session's files.")
		return
	}
	defer s.Close()
	if len(s.Calls) > 0 {
		last := s.Calls[len(s.Calls)-1]
		age := max(time.Since(last.At), 0)
		finding := fmt.Sprintf("the last call was captured %s ago: call %d of %s",
			wording.Duration(new(float64(age.Milliseconds()))), last.Seq, id)
		if !last.Answered() && age > time.Hour {
			e.found(Warning, finding+", and its end was never recorded",
				"DSH may have been killed during that call. "+seeStatus)
		} else {
			e.fine("%s", finding)
		}
	}
	audit, err := s.Index().Audit(context.Background(), func(float64) {})
	switch {
	case err != nil:
		e.found(Problem, err.Error(), "Mend the permissions of that session's files.")
	case len(audit.Damage) > 0:
		first := audit.Damage[0]
		e.found(Problem, fmt.Sprintf("%s is damaged at %s:%d: %s", id, first.File, first.Line, first.Reason),
			"The rest stays readable. Run dsh-retake verify to check every session.")
	default:
		e.fine("every hash of %s matches", id)
	}
}

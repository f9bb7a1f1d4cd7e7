package doctor

import (
	"context"
	"time"

	"github.com/dsh-retake/dsh-retake/shared/text"
	"github.com/dsh-retake/dsh-retake/shared/wording"
)

func (e *exam) capture() {
	e.topic = "capture"
	ids, err := e.library.Store().Recent()
	if err != nil {
		e.failed(Problem, err, text.DoctorMendRoot)
		return
	}
	if len(ids) == 0 {
		e.found(Warning, e.words(text.DoctorNoCapture), e.words(text.DoctorSeeStatus))
		return
	}
	id := e.library.Latest(ids)
	s, err := e.library.Open(id)
	if err != nil {
		e.failed(Problem, err, text.DoctorMendSession)
		return
	}
	defer s.Close()
	if len(s.Calls) > 0 {
		last := s.Calls[len(s.Calls)-1]
		age := max(time.Since(last.At), 0)
		finding := e.words(text.DoctorLastCall, wording.Duration(new(float64(age.Milliseconds()))), last.Seq, id)
		if !last.Answered() && age > time.Hour {
			e.found(Warning, e.words(text.DoctorNeverEnded, finding), e.words(text.DoctorKilled, text.DoctorSeeStatus))
		} else {
			e.found(Fine, finding, "")
		}
	}
	audit, err := s.Index().Audit(context.Background(), func(float64) {})
	switch {
	case err != nil:
		e.failed(Problem, err, text.DoctorMendSession)
	case len(audit.Damage) > 0:
		first := audit.Damage[0]
		e.found(Problem, e.words(text.DoctorDamaged, id, first.File, first.Line, first.Reason),
			e.words(text.DoctorVerify))
	default:
		e.fine(text.DoctorHashesMatch, id)
	}
}

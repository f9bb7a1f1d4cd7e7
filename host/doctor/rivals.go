package doctor

import "github.com/dsh-retake/dsh-retake/shared/text"

// rivals are the plugins that dsh-retake replaces, with what each does if it stays loaded.
var rivals = []struct {
	name   string
	level  Level
	effect text.Phrase
}{
	{"dsh-dump-manager", Problem, text.DoctorHoldsRoutes},
	{"dsh-llm-dump", Warning, text.DoctorWritesDumps},
	{"dsh-llm-inspector", Warning, text.DoctorSameTools},
	{"dsh-conversation-retry", Warning, text.DoctorSameButtons},
}

func (e *exam) rivals(profiles []*profile) {
	e.topic = "rivals"
	before := len(e.checks)
	for _, p := range profiles {
		for _, rival := range rivals {
			if p.loads(rival.name) && p.loads(plugin) {
				e.found(rival.level, e.words(text.DoctorRival, p.name, rival.name, rival.effect),
					e.words(text.DoctorRun, p.command("remove "+rival.name)))
			}
		}
	}
	if format := e.library.Compatibility(); !format.OK {
		e.found(Problem, e.words(text.DoctorOtherFormat, *format.Found, format.Supported.Max),
			e.words(text.DoctorRemoveWriter))
	}
	if len(e.checks) == before {
		e.fine(text.DoctorNoRivals)
	}
}

package doctor

import "fmt"

// rivals are the plugins that dsh-retake replaces, with what each does if it stays loaded.
var rivals = []struct {
	name   string
	level  Level
	effect string
}{
	{"dsh-dump-manager", Problem, "holds the routes that dsh-retake needs"},
	{"dsh-llm-dump", Warning, "writes the dumps, so dsh-retake only reads them"},
	{"dsh-llm-inspector", Warning, "offers the same think tool and services"},
	{"dsh-conversation-retry", Warning, "adds a second set of Edit and Retry buttons"},
}

func (e *exam) rivals(profiles []*profile) {
	e.topic = "rivals"
	before := len(e.checks)
	for _, p := range profiles {
		for _, rival := range rivals {
			if p.loads(rival.name) && p.loads(plugin) {
				e.found(rival.level, fmt.Sprintf("profile %s has %s, which %s", p.name, rival.name, rival.effect),
					"Run "+p.command("remove "+rival.name)+", then restart DSH.")
			}
		}
	}
	if format := e.library.Compatibility(); !format.OK {
		e.found(Problem, fmt.Sprintf("the installed dsh-llm-dump writes format %d, and dsh-retake reads format %d",
			*format.Found, format.Supported.Max), "Remove dsh-llm-dump, and let dsh-retake capture.")
	}
	if len(e.checks) == before {
		e.fine("none of the plugins that dsh-retake replaces is loaded beside it")
	}
}

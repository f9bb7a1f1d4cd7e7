package rules

// lacking tells, for each of some rules, whether the record has left it out.
// remarks are the user's other sentences. A line that is more like one of those does not count for a rule.
func (rec *record) lacking(rules []rule, remarks []string) []bool {
	search := newSearch(rules, remarks, rec.inChinese())
	for _, l := range rec.lines {
		restated := search.strikeRestated(l)
		if l.couldBeRule() {
			search.strikeReworded(l, restated)
		}
	}
	search.strikeDoubtful()
	return search.lacks
}

// search starts from all the rules lacking, and strikes off each that a line may account for.
type search struct {
	rules   []rule
	remarks []topic
	lacks   []bool // by rule
	orphans int    // how many lines state a rule but resemble nothing that the user typed
}

func newSearch(rules []rule, remarks []string, inChinese bool) *search {
	s := new(search)
	for _, r := range rules {
		whole := r.subject.weight()
		if !inChinese {
			r.subject = r.subject.translatable()
		}
		understood := r.subject.weight() >= max(fullWeight, whole/2)
		s.rules = append(s.rules, r)
		s.lacks = append(s.lacks, understood)
	}
	for _, remark := range remarks {
		s.remarks = append(s.remarks, topicOf(remark))
	}
	return s
}

// strikeRestated strikes off the rules that a line clearly keeps, and reports whether there are any.
func (s *search) strikeRestated(l line) (found bool) {
	for n, r := range s.rules {
		if l.restates(r) {
			s.lacks[n] = false
			found = true
		}
	}
	return found
}

// strikeReworded strikes off the rules that a line touches at all, unless it is far more like another sentence.
func (s *search) strikeReworded(l line, restated bool) {
	const far = 3
	if restated && !l.binding {
		return
	}
	best := 0.0
	for _, r := range s.rules {
		best = max(best, l.likeness(r))
	}
	for _, remark := range s.remarks {
		best = max(best, remark.weightIn(l.meanings))
	}
	for n, r := range s.rules {
		likeness := l.likeness(r)
		if likeness >= fieldWeight && far*likeness >= best {
			s.lacks[n] = false
		}
	}
	if l.strict && !restated && best < fullWeight {
		s.orphans++
	}
}

// strikeDoubtful allows for rewordings that the glossary does not know. Each orphan line may be such a rewording of
// any rule without a literal in it. So those rules stay lacking only if there are far more of them than orphans.
func (s *search) strikeDoubtful() {
	const far = 2
	var doubtful []int
	for n, r := range s.rules {
		if s.lacks[n] && !r.literal {
			doubtful = append(doubtful, n)
		}
	}
	if len(doubtful) > far*s.orphans {
		return
	}
	for _, n := range doubtful {
		s.lacks[n] = false
	}
}

package mask

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// rule looks at each place where one of its stems stands, in any case.
type rule interface {
	follow(s *scan, stem span)
}

type cue struct {
	stem string // three bytes or more
	rule rule
}

const classes, triples = 64, 64 * 64 * 64

// cueTable groups the cues by the classes of their first three bytes, so that one lookup passes over most places.
type cueTable struct {
	classOf [256]uint32 // a letter has its own, in both cases; other bytes share theirs
	groupOf [triples]uint16
	groups  [][]cue // the first is empty
}

// allCues is made on first use, so that a command which masks nothing does not wait for it.
var allCues = sync.OnceValue(func() *cueTable {
	t := &cueTable{groups: [][]cue{nil}}
	for b := range t.classOf {
		t.classOf[b] = uint32(len(smalls) + b%(classes-len(smalls)))
	}
	for i := range smalls {
		t.classOf[smalls[i]], t.classOf[capitals[i]] = uint32(i), uint32(i)
	}
	for _, sh := range shapes {
		t.add(sh, strings.Fields(sh.prefixes)...)
	}
	for _, word := range slices.Backward(slices.Sorted(maps.Keys(senses))) { // "sign in" before "sign"
		t.add(senses[word], word)
	}
	for _, place := range slots() {
		t.add(place, strings.Split(place.stems, ",")...)
	}
	return t
})

func (t *cueTable) add(r rule, stems ...string) {
	for _, stem := range stems {
		if len(stem) < 3 {
			t.add(r, stem+" ", stem+":", stem+"=", stem+`"`)
			continue
		}
		group := &t.groupOf[t.then(t.then(t.then(0, stem[0]), stem[1]), stem[2])]
		if *group == 0 {
			*group = uint16(len(t.groups))
			t.groups = append(t.groups, nil)
		}
		t.groups[*group] = append(t.groups[*group], cue{stem, r})
	}
}

// then numbers the last three bytes that have been read, given the number from before the newest.
func (t *cueTable) then(triple uint32, c byte) uint32 {
	return (triple*classes + t.classOf[c]) % triples
}

func (s *scan) followCues() {
	t := allCues()
	var triple uint32
	for i, c := range []byte(s.text) {
		triple = t.then(triple, c)
		if group := t.groupOf[triple]; group != 0 && i >= 2 {
			s.followGroup(t.groups[group], i-2)
		}
	}
}

var countsWithin = []string{"key", "pwd", "dapi"}

func (s *scan) followGroup(group []cue, at int) {
	for _, c := range group {
		stem := s.span(at, min(at+len(c.stem), len(s.text)))
		if !strings.EqualFold(stem.text, c.stem) {
			continue
		}
		// A short stem within a word is there by chance, as pin is in mapping.
		isWithin := lower[stem.text[0]] && letter.at(s.text, at-1) || lower.run(s.text, at, 6) >= stem.end()+2
		if len(c.stem) >= 5 || !isWithin || slices.Contains(countsWithin, c.stem) {
			c.rule.follow(s, span{at, c.stem})
		}
	}
}

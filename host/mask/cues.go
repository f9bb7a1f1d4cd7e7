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

// cueTable groups the cues by their first three bytes, so that one lookup passes over most places in a text.
type cueTable struct {
	groupOf [triples]uint16
	groups  [][]cue // the first is empty
}

// A byte counts by its remainder of 32, which is the same for a letter in both cases.
const classes, triples = 32, 32 * 32 * 32

// then numbers the last three bytes that have been read, given the number from before the newest.
func then(triple uint, c byte) uint { return (triple*classes + uint(c%classes)) % triples }

// allCues is made on first use, so that a command which masks nothing does not wait for it.
var allCues = sync.OnceValue(func() *cueTable {
	t := &cueTable{groups: [][]cue{nil}}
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
		group := &t.groupOf[then(then(then(0, stem[0]), stem[1]), stem[2])]
		if *group == 0 {
			*group = uint16(len(t.groups))
			t.groups = append(t.groups, nil)
		}
		t.groups[*group] = append(t.groups[*group], cue{stem, r})
	}
}

func (s *scan) followCues() {
	t := allCues()
	var triple uint
	for i, c := range []byte(s.text) {
		triple = then(triple, c)
		if group := t.groupOf[triple]; group != 0 && i >= 2 {
			s.followGroup(t.groups[group], i-2)
		}
	}
}

var countsWithin = []string{"key", "pwd", "dapi"}

func (s *scan) followGroup(group []cue, at int) {
	for _, c := range group {
		end := min(at+len(c.stem), len(s.text))
		if !strings.EqualFold(s.text[at:end], c.stem) {
			continue
		}
		// A short stem within a word is there by chance, as pin is in mapping.
		isWithin := lower[s.text[at]] && letter.at(s.text, at-1) || lower.run(s.text, at, 6) >= end+2
		if len(c.stem) >= 5 || !isWithin || slices.Contains(countsWithin, c.stem) {
			c.rule.follow(s, span{at, c.stem})
		}
	}
}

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

// cueTable groups the cues by the classes of their first three bytes, so that one lookup passes over most places.
type cueTable struct {
	classOf [256]uint8 // a letter has its own, in both cases; other bytes share theirs
	groupOf [64][64][64]uint16
	groups  [][]cue // the first is empty
}

// allCues is made on first use, so that a command which masks nothing does not wait for it.
var allCues = sync.OnceValue(func() *cueTable {
	t := &cueTable{groups: [][]cue{nil}}
	for b := range t.classOf {
		t.classOf[b] = uint8(26 + b%38)
	}
	for i := range smalls {
		t.classOf[smalls[i]], t.classOf[capitals[i]] = uint8(i), uint8(i)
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
		group := &t.groupOf[t.classOf[stem[0]]][t.classOf[stem[1]]][t.classOf[stem[2]]]
		if *group == 0 {
			*group = uint16(len(t.groups))
			t.groups = append(t.groups, nil)
		}
		t.groups[*group] = append(t.groups[*group], cue{stem, r})
	}
}

func (s *scan) followCues() {
	t, text := allCues(), s.text
	var first, second, third uint8
	for i := range len(text) {
		first, second, third = second, third, t.classOf[text[i]]
		if group := t.groupOf[first][second][third]; group != 0 && i >= 2 {
			s.followGroup(t.groups[group], i-2)
		}
	}
}

func (s *scan) followGroup(group []cue, at int) {
	for _, c := range group {
		stem := s.span(at, min(at+len(c.stem), len(s.text)))
		// A short stem within a word is there by chance, as pin is in mapping.
		isWithin := lower[stem.text[0]] && letter.at(s.text, at-1) || lower.run(s.text, at, 6) >= stem.end()+2
		isByChance := len(c.stem) < 5 && isWithin && c.stem != "key" && c.stem != "pwd"
		if !isByChance && strings.EqualFold(stem.text, c.stem) {
			c.rule.follow(s, span{at, c.stem})
		}
	}
}

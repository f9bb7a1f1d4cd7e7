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

// cueTable files the cues under their first three bytes, so that one lookup passes over most places in a text.
// A byte counts by its remainder of 32, which is the same for a letter in both cases.
type cueTable struct {
	isUsed [32][32][32]bool // small enough for the processor's cache, as filed is not
	filed  [32][32][32][]cue
}

// allCues is made on first use, so that a command which masks nothing does not wait for it.
var allCues = sync.OnceValue(func() *cueTable {
	t := new(cueTable)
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
		a, b, c := stem[0]%32, stem[1]%32, stem[2]%32
		t.isUsed[a][b][c] = true
		t.filed[a][b][c] = append(t.filed[a][b][c], cue{stem, r})
	}
}

func (s *scan) followCues() {
	t, text := allCues(), s.text
	for at := 0; at < len(text)-2; at++ {
		a, b, c := text[at]%32, text[at+1]%32, text[at+2]%32
		if !t.isUsed[a][b][c] {
			continue
		}
		for _, next := range t.filed[a][b][c] {
			if next.standsAt(text, at) {
				next.rule.follow(s, span{at, next.stem})
			}
		}
	}
}

func (c cue) standsAt(text string, at int) bool {
	end := min(at+len(c.stem), len(text))
	if !strings.EqualFold(text[at:end], c.stem) {
		return false
	}
	// A short stem within a word is there by chance, as pin is in mapping.
	isWithin := lower[text[at]] && letter.at(text, at-1) || lower.run(text, at, 6) >= end+2
	return len(c.stem) >= 5 || !isWithin || slices.Contains([]string{"key", "pwd", "dapi"}, c.stem)
}

package wording

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Masked sums up a masking that was on: what it masked, and what it saw and left.
func Masked(l text.Lang, masking *api.Masking) string {
	var unticked, contacts int
	for _, finding := range masking.Findings {
		if finding.Kept && finding.Why == api.WhyContact {
			contacts++
		} else if finding.Kept {
			unticked++
		}
	}
	var sentences []string
	if masking.Values > 0 {
		sentences = append(sentences, l.T(text.MaskFound, masking.Values, l.T(text.MaskPlaces, masking.Places)))
	} else if unticked == 0 {
		sentences = append(sentences, l.T(text.MaskNone))
	}
	if unticked > 0 {
		sentences = append(sentences, l.T(text.MaskUnticked, unticked))
	}
	if contacts > 0 {
		sentences = append(sentences, l.T(text.MaskContactsLeft))
	}
	return Sentences(l, sentences...)
}

var evidence = map[api.Why]text.Phrase{
	api.WhyShape:       text.MaskWhyShape,
	api.WhyName:        text.MaskWhyName,
	api.WhyEnvironment: text.MaskWhyEnvironment,
	api.WhyOrigin:      text.MaskWhyOrigin,
	api.WhyNearby:      text.MaskWhyNearby,
	api.WhyRandom:      text.MaskWhyRandom,
	api.WhyPersonal:    text.MaskWhyPersonal,
	api.WhyContact:     text.MaskWhyContact,
	api.WhyTerm:        text.MaskWhyTerm,
	api.WhyAdded:       text.MaskWhyAdded,
	api.WhyHome:        text.MaskWhyHome,
}

// WhyMasked words the evidence against a value, with the name, word or command that gave it away.
func WhyMasked(l text.Lang, finding *api.Finding) string {
	why := l.T(evidence[finding.Why])
	if finding.Label == "" {
		return why
	}
	return why + l.T(text.Phrase{": ", "："}) + finding.Label
}

package ledger

import "github.com/dsh-retake/dsh-retake/shared/api"

const (
	// sampledSteps bounds how many messages are read to learn a scale.
	sampledSteps = 8
	// widestScale is how far a tokenizer is taken to stray from the estimate. Past it, something else moved the counts.
	widestScale = 2
)

// asCounted corrects an estimate for a call's tokenizer, by how its route counted the text that the last calls added.
func (p *pairer) asCounted(estimate int, call *api.Call) int {
	if estimate == 0 {
		return 0
	}
	counted, estimated := 0, 0
	for n := max(len(p.grown)-sampledSteps, 1); n < len(p.grown); n++ {
		from, to := p.grown[n-1], p.grown[n]
		if routeOf(to) != routeOf(call) {
			continue
		}
		if added, onlyText := p.AddedText(from.Index, to.Index); onlyText {
			counted += to.Tokens.Prompt() - from.Tokens.Prompt()
			estimated += added
		}
	}
	if estimated < roundingTokens || counted > estimated*widestScale || estimated > counted*widestScale {
		return estimate
	}
	return estimate * counted / estimated
}

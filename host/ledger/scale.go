package ledger

const (
	// sampledSteps bounds how many messages are read to learn a scale.
	sampledSteps = 8
	// widestScale is how far a tokenizer is taken to stray from the estimate. Past it, something else moved the counts.
	widestScale = 2
)

// freshTokens sizes the new messages of a step that did not keep the whole history. It corrects their estimate by how
// the route counted the text that the last calls added.
func (p *pairer) freshTokens(s *step) int {
	if s == nil || s.NewTokens == 0 || !s.Rewrites() && !s.Partial {
		return 0
	}
	counted, estimated := 0, 0
	for n := max(len(p.grown)-sampledSteps, 1); n < len(p.grown); n++ {
		from, to := p.grown[n-1], p.grown[n]
		if routeOf(to) != routeOf(s.to) {
			continue
		}
		if added, onlyText := p.AddedText(from.Index, to.Index); onlyText {
			counted += to.Tokens.Prompt() - from.Tokens.Prompt()
			estimated += added
		}
	}
	if estimated < roundingTokens || counted > estimated*widestScale || estimated > counted*widestScale {
		return s.NewTokens
	}
	return s.NewTokens * counted / estimated
}

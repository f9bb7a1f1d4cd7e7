package cli

import (
	"fmt"
	"sync"
	"time"

	"github.com/rivo/uniseg"

	"github.com/dsh-retake/dsh-retake/shared/text"
)

// progress tells on standard error how far a long task has come. Quick work shows nothing. It is safe for concurrent use.
type progress struct {
	to    *printer
	label string

	mu    sync.Mutex
	share float64   // of the work that is done, from 0 to 1
	due   time.Time // of the next drawing
	drawn bool      // a line is on the terminal
}

func (a *app) progress(label text.Phrase) *progress {
	return &progress{to: a.err, label: a.err.words(label), due: time.Now().Add(500 * time.Millisecond)}
}

func (p *progress) set(done, total int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.share = float64(done) / float64(max(total, 1))
	p.draw()
}

func (p *progress) advance(share float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.share += share
	p.draw()
}

// draw rewrites one line of a terminal, and adds a line to a log far less often.
func (p *progress) draw() {
	now := time.Now()
	if now.Before(p.due) {
		return
	}
	format, pause := "%s %3.0f%%\n", 5*time.Second
	if p.to.terminal {
		format, pause = "\r%s %3.0f%%", 100*time.Millisecond
		p.drawn = true
	}
	fmt.Fprintf(p.to.raw, format, p.label, 100*min(p.share, 1))
	p.due = now.Add(pause)
}

// clear makes room for other output.
func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.drawn {
		fmt.Fprintf(p.to.raw, "\r%*s\r", uniseg.StringWidth(p.label)+len(" 100%"), "")
		p.drawn = false
	}
}

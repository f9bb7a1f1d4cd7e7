package capture

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/host/dump"
)

// Reply puts together, as capture would, an answer that is not captured: an experiment's, or one from DSH's log.
// The zero value is ready.
type Reply struct{ assembler assembler }

// Add takes a JSON array of chunks.
func (r *Reply) Add(batch string) error { return r.assembler.addBatch(batch) }

// Response is the reply so far.
func (r *Reply) Response() *dump.Response { return r.assembler.response(nil) }

// Streamed is the JSON of all blocks so far, with the unfinished tool calls that Response leaves out.
func (r *Reply) Streamed() string {
	var all strings.Builder
	for _, block := range r.assembler.blocks {
		all.WriteString(block.json())
	}
	return all.String()
}

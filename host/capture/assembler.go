package capture

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

// assembler rebuilds a reply from its chunks, keeping what DSH keeps of it.
type assembler struct {
	blocks  []*partial // in order of first sight
	byIndex map[int]*partial
	usage   string
	reason  string
}

// partial is a block as far as it has streamed.
type partial struct {
	index     int
	blockType string
	id, name  string
	escaped   []byte // the deltas as they stand between quotes, so a pair split between two joins up
	final     string // the block that block-end gave, which overrides the rest
}

// chunk holds the JSON of each field that some type of chunk has.
type chunk struct {
	kind, blockType, id, name string
	index                     int
	delta, payload            string
}

func readChunk(r *rawjson.Reader) (c chunk) {
	for key := range r.Members() {
		switch key {
		case "type":
			c.kind = r.Text()
		case "index":
			c.index = r.Count()
		case "blockType":
			c.blockType = r.Text()
		case "id":
			c.id = r.Text()
		case "name":
			c.name = r.Text()
		case "text", "argumentsDelta":
			c.delta = r.Raw()
		case "block", "usage", "reason":
			c.payload = r.Raw()
		}
	}
	return c
}

// addBatch takes a JSON array of chunks.
func (a *assembler) addBatch(batch string) error {
	r := rawjson.NewReader(batch)
	for range r.Items() {
		switch c := readChunk(r); c.kind {
		case "block-start":
			a.block(c.index, c.blockType)
		case "text-delta", "reasoning-delta", "tool-call-delta":
			block := a.block(c.index, strings.TrimSuffix(c.kind, "-delta"))
			block.id, block.name = cmp.Or(c.id, block.id), cmp.Or(c.name, block.name)
			if strings.HasPrefix(c.delta, `"`) && block.final == "" {
				block.escaped = append(block.escaped, c.delta[1:len(c.delta)-1]...)
			}
		case "block-end":
			block := a.block(c.index, message.BlockText)
			if block.final == "" && strings.HasPrefix(c.payload, "{") {
				block.final, block.escaped = c.payload, nil
			}
		case "usage":
			a.usage = c.payload
		case "finish":
			a.reason = c.payload
		}
	}
	return r.Err()
}

func (a *assembler) block(index int, blockType string) *partial {
	if a.byIndex[index] == nil {
		if a.byIndex == nil {
			a.byIndex = map[int]*partial{}
		}
		a.byIndex[index] = &partial{index: index, blockType: blockType}
		a.blocks = append(a.blocks, a.byIndex[index])
	}
	return a.byIndex[index]
}

// json is the finished block, or "" for an unfinished one of a type that has no deltas.
func (p *partial) json() string {
	if p.final != "" {
		return p.final
	}
	text := jsonstr.Quote(jsonstr.Unquote(`"` + string(p.escaped) + `"`))
	switch p.blockType {
	case message.BlockText, message.BlockReasoning:
		return `{"type":"` + p.blockType + `","text":` + text + "}"
	case message.BlockToolCall:
		id := cmp.Or(p.id, "call-"+strconv.Itoa(p.index))
		return `{"type":"tool-call","id":` + jsonstr.Quote(id) + `,"name":` + jsonstr.Quote(p.name) +
			`,"arguments":` + text + "}"
	default:
		return ""
	}
}

// thrown is an error that ended a stream in place of a finish chunk.
type thrown struct {
	Message jsonstr.String `json:"message"`
	Code    string         `json:"code,omitempty"`
}

func (a *assembler) response(failure *thrown) *dump.Response {
	response := &dump.Response{Reason: cmp.Or(a.reason, "null"), Usage: a.usage}
	if failure != nil && a.reason == "" {
		described, _ := json.Marshal(failure) // only strings
		response.Reason = `{"kind":"error","failure":` + string(described) + "}"
	}
	kind := response.Kind()
	response.Interrupted = kind == "" || kind == "error" || kind == "aborted"

	var kept []string
	for _, partial := range a.blocks {
		raw := partial.json()
		block := message.ParseBlock(raw)
		switch {
		case raw == "":
		case response.Interrupted && !block.SaysSomething():
		case kind == "max-tokens" && block.Type == message.BlockToolCall: // it cannot be run
		default:
			kept = append(kept, raw)
		}
	}
	response.Blocks = "[" + strings.Join(kept, ",") + "]"
	return response
}

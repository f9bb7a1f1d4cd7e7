package dump

import (
	"crypto/sha1"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/dsh-retake/dsh-retake/host/wire"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// WireFile holds the HTTP requests of a session's calls. It is no part of format 1, and may be absent.
// Each line is a call's body, told against an earlier one, or a blob that such bodies hold.
const WireFile = "wire.jsonl"

// storedBody is a call's line of WireFile, without the texts in it.
type storedBody struct {
	callID  string
	absence wire.Absence // if set, there is nothing else
	baseID  string
	base    *storedBody // nil if it has none, or that one's line is lost
	parts   []storedPart
	size    int
	crc     uint32
	http    span
	text    storedText // its new parts, end to end
}

type storedPart struct {
	wire.Part      // From of a new part counts in the line's text
	start     int  // in the body
	blob      Hash // SHA-1 of its text
}

// storedText locates a JSON string.
type storedText struct {
	span
	isBase64 bool // what it stands for is not UTF-8
}

func bytesOf(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

func checksum(body string) uint32 { return crc32.ChecksumIEEE(bytesOf(body)) }

func absenceLine(callID string, absence wire.Absence) []byte {
	line := jsonstr.AppendQuote([]byte(`{"callId":`), callID)
	return fmt.Appendf(line, `,"absent":%q}`+"\n", string(absence))
}

// bodyLines encodes a call's exchange, after each of its blobs that is not stored yet.
func bodyLines(record *Record, baseID string, delta []wire.Part, stored map[Hash]storedText) ([]byte, error) {
	e := record.Exchange
	var lines, text []byte
	var parts []string
	added := map[Hash]bool{}
	rest := e.Body
	for _, part := range delta {
		content := rest[:part.Length]
		rest = rest[part.Length:]
		switch part.Kind {
		case wire.New:
			text = append(text, content...)
			parts = append(parts, fmt.Sprintf("[%d]", part.Length))
		case wire.Copied:
			parts = append(parts, fmt.Sprintf("[%d,%d]", part.Length, part.From))
		case wire.Blob:
			hash := Hash(sha1.Sum(bytesOf(content)))
			parts = append(parts, fmt.Sprintf(`[%d,"%s"]`, part.Length, hash))
			if _, ok := stored[hash]; !ok && !added[hash] {
				added[hash] = true
				lines = fmt.Appendf(lines, `{"blob":"%s","text":"%s"}`+"\n", hash, content)
			}
		}
	}
	http, err := json.Marshal(e)
	if err != nil {
		return nil, err
	}
	line := jsonstr.AppendQuote([]byte(`{"callId":`), record.ID)
	if baseID != "" {
		line = jsonstr.AppendQuote(append(line, `,"base":`...), baseID)
	}
	line = fmt.Appendf(line, `,"http":%s,"crc32":"%08x"`, http, checksum(e.Body))
	line = fmt.Appendf(line, `,"parts":[%s],`, strings.Join(parts, ","))
	line, err = endLine(appendText(line, text))
	return append(lines, line...), err
}

// appendText keeps text readable where it can. Escapes could make a very long one too long for a line.
func appendText(line, text []byte) []byte {
	const longestEscape = len(`\u0000`)
	if utf8.Valid(text) && len(text) < MaxLine/(longestEscape+1) {
		return jsonstr.AppendQuote(append(line, `"text":`...), rawjson.View(text))
	}
	return append(base64.StdEncoding.AppendEncode(append(line, `"base64":"`...), text), '"')
}

var errNotWireRecord = worded.New(text.NotBodyRecord)

// parseWireLine reads a body's line, or a blob's: then only the text is set, and blob is not nil.
func parseWireLine(line string, at span) (body *storedBody, blob *Hash, err error) {
	body = new(storedBody)
	r := rawjson.NewReader(line)
	next := func() span {
		value := at.from(r.Mark())
		value.length = int32(len(r.Raw()))
		return value
	}
	for key := range r.Members() {
		switch key {
		case "callId":
			body.callID = strings.Clone(r.Text())
		case "blob":
			blob = readOptionalHash(r)
		case "absent":
			body.absence = wire.Absence(intern(r.Text()))
		case "base":
			body.baseID = strings.Clone(r.Text())
		case "http":
			body.http = next()
		case "crc32":
			_, _ = fmt.Sscanf(r.Text(), "%x", &body.crc) // one that cannot be read matches no body
		case "parts":
			body.readParts(r)
		case "text", "base64":
			body.text = storedText{next(), key == "base64"}
		}
	}
	if r.Err() == nil && ((body.callID == "" && blob == nil) || body.size > wire.MaxBody) {
		return nil, nil, errNotWireRecord
	}
	return body, blob, r.Err()
}

// readParts reads each as [length], [length, offset in the base] or [length, blob].
func (b *storedBody) readParts(r *rawjson.Reader) {
	newBytes := 0
	for range r.Items() {
		part := storedPart{start: b.size}
		for i := range r.Items() {
			switch {
			case i == 0:
				part.Length = max(r.Count(), 0)
			case r.Peek() == '"':
				part.Kind = wire.Blob
				part.blob, _ = parseHash(r.Text()) // one that cannot be read names no blob
			default:
				part.Kind = wire.Copied
				part.From = max(r.Count(), 0)
			}
		}
		if part.Kind == wire.New {
			part.From = newBytes
			newBytes += part.Length
		}
		if part.Length > 0 {
			b.size += part.Length
			b.parts = append(b.parts, part)
		}
	}
}

func (f file) readText(at storedText) (string, error) {
	literal, err := f.read(at.span)
	if err != nil {
		return "", err
	}
	text := jsonstr.Unquote(literal)
	if !at.isBase64 {
		return text, nil
	}
	decoded, err := base64.StdEncoding.DecodeString(text)
	return rawjson.View(decoded), err
}

// Package api holds the types that the host and the browser exchange under
// /api/dsh-dumps/. docs/http-api.md describes the routes.
package api

import (
	"fmt"
	"hash/fnv"
	"strings"
)

// Prefix is where the routes live, relative to the page so that DSH may be served under a path.
const Prefix = "api/dsh-dumps/"

// LanguageHeader is the header in which a request names the language for the errors and warnings of its reply.
const LanguageHeader = "Dsh-Retake-Language"

// Reply starts every JSON reply.
type Reply struct {
	OK    bool   `json:"ok"`
	Error string `json:"error,omitempty"`
	Code  string `json:"code,omitempty"`
}

// Outcome lets any reply that embeds a Reply be asked how it went.
func (r Reply) Outcome() Reply { return r }

// Success is the Reply of a request that worked.
var Success = Reply{OK: true}

// Damage is a place in a dump that could not be read or verified.
type Damage struct {
	File   string  `json:"file"`
	Line   int     `json:"line"`
	Reason Problem `json:"reason"`
}

// Status is how capture is doing. DSH's own process answers it, so it works with the host dead.
type Status struct {
	Reply
	Host      string    `json:"host"` // "starting", "building", "running" or "down"
	HostError string    `json:"hostError"`
	Captured  int       `json:"captured"`
	Waiting   int       `json:"waiting"` // calls that have ended and are not written yet
	Missed    int       `json:"missed"`
	MissError string    `json:"missError"` // why the last call was missed
	Rivals    Rivals    `json:"rivals"`
	Inspector []Problem `json:"inspector"` // what is wrong with its settings or its audit log
}

// Rivals tells which of the plugins that we replace are active.
type Rivals struct {
	LLMDump     bool `json:"llmDump"`
	DumpManager bool `json:"dumpManager"`
}

const maxIDLength = 120

func isIDRune(r rune) bool {
	return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '.' || r == '_' || r == '-'
}

// ValidID reports whether id can name a folder directly under the dump root.
func ValidID(id string) bool {
	isForeign := func(r rune) bool { return !isIDRune(r) }
	return len(id) <= maxIDLength && strings.Trim(id, ".") != "" && !strings.ContainsFunc(id, isForeign)
}

// DumpID names the dump of a DSH session. That is the session's id, unless such
// a folder would be unsafe, hidden or shared with another id.
func DumpID(sessionID string) string {
	if sessionID == "" {
		return "global"
	}
	if ValidID(sessionID) && sessionID[0] != '_' && !strings.HasSuffix(sessionID, ".") &&
		!strings.HasSuffix(sessionID, ".json") {
		return sessionID
	}
	readable := strings.Trim(strings.Map(func(r rune) rune {
		if isIDRune(r) {
			return r
		}
		return '_'
	}, sessionID), "_.")
	sum := fnv.New64a()
	sum.Write([]byte(sessionID))
	return fmt.Sprintf("id-%.96s-%016x", readable, sum.Sum64())
}

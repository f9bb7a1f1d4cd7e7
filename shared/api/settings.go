package api

import (
	"slices"
	"strings"
)

// Prefs is what ui.json holds.
type Prefs struct {
	Export  TurnPrefs    `json:"export"`
	Sharing SharingPrefs `json:"sharing"`
}

// The formats of the newest turn.
const (
	FormatMarkdown = "md"
	FormatJSON     = "json"
	FormatHTML     = "html"
)

// TurnFormats are those that ui.json can hold.
var TurnFormats = []string{FormatMarkdown, FormatHTML, FormatJSON}

// KindOfFormat is the kind of export that has one of the TurnFormats.
func KindOfFormat(format string) string {
	if format == FormatMarkdown {
		return ExportTranscript
	}
	return format
}

// TurnPrefs shape the export of the newest turn.
type TurnPrefs struct {
	IncludeUserInput bool   `json:"includeUserInput"`
	IncludeTools     bool   `json:"includeTools"`
	IncludeInjected  bool   `json:"includeInjected"`
	Format           string `json:"format"`
}

// SharingPrefs apply to every export. Masking itself is not among them, so that it is never off by an old choice.
type SharingPrefs struct {
	Reasoning bool     `json:"reasoning"`
	HomePaths bool     `json:"homePaths"`
	Terms     []string `json:"terms"`
}

// TermChange is the part of POST prefs that edits the stored terms, and so undoes nothing that another page has done.
type TermChange struct {
	AddTerm    string `json:"addTerm,omitempty"`
	RemoveTerm string `json:"removeTerm,omitempty"`
}

// Apply returns the terms as changed.
func (c TermChange) Apply(terms []string) []string {
	terms = slices.DeleteFunc(slices.Clone(terms), func(term string) bool { return term == c.RemoveTerm })
	if added := strings.TrimSpace(c.AddTerm); added != "" && !slices.Contains(terms, added) {
		terms = append(terms, added)
	}
	return terms
}

// PrefsReply is the reply of GET and POST prefs.
type PrefsReply struct {
	Reply
	Prefs    Prefs   `json:"prefs"`
	Defaults Prefs   `json:"defaults"`
	Warning  Problem `json:"warning,omitzero"`
}

// CaptureChange is the body of POST capture.
type CaptureChange struct {
	OutputDir  *string `json:"outputDir,omitempty"`
	Enabled    *bool   `json:"enabled,omitempty"`
	HTTPBodies *bool   `json:"httpBodies,omitempty"`
	PackIdle   *bool   `json:"packIdle,omitempty"`
}

// CaptureReply is the reply of GET and POST capture.
type CaptureReply struct {
	Reply
	Capture struct {
		OutputDir  string `json:"outputDir"`
		Enabled    bool   `json:"enabled"`
		HTTPBodies bool   `json:"httpBodies"`
		PackIdle   bool   `json:"packIdle"`
	} `json:"capture"`
	Defaults struct {
		OutputDir string `json:"outputDir"`
	} `json:"defaults"`
	ExportsDir string  `json:"exportsDir"`
	Warning    Problem `json:"warning,omitzero"`
}

// Place is a folder, drive or network share.
type Place struct {
	Name string `json:"name"`
	Path string `json:"path"`
}

// Roots is the reply of GET roots.
type Roots struct {
	Reply
	Home       string  `json:"home"`
	Roots      []Place `json:"roots"`
	Platform   string  `json:"platform"`
	Stale      bool    `json:"stale"`
	ProbedAt   int64   `json:"probedAt"`
	DurationMs int64   `json:"durationMs"`
}

// Shares is the reply of GET shares.
type Shares struct {
	Reply
	Host   string  `json:"host"`
	Shares []Place `json:"shares,omitzero"`
	Cached bool    `json:"cached"`
	Stale  bool    `json:"stale"`
}

// Folder is the reply of GET and POST folders.
type Folder struct {
	Reply
	Path    string  `json:"path"`
	Parent  string  `json:"parent"` // "" at a root
	Folders []Place `json:"folders"`
	More    int     `json:"more"` // folders that are not listed
}

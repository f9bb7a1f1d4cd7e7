package api

// InspectorSettings are the inspector's settings, under their config keys.
type InspectorSettings struct {
	ReasoningEffort  string `json:"reasoningEffort"` // "" leaves each session its own
	ExternalThinking bool   `json:"externalThinking"`
	ThinkPrompt      string `json:"thinkPrompt"` // "" for the default
	TrafficAnalysis  bool   `json:"trafficAnalysis"`
	PersistSession   bool   `json:"persistSession"`
	LogDir           string `json:"logDir"` // "" for the default
}

// Inspector is the reply of GET and POST inspector.
type Inspector struct {
	Reply
	Settings      InspectorSettings `json:"settings"` // as they apply
	Locked        []string          `json:"locked"`   // the keys that the profile sets, which win
	Efforts       []string          `json:"efforts"`  // that some model lists
	DefaultPrompt string            `json:"defaultPrompt"`
	AuditFile     string            `json:"auditFile"`
	Problems      []Problem         `json:"problems"`
}

// NextEffort is the reply of GET effort.
type NextEffort struct {
	Reply
	// Effort is that of the session's next request. It is set only if it is forced, or the composer names another.
	Effort  string `json:"effort,omitempty"`
	Name    string `json:"name,omitempty"` // of that effort, as DSH's picker shows it
	Forced  bool   `json:"forced"`         // by the setting; if not, the session is returning to its own effort
	Steered bool   `json:"steered"`        // a choice in the composer may change this reply
}

// Traffic is the reply of GET traffic: what models have streamed since the plugin was loaded.
type Traffic struct {
	Reply
	On      bool         `json:"on"`
	Session TrafficTally `json:"session"`
	Total   TrafficTally `json:"total"`
}

// TrafficTally holds sums by name. A token count that no call reported is absent.
type TrafficTally struct {
	Sums   map[string]float64 `json:"sums"`
	ByKind map[string]float64 `json:"byKind"` // chunks, by type
}

package state

import (
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// Inspector is the inspector's part of the settings page.
type Inspector struct {
	Stored *api.Inspector // nil until the first reply
	Err    error
	// The texts as they are typed, until they are saved.
	ThinkPrompt, LogDir Field

	scope  *loop.Scope
	saving bool
	queued map[string]any
}

// LoadInspector starts loading the settings.
func LoadInspector(scope *loop.Scope) *Inspector {
	in := &Inspector{scope: scope, queued: map[string]any{}}
	in.Reload()
	return in
}

// Reload fetches the settings again.
func (in *Inspector) Reload() { get(in.scope, "inspector", in.take) }

func (in *Inspector) take(loaded *api.Inspector, err error) {
	in.Err = err
	if err != nil {
		return
	}
	if in.Stored == nil {
		in.ThinkPrompt.Reset(loaded.Settings.ThinkPrompt)
		in.LogDir.Reset(loaded.Settings.LogDir)
	}
	in.Stored = loaded
}

// Set saves one setting. Changes go one request at a time, so the last made is the last stored.
func (in *Inspector) Set(key string, value any) {
	in.queued[key] = value
	in.saveQueued()
}

func (in *Inspector) saveQueued() {
	if in.saving || len(in.queued) == 0 {
		return
	}
	changes := in.queued
	in.saving = true
	in.queued = map[string]any{}
	post(in.scope, "inspector", changes, func(loaded *api.Inspector, err error) {
		in.take(loaded, err)
		in.saving = false
		in.saveQueued()
	})
}

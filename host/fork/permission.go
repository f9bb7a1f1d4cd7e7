package fork

import (
	"cmp"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/dsh"
)

// permission is the three settings that say what an agent may do. Each is "" until DSH has logged it.
type permission struct{ preset, sandbox, approval string }

const fullAccess = "danger-full-access"

var sandboxesByWidth = []string{"read-only", "workspace-write", fullAccess}

// limitedTo is p if that is known to allow less than limit, and otherwise limit.
func (p permission) limitedTo(limit permission) permission {
	width := slices.Index(sandboxesByWidth, p.sandbox)
	// An approval can lead out of the sandbox, so policies that differ cannot be ranked, short of full access.
	narrower := width >= 0 && width < slices.Index(sandboxesByWidth, limit.sandbox)
	if narrower && (p.approval == limit.approval || limit.sandbox == fullAccess) {
		return p
	}
	return limit
}

func (p permission) name() string { return cmp.Or(p.preset, p.sandbox) }

func (p permission) settings() []dsh.Setting {
	settings := []dsh.Setting{}
	add := func(event, field, value string) {
		if value != "" {
			settings = append(settings, dsh.Setting{Type: event, Data: map[string]string{field: value}})
		}
	}
	add("permission/preset", "preset", p.preset)
	add("sandbox/mode", "mode", p.sandbox)
	add("approval/policy", "policy", p.approval)
	return settings
}

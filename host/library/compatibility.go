package library

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/dsh-retake/dsh-retake/host/jsonfile"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

const formatVersion = 1

// Compatibility compares our format with that of a dsh-llm-dump installed in any profile.
func (l *Library) Compatibility() api.Compatibility {
	supported := api.VersionRange{Min: formatVersion, Max: formatVersion}
	result := api.Compatibility{OK: true, Code: "ABSENT", Supported: supported}
	for _, path := range l.writerManifests() {
		var manifest *struct {
			DSH struct{ FormatVersion *int }
		}
		if jsonfile.Read(path, &manifest) != nil || manifest == nil {
			continue
		}
		result.Found = cmp.Or(manifest.DSH.FormatVersion, new(formatVersion))
		switch {
		case *result.Found > formatVersion:
			result.OK, result.Code = false, "NEWER"
			return result
		case *result.Found < formatVersion:
			result.OK, result.Code = false, "OLDER"
			return result
		}
		result.Code = "OK"
	}
	return result
}

func (l *Library) writerManifests() (paths []string) {
	if path := os.Getenv("DSH_LLM_DUMP_PACKAGE"); path != "" {
		return []string{path}
	}
	dir := filepath.Join(l.Settings.Home, "profiles")
	profiles, _ := os.ReadDir(dir) // none, if DSH never ran here
	for _, profile := range profiles {
		paths = append(paths, filepath.Join(dir, profile.Name(), "node_modules", "dsh-llm-dump", "package.json"))
	}
	return paths
}

package doctor

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/jsonfile"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

const plugin = "dsh-retake"

// profile is what `dsh plugin add` has left in one of DSH's profiles.
type profile struct {
	name, dir    string
	Dependencies map[string]string
	DSH          struct {
		Profile struct{ Bundles []string }
	}
}

func (p *profile) loads(name string) bool { return slices.Contains(p.DSH.Profile.Bundles, name) }

func (p *profile) command(arguments string) string {
	return fmt.Sprintf("dsh plugin --profile %s %s", p.name, arguments)
}

func (e *exam) addAgain(p *profile) string {
	return e.words(text.DoctorRun, p.command(e.words(text.DoctorAddTarball)))
}

func exists(path ...string) bool {
	_, err := os.Stat(filepath.Join(path...))
	return err == nil
}

// install checks that each profile has the plugin, and returns the profiles that could be read.
func (e *exam) install() (profiles []*profile) {
	e.topic = "install"
	home := e.library.Settings.Home
	ifAbsent := Problem
	if e.library.Settings.FixedRoot != "" { // somebody's dumps can be read without any DSH
		ifAbsent = Warning
	}
	if !exists(home) {
		e.found(ifAbsent, e.words(text.DoctorNoHome, home), e.words(text.DoctorSetHome))
		return nil
	}
	folders, _ := os.ReadDir(filepath.Join(home, "profiles")) // with none, the plugin is in none
	for _, folder := range folders {
		p := &profile{name: folder.Name(), dir: filepath.Join(home, "profiles", folder.Name())}
		if !exists(p.dir, "package.json") {
			continue
		}
		if err := jsonfile.Read(filepath.Join(p.dir, "package.json"), p); err != nil {
			e.failed(Problem, err, text.DoctorMendProfile)
			continue
		}
		profiles = append(profiles, p)
	}
	has := func(p *profile) bool { return p.loads(plugin) || p.Dependencies[plugin] != "" }
	if !slices.ContainsFunc(profiles, has) {
		e.found(ifAbsent, e.words(text.DoctorNoProfile, home), e.addAgain(&profile{name: "web"}))
		return profiles
	}
	for _, p := range profiles {
		if has(p) {
			e.installIn(p)
		} else {
			e.found(Warning, e.words(text.DoctorNotInProfile, p.name),
				e.words(text.DoctorIfItShould, p.command(e.words(text.DoctorAddTarball))))
		}
	}
	return profiles
}

func (e *exam) installIn(p *profile) {
	dir := filepath.Join(p.dir, "node_modules", plugin)
	dist := filepath.Join(dir, "static", "dist")
	platform := runtime.GOOS + "-" + runtime.GOARCH
	host := filepath.Join(dist, platform, plugin)
	if runtime.GOOS == "windows" {
		host += ".exe"
	}
	var manifest struct{ Version string }
	err := jsonfile.Read(filepath.Join(dir, "package.json"), &manifest)
	switch {
	case err != nil || manifest.Version == "":
		e.found(Problem, e.words(text.DoctorNoFiles, p.name, dir), e.addAgain(p))
	case !p.loads(plugin):
		e.found(Problem, e.words(text.DoctorNotLoaded, p.name),
			e.words(text.DoctorLoadIt, filepath.Join(p.dir, "package.json")))
	case !exists(host) && exists(dir, "go.mod"):
		e.found(Warning, e.words(text.DoctorUnbuilt, p.name), e.words(text.DoctorBuildIt))
	case !exists(host):
		e.found(Problem, e.words(text.DoctorNoHost, p.name, platform), e.addAgain(p))
	case !exists(dist, "main.wasm.gz") || !exists(dist, "wasm_exec.js") || !exists(dist, "style.css"):
		e.found(Problem, e.words(text.DoctorNoAssets, p.name, dist), e.addAgain(p))
	case manifest.Version != e.version:
		e.found(Warning, e.words(text.DoctorOtherVersion, p.name, manifest.Version, e.version),
			e.words(text.DoctorUseHost, host))
	default:
		e.fine(text.DoctorInstalled, p.name, manifest.Version, host)
	}
}

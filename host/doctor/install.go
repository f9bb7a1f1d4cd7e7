package doctor

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/dsh-retake/dsh-retake/host/jsonfile"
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

func (p *profile) addAgain() string {
	return "Run " + p.command("add <the dsh-retake tarball>") + ", then restart DSH."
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
		e.found(ifAbsent, "DSH's home, "+home+", does not exist", "Set DSH_HOME as you do for DSH, or start DSH once.")
		return nil
	}
	folders, _ := os.ReadDir(filepath.Join(home, "profiles")) // with none, the plugin is in none
	for _, folder := range folders {
		p := &profile{name: folder.Name(), dir: filepath.Join(home, "profiles", folder.Name())}
		if !exists(p.dir, "package.json") {
			continue
		}
		if err := jsonfile.Read(filepath.Join(p.dir, "package.json"), p); err != nil {
			e.found(Problem, err.Error(), "Mend that file: DSH cannot load the profile's plugins without it.")
			continue
		}
		profiles = append(profiles, p)
	}
	has := func(p *profile) bool { return p.loads(plugin) || p.Dependencies[plugin] != "" }
	if !slices.ContainsFunc(profiles, has) {
		e.found(ifAbsent, "no profile in "+home+" has dsh-retake", (&profile{name: "web"}).addAgain())
		return profiles
	}
	for _, p := range profiles {
		if has(p) {
			e.installIn(p)
		} else {
			e.found(Warning, "profile "+p.name+" does not have dsh-retake, so it does not capture there",
				"If it should: "+p.command("add <the dsh-retake tarball>"))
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
	subject := "profile " + p.name
	switch {
	case err != nil || manifest.Version == "":
		e.found(Problem, subject+" lists dsh-retake, but its files are not in "+dir, p.addAgain())
	case !p.loads(plugin):
		e.found(Problem, subject+" has dsh-retake, but does not load it",
			`Turn it on in DSH, or add it to dsh.profile.bundles in `+filepath.Join(p.dir, "package.json"))
	case !exists(host) && exists(dir, "go.mod"):
		e.found(Warning, subject+" has dsh-retake as source, not built yet",
			"Start DSH with Go on PATH, or add the prebuilt tarball instead.")
	case !exists(host):
		e.found(Problem, subject+" has a package with no host for "+platform, p.addAgain())
	case !exists(dist, "main.wasm.gz") || !exists(dist, "wasm_exec.js") || !exists(dist, "style.css"):
		e.found(Problem, subject+" lacks some of the browser's files in "+dist, p.addAgain())
	case manifest.Version != e.version:
		e.found(Warning,
			fmt.Sprintf("%s has dsh-retake %s, and this command is %s", subject, manifest.Version, e.version),
			"Use "+host+", or install one version everywhere.")
	default:
		e.fine("%s has dsh-retake %s: %s", subject, manifest.Version, host)
	}
}

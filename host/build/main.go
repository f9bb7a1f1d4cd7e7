// Command build compiles the host and the browser's files into static/dist.
// Run it from the project's root: go run ./host/build
package main

import (
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/dsh-retake/dsh-retake/host/jsonfile"
)

const (
	dist            = "static/dist"
	partial         = dist + "/partial"
	versionVariable = "github.com/dsh-retake/dsh-retake/host/cli.Version"
)

func main() {
	thisPlatform := runtime.GOOS + "-" + runtime.GOARCH
	platforms := flag.String("platforms", thisPlatform, "hosts to build, as GOOS-GOARCH with commas between")
	once := flag.Bool("once", false, "do nothing if the hosts are there, as after another process's build")
	flag.Parse()
	if err := build(strings.Split(*platforms, ","), *once); err != nil {
		fmt.Fprintln(os.Stderr, "build:", err)
		os.Exit(1)
	}
}

// build writes the hosts last, and each file by a rename, so a host that is there means a whole build.
func build(platforms []string, once bool) error {
	if err := os.MkdirAll(dist, 0o755); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dist, ".lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	if once && !slices.ContainsFunc(platforms, hostIsMissing) {
		return nil
	}
	for _, step := range []func() error{buildWasm, copyWasmLoader, joinStyles} {
		if err := step(); err != nil {
			return err
		}
	}
	var manifest struct{ Version string }
	if err := jsonfile.Read("package.json", &manifest); err != nil {
		return err
	}
	linkFlags := "-ldflags=-s -w -X " + versionVariable + "=" + manifest.Version
	for _, platform := range platforms {
		if err := compile("./host", platform, hostPath(platform), linkFlags); err != nil {
			return err
		}
	}
	return nil
}

func hostPath(platform string) string {
	if strings.HasPrefix(platform, "windows-") {
		return filepath.Join(dist, platform, "dsh-retake.exe")
	}
	return filepath.Join(dist, platform, "dsh-retake")
}

func hostIsMissing(platform string) bool {
	_, err := os.Stat(hostPath(platform))
	return err != nil
}

func compile(pkg, platform, output string, flags ...string) error {
	goos, goarch, ok := strings.Cut(platform, "-")
	if !ok {
		return fmt.Errorf("platform %q is not GOOS-GOARCH", platform)
	}
	_ = os.Remove(partial) // go build refuses to replace what an interrupted write left
	args := slices.Concat([]string{"build", "-trimpath", "-buildvcs=false"}, flags, []string{"-o", partial, pkg})
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch)
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("compile %s for %s: %w", pkg, platform, err)
	}
	if err := os.MkdirAll(filepath.Dir(output), 0o755); err != nil {
		return err
	}
	return os.Rename(partial, output)
}

func write(name string, data []byte) error {
	if err := os.WriteFile(partial, data, 0o644); err != nil {
		return err
	}
	return os.Rename(partial, filepath.Join(dist, name))
}

// mostWasmBytes is the most that every page of DSH may have to load for us.
const mostWasmBytes = 1_750_000

// wasmFlags turn inlining off, which saves a fifteenth of the download, except in the packages
// where a frame spends its time. Without it there too, a frame takes two thirds longer.
var wasmFlags = []string{
	"-ldflags=-s -w",
	"-gcflags=all=-l",
	"-gcflags=runtime=",
	"-gcflags=internal/runtime/...=",
	"-gcflags=./shared/jsonstr=",
	"-gcflags=./wasm/ui=",
}

// buildWasm keeps only the gzipped form, which is what browsers are sent.
func buildWasm() error {
	path := filepath.Join(dist, "main.wasm")
	if err := compile("./wasm", "js-wasm", path, wasmFlags...); err != nil {
		return err
	}
	defer os.Remove(path)
	wasm, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, 8) // a valid level, and quicker than the best
	_, _ = packer.Write(wasm)                    // a buffer does not fail
	_ = packer.Close()
	fmt.Printf("wasm: %d bytes, %d gzipped\n", len(wasm), packed.Len())
	if packed.Len() > mostWasmBytes {
		return fmt.Errorf("the wasm is %d bytes gzipped, and the limit is %d", packed.Len(), mostWasmBytes)
	}
	return write("main.wasm.gz", packed.Bytes())
}

// copyWasmLoader takes wasm_exec.js from the toolchain that compiled the wasm, as it must.
func copyWasmLoader() error {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return fmt.Errorf("find GOROOT: %w", err)
	}
	return join("wasm_exec.js", filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
}

// joinStyles makes one sheet, with base.css first so that the others can override it.
func joinStyles() error {
	views, err := filepath.Glob("static/css/views/*.css")
	if err != nil {
		return err
	}
	return join("style.css", append([]string{"static/css/base.css"}, views...)...)
}

func join(name string, sources ...string) error {
	var all []byte
	for _, source := range sources {
		data, err := os.ReadFile(source)
		if err != nil {
			return err
		}
		all = append(all, data...)
	}
	return write(name, all)
}

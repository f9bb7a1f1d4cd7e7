package dump

import (
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestARefusalThatPassesIsOutlasted(t *testing.T) {
	refusalsPass = true
	defer func() { refusalsPass = runtime.GOOS == "windows" }()
	tries := 0
	err := patiently(func() error {
		tries++
		if tries < 3 {
			return fs.ErrPermission
		}
		return nil
	})
	if err != nil || tries != 3 {
		t.Errorf("%v after %d tries", err, tries)
	}
}

func TestADumpIsCopiedWholeToAnotherDrive(t *testing.T) {
	from, to := &folderStore{root: t.TempDir()}, &folderStore{root: t.TempDir()}
	cases, _ := filepath.Glob(filepath.Join("testdata", "*", RequestsFile))
	err := os.CopyFS(from.dir("s"), os.DirFS(filepath.Dir(cases[0])))
	if err != nil {
		t.Fatal(err)
	}
	before := statFolder(from.dir("s"))
	err = from.copyOver("s", to)
	if err != nil || statFolder(to.dir("s")) != before || !isMissing(from.dir("s")) {
		t.Errorf("%v: %+v was %+v", err, statFolder(to.dir("s")), before)
	}
}

func TestADeleteThatWasCutShortIsFinished(t *testing.T) {
	root := t.TempDir()
	stays := map[string]bool{asidePrefix + rand.Text(): false, asidePrefix + "notes": true, "s": true}
	for name := range stays {
		if err := os.MkdirAll(filepath.Join(root, name, "inside"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	err := InFolder(root).FinishDeletes()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range stays {
		if _, err := os.Stat(filepath.Join(root, name)); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
}

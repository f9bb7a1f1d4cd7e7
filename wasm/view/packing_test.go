package view_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	dt "github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/packing"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
	"github.com/dsh-retake/dsh-retake/wasm/looptest"
)

// neighbours is a DSH in which those plugins run.
type neighbours struct{ active api.Rivals }

func (*neighbours) Linked() bool { return true }

func (n *neighbours) Rivals(context.Context) (api.Rivals, error) { return n.active, nil }

// withIdleSession has the session "s" of today, and a large one that has been idle for eight days.
func withIdleSession(t *testing.T) (*viewerTab, *neighbours) {
	tab := newViewerTab(t)
	tab.host.Session("s").Chat(1)
	idle := tab.host.Session("idle")
	idle.Add(dt.Call{Messages: []string{dt.User(strings.Repeat("A long prompt. ", 100_000))}})
	files, _ := filepath.Glob(filepath.Join(idle.Dir, "*"))
	for _, file := range files {
		err := os.Chtimes(file, time.Time{}, time.Now().AddDate(0, 0, -8))
		if err != nil {
			t.Fatal(err)
		}
	}
	return tab, new(neighbours)
}

func (tab *viewerTab) panel() *looptest.View {
	panel := tab.page.Mount("dumps", loop.Input{})
	panel.Find(".rt-foot").Click()
	return panel
}

func TestThePanelOffersToPackWithTheSavingAndOneClickDoesIt(t *testing.T) {
	tab, dsh := withIdleSession(t)
	tab.host.Packer = packing.New(tab.host.Library, dsh)
	panel := tab.panel()
	panel.Want("1 session without a call for 7 days: packing takes 1.4 MB down to about")
	if tab.host.Library.Settings.PackingOn() {
		t.Fatal("packing is on unasked")
	}
	panel.Find("Pack idle sessions").Click()
	panel.Want("Packed 1 session. All dumps took 1.5 MB, and now take")
	if strings.Count(panel.Find(".rt-dumps").Text(), "Packed") != 1 || !tab.host.Library.Settings.PackingOn() {
		t.Errorf("packing is not on, or took other sessions: %s", panel.Text())
	}
	tab.open("idle").Want("A long prompt.")
}

func TestNothingIsPackedBesideLLMDumpOrWithoutDSH(t *testing.T) {
	tab, dsh := withIdleSession(t)
	served := tab.host.Do("pack", `{"keepPacking":true}`)
	dsh.active.LLMDump = true
	tab.host.Packer = packing.New(tab.host.Library, dsh)
	beside := tab.host.Do("pack", `{"keepPacking":true}`)
	if served.Code != 503 || beside.Code != 409 || tab.host.Library.Settings.PackingOn() {
		t.Errorf("under serve: %s; beside dsh-llm-dump: %s", served.Body, beside.Body)
	}
	if shown := tab.panel().Text(); strings.Contains(shown, "Pack") {
		t.Errorf("the panel shows %s", shown)
	}
}

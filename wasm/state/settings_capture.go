package state

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// CaptureSettings is config.json, and the two steps of changing its output directory.
type CaptureSettings struct {
	Stored   *api.CaptureReply // nil until loaded
	Err      error
	Browser  *FolderBrowser // the first step
	Proposed string         // the directory that the second step asks about
	Refusal  error          // why it was not taken
	Earlier  *EarlierFolders

	scope *loop.Scope
	work  task
}

// LoadCaptureSettings reads config.json.
func LoadCaptureSettings(scope *loop.Scope) *CaptureSettings {
	c := &CaptureSettings{scope: scope, Earlier: NewEarlierFolders(scope, "", func() {})}
	c.Earlier.Load()
	c.Reload()
	return c
}

// Reload reads the file again.
func (c *CaptureSettings) Reload() { c.send(nil, func(err error) { c.Err = err }) }

func (c *CaptureSettings) send(change any, done func(error)) {
	c.work.set(post(c.scope, "capture", change, func(reply *api.CaptureReply, err error) {
		c.work.stop()
		if err == nil {
			c.Stored = reply
		}
		done(err)
	}))
}

// Busy reports whether a change is on its way.
func (c *CaptureSettings) Busy() bool { return c.work.running() }

// Toggle turns capture on or off.
func (c *CaptureSettings) Toggle() {
	on := &c.Stored.Capture.Enabled
	c.flip(on, api.CaptureChange{Enabled: new(!*on)})
}

// ToggleBodies turns the keeping of HTTP bodies on or off.
func (c *CaptureSettings) ToggleBodies() {
	on := &c.Stored.Capture.HTTPBodies
	c.flip(on, api.CaptureChange{HTTPBodies: new(!*on)})
}

// TogglePacking turns the packing of idle sessions on or off.
func (c *CaptureSettings) TogglePacking() {
	on := &c.Stored.Capture.PackIdle
	c.flip(on, api.CaptureChange{PackIdle: new(!*on)})
}

// flip shows a switch's change at once, and takes it back if it cannot be stored.
func (c *CaptureSettings) flip(on *bool, change api.CaptureChange) {
	if c.Busy() {
		return
	}
	*on = !*on
	c.send(change, func(err error) {
		c.Err = err
		if err != nil {
			*on = !*on
		}
	})
}

// Browse opens the directory browser at the output directory.
func (c *CaptureSettings) Browse() { c.Browser = browseFolders(c.scope, c.Stored.Capture.OutputDir) }

// Propose asks the user to confirm a directory. With "" it withdraws the question.
func (c *CaptureSettings) Propose(dir string) {
	c.Proposed = strings.TrimSpace(dir)
	c.Refusal = nil
}

// Confirm stores the directory that was proposed.
func (c *CaptureSettings) Confirm(done func()) {
	c.send(api.CaptureChange{OutputDir: new(c.Proposed)}, func(err error) {
		c.Refusal = err
		if err == nil {
			c.Proposed = ""
			c.Browser = nil
			c.Err = nil
			c.Earlier.Forget()
			c.Earlier.Load()
			done()
		}
	})
}

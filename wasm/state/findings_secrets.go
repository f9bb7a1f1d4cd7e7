package state

import (
	"slices"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// SecretCheck is a search for secrets that went to a provider. It reads everything, so it runs only on request.
type SecretCheck struct {
	Scanned[api.Findings] // of the secrets alone
	IsOpen                bool
	Unfolded              bool
}

// SecretsButtonID is the id of the button that starts a view's search.
func SecretsButtonID(scope *loop.Scope) string { return scope.ID("secrets") }

// start searches the sessions that a route of findings is about.
func (c *SecretCheck) start(scope *loop.Scope, route string) {
	c.Close()
	c.IsOpen = true
	scan(scope, &c.Scanned, route+"&secrets=1", func() {
		isOther := func(found api.Waste) bool { return found.Kind != api.FindSecretSent }
		c.Value.Findings = slices.DeleteFunc(c.Value.Findings, isOther)
	})
}

// Close cancels the search, or puts its result away.
func (c *SecretCheck) Close() {
	c.drop()
	c.IsOpen = false
	c.Unfolded = false
}

// Dismiss is Close, and gives the focus back to the button that started the search.
func (c *SecretCheck) Dismiss() {
	c.Close()
	c.scope.Focus(SecretsButtonID(c.scope))
}

// CheckSecrets searches the session.
func (f *Findings) CheckSecrets() { f.Secrets.start(f.scope, findingsRoute(f.id, nil)) }

// CheckSecrets searches the sessions whose findings are on show.
func (s *Spend) CheckSecrets() { s.Secrets.start(s.scope, s.findingsRoute()) }

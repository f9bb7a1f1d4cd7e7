package state

import (
	"encoding/json"

	"github.com/dsh-retake/dsh-retake/wasm/loop"
)

// TurnMenu is the menu that exports a dump's newest turn.
type TurnMenu struct {
	ID     string
	Export *Export // nil while the menu is shut
	Anchor struct{ Left, Bottom float64 }

	scope   *loop.Scope
	opening task
}

// NewTurnMenu returns a menu that is shut.
func NewTurnMenu(scope *loop.Scope, id string) *TurnMenu { return &TurnMenu{ID: id, scope: scope} }

// ButtonID is the id of the element that the menu hangs from.
func (m *TurnMenu) ButtonID() string { return m.scope.ID("turn-menu") }

// Open shows the menu under its button.
func (m *TurnMenu) Open() {
	m.opening.set(m.scope.Call("locate", m.ButtonID(), func(box string, _ error) {
		_ = json.Unmarshal([]byte(box), &m.Anchor) // without a box it opens in the corner
		m.Export = ExportTurn(m.scope, m.ID)
	}))
}

// Close shuts the menu.
func (m *TurnMenu) Close() {
	m.opening.stop()
	if m.Export != nil {
		m.Export.Close()
		m.Export = nil
	}
}

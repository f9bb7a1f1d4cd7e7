package state

import (
	"strconv"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Body is the content of an open entry.
type Body struct {
	Preview *api.Preview // stays on show while another loads
	Loading bool
	Err     error

	query   string  // the text that is marked in it
	height  float64 // as last measured
	opening bool    // it is scrolled into view once it has its content
	request task
}

// Body is nil for an entry that is closed.
func (v *Viewer) Body(entry int) *Body { return v.bodies[entry] }

// ToggleBody opens or closes an entry.
func (v *Viewer) ToggleBody(entry int) {
	v.Cursor = entry
	if body := v.bodies[entry]; body != nil {
		body.request.stop()
		delete(v.bodies, entry)
		return
	}
	v.Following = false
	v.bodies[entry] = &Body{opening: true}
	v.LoadBody(entry)
}

// openAt opens an entry, and scrolls to a match in it once it has its content.
func (v *Viewer) openAt(match Match) {
	body := v.bodies[match.Entry]
	if body == nil {
		body = new(Body)
		v.bodies[match.Entry] = body
	}
	body.query = match.Query
	body.opening = false
	v.Cursor = match.Entry
	v.Following = false
	v.loadBody(match.Entry, func() { v.scope.Reveal(v.MatchID(match.Entry)) })
}

// MatchID is the id of the mark in an entry's body.
func (v *Viewer) MatchID(entry int) string { return v.ElementID("match" + strconv.Itoa(entry)) }

// LoadBody fetches an open entry's preview.
func (v *Viewer) LoadBody(entry int) { v.loadBody(entry, func() {}) }

func (v *Viewer) loadBody(entry int, then func()) {
	form := "preview"
	if v.AsJSON {
		form = "preview-json"
	}
	body := v.bodies[entry]
	body.Loading = true
	route := Route("entry", "id", v.ID, "i", entry, "as", form, "q", body.query)
	body.request.set(get(v.scope, route, func(preview *api.Preview, err error) {
		body.Preview = preview
		body.Loading = false
		body.Err = err
		then()
	}))
}

func (v *Viewer) reloadBodies(due func(*Body) bool) {
	for entry, body := range v.bodies {
		if due(body) {
			v.LoadBody(entry)
		}
	}
}

// closeBodies closes the entries from an index on.
func (v *Viewer) closeBodies(from int) {
	for entry, body := range v.bodies {
		if entry >= from {
			body.request.stop()
			delete(v.bodies, entry)
		}
	}
}

// BodyResized takes the height of an open entry's body.
func (v *Viewer) BodyResized(entry int, height float64) {
	body := v.bodies[entry]
	position, listed := v.position(entry)
	if body == nil || !listed {
		return
	}
	grown, wasAbove := height-body.height, v.offset(position+1) <= v.scrollTop
	body.height = height
	switch {
	case body.opening && entry == v.Cursor:
		body.opening = body.Loading
		v.reveal(position)
	case v.Following:
		v.scrollToEnd()
	case wasAbove && grown != 0:
		v.scrollTo(v.scrollTop + grown)
	}
}

// ShowJSON switches all bodies between readable text and full JSON.
func (v *Viewer) ShowJSON(asJSON bool) {
	if v.AsJSON != asJSON {
		v.AsJSON = asJSON
		v.reloadBodies(func(*Body) bool { return true })
	}
}

// WholeRoute is the route of an entry's whole content, in the form that is shown.
func (v *Viewer) WholeRoute(entry int) string {
	form := "text"
	if v.AsJSON {
		form = "json"
	}
	return Route("entry", "id", v.ID, "i", entry, "as", form)
}

// HandOver copies or downloads an entry's whole content.
func (v *Viewer) HandOver(to Destination, entry int) {
	v.Handover.Start(v.scope, to, v.WholeRoute(entry))
}

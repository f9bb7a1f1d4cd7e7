package server

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

type route struct {
	method  string
	name    string // under api.Prefix
	handler echo.HandlerFunc
}

// routes is the whole API. docs/http-api.md describes it.
// A route that is long runs a few requests at a time. The others never wait for it.
func (s *Server) routes() []route {
	const get, post = http.MethodGet, http.MethodPost
	return []route{
		// Reading a session.
		{get, "stream", s.inSession(s.stream)},
		{get, "outline", s.inSession(s.outline)},
		{get, "rows", s.inSession(rows)},
		{get, "entry", s.inSession(s.entry)},
		{get, "image", s.image},
		{get, "search", s.long(s.search)},

		// Explaining its calls.
		{get, "calls", s.inLedger(listCalls)},
		{get, "family", s.long(s.family)},
		{get, "call", s.call},
		{get, "request", s.inSession(inRequest(s.exactRequest))},
		{get, "part", s.inSession(inRequest(s.part))},
		{get, "wire", s.inExchange(s.wire)},
		{get, "wire-part", s.inExchange(s.wirePart)},
		{get, "curl", s.inExchange(s.curl)},
		{get, "diff", s.inSession(inRequest(s.diff))},
		{get, "seen", s.inCall(seen)},
		{get, "cache", s.inCall(cache)},
		{get, "compare", s.inCall(compareVersions)},
		{get, "compaction", s.inCall(compaction)},
		{get, "trace", s.long(s.inCall(trace))},
		{get, "prices", s.prices},
		{post, "prices", s.savePrices},

		// What to change.
		{get, "findings", s.long(s.findings)},
		{get, "spend", s.long(s.spend)},
		{post, "put-back", s.putBack},
		{get, "upkeep", s.inCall(s.upkeep)},

		// Running a turn again.
		{get, "turns", forkQuery("from", s.Forker.Turns)},
		{get, "versions", forkQuery("turn", s.Forker.Versions)},
		{get, "fork-preview", s.forkPreview},
		{post, "fork", s.fork},

		// Asking a call again.
		{post, "ask", s.askAgain},
		{post, "bisect", s.findCause},
		{get, "ask-options", aboutCall(s.askOptions)},
		{get, "ask-text", aboutCall(s.askText)},
		{get, "experiments", aboutCall(s.experiments)},

		// Exports.
		{post, "export", s.long(s.exporting(s.Exporter.Entries))},
		{post, "latest", s.long(s.exporting(s.Exporter.Latest))},

		// Past sessions.
		{get, "past", s.past},
		{post, "rebuild", s.long(s.rebuild)},

		// Long work.
		{get, "progress", s.jobProgress},
		{post, "cancel", s.cancelJob},

		// Managing dumps.
		{get, "overview", s.overview},
		{get, "totals", s.totals},
		{get, "standings", s.standings},
		{post, "delete", s.deleteDumps},
		{get, "earlier", s.earlier},
		{post, "move", s.long(s.moveOver)},
		{get, "packing", s.long(s.packingOffer)},
		{post, "pack", s.long(s.packIdle)},
		{post, "reveal", s.reveal},

		// Settings.
		{get, "prefs", s.prefs},
		{post, "prefs", s.changePrefs},
		{get, "capture", s.captureSettings},
		{post, "capture", s.changeCapture},
		{get, "roots", folderRoots},
		{get, "shares", folderShares},
		{get, "folders", listFolder},
		{post, "folders", makeFolder},

		// The inspector.
		{get, "inspector", s.inspectorState},
		{post, "inspector", s.changeInspector},
		{get, "effort", s.nextEffort},
		{get, "traffic", s.traffic},
	}
}

package api

// The codes that any route can refuse with. Those of one feature are with its types.
const (
	CodeBadRequest   = "BAD_REQUEST"  // the request makes no sense
	CodeUnauthorized = "UNAUTHORIZED" // the token is missing or wrong
	CodeNotFound     = "NOT_FOUND"    // there is no such session, call, entry or the like
	CodeNoDSH        = "NO_DSH"       // the route needs DSH, and the host runs without it
	CodeHostDown     = "HOST_DOWN"    // the Node half could not reach the host
)

// The codes that only some routes refuse with.
const (
	CodeWrite         = "WRITE"          // a file could not be written
	CodePrefs         = "PREFS"          // the user's own terms to mask could not be read
	CodePacked        = "PACKED"         // an HTTP body is compressed, so it cannot be masked
	CodeNotRepeatable = "NOT_REPEATABLE" // no curl command can repeat the request
	CodeNotImage      = "NOT_IMAGE"      // an attachment is not a raster image
	CodeOtherWriter   = "OTHER_WRITER"   // another plugin writes the dumps, so they cannot be packed
	CodeReveal        = "REVEAL"         // the file manager could not be opened
	CodeShares        = "SHARES"         // a computer's shared folders could not be listed
)

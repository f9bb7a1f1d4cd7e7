package export

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/dsh-retake/dsh-retake/host/export/document"
	"github.com/dsh-retake/dsh-retake/host/mask"
)

// Name is a file name for what Stream writes, once the export is prepared.
func (x *Export) Name() string { return x.fileName(document.Joined(x.documents), 0) }

// fileName numbers the name of a document when others were taken.
func (x *Export) fileName(d document.Document, taken int) string {
	name := x.title + "_" + d.Name
	if taken > 0 {
		name += "-" + strconv.Itoa(taken)
	}
	return name + d.Ext
}

func (x *Export) shortID() string {
	id := x.source.Masker.Mask(strings.TrimPrefix(x.source.Session.ID, "session-"))
	return cmp.Or(fileTitle(id.Cut(8)), "session")
}

// Windows takes these for devices, whatever follows the dot.
var deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³])\.`)

// fileTitle makes the start of a file name that every system takes, shows, and does not mistake for a flag.
// It cuts only what is masked, since the start of a secret cannot be told for one.
func fileTitle(masked mask.Text) string {
	const mostUnits = 60
	const forbidden = "_\\/:*?\"<>|\uFEFF\uFFFD"
	words := strings.FieldsFunc(masked.String(), func(r rune) bool {
		unseen := unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Bidi_Control)
		return unseen || strings.ContainsRune(forbidden, r)
	})
	title := strings.TrimLeft(strings.Join(words, "_"), "._-")
	units := 0
	for i, r := range title {
		units += utf16.RuneLen(r)
		if units > mostUnits {
			title = title[:i]
			break
		}
	}
	return deviceName.ReplaceAllString(title, "${1}_")
}

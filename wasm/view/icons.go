package view

import "github.com/dsh-retake/dsh-retake/wasm/ui"

// Paths of 16-pixel line icons.
const (
	iconBack     = "M10 4L6 8l4 4"
	iconChevron  = "M6 4l4 4-4 4"
	iconClose    = "M4 4l8 8M12 4l-8 8"
	iconCopy     = "M5.5 5.5h8v8h-8zM10.5 2.5h-8v8"
	iconDown     = "M4 6l4 4 4-4"
	iconDownload = "M8 2.5v8M4.5 7L8 10.5 11.5 7M2.5 11v2.5h11V11"
	iconDumps    = "M2.5 4c0-2 11-2 11 0s-11 2-11 0v8c0 2 11 2 11 0V4M2.5 8c0 2 11 2 11 0"
	iconEdit     = "M2.5 13.5l.7-3.2 7.6-7.6a1.2 1.2 0 0 1 1.7 0l.8.8a1.2 1.2 0 0 1 0 1.7l-7.6 7.6z" +
		"M9.7 3.8l2.5 2.5"
	iconEye = "M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8z" +
		"M6 8a2 2 0 1 0 4 0 2 2 0 1 0-4 0"
	iconFinding      = "M8 14A6 6 0 1 0 8 2a6 6 0 0 0 0 12zM8 5v3.5M8 10.9v.1"
	iconFolder       = "M2 3.5h4L7.5 5H14v7.5H2z"
	iconHistory      = "M2.5 8a5.5 5.5 0 1 0 1.7-4M2.5 2v3h3M8 5v3.2l2 1.3"
	iconPencil       = "M10.5 3l2.5 2.5-7.5 7.5H3v-2.5zM9 4.5L11.5 7"
	iconPin          = "M4.5 2.5h7v11L8 11l-3.5 2.5z"
	iconRetry        = "M13.6 9.6a5.8 5.8 0 1 1-.9-5L14 6M14 2.4V6h-3.6"
	iconRetryOptions = "M4.5 6.5L8 10l3.5-3.5"
	iconSpend        = "M3 13.5V9M6.3 13.5v-11M9.7 13.5v-7M13 13.5v-9"
	iconToEnd        = "M8 2.5v8M4.5 7L8 10.5 11.5 7M3.5 13.5h9"
	iconTrash        = "M2.5 4h11M6 4V2.5h4V4M4 4l.5 9.5h7L12 4M6.5 6.5v4.5M9.5 6.5v4.5"
	iconUp           = "M8 13V3M4 7l4-4 4 4"
	iconWhy          = "M8 14.2A6.2 6.2 0 1 0 8 1.8a6.2 6.2 0 0 0 0 12.4z" +
		"M6.2 6.4a1.8 1.8 0 1 1 2.7 1.5c-.6.4-.9.7-.9 1.3M8 11.2v.1"
)

func icon(path string) *ui.Node {
	outline := ui.El("path", "", ui.Set("d", path))
	return ui.El("svg", "rt-icon", ui.Set("viewBox", "0 0 16 16"), ui.Set("aria-hidden", true), outline)
}

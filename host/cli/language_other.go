//go:build !windows

package cli

// systemLanguage is "", since here only the locale tells.
func systemLanguage() string { return "" }

package cli

import "golang.org/x/sys/windows"

// systemLanguage is the language in which Windows speaks to the user, such as "zh-CN".
func systemLanguage() string {
	languages, err := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	if err != nil || len(languages) == 0 {
		return ""
	}
	return languages[0]
}

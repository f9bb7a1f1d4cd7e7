package settings

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/jsonfile"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/rawjson"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// PrefsPath is the path of ui.json.
func (s *Settings) PrefsPath() string { return filepath.Join(s.DefaultRoot(), "ui.json") }

// DefaultPrefs are the preferences without a ui.json.
func DefaultPrefs() api.Prefs {
	prefs, _ := readPrefs(jsonfile.Object{}) // it has no terms that could be wrong
	return prefs
}

// Prefs reads ui.json. If it cannot be parsed, the error says why and the preferences are the defaults.
func (s *Settings) Prefs() (api.Prefs, error) {
	var file jsonfile.Object
	if err := jsonfile.Read(s.PrefsPath(), &file); err != nil {
		stored, readErr := unparsed(s.PrefsPath())
		if readErr != nil || mentionsMasking.MatchString(stored) {
			err = worded.New(text.Because, ErrTermsUnreadable, err)
		}
		return DefaultPrefs(), err
	}
	prefs, err := readPrefs(file)
	if err == nil {
		err = checkMaskingKeys(file)
	}
	if err != nil {
		return prefs, worded.New(text.InFile, ErrTermsUnreadable, s.PrefsPath(), err)
	}
	return prefs, nil
}

// readPrefs takes the default for a value that is absent or of the wrong type. Only a wrong term is an error.
func readPrefs(file jsonfile.Object) (api.Prefs, error) {
	turn := file.Child("export")
	format := strings.ToLower(strings.TrimSpace(jsonstr.Unquote(turn.Get("format"))))
	if !slices.Contains(api.TurnFormats, format) {
		format = api.FormatMarkdown
	}
	sharing := file.Child("sharing")
	terms, err := readTerms(sharing.Get("terms"))
	return api.Prefs{
		Export: api.TurnPrefs{
			IncludeUserInput: turn.Get("includeUserInput") != "false",
			IncludeTools:     turn.Get("includeTools") != "false",
			IncludeInjected:  turn.Get("includeInjected") == "true",
			Format:           format,
		},
		Sharing: api.SharingPrefs{
			Reasoning: sharing.Get("reasoning") == "true",
			HomePaths: strings.Trim(sharing.Get("homePaths"), `"`) == "true", // in quotes too, or it would leak
			Terms:     terms,
		},
	}, err
}

// ChangePrefs stores the known fields of change, and then its api.TermChange.
// The file keeps every other key that it has.
func (s *Settings) ChangePrefs(change jsonfile.Object) error {
	return s.update(s.PrefsPath(), func(file *jsonfile.Object) error {
		wanted, err := readPrefs(change)
		if err != nil {
			return err
		}
		edit := api.TermChange{
			AddTerm:    jsonstr.Unquote(change.Get("addTerm")),
			RemoveTerm: jsonstr.Unquote(change.Get("removeTerm")),
		}
		editsTerms := edit != api.TermChange{}
		if editsTerms && change.Child("sharing").Get("terms") == "" {
			wanted.Sharing.Terms, err = readTerms(file.Child("sharing").Get("terms"))
			if err != nil {
				return err
			}
		}
		wanted.Sharing.Terms = edit.Apply(wanted.Sharing.Terms)
		if len(wanted.Sharing.Terms) > MostTerms && edit.RemoveTerm == "" {
			return ErrTooManyTerms
		}
		encoded, err := json.Marshal(wanted)
		if err != nil {
			return err
		}
		// wanted has every field, with defaults. Only those that the change gives are copied to the file.
		r := rawjson.NewReader(string(encoded))
		for name := range r.Members() {
			given, group := change.Child(name), file.Child(name)
			for key := range r.Members() {
				if given.Get(key) != "" || key == "terms" && editsTerms {
					group.Set(key, r.Raw())
					file.Set(name, group.String())
				}
			}
		}
		return nil
	})
}

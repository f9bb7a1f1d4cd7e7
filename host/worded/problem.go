package worded

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Problem holds an error in every language, as a warning in a reply that succeeds. A nil error gives the zero value.
func Problem(err error) api.Problem {
	if err == nil {
		return api.Problem{}
	}
	return api.Problem{text.English: err.Error(), text.Chinese: In(text.Chinese, err)}
}

// Problemf is short for Problem(New(phrase, args...)).
func Problemf(phrase text.Phrase, args ...any) api.Problem { return Problem(New(phrase, args...)) }

// Problems gives a problem for each line of an error, and so for each of those that errors.Join has joined.
func Problems(err error) (problems []api.Problem) {
	if err == nil {
		return nil
	}
	english := err.Error()
	chinese := translate(text.Chinese, err)
	for english != "" {
		var line api.Problem
		line[text.English], english, _ = strings.Cut(english, "\n")
		line[text.Chinese], chinese, _ = strings.Cut(chinese, "\n")
		problems = append(problems, line)
	}
	return problems
}

package worded

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// Problem words an error for a reply that succeeds all the same. A nil error is no problem.
func Problem(err error) api.Problem {
	if err == nil {
		return api.Problem{}
	}
	return api.Problem{text.English: err.Error(), text.Chinese: In(text.Chinese, err)}
}

// Problemf is the Problem of New.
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

package server

import (
	"reflect"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// language is the one that a request asks for. Accept-Language does not count: a browser sends it for any script,
// and it need not be the language of DSH's page.
func language(c echo.Context) text.Lang {
	return text.ParseLang(c.Request().Header.Get(api.LanguageHeader))
}

// inReadersLanguage gives a reply whose JSON has each api.Problem in the request's language.
// It leaves value as it is, since other requests may share parts of it.
func inReadersLanguage(c echo.Context, value any) any {
	l := language(c)
	if l == text.English {
		return value
	}
	translateProblems(l, reflect.ValueOf(&value).Elem())
	return value
}

// translateProblems changes v, which must be settable. What v points to is first replaced by a copy.
func translateProblems(l text.Lang, v reflect.Value) {
	if v.Type() == reflect.TypeFor[api.Problem]() {
		problem, _ := reflect.TypeAssert[*api.Problem](v.Addr())
		*problem = api.Verbatim(problem.In(l))
		return
	}
	if v.IsZero() {
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for field, member := range v.Fields() {
			if field.IsExported() {
				translateProblems(l, member)
			}
		}
	case reflect.Pointer:
		v.Set(translatedCopy(l, v.Elem()).Addr())
	case reflect.Interface:
		v.Set(translatedCopy(l, v.Elem()))
	case reflect.Slice:
		copied := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		reflect.Copy(copied, v)
		v.Set(copied)
		for _, element := range copied.Seq2() {
			translateProblems(l, element)
		}
	}
}

func translatedCopy(l text.Lang, v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	translateProblems(l, copied)
	return copied
}

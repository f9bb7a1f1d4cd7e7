package document_test

import (
	"html/template"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/export/document"
	"github.com/dsh-retake/dsh-retake/host/mask"
)

func TestATemplateIsRefusedAViewThatCouldHoldPlainText(t *testing.T) {
	page := template.Must(template.New("page").Parse("{{.Title}}"))
	title := mask.New(mask.Options{}).Mask("<b>")
	type view[T any] struct {
		Title mask.Text
		More  T
	}
	var out document.Out
	out.Template(page, "page", view[[]document.Note]{Title: title})
	if got, err := out.Result(); string(got) != "&lt;b&gt;" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	for _, unsafe := range []any{view[string]{}, view[any]{}, view[[]*view[template.HTML]]{}, view[[]byte]{}, view[error]{}} {
		out.Reset(0)
		out.Template(page, "page", unsafe)
		if got, err := out.Result(); len(got) > 0 || err == nil {
			t.Errorf("a %T gave %q, %v", unsafe, got, err)
		}
	}
}

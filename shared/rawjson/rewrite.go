package rawjson

import "github.com/dsh-retake/dsh-retake/shared/jsonstr"

// RewriteMember gives an object with the value of one key replaced by what rewrite returns for it.
// "" drops the member.
func RewriteMember(object, key string, rewrite func(value string) string) string {
	out := []byte{'{'}
	r := NewReader(object)
	for name := range r.Members() {
		value := r.Raw()
		if name == key {
			value = rewrite(value)
		}
		if value == "" {
			continue
		}
		if len(out) > 1 {
			out = append(out, ',')
		}
		out = append(jsonstr.AppendQuote(out, name), ':')
		out = append(out, value...)
	}
	return View(append(out, '}'))
}

// Member is the JSON of an object's member, or "" without it.
func Member(object, key string) string {
	r := NewReader(object)
	for other := range r.Members() {
		if other == key {
			return r.Raw()
		}
	}
	return ""
}

// Split lists the JSON of an array's items.
func Split(array string) (items []string) {
	r := NewReader(array)
	for range r.Items() {
		items = append(items, r.Raw())
	}
	return items
}

// Join makes an array of the items that are not "".
func Join(items []string) string {
	array := []byte{'['}
	for _, item := range items {
		if item == "" {
			continue
		}
		if len(array) > 1 {
			array = append(array, ',')
		}
		array = append(array, item...)
	}
	return View(append(array, ']'))
}

package cli

import (
	"encoding/json"
	"iter"
	"strings"

	"github.com/dsh-retake/dsh-retake/shared/rawjson"
)

func (p *printer) json(value any) error {
	encoded, err := p.encodeJSON(value)
	if err != nil {
		return err
	}
	p.line(plain, encoded)
	return nil
}

func (p *printer) rawJSON(source string) error {
	laidOut, err := p.layOutJSON(source)
	if err != nil {
		return err
	}
	p.line(plain, laidOut)
	return nil
}

// jsonWithList prints an object whose last field is a list too long to hold. frame is the object with that list empty.
func (p *printer) jsonWithList(frame any, items iter.Seq[any]) error {
	around, err := p.encodeJSON(frame)
	if err != nil {
		return err
	}
	listEnd := strings.LastIndexByte(around, ']')
	itemStart, lastItemEnd := "", ""
	if p.terminal {
		itemStart, lastItemEnd = "\n    ", "\n  "
	}
	p.print(plain, around[:listEnd])
	separator, closing := "", ""
	for item := range items {
		encoded, err := p.encodeJSON(item)
		if err != nil {
			return err
		}
		p.print(plain, separator+itemStart+strings.ReplaceAll(encoded, "\n", itemStart))
		separator, closing = ",", lastItemEnd
	}
	p.line(plain, closing+around[listEnd:])
	return nil
}

func (p *printer) encodeJSON(value any) (string, error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	return p.layOutJSON(rawjson.View(encoded))
}

// layOutJSON leaves one line, or indents for a terminal.
func (p *printer) layOutJSON(source string) (string, error) {
	if p.terminal {
		var indented strings.Builder
		if err := rawjson.Indent(&indented, source); err != nil {
			return "", err
		}
		source = indented.String()
	}
	return strings.ReplaceAll(source, "\r", " "), nil // in JSON, a bare CR can only be white space
}

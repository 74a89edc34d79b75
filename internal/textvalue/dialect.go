package textvalue

import (
	"math/big"
	"reflect"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// writeInDialect writes text as other libraries for variables read it. They know no JSON, and cut
// a list or map at its separators and nothing more, so spaces and quotes are a part of the elements.
func (s Separators) writeInDialect(b *storage.Builder, shape target.Shape, text string) error {
	var parts []string
	if strings.TrimSpace(text) != "" {
		parts = strings.Split(text, s.Elements)
	}
	isBytes := shape.Kind() == target.Bytes && !shape.HasMethods()
	switch kind := shape.Kind(); {
	case text == "" && s.Dialect.EmptyIsUnset && shape.Nullable():
		return b.Null()
	case isBytes && s.Dialect.HasRawBytes:
		return b.Bytes([]byte(text))
	case isBytes || kind == target.List:
		_ = b.BeginArray() // a Builder's first error sticks
		for _, element := range parts {
			_ = s.writeScalar(b, shape.Elem(), element)
		}
		return b.EndArray()
	case kind == target.Map && (parts == nil || s.hasKeys(text)):
		_ = b.BeginObject()
		for _, entry := range parts {
			key, value, _ := strings.Cut(entry, s.Key)
			_ = b.Key(s.inDecimal(key, shape.Type().Key()))
			_ = s.writeScalar(b, shape.Elem(), value)
		}
		return b.EndObject()
	case kind == target.Map:
		return b.Fault(0, errors.ErrInvalidValue, "the text must hold entries such as a"+s.Key+"1"+s.Elements+"b"+s.Key+"2")
	}
	return s.writeScalar(b, shape, text)
}

func (s Separators) writeScalar(b *storage.Builder, shape target.Shape, text string) error {
	switch {
	case shape.Kind() == target.Number:
		text = s.inDecimal(text, shape.Type())
	case shape.Kind() == target.Text && text == "": // as plain text it could count as no value at all
		return b.String(text)
	}
	return b.PlainText(text)
}

// inDecimal respells an integer such as 0x10 or 010, if the dialect has those and t takes one.
func (s Separators) inDecimal(text string, t reflect.Type) string {
	const longest = 200 // no integer type holds more, and a big.Int would take its time
	if s.Dialect.HasGoIntegers && reflect.Int <= t.Kind() && t.Kind() <= reflect.Uint64 && len(text) <= longest {
		if number, ok := new(big.Int).SetString(text, 0); ok {
			return number.String()
		}
	}
	return text
}

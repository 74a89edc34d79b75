package codable

import (
	"reflect"

	"github.com/gocodable/gocodable/internal/jsonevents"
	"github.com/gocodable/gocodable/internal/mem"
)

// The two loops here write what encodeField and encodeElements would. They are
// for the one writer that the engine knows, whose calls the compiler can inline.

// A quickField is all that the loop needs of a field, in one place.
type quickField struct {
	offset uintptr
	plan   *plan
	leaf   leaf
	test   omitTest
	key    jsonevents.Key
}

// An omitTest is field.omit in a form that takes no call.
type omitTest uint8

const (
	neverOmitted  omitTest = iota
	firstWordZero          // a nil pointer or interface, or an int that is 0
	lengthZero             // of a string or a slice
	isFalse
	askTheField
)

func omitTestOf(f *field) omitTest {
	switch kind := f.Type.Kind(); {
	case f.omit == nil && f.Section == nil:
		return neverOmitted
	case f.Section != nil || !f.OmitEmpty || f.OmitZero:
	case kind == reflect.Pointer || kind == reflect.Interface || kind == reflect.Int:
		return firstWordZero
	case kind == reflect.String || kind == reflect.Slice:
		return lengthZero
	case kind == reflect.Bool:
		return isFalse
	}
	return askTheField
}

// quickWriter returns the JSON writer, if a container can be opened on it as is.
func (e *encoding) quickWriter() *jsonevents.Writer {
	if w, ok := e.w.(*jsonevents.Writer); ok && len(e.path) < e.MaxDepth {
		return w
	}
	return nil
}

func (sp *structPlan) encodeQuickly(e *encoding, w *jsonevents.Writer, set *keySet, base mem.Ptr) (err error) {
	level := len(e.path)
	e.descend(CodingKey{})
	_ = w.BeginObject()
	quick, leaves := set.quick, e.leaves()
	for i := range quick {
		f := &quick[i]
		p := base
		if f.test != askTheField {
			p = mem.Add(base, f.offset)
		}
		switch f.test {
		case neverOmitted:
		case firstWordZero:
			if *mem.At[uintptr](p) == 0 {
				continue
			}
		case lengthZero:
			if len(*mem.At[string](p)) == 0 {
				continue
			}
		case isFalse:
			if !*mem.At[bool](p) {
				continue
			}
		default:
			if p = sp.fields[i].written(base); p == nil {
				continue
			}
		}
		switch f.leaf & leaves {
		case stringLeaf:
			if w.StringMember(&f.key, *mem.At[string](p)) {
				continue
			}
		case int64Leaf:
			w.IntMember(&f.key, *mem.At[int64](p))
			continue
		case boolLeaf:
			word := jsonevents.False
			if *mem.At[bool](p) {
				word = jsonevents.True
			}
			w.WordMember(&f.key, word)
			continue
		case nilLeaf:
			if *mem.At[mem.Ptr](p) == nil {
				w.WordMember(&f.key, jsonevents.Null)
				continue
			}
		}
		w.WordMember(&f.key, jsonevents.Nothing)
		e.path[level].Name = set.text[i]
		if err = e.encode(f.plan, p); err != nil {
			return err
		}
	}
	e.path = e.path[:level]
	return w.EndObject()
}

func (l *listPlan) encodeQuickly(e *encoding, w *jsonevents.Writer, first mem.Ptr, length int) error {
	_ = w.BeginArray()
	if element := l.element; element.leaf&e.leaves() == int64Leaf {
		for i := range length {
			_ = w.Int(*mem.At[int64](element.Element(first, i)))
		}
	} else if length > 0 {
		e.descend(CodingKey{IsIndex: true})
		if err := l.eachElement(e, first, length); err != nil {
			return err
		}
		e.ascend()
	}
	return w.EndArray()
}

package codable

import (
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// Every array and object is opened and closed here, which keeps the output
// well formed and the path up to date.

func (e *encoding) descend(step CodingKey) {
	e.path = append(e.path, step)
}

func (e *encoding) tooDeep() error {
	return &EncodingError{Err: ErrLimit, Detail: fmt.Sprintf("nested deeper than %d levels, as a cycle would be", e.MaxDepth)}
}

func (e *encoding) ascend() { e.path = e.path[:len(e.path)-1] }

func (e *encoding) beginArray() (err error) {
	switch {
	case e.host != nil:
		return errNoMembers
	case len(e.path) >= e.MaxDepth:
		return e.tooDeep()
	}
	if err = e.w.BeginArray(); err == nil {
		e.descend(CodingKey{IsIndex: true})
	}
	return err
}

func (e *encoding) endArray() error {
	e.ascend()
	return e.w.EndArray()
}

func (e *encoding) array(elements func() error) error {
	if err := e.beginArray(); err != nil {
		return err
	}
	if err := elements(); err != nil {
		return err
	}
	return e.endArray()
}

// padTo writes nulls into an array of the given length, up to index.
func (e *encoding) padTo(length, index int) (err error) {
	for ; length < index && err == nil; length++ {
		e.path[len(e.path)-1].Index = length
		err = e.w.Null()
	}
	if err != nil {
		return err
	}
	if e.path[len(e.path)-1].Index = index; length > index {
		return &EncodingError{Err: ErrDuplicateKey}
	}
	return nil
}

// An object is one that is being written.
type object struct {
	checked bool // its keys are not known to be distinct
	merged  bool // it is the members of another, which has the brackets
}

func (e *encoding) beginObject() (o object, err error) {
	switch {
	case e.host != nil:
		o, e.w, e.host = object{checked: true, merged: true}, e.host, nil
	case len(e.path) >= e.MaxDepth:
		err = e.tooDeep()
	default:
		err = e.w.BeginObject()
	}
	if err == nil {
		e.descend(CodingKey{})
	}
	return o, err
}

func (e *encoding) endObject(o object) error {
	if e.ascend(); o.merged {
		return nil
	}
	if depth := len(e.path); depth < len(e.written) {
		e.written[depth].reset()
		e.written = e.written[:depth]
	}
	return e.w.EndObject()
}

func (e *encoding) object(members func(object) error) error {
	o, err := e.beginObject()
	if err != nil {
		return err
	}
	o.checked = true
	if err := members(o); err != nil {
		return err
	}
	return e.endObject(o)
}

// uniqueKey writes a key that is known not to repeat.
func (e *encoding) uniqueKey(name string, isInt bool) error {
	e.path[len(e.path)-1].Name = name
	switch {
	case isInt:
		return e.w.IntKey(name)
	case !e.isText(name):
		return errInvalidUTF8
	}
	return e.w.Key(name)
}

func (e *encoding) key(o object, name string, isInt bool) error {
	if o.checked && !e.keyLog().add(name) {
		e.path[len(e.path)-1].Name = name
		return &EncodingError{Err: ErrDuplicateKey}
	}
	return e.uniqueKey(name, isInt)
}

func (e *encoding) member(o object, name string, isInt bool, pl *plan, p mem.Ptr) error {
	return e.memberBy(o, name, isInt, func() error { return e.encode(pl, p) })
}

// memberBy writes a member. A union's case may have a field for the union's own
// tag, which is passed over if it is empty or says the same.
func (e *encoding) memberBy(o object, name string, isInt bool, value func() error) error {
	if o.merged {
		if i := slices.IndexFunc(e.keyLog().tags, func(t tagMember) bool { return t.key == name }); i >= 0 {
			tag := e.keyLog().tags[i].value
			e.path[len(e.path)-1].Name = name
			if doc, err := e.record(value); err != nil || doc.Is(0, KindNull) || isAmong(doc, 0, []string{tag, ""}) {
				return err
			}
			return &EncodingError{Err: ErrDuplicateKey, Detail: fmt.Sprintf("the union's tag is %q, and the value has another", tag)}
		}
		if repeats, err := e.repeatsOuter(name, value); repeats || err != nil {
			return err
		}
	}
	if err := e.key(o, name, isInt); err != nil {
		return err
	}
	return value()
}

// A keyLog is the keys that one object has so far.
type keyLog struct {
	few        []string
	filter     [8]uint64 // a bit for each of few, so that most keys need no search
	many       map[string]bool
	isReserved func(name string) bool // while a rest field is written
	tags       []tagMember
	outers     []matching // the structs whose shared fields are being written
}

type tagMember struct{ key, value string }

// keyLog returns that of the innermost object.
func (e *encoding) keyLog() *keyLog {
	if depth := len(e.path); len(e.written) < depth {
		e.written = slices.Grow(e.written, depth-len(e.written))[:depth]
	}
	return &e.written[len(e.path)-1]
}

var keySeed = maphash.MakeSeed()

func (l *keyLog) add(name string) (isNew bool) {
	const mostFew = 128
	hash := maphash.String(keySeed, name)
	word, bit := &l.filter[hash/64%8], uint64(1)<<(hash%64)
	if l.isReserved != nil && l.isReserved(name) {
		return false
	}
	if *word&bit != 0 && slices.Contains(l.few, name) || l.many != nil && l.many[name] {
		return false
	}
	*word |= bit
	switch {
	case len(l.few) < mostFew:
		l.few = append(l.few, name)
	case l.many == nil:
		l.many = map[string]bool{name: true}
	default:
		l.many[name] = true
	}
	return true
}

func (l *keyLog) reset() {
	clear(l.few)
	*l = keyLog{few: l.few[:0], tags: l.tags[:0]}
}

var errNoMembers = storage.Unsupported("only an object can be inline, embedded or the case of an internal tag")

// merge adds the members of the value that write writes to the open object.
// A value that the engine opens as an object goes straight there. Any other,
// such as the text of a MarshalJSON, is caught in a document first.
func (e *encoding) merge(write func() error) error {
	w := e.w
	e.ascend()
	e.builder.Reset(&e.Settings, -1)
	e.w, e.host = &e.builder, w
	err := write()
	if err == nil && e.host != nil {
		var doc *storage.Document
		switch doc, err = e.builder.Finish(); {
		case err != nil || doc.Is(0, KindNull):
		case doc.Is(0, KindObject):
			err = e.document(doc, 0)
		default:
			err = errNoMembers
		}
	}
	if e.w, e.host = w, nil; err != nil {
		return err
	}
	e.descend(CodingKey{})
	return nil
}

package encode

import (
	"fmt"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

// Every array and object is opened and closed here, which keeps the output well
// formed and the path up to date.

func (e *State) descend(step errors.CodingKey) { e.path = append(e.path, step) }
func (e *State) ascend()                       { e.path = e.path[:len(e.path)-1] }

// step returns the last step of the path, which is that of the open container.
func (e *State) step() *errors.CodingKey { return &e.path[len(e.path)-1] }

func (e *State) tooDeep() error {
	return &errors.EncodingError{Err: errors.ErrLimit, Detail: fmt.Sprintf("nested deeper than %d levels, as a cycle would be", e.MaxDepth)}
}

func (e *State) beginArray() (err error) {
	switch {
	case e.host.w != nil:
		return errNoMembers
	case len(e.path) >= e.MaxDepth:
		return e.tooDeep()
	}
	if err = e.w.BeginArray(); err == nil {
		e.descend(errors.CodingKey{IsIndex: true})
	}
	return err
}

func (e *State) endArray() error {
	e.ascend()
	return e.w.EndArray()
}

func (e *State) array(elements func() error) error {
	if err := e.beginArray(); err != nil {
		return err
	}
	if err := elements(); err != nil {
		return err
	}
	return e.endArray()
}

// padTo writes nulls into an array that has the given length, up to index.
func (e *State) padTo(length, index int) error {
	for ; length < index; length++ {
		e.step().Index = length
		if err := e.w.Null(); err != nil {
			return err
		}
	}
	if e.step().Index = index; length > index {
		return &errors.EncodingError{Err: errors.ErrDuplicateKey}
	}
	return nil
}

// An object is one that is being written.
type object struct {
	// checksKeys means that its keys are not known to be distinct.
	checksKeys bool
	// merged means that its members go into another object, which has the brackets.
	merged bool
}

func (e *State) beginObject() (o object, err error) {
	switch {
	case e.host.w != nil:
		o, e.sink, e.host = object{checksKeys: true, merged: true}, e.host, sink{}
	case len(e.path) >= e.MaxDepth:
		err = e.tooDeep()
	default:
		err = e.w.BeginObject()
	}
	if err == nil {
		e.descend(errors.CodingKey{})
	}
	return o, err
}

func (e *State) endObject(o object) error {
	if e.ascend(); o.merged {
		return nil
	}
	if depth := len(e.path); depth < len(e.keyLogs) {
		e.keyLogs[depth].reset()
		e.keyLogs = e.keyLogs[:depth]
	}
	return e.w.EndObject()
}

// object has members write an object whose keys are checked.
func (e *State) object(members func(object) error) error {
	o, err := e.beginObject()
	if err != nil {
		return err
	}
	o.checksKeys = true
	if err := members(o); err != nil {
		return err
	}
	return e.endObject(o)
}

var errNoMembers = storage.Unsupported("only an object can be inline, embedded or the case of an internal tag; " +
	"put any other value, or one that a method such as MarshalXML writes, in a field with a name")

// merge adds the members of the value that write writes to the open object.
//
// If the engine opens that value as an object, beginObject switches back to the
// host, and the members go straight there. Any other value, such as the text of a
// MarshalJSON, is caught in a document and judged afterwards.
func (e *State) merge(write func() error) error {
	host := e.sink
	e.ascend()
	e.builder.Reset(&e.Settings, -1)
	e.sink, e.host = sink{w: &e.builder}, host
	err := write()
	if wasCaught := e.host.w != nil; err == nil && wasCaught {
		var doc *storage.Document
		switch doc, err = e.parsed(e.builder.Finish()); {
		case err != nil || doc.Is(0, storage.KindNull):
		case doc.Is(0, storage.KindObject):
			err = e.document(doc, 0)
		default:
			err = errNoMembers
		}
	}
	if e.sink, e.host = host, (sink{}); err != nil {
		return err
	}
	e.descend(errors.CodingKey{})
	return nil
}

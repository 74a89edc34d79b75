package codable

import (
	"bytes"
	stderrors "errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/gocodable/gocodable/internal/formats"
	"github.com/gocodable/gocodable/internal/jsonevents"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// An encoding is the state of one call. An error is passed up with the path
// still standing where it happened.
type encoding struct {
	*config
	w      storage.Writer
	routes uint64 // the config's, nearer to hand
	path   Path   // with a step for each open array and object
	err    error  // the first that got as far as the user's code

	host      storage.Writer // the real writer, while an object waits for members; see merge
	written   []keyLog       // by depth
	outputs   storage.Stack[output]
	replacing replacement
	nullFree  bool // the writer's format has no null
	hops      int  // through interfaces and the user's code

	builder storage.Builder // see merge

	value  any                        // of the call
	emit   func(storage.Writer) error // sendTo, bound once
	buffer []byte
}

var encodings = sync.Pool{New: func() any {
	e := new(encoding)
	e.emit = e.sendTo
	return e
}}

func newEncoding(c *config, v any) *encoding {
	e := encodings.Get().(*encoding)
	e.config, e.routes, e.value, e.err = c, c.routes, v, c.flaw()
	return e
}

// finish ends the call. After a panic it is not reached, so the pool never gets
// a state that is half used.
func (e *encoding) finish() {
	e.outputs.Close()
	if e.err != nil || cap(e.path) > 64 {
		e.written, e.path, e.host, e.hops, e.replacing = nil, nil, nil, 0, replacement{}
	}
	// A large buffer is kept only while it is of use.
	if size := cap(e.buffer); size > 32<<20 || size > 64<<10 && len(e.buffer) < size/8 {
		e.buffer = nil
	}
	e.config, e.w, e.value, e.err = nil, nil, nil, nil
	encodings.Put(e)
}

func emit(c *config, w storage.Writer, v any) error {
	e := newEncoding(c, v)
	err := e.sendTo(w)
	e.finish()
	return err
}

func (e *encoding) sendTo(w storage.Writer) error {
	if e.w = w; e.err != nil {
		return e.err
	}
	_, e.nullFree = w.(storage.NullFreeWriter)
	return e.abort(e.top(e.value))
}

func (e *encoding) append(dst []byte) ([]byte, error) {
	if e.err != nil {
		return nil, e.err
	}
	if e.encoder == nil {
		return nil, fmt.Errorf("codable: the %s backend cannot encode", e.backend.Name())
	}
	return e.encoder.Encode(dst, &e.Settings, e.emit)
}

// buffered returns the output in a buffer that is e's until it finishes.
func (e *encoding) buffered() ([]byte, error) {
	out, err := e.append(e.buffer[:0])
	if err != nil {
		return nil, err
	}
	e.buffer = out
	return out, nil
}

func (e *encoding) top(v any) error {
	if !e.sortKeys {
		return e.inside(e.Start, v)
	}
	doc, err := e.record(func() error { return e.inside(e.Start, v) })
	if err != nil {
		return err
	}
	return e.document(doc, 0)
}

// inside writes v in the objects and arrays that lead along path.
func (e *encoding) inside(path Path, v any) error {
	switch {
	case len(path) == 0:
		return e.given(v)
	case path[0].IsIndex:
		return e.array(func() error {
			if err := e.padTo(0, path[0].Index); err != nil {
				return err
			}
			return e.inside(path[1:], v)
		})
	}
	return e.object(func(o object) error {
		if err := e.key(o, path[0].Name, false); err != nil {
			return err
		}
		return e.inside(path[1:], v)
	})
}

// abort makes err the call's error, unless it has one, and says where it happened.
func (e *encoding) abort(err error) error {
	if e.err != nil || err == nil {
		return e.err
	}
	switch cause := err.(type) { //nolint:errorlint // any other is a writer's, and stays intact
	case *EncodingError:
		if cause.Path == nil {
			err = &EncodingError{Path: e.codingPath(len(e.path)), Err: cause.Err, Detail: cause.Detail}
		}
	case *DecodingError: // from a storage.Builder or a Box
		err = &EncodingError{Path: e.codingPath(len(e.path)), Err: cause.Err, Detail: cause.Detail}
	}
	e.err = err
	return err
}

func (e *encoding) codingPath(depth int) Path {
	if depth == 0 {
		return nil
	}
	return slices.Clone(e.path[:min(depth, len(e.path))])
}

// guard stops encoding that goes round in a circle without getting deeper. Each
// call is followed by one of unguard.
func (e *encoding) guard(t reflect.Type) error {
	const perLevel = 8
	if e.hops++; e.hops > mostStandstill+perLevel*len(e.path) {
		return &EncodingError{Err: ErrLimit, Detail: fmt.Sprintf("a cycle: %v encodes itself again without end; inside EncodeTo, use EncodeFields", t)}
	}
	return nil
}

func (e *encoding) unguard() { e.hops-- }

var errInvalidUTF8 = jsonevents.ErrInvalidUTF8

// isText reports whether s may be handed to the writer. The JSON writer checks
// as it quotes.
func (e *encoding) isText(s string) bool {
	_, checks := e.w.(*jsonevents.Writer)
	return checks || utf8.ValidString(s)
}

func (e *encoding) string(s string) error {
	if !e.isText(s) {
		return errInvalidUTF8
	}
	return e.w.String(s)
}

// record returns what write writes, as a document.
func (e *encoding) record(write func() error) (*storage.Document, error) {
	w, outer := e.w, e.host
	defer func() { e.w, e.host = w, outer }()
	return storage.Build(&e.Settings, func(b storage.Writer) error {
		e.w, e.host = b, nil
		return write()
	})
}

func (e *encoding) capture(pl *plan, p mem.Ptr) (*storage.Document, error) {
	return e.record(func() error { return e.encode(pl, p) })
}

// document writes value n of doc.
func (e *encoding) document(doc *storage.Document, n int) error {
	if doc.Kind(n) >= KindArray { // Emit sends the tag of a scalar
		if err := doc.EmitTag(n, e.w); err != nil {
			return err
		}
	}
	switch {
	case doc.Is(n, KindArray):
		return e.array(func() error {
			for i, element := range doc.Elements(n) {
				e.path[len(e.path)-1].Index = i
				if err := e.document(doc, element); err != nil {
					return err
				}
			}
			return nil
		})
	case doc.Is(n, KindObject) && !doc.IsBlank(n):
		return e.object(func(o object) error { return e.documentMembers(o, doc, n) })
	}
	if doc.Kind(n) == KindNumber && e.floatFormat != (formats.Float{}) {
		if v, err := doc.Scalar(n, KindNumber); err == nil && !v.IsFinite() {
			f, _ := v.Float(64)
			return e.float(f, 64, nil)
		}
	}
	_, err := doc.Emit(n, e.w)
	if _, known := stderrors.AsType[*EncodingError](err); err != nil && !known && doc.Box(n) != nil && Errors(err) == nil {
		return &EncodingError{Err: err}
	}
	return err
}

func (e *encoding) documentMembers(o object, doc *storage.Document, n int) error {
	order := make([]int, 0, doc.Len(n))
	for key := range doc.Members(n) {
		order = append(order, key)
	}
	if e.sortKeys {
		slices.SortFunc(order, func(a, b int) int { return bytes.Compare(doc.Text(a), doc.Text(b)) })
	}
	o.checked = o.merged // a document's own keys are distinct
	for _, key := range order {
		if err := e.documentMember(o, doc, key); err != nil {
			return err
		}
	}
	return nil
}

// documentMember writes a member with its key as it was typed, unless the key
// has to be checked against those of an outer object.
func (e *encoding) documentMember(o object, doc *storage.Document, key int) error {
	name, value := string(doc.Text(key)), func() error { return e.document(doc, key+1) }
	if o.merged {
		return e.memberBy(o, name, doc.IsIntKey(key), value)
	}
	e.path[len(e.path)-1].Name = name
	if err := doc.EmitKey(key, e.w); err != nil {
		return err
	}
	return value()
}

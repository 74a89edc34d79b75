package encode

import (
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A State is one call in progress. An error is passed up while the path still
// stands where it happened, and abort then copies that path into it.
type State struct {
	model.Scope
	plans *planSet
	sink

	// path has a step for each open array and object.
	path errors.Path
	// err is the first error that got as far as the user's code.
	err error
	// nullFree means that the format has no null.
	nullFree bool
	// wroteUnion is for package plaintext. Without types, one case of a union can pass for another.
	wroteUnion bool
	lacks      storage.Lacks
	// caseLog is set inside an untagged union.
	caseLog *caseLog
	// inCoercedField is set inside a field that is tagged coerce.
	inCoercedField bool

	// host is the real writer, while an open object waits for the members of
	// another value. See merge.
	host    sink
	builder storage.Builder

	frames    []jsonFrame
	keyLogs   []keyLog   // by depth
	entries   []mapEntry // of all the open maps
	outputs   mem.Stack[output]
	replacing replacement
	// indirections counts the interfaces and methods that the current value lies behind.
	indirections int

	value       any                        // of the call
	emit        func(storage.Writer) error // sendTo, bound once so that a call allocates no closure
	buffer      []byte
	spareWriter storage.Writer // see reusingFormat
}

// A sink is a writer. If fast paths are allowed, it also has that writer as each of the
// types that they need, if it is one.
type sink struct {
	w       storage.Writer
	members storage.MemberWriter
	json    *jsonevents.Writer
}

var states = sync.Pool{New: func() any {
	e := new(State)
	e.emit = e.sendTo
	return e
}}

// begin returns the State for a call. If its options are bad, that has their error.
func begin(c *model.Config, v any) *State {
	if err := c.Err(); err != nil {
		e := states.Get().(*State)
		e.Call, e.err = &c.Call, err
		return e
	}
	return newState(c.Scope(), v)
}

func newState(options model.Scope, v any) *State {
	e := states.Get().(*State)
	e.Call, e.value = options.Call, v
	e.use(options.Set)
	return e
}

// use puts the options of a Set in force.
func (e *State) use(set *model.Set) {
	if e.Set = set; e.plans == nil || e.plans.set != set {
		e.plans = plansFor(set)
	}
}

// Document returns the encoding of the value at p. Its Type may have the options of a field.
func Document(call *model.Call, source *model.Type, p mem.Ptr) (*storage.Document, error) {
	e := newState(model.Scope{Call: call, Set: source.Set}, nil)
	doc, err := e.capture(planOf(source.In(model.Encoding)), p)
	err = e.abort(err)
	e.finish()
	return doc, err
}

// What calls reuse is dropped beyond these sizes.
const maxPooledDepth, maxPooledEntries, smallBuffer, maxPooledBuffer = 64, 4 << 10, 64 << 10, 32 << 20

// finish ends the call. After a panic it is not reached, so the pool never gets a
// State that is half used.
func (e *State) finish() {
	e.outputs.Close()
	if e.err != nil || max(cap(e.path), cap(e.frames)) > maxPooledDepth {
		e.keyLogs, e.path, e.frames, e.host, e.indirections, e.replacing = nil, nil, nil, sink{}, 0, replacement{}
	}
	if e.err != nil || cap(e.entries) > maxPooledEntries {
		e.entries = nil
	}
	// A large buffer is kept only while it is of use.
	if size := cap(e.buffer); size > maxPooledBuffer || size > smallBuffer && len(e.buffer) < size/8 {
		e.buffer = nil
	}
	e.Call, e.sink, e.value, e.err = nil, sink{}, nil, nil
	e.nullFree, e.lacks, e.caseLog, e.inCoercedField = false, 0, nil, false
	states.Put(e)
}

// A reusingFormat keeps its writer in a place that the State lends it. That spares it a
// pool of its own, which would take 5% of the time for a small message.
type reusingFormat interface {
	EncodeReusing(writer *storage.Writer, dst []byte, settings *storage.Settings, emit func(storage.Writer) error) ([]byte, error)
}

func (e *State) encodeTo(dst []byte) ([]byte, error) {
	if reusing, ok := e.Encoder.(reusingFormat); ok {
		return reusing.EncodeReusing(&e.spareWriter, dst, &e.Settings, e.emit)
	}
	return e.Encoder.Encode(dst, &e.Settings, e.emit)
}

// Append appends the encoding of v to dst.
func Append(c *model.Config, dst []byte, v any) ([]byte, error) {
	e := begin(c, v)
	out, err := e.encodeTo(dst)
	e.finish()
	return out, WithoutSecrets(c, v, err)
}

// Marshal returns the encoding of v in a new slice.
func Marshal(c *model.Config, v any) (data []byte, err error) {
	e := begin(c, v)
	buffer, err := e.encodeTo(e.buffer[:0])
	if err == nil {
		exact := make([]byte, len(buffer)) // which is quicker than bytes.Clone
		copy(exact, buffer)
		data, e.buffer = exact, buffer
	}
	e.finish()
	return data, WithoutSecrets(c, v, err)
}

// Buffered encodes v into a pooled buffer, and lends that to use.
func Buffered(c *model.Config, v any, use func(data []byte) error) error {
	e := begin(c, v)
	data, err := e.encodeTo(e.buffer[:0])
	if err == nil {
		e.buffer, err = data, use(data)
	} else {
		err = WithoutSecrets(c, v, err)
	}
	e.finish()
	return err
}

// Emit sends v to w.
func Emit(c *model.Config, w storage.Writer, v any) error {
	e := begin(c, v)
	err := e.sendTo(w)
	e.finish()
	return WithoutSecrets(c, v, err)
}

func (e *State) sendTo(w storage.Writer) error {
	if e.err != nil {
		return e.err
	}
	// The loop indents by the length of the path, so it does not serve a writer that has something open.
	if json, ok := w.(*jsonevents.Writer); ok && json.Depth == 0 && !e.NoFastPaths {
		// Going straight to the loop, past the questions and the calls below, saves 5% of a small message.
		if e.sink, e.lacks = (sink{json, json, json}), json.Lacks(); e.SortKeys || len(e.Start) > 0 || e.plans.hasUnions {
			return e.abort(e.send())
		}
		pl, p := e.addressOf(e.value)
		return e.abort(e.writeJSON(e.jsonStepsOf(pl), p, nil, 0))
	}
	e.w = w
	if !e.NoFastPaths {
		e.members, _ = w.(storage.MemberWriter)
	}
	_, e.nullFree = w.(storage.NullFreeWriter)
	e.wroteUnion = false
	if w, ok := w.(storage.LimitedWriter); ok {
		e.lacks = w.Lacks()
	}
	if w, ok := w.(storage.TargetWriter); ok && e.value != nil {
		w.SetTarget(e.Target(e.plans.forValue(e.value).Type))
	}
	err := e.send()
	if e.wroteUnion {
		if w, ok := w.(interface{ NoteUnion() }); ok {
			w.NoteUnion()
		}
	}
	return e.abort(err)
}

func (e *State) send() error {
	if !e.SortKeys {
		return e.inside(e.Start, e.value)
	}
	doc, err := e.record(func() error { return e.inside(e.Start, e.value) })
	if err != nil {
		return err
	}
	return e.document(doc, 0)
}

// inside writes v in the objects and arrays that lead along path.
func (e *State) inside(path errors.Path, v any) error {
	switch {
	case len(path) == 0:
		return e.argument(v)
	case path[0].IsIndex:
		return e.array(func() error {
			if err := e.padTo(0, path[0].Index); err != nil {
				return err
			}
			return e.inside(path[1:], v)
		})
	}
	return e.object(func(o object) error {
		return e.member(o, path[0].Name, false, func() error { return e.inside(path[1:], v) })
	})
}

// abort makes err the call's error, unless it has one, and says where it happened.
func (e *State) abort(err error) error {
	if e.err == nil && err != nil {
		e.fail(err)
	}
	return e.err
}

func (e *State) fail(err error) {
	switch cause := err.(type) { //nolint:errorlint // any other is a writer's, and stays intact
	case *errors.EncodingError:
		if cause.Path == nil {
			err = &errors.EncodingError{Path: e.pathTo(len(e.path)), Err: cause.Err, Detail: cause.Detail}
		}
	case *errors.DecodingError: // from a storage.Builder or a Box
		err = &errors.EncodingError{Path: e.pathTo(len(e.path)), Err: cause.Err, Detail: cause.Detail}
	}
	e.err = err
}

// pathTo returns a copy of the path's first steps.
func (e *State) pathTo(depth int) errors.Path {
	if depth == 0 {
		return nil
	}
	return slices.Clone(e.path[:min(depth, len(e.path))])
}

// guarded runs write, which may come back to the same value without opening a
// container. The limit on depth would then never stop it.
func (e *State) guarded(t reflect.Type, write func() error) error {
	if e.isInCycle() {
		return cycleError(t)
	}
	e.indirections++
	err := write()
	e.indirections--
	return err
}

func (e *State) isInCycle() bool {
	const maxAtTop, maxPerLevel = 100, 8
	return e.indirections >= maxAtTop+maxPerLevel*len(e.path)
}

func cycleError(t reflect.Type) error {
	detail := fmt.Sprintf("a cycle: %v encodes itself again without end; inside EncodeTo, use EncodeFields", t)
	return &errors.EncodingError{Err: errors.ErrLimit, Detail: detail}
}

// redirected runs write with w in the place of the writer.
func (e *State) redirected(w storage.Writer, write func() error) error {
	outer, host := e.sink, e.host
	e.sink, e.host = sink{w: w}, sink{}
	err := write()
	e.sink, e.host = outer, host
	return err
}

// record returns what write writes, as a document.
func (e *State) record(write func() error) (*storage.Document, error) {
	return e.parsed(storage.Build(&e.Settings, func(b storage.Writer) error {
		b.(*storage.Builder).KeepTags() // they are judged when the document is written
		return e.redirected(b, write)
	}))
}

func (e *State) capture(pl *plan, p mem.Ptr) (*storage.Document, error) {
	return e.record(func() error { return e.encode(pl, p) })
}

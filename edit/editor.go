package edit

import (
	"bytes"
	stderrors "errors"
	"fmt"
	"slices"
	"sync"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/splice"
	"github.com/gocodable/gocodable/storage/target"
)

// An editor is one call of Update, Set or Delete.
type editor struct {
	backend  codable.EditingBackend
	codec    *codable.Codec
	settings storage.Settings
	// path leads from the top of the text to the value that is edited.
	path codable.Path
	// shape describes the whole text. It is zero unless isTyped is set.
	shape   target.Shape
	isTyped bool
	// lacks is what the format has no form for, and hasTags means that it has tags.
	lacks   storage.Lacks
	hasTags bool
	// isNullFree means that the format is sent a nil slice or map as an empty one.
	isNullFree bool
	// lacksTypes means that the format has only text, which a type gives its structure.
	lacksTypes bool
	// fillsEmptyText means that the text has no values, and so lacks required keys too.
	fillsEmptyText bool
	// secrets hides what a refusal would show of the type's secrets. It is nil if there are none.
	secrets *secret.Filter
	// builders hold the large Documents of the call.
	builders []*storage.Builder
	// isJSON means that the backend is jsoncodec's, for which the engine has quicker ways.
	isJSON bool
	// latest is the last value that was encoded as JSON, with its text.
	latest state
}

// builders are kept between calls, as growing their buffers takes longer than filling them.
var builders = sync.Pool{New: func() any { return new(storage.Builder) }}

func (e *editor) newBuilder() *storage.Builder {
	b := builders.Get().(*storage.Builder)
	b.Reset(&e.settings, -1)
	e.builders = append(e.builders, b)
	return b
}

// close ends the life of the call's Documents.
func (e *editor) close() {
	for _, b := range slices.Backward(e.builders) {
		b.Reset(nil, -1)
		builders.Put(b)
	}
}

// A state is one version of the file.
type state struct {
	data []byte
	// text is the top value of data, as parsed. It is zero after a syntax error.
	text splice.Value
	// value is what the caller sees at the editor's path. With a type, it is the encoding
	// of the decoded value, and so has defaults and lacks unknown keys.
	value splice.Value
}

// A reader returns the state of a file with the given content.
type reader func(data []byte) (state, error)

func newEditor(b codable.Backend, opts []codable.Option) (*editor, error) {
	e := &editor{codec: codable.New(b, opts...), isJSON: b == jsoncodec.Backend()}
	var err error
	if e.settings, err = e.codec.Settings(); err != nil {
		return nil, err
	}
	var canEdit bool
	if e.backend, canEdit = b.(codable.EditingBackend); !canEdit {
		return nil, refusal(nil, fmt.Sprintf("the %s format cannot be edited in place", b.Name()))
	}
	e.path = e.settings.Start
	_, e.lacksTypes = b.(codable.UntypedBackend)
	_, _ = e.backend.Encode(nil, &e.settings, func(w storage.Writer) error {
		_, e.isNullFree = w.(storage.NullFreeWriter)
		e.hasTags = storage.KeepsTag(w, "!tag")
		if w, ok := w.(storage.LimitedWriter); ok {
			e.lacks = w.Lacks()
		}
		return stderrors.ErrUnsupported // only the Writer is of interest
	})
	return e, nil
}

func refusal(path codable.Path, reason string) error {
	return &codable.EncodingError{Path: path, Err: codable.ErrUnsupported, Detail: reason}
}

// withPath makes the path of an encoding's error start at the top of the text.
func (e *editor) withPath(err error) error {
	if failure, ok := stderrors.AsType[*codable.EncodingError](err); ok {
		return &codable.EncodingError{Path: slices.Concat(e.path, failure.Path), Err: failure.Err, Detail: failure.Detail}
	}
	return err
}

// reach changes the file until it reads as the wanted value. One step nearly always does. A
// further one changes an element that has moved, or writes a member whose default the first
// has changed, as by switching a union's case.
func (e *editor) reach(want splice.Value, current state, read reader) ([]byte, error) {
	const maxSteps = 6
	if e.fillsEmptyText && same(want, current.value) {
		return slices.Clone(current.data), nil
	}
	for steps := 1; ; steps++ {
		next, err := e.step(want, current, read)
		if err != nil {
			return nil, err
		}
		path, differs := e.mismatch(&splice.Change{New: want}, next.value)
		if !differs {
			return next.data, nil
		}
		if steps == maxSteps || bytes.Equal(next.data, current.data) {
			return nil, refusal(slices.Concat(e.path, path), "the value would be read back as another, such as its default")
		}
		current, e.fillsEmptyText = next, false
	}
}

// step splices the difference between the current and the wanted value into the text, and
// checks that nothing else in the text has changed its meaning. A zero want deletes.
func (e *editor) step(want splice.Value, current state, read reader) (state, error) {
	d := differ{editor: e, top: current.text}
	change := d.along(e.path, current.text, e.shape, current.value, want)
	if d.err != nil {
		return state{}, d.err
	} else if change == nil {
		return state{slices.Clone(current.data), current.text, current.value}, nil
	}
	source, envelope := unwrap(current.data)
	for attempt := 0; ; attempt++ {
		t := &splice.Text{Source: source, Settings: &e.settings, Cautious: attempt > 0, LacksFinalBreak: envelope.lacksFinalBreak}
		e.backend.Edit(t, change)
		text, err := t.Apply()
		if err != nil {
			return state{}, err
		}
		// The last resort is a final line break, which a YAML block scalar may need.
		const lastAttempt = 2
		next, err := read(envelope.wrap(text, attempt == lastAttempt))
		// Where the type gives the text its structure, only the decoded value can be judged.
		path, differs := e.mismatch(change, next.text)
		if !differs || e.isTyped && e.lacksTypes && next.text.Doc != nil {
			if err != nil {
				return state{}, err
			}
			return next, nil
		}
		if stderrors.Is(err, codable.ErrLimit) {
			return state{}, err
		}
		if attempt == lastAttempt {
			if e.secrets != nil {
				path = nil // it may lead through an alias to the keys of a secret
			}
			return state{}, explain(change, t.Risk, path)
		}
	}
}

// decode decodes data into what dst points to. It also returns the parsed text, unless that
// has a syntax error.
func (e *editor) decode(data []byte, dst any, opts ...codable.Option) (text splice.Value, err error) {
	err = e.codec.With(opts...).Load(len(data), func(b *storage.Builder) error {
		// The engine reads JSON straight into dst, and leaves no Document. To parse it once more is still quicker.
		if e.isJSON && e.isTyped && b.OfferJSON(data) {
			text, err = e.parseJSON(data, b.Target())
			return err
		}
		b.SetJSONReader(nil)
		err := e.backend.Parse(data, b)
		// An empty file is there to be filled, even if the format's grammar has none.
		if err != nil && len(bytes.Trim(data, "\ufeff \t\r\n")) == 0 {
			described := b.Target()
			b.Reset(b.Settings(), len(data))
			b.SetTarget(described)
			_ = b.Blank()
		}
		if doc, unfinished := b.Finish(); unfinished == nil && (err == nil || doc.IsBlank(0)) {
			text.Doc = e.newBuilder().Keep(doc)
			return nil
		}
		return err
	}, dst)
	return text, err
}

// ignored takes any value without looking at it. Its underlying type keeps the values of a
// format without types as the text that they are.
type ignored map[string]string

func (*ignored) DecodeFrom(d codable.Decoder) error {
	_ = d.Tag() // which would be a fault unless it is asked for
	return nil
}

// parse is the reader for an edit without a type.
func (e *editor) parse(data []byte) (state, error) {
	text, err := e.decode(data, new(ignored))
	value := text
	for _, step := range e.path {
		value = child(value, step)
	}
	return state{data, text, value}, err
}

// A collector has the limits of the format's own Writer, so that it is sent the same data.
type collector struct {
	*storage.Builder
	lacks storage.Lacks
}

func (c collector) Lacks() storage.Lacks { return c.lacks }

type nullFreeCollector struct{ collector }

func (nullFreeCollector) NullFree() {}

// encode returns the data that v is written as.
func (e *editor) encode(v any) (splice.Value, error) {
	if !e.isJSON || !e.isTyped {
		return e.emit(v)
	}
	// To write JSON and parse it is quicker than to emit it, and an equal text need not be parsed again.
	data, err := e.codec.With(codable.StartAt(""), codable.Indent("")).Marshal(v)
	if err == nil && !bytes.Equal(data, e.latest.data) {
		e.latest.data = data
		e.latest.value, err = e.parseJSON(data, storage.Target{})
	}
	if err != nil {
		e.latest = state{}
	}
	return e.latest.value, err
}

func (e *editor) parseJSON(data []byte, described storage.Target) (splice.Value, error) {
	b := e.newBuilder()
	b.SetTarget(described)
	if err := e.backend.Parse(data, b); err != nil {
		return splice.Value{}, err
	}
	doc, err := b.Finish()
	return splice.Value{Doc: doc}, err
}

// emit is encode for any format.
func (e *editor) emit(v any, opts ...codable.Option) (splice.Value, error) {
	b := e.newBuilder()
	if e.hasTags {
		b.KeepTags()
	}
	var w storage.Writer = collector{b, e.lacks}
	if e.isNullFree {
		w = nullFreeCollector{collector{b, e.lacks}}
	}
	if err := e.codec.With(codable.StartAt("")).With(opts...).Emit(w, v); err != nil {
		return splice.Value{}, err
	}
	doc, err := b.Finish()
	return splice.Value{Doc: doc}, err
}

// redactsSecrets reports whether the options hide secrets. A change to one would go unnoticed.
func (e *editor) redactsSecrets() bool {
	type probe struct {
		Secret bool `codable:"secret,secret"`
	}
	doc, _ := storage.Build(&e.settings, func(w storage.Writer) error { return e.codec.With(codable.StartAt("")).Emit(w, probe{}) })
	return splice.Value{Doc: doc}.Last().Kind() == storage.KindString
}

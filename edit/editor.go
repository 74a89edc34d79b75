package edit

import (
	"bytes"
	stderrors "errors"
	"fmt"
	"slices"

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
	// fillsEmptyText means that the text has no values at the path, and so lacks required keys too.
	fillsEmptyText bool
	// secrets hides what a refusal would show of the type's secrets. It is nil if there are none.
	secrets *secret.Filter
	// buffers hold the large Documents of the call.
	buffers []*buffer
	// isJSON means that the backend is jsoncodec's, for which the engine has quicker ways.
	isJSON bool
	// latest is the last value that was encoded as JSON, with its text.
	latest state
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

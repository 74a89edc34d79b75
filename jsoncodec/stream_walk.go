package jsoncodec

import (
	stderrors "errors"
	"fmt"
	"io"
	"slices"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/wording"
	"github.com/gocodable/gocodable/storage"
)

// A walker goes through one document of any size, and yields the elements of the
// array at the start path. It follows the brackets and commas around them
// itself, and hands each key and scalar there to the parser.
type walker struct {
	*recordReader
	builder storage.Builder
}

func (w *walker) document() error {
	if _, err := w.text.Peek(); unlessEOF(err) != nil {
		return err
	}
	if err := w.seek(); err != nil {
		return err
	}
	if _, err := w.text.Peek(); err != nil {
		return unlessEOF(err)
	}
	return w.syntaxError(nil, nil)
}

// seek walks a value that is on the start path.
func (w *walker) seek() error {
	left := w.Settings.Start[len(w.path):]
	want := storage.KindArray
	if len(left) > 0 && !left[0].IsIndex {
		want = storage.KindObject
	}
	at := w.text.Position()
	found, err := w.kind()
	switch {
	case err != nil || found == storage.KindNull && len(left) == 0:
		return err
	case found != want:
		e := errors.DecodingError{Kind: errors.ErrTypeMismatch, Expected: want.String(), Found: found.String()}
		if found == storage.KindNull {
			e.Kind = errors.ErrValueNotFound
		}
		return w.fault(at, e)
	case len(left) == 0:
		return w.elements()
	}
	return w.seekChild(left[0], at)
}

func (w *walker) elements() error {
	decode := w.decodeValue
	return w.children(func(step errors.CodingKey, _ errors.Position) error {
		w.record = step.Index + 1
		err := w.Yield(decode)
		w.record = 0
		return err
	})
}

// seekChild walks the container at start, in which the path goes on with want.
func (w *walker) seekChild(want errors.CodingKey, start errors.Position) error {
	const maxNames = 200
	var (
		found  errors.Position
		names  []string // for "did you mean"
		length int
	)
	err := w.children(func(step errors.CodingKey, at errors.Position) error {
		if length++; step != want {
			if !step.IsIndex && len(names) < maxNames && len(step.Name) <= wording.Longest {
				names = append(names, step.Name)
			}
			return w.skip()
		}
		if found.Line > 0 {
			return w.fault(at, errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: errors.ErrDuplicateKey, Previous: found})
		}
		found = at
		return w.seek()
	})
	if err != nil || found.Line > 0 {
		return err
	}
	w.path = append(w.path, want)
	if want.IsIndex {
		return w.fault(start, errors.DecodingError{Kind: errors.ErrValueNotFound, Detail: fmt.Sprintf("the array's length is %d", length)})
	}
	return w.fault(start, errors.DecodingError{Kind: errors.ErrKeyNotFound, Suggestion: wording.Closest(want.Name, slices.Values(names))})
}

// skip validates a value that is off the path.
func (w *walker) skip() error {
	if kind, err := w.kind(); err != nil || kind != storage.KindArray && kind != storage.KindObject {
		return err
	}
	return w.children(func(errors.CodingKey, errors.Position) error { return w.skip() })
}

// kind returns the kind of the next value, and takes it if it is a scalar.
func (w *walker) kind() (storage.Kind, error) {
	switch c, _ := w.text.Peek(); c {
	case '[':
		return storage.KindArray, nil
	case '{':
		return storage.KindObject, nil
	}
	doc, err := w.scalar()
	if err != nil {
		return storage.KindInvalid, err
	}
	return doc.Kind(0), nil
}

func (w *walker) scalar() (*storage.Document, error) {
	fill, err := w.frameValue()
	if err != nil {
		return nil, err
	}
	if err := fill(w.newBuilder()); err != nil {
		return nil, errors.List(codable.Errors(err))
	}
	return w.builder.Finish()
}

func (w *walker) newBuilder() *storage.Builder {
	w.builder.Reset(&w.Settings, -1)
	w.builder.SetOrigin(w.origin())
	return &w.builder
}

// children walks the next value, an array or object. It calls visit in front of
// each value in it, with the last step of its path and where that step stands.
func (w *walker) children(visit func(step errors.CodingKey, at errors.Position) error) error {
	opening, _ := w.text.Peek()
	closing := byte(']')
	if opening == '{' {
		closing = '}'
	}
	if len(w.path) >= w.Settings.MaxDepth {
		fault := w.newBuilder().TooDeep(0)
		fault.Position = w.text.Position()
		return errors.List{fault}
	}
	w.text.Skip()
	var comma errors.Position
	for i := 0; ; i++ {
		c, err := w.text.Peek()
		switch {
		case err != nil:
			return w.syntaxError(nil, err)
		case c == closing && i == 0:
			w.text.Skip()
			return nil
		case c == closing:
			_, hint := syntaxHintAt([]byte{',', c}, 1, errWantsValue)
			return w.corrupt(comma, errors.ErrSyntax, hint)
		}
		step, at := errors.CodingKey{Index: i, IsIndex: true}, w.text.Position()
		if opening == '{' {
			if step, err = w.key(c); err != nil {
				return err
			}
		}
		w.path = append(w.path, step)
		if err := visit(step, at); err != nil {
			return err
		}
		w.path = w.path[:len(w.path)-1]
		if c, err = w.text.Peek(); err != nil || c != ',' && c != closing {
			return w.syntaxError(fmt.Errorf("expected ',' or '%c' after the value", closing), err)
		}
		comma = w.text.Position()
		if w.text.Skip(); c == closing {
			return nil
		}
	}
}

// key takes the key that starts with c, and all up to its value.
func (w *walker) key(c byte) (step errors.CodingKey, err error) {
	if c != '"' {
		return step, w.syntaxError(errWantsKey, nil)
	}
	doc, err := w.scalar()
	if err != nil {
		return step, err
	}
	step.Name = string(doc.Text(0))
	if c, err = w.text.Peek(); c == ':' {
		w.text.Skip()
		if _, err = w.text.Peek(); err == nil {
			return step, nil
		}
	}
	w.path = append(w.path, step)
	return step, w.syntaxError(errWantsColon, err)
}

var (
	errWantsValue = stderrors.New("expected a value")
	errWantsKey   = stderrors.New("expected a key in double quotes")
	errWantsColon = stderrors.New("expected ':' after the key")
)

// syntaxError returns the error for what comes next, or for end, the error of Peek. The
// complaint stands unless it is one of the usual mistakes.
func (w *walker) syntaxError(complaint, end error) error {
	text := []byte("{") // stands in for what has gone by
	if end == nil {
		text = append(text, w.text.Word(len("Infinity"))...)
	} else if complaint = io.ErrUnexpectedEOF; unlessEOF(end) != nil {
		return end
	}
	_, hint := syntaxHintAt(text, 1, complaint)
	fault := syntaxFault(w.newBuilder(), 0, hint)
	fault.Position = w.text.Position()
	return errors.List{fault}
}

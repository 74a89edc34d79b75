package jsoncodec

import (
	stderrors "errors"
	"fmt"
	"io"
	"iter"
	"sync/atomic"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/jsoncodec/internal/frame"
	"github.com/gocodable/gocodable/jsoncodec/internal/index"
	"github.com/gocodable/gocodable/storage"
)

// A stream decodes values from a reader, one at a time.
type stream struct {
	codec    *codable.Codec
	settings storage.Settings
	limit    int // of a record's bytes
	text     *frame.Reader

	path   errors.Path // of the next value
	record int         // its number, or 0 if it is not a record
}

// A decodeFunc decodes the next record into dst. After faults the stream can go
// on, and after err it cannot.
type decodeFunc func(dst any) (faults, err error)

// An emitter decodes one record and yields it. Its error ends the stream.
type emitter func(decodeFunc) error

var (
	errStopped = stderrors.New("jsoncodec: the loop has ended")
	errReused  = stderrors.New("jsoncodec: a stream can be ranged over only once")
	errMissed  = stderrors.New("jsoncodec: the guess holds no whole value")
)

// sequence yields the records that run emits, and then its error.
func sequence[T any](r io.Reader, opts []codable.Option, run func(*stream, emitter) error) iter.Seq2[T, error] {
	c := codec.With(opts...)
	var used atomic.Bool
	return func(yield func(T, error) bool) {
		var zero T
		settings, err := c.Settings()
		if used.Swap(true) {
			err = errReused
		} else if r == nil {
			err = stderrors.New("jsoncodec: a stream needs a Reader, not nil")
		}
		if err != nil {
			yield(zero, err)
			return
		}
		s := &stream{
			codec: c, settings: settings, limit: min(settings.MaxRecordSize, settings.MaxSize),
			text: frame.NewReader(settings.Context, r),
		}
		err = run(s, func(decode decodeFunc) error {
			if err := settings.Context.Err(); err != nil {
				return err
			}
			v := new(T)
			faults, err := decode(v)
			if faults != nil {
				v = new(T)
			}
			if err == nil && !yield(*v, faults) {
				return errStopped
			}
			return err
		})
		if err != nil && err != errStopped { //nolint:errorlint // it is never wrapped
			yield(zero, err)
		}
	}
}

// unlessEOF tells the end of the input from a failure, which may wrap io.EOF.
func unlessEOF(err error) error {
	if err == io.EOF { //nolint:errorlint // only the bare one is the end
		return nil
	}
	return err
}

// decodeValue is the decodeFunc for a value of any layout.
func (s *stream) decodeValue(dst any) (faults, err error) {
	// Mostly the value has arrived and its length can be guessed, which saves a
	// pass. Only a bare word does not show where it ends.
	if guess := s.text.Guess(s.limit); len(guess) > 0 && (guess[0] == '{' || guess[0] == '[' || guess[0] == '"') {
		length := 0
		faults, err := s.load(dst, func(b *storage.Builder) error {
			verdict, end := index.Pass(guess, b)
			if verdict != index.Accepted && verdict != index.Trailing || b.SetSource(guess[:end]) != nil {
				return errMissed
			}
			length = end
			return nil
		})
		if length > 0 {
			s.text.Take(length)
			return faults, err
		}
	}
	fill, err := s.frameValue()
	if err != nil {
		return nil, err
	}
	return s.load(dst, fill)
}

// frameValue reads the next value. What it returns parses and takes that.
func (s *stream) frameValue() (fill func(*storage.Builder) error, err error) {
	text, length, end := s.text.Value(s.limit, s.settings.MaxDepth)
	if err := s.framingError(end); err != nil {
		return nil, err
	}
	return func(b *storage.Builder) error {
		err := parseRecord(text[:length], b)
		switch {
		case err != nil && length < len(text):
			return parseRecord(text, b) // or tru would seem cut off
		case err == nil && end != nil && len(s.path) > 0: // [12 may have been [123]
			at, slip := slipAt(text, length, io.ErrUnexpectedEOF)
			return syntaxFault(b, at, slip)
		}
		s.text.Take(length)
		return err
	}, nil
}

// decodeLine is the decodeFunc for a value that fills its line.
func (s *stream) decodeLine(dst any) (faults, err error) {
	line, end := s.text.Line(s.limit)
	if end == frame.ErrTooLarge { //nolint:errorlint // it is never wrapped
		return s.framingError(end), nil
	}
	if err := unlessEOF(end); err != nil {
		return nil, err
	}
	faults, err = s.load(dst, func(b *storage.Builder) error { return parseRecord(line, b) })
	if s.text.Take(len(line)); err != nil && isAboutData(err) {
		return err, nil
	}
	return faults, err
}

func parseRecord(text []byte, b *storage.Builder) error { return parse(text, b.SetSource(text), b) }

func (s *stream) framingError(err error) error {
	if err == frame.ErrTooLarge { //nolint:errorlint // it is never wrapped
		what := "the record"
		if s.record == 0 {
			what = "a key or value"
		}
		return s.corrupt(s.text.Position(), errors.ErrLimit, fmt.Sprintf("%s is larger than %d bytes", what, s.limit))
	}
	return unlessEOF(err)
}

// load decodes what fill parses, and sorts the error as a decodeFunc must.
func (s *stream) load(dst any, fill func(*storage.Builder) error) (faults, err error) {
	parsed := false
	err = s.codec.Load(-1, func(b *storage.Builder) error {
		b.SetOrigin(s.origin())
		err := fill(b)
		parsed = err == nil
		return err
	}, dst)
	if err != nil && parsed && isAboutData(err) {
		return err, nil
	}
	return nil, err
}

// isAboutData is false for a programmer's mistake, which every record would repeat.
func isAboutData(err error) bool { return codable.Errors(err) != nil }

func (s *stream) origin() storage.Origin {
	return storage.Origin{Position: s.text.Position(), Path: s.path, Record: s.record}
}

func (s *stream) corrupt(at errors.Position, cause error, detail string) error {
	return s.fault(at, errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: cause, Detail: detail})
}

// fault places e at the next value's path.
func (s *stream) fault(at errors.Position, e errors.DecodingError) error {
	e.Path, e.Position, e.Record = append(e.Path, s.path...), at, s.record
	return errors.List{&e}
}

package jsoncodec

import (
	"io"
	"iter"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/json/jsonindex"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/stream"
	"github.com/gocodable/gocodable/jsoncodec/internal/frame"
	"github.com/gocodable/gocodable/storage"
)

// A recordReader decodes values from a reader, one at a time.
type recordReader struct {
	*stream.Stream
	text *frame.Reader

	path   errors.Path // of the next value
	record int         // its number, or 0 if it is not a record
}

// sequence yields the records that run finds in r, and then its error.
func sequence[T any](r io.Reader, opts []codable.Option, run func(*recordReader) error) iter.Seq2[T, error] {
	return stream.Records[T]("jsoncodec", codec.With(opts...), r, func(s *stream.Stream) error {
		return run(&recordReader{Stream: s, text: frame.NewReader(s.Settings.Context, r)})
	})
}

// unlessEOF tells the end of the input from a failure, which may wrap io.EOF.
func unlessEOF(err error) error {
	if err == io.EOF { //nolint:errorlint // only the bare one is the end
		return nil
	}
	return err
}

// nextRecord returns the DecodeFunc that the options ask for.
func (s *recordReader) nextRecord() stream.DecodeFunc {
	if _, ok := storage.Setting[resumeAtNextLine](&s.Settings); ok {
		return s.decodeLine
	}
	return s.decodeValue
}

// decodeValue is the DecodeFunc for a value of any layout.
func (s *recordReader) decodeValue(dst any) (faults, err error) {
	// Mostly the value has arrived and its length can be guessed, which saves a
	// pass. Only a bare word does not show where it ends.
	if guess := s.text.Guess(s.Limit); len(guess) > 0 && (guess[0] == '{' || guess[0] == '[' || guess[0] == '"') {
		length, wasTried := s.ReadJSON(guess, dst)
		if length == 0 {
			faults, err = s.load(dst, func(b *storage.Builder) (err error) {
				if wasTried {
					b.SetJSONReader(nil)
				}
				length, err = parseFirst(guess, b)
				return err
			})
		}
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

// parseFirst parses the value that text starts with, and returns its length. It abandons
// the call if text lacks the end of that value, or has a mistake.
func parseFirst(text []byte, b *storage.Builder) (length int, err error) {
	if length = b.OfferFirstJSON(text); length > 0 {
		return length, nil
	}
	verdict, end := jsonindex.Pass(text, b)
	if verdict != jsonindex.Accepted && verdict != jsonindex.Trailing || b.SetSource(text[:end]) != nil {
		return 0, model.ErrAbandoned
	}
	return end, nil
}

// frameValue reads the next value. What it returns parses and takes that.
func (s *recordReader) frameValue() (fill func(*storage.Builder) error, err error) {
	text, length, end := s.text.Value(s.Limit, s.Settings.MaxDepth)
	if err := s.framingError(end); err != nil {
		return nil, err
	}
	return func(b *storage.Builder) error {
		err := parseRecord(text[:length], b)
		switch {
		case err != nil && length < len(text):
			return parseRecord(text, b) // or tru would seem cut off
		case err == nil && end != nil && len(s.path) > 0: // [12 may have been [123]
			at, hint := syntaxHintAt(text, length, io.ErrUnexpectedEOF)
			return syntaxFault(b, at, hint)
		}
		s.text.Take(length)
		return err
	}, nil
}

// decodeLine is the DecodeFunc for a value that fills its line.
func (s *recordReader) decodeLine(dst any) (faults, err error) {
	line, end := s.text.Line(s.Limit)
	if end == frame.ErrTooLarge { //nolint:errorlint // it is never wrapped
		return s.framingError(end), nil
	}
	if err := unlessEOF(end); err != nil {
		return nil, err
	}
	faults, err = s.load(dst, func(b *storage.Builder) error { return parseRecord(line, b) })
	if s.text.Take(len(line)); err != nil && stream.IsAboutData(err) {
		return err, nil
	}
	return faults, err
}

func parseRecord(text []byte, b *storage.Builder) error {
	if b.OfferJSON(text) {
		return nil
	}
	return parse(text, b.SetSource(text), b)
}

func (s *recordReader) framingError(err error) error {
	if err == frame.ErrTooLarge { //nolint:errorlint // it is never wrapped
		what := "the record"
		if s.record == 0 {
			what = "a key or value"
		}
		return s.TooLarge(what, s.origin())
	}
	return unlessEOF(err)
}

func (s *recordReader) load(dst any, fill func(*storage.Builder) error) (faults, err error) {
	return s.Load(s.origin(), -1, fill, dst)
}

func (s *recordReader) origin() storage.Origin {
	return storage.Origin{Position: s.text.Position(), Path: s.path, Record: s.record}
}

func (s *recordReader) corrupt(at errors.Position, cause error, detail string) error {
	return s.fault(at, errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: cause, Detail: detail})
}

// fault places e at the next value's path.
func (s *recordReader) fault(at errors.Position, e errors.DecodingError) error {
	e.Path, e.Position, e.Record = append(e.Path, s.path...), at, s.record
	return errors.List{&e}
}

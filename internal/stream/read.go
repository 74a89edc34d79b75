// Package stream has the loops over records that all backends share. A backend
// only finds where each record ends, and parses it. What a stream yields, and
// which errors end it, is decided here.
package stream

import (
	stderrors "errors"
	"fmt"
	"io"
	"iter"
	"reflect"
	"sync/atomic"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/storage"
)

// A Stream is one pass over the records of a reader.
type Stream struct {
	// Settings are those of the call.
	Settings storage.Settings
	// Limit is the most bytes that one record may have.
	Limit int

	codec *codable.Codec
	yield func(DecodeFunc) error
	// fromEngine has the faults of the last Load, which are worded already.
	fromEngine errors.List
}

// A DecodeFunc decodes the next record into dst. After faults the stream can go
// on, and after err it cannot.
type DecodeFunc func(dst any) (faults, err error)

// errStopped unwinds a backend's loop when the caller has left its own.
var errStopped = stderrors.New("the loop over the records has ended")

// Records returns the sequence that a backend's Stream function returns. Ranging
// over it calls run, which reads r and calls [Stream.Yield] for each record. An
// error of run is the last thing yielded.
//
// The package name starts the messages about a programmer's mistakes.
func Records[T any](pkg string, c *codable.Codec, r io.Reader, run func(*Stream) error) iter.Seq2[T, error] {
	var used atomic.Bool
	return func(yield func(T, error) bool) {
		s, err := Open(pkg, c, r)
		switch {
		case used.Swap(true):
			err = fmt.Errorf("%s: a stream can be ranged over only once", pkg)
		case err == nil:
			yield = withoutSecrets(s, yield)
			s.yield = func(next DecodeFunc) error { return yieldRecord(next, yield) }
			err = run(s)
		}
		if err != nil && err != errStopped { //nolint:errorlint // it is never wrapped
			var zero T
			yield(zero, err)
		}
	}
}

// Open returns a Stream for a caller that asks for each record itself, and so does not use [Stream.Yield].
func Open(pkg string, c *codable.Codec, r io.Reader) (*Stream, error) {
	if r == nil {
		return nil, fmt.Errorf("%s: a stream needs a Reader, not nil", pkg)
	}
	settings, err := c.Settings()
	return &Stream{Settings: settings, Limit: min(settings.MaxRecordSize, settings.MaxSize), codec: c}, err
}

// Worded gives the faults in err the messages that the call's options choose, unless the engine has.
func (s *Stream) Worded(err error) error {
	if faults := codable.Errors(err); len(faults) > 0 && len(s.fromEngine) > 0 && faults[0] == s.fromEngine[0] {
		return err
	}
	return (*model.Codec)(s.codec).Config().AllWorded(err)
}

// withoutSecrets filters the faults that a backend finds between the records, which the engine never sees.
func withoutSecrets[T any](s *Stream, yield func(T, error) bool) func(T, error) bool {
	return func(record T, err error) bool {
		// The engine has marked all that it filtered, as no line of a stream is known to be public.
		if faults := codable.Errors(err); faults != nil && !faults[0].Sensitive {
			options := (*model.Codec)(s.codec).Config().Scope()
			err = secret.NewFilter(options.Of(reflect.TypeFor[T](), model.Decoding), len(options.Start)).Error(err)
		}
		return yield(record, s.Worded(err))
	}
}

func yieldRecord[T any](next DecodeFunc, yield func(T, error) bool) error {
	// Each record gets new memory, since a DecodeFrom may keep a pointer to its receiver.
	record := new(T)
	faults, err := next(record)
	if err != nil {
		return err
	}
	if faults != nil {
		record = new(T)
	}
	if !yield(*record, faults) {
		return errStopped
	}
	return nil
}

// Yield decodes one record and hands it to the caller's loop. An error means that
// the stream has ended, and must be returned as it is.
func (s *Stream) Yield(next DecodeFunc) error {
	if err := s.Settings.Context.Err(); err != nil {
		return err
	}
	return s.yield(next)
}

// Load decodes into dst the record that fill parses, and sorts the error as a
// [DecodeFunc] must: a record that does not fit its type has faults, and one that
// cannot be parsed ends the stream. The size is that of [codable.Codec.Load].
func (s *Stream) Load(origin storage.Origin, size int, fill func(*storage.Builder) error, dst any) (faults, err error) {
	parsed := false
	err = s.codec.Load(size, func(b *storage.Builder) error {
		b.SetOrigin(origin)
		err := fill(b)
		parsed = err == nil
		return err
	}, dst)
	if s.fromEngine = codable.Errors(err); parsed && s.fromEngine != nil {
		return err, nil
	}
	return nil, err
}

// ReadJSON is [decode.ReadAlone] for the record that text starts with. For a small
// record it takes a fifth less time than [Stream.Load].
func (s *Stream) ReadJSON(text []byte, dst any) (length int, wasTried bool) {
	return decode.ReadAlone((*model.Codec)(s.codec).Config(), text, true, dst)
}

// IsAboutData is false for a programmer's mistake, which every record would repeat.
func IsAboutData(err error) bool { return codable.Errors(err) != nil }

// IsRefusal reports whether a parser's error is about something well formed, such as
// a time that is out of range. The next record is not affected by that.
func IsRefusal(err error) bool {
	return IsAboutData(err) && !stderrors.Is(err, errors.ErrSyntax) && !stderrors.Is(err, errors.ErrLimit)
}

// TooLarge returns the error for something at origin that has more bytes than the
// Limit. The subject names it, as in "the record".
func (s *Stream) TooLarge(subject string, origin storage.Origin) error {
	return errors.List{{
		Kind: errors.ErrDataCorrupted, Err: errors.ErrLimit,
		Detail: fmt.Sprintf("%s is larger than %d bytes", subject, s.Limit),
		Path:   append(errors.Path(nil), origin.Path...), Position: origin.Position, Record: origin.Record,
	}}
}

package yamlcodec

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"sync/atomic"

	"golang.org/x/text/transform"

	"github.com/gocodable/gocodable/backends/yamlcodec/internal/syntax"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/cancelable"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// Stream yields the documents of r, each as soon as the marker after it has
// arrived. It holds one at a time, so [codable.MaxSize] and the other options
// hold for each document, not for the stream.
//
// A --- before the first document or after the last is only a separator. Any
// other document that is empty or holds only comments decodes as an empty file
// does, to T's defaults or to the keys that are missing. [SkipEmpty] passes over
// those.
//
// A document that does not fit T yields the zero T and its faults, which tell
// its number as their record and count positions from the start of the stream.
// The stream then goes on. Any other error is the last thing yielded: bad syntax
// or a document beyond a limit, or as they are, the errors of r and of the
// context given with [codable.WithContext]. That context does not wait for a Read
// that is under way; closing r ends it.
//
// Stream reads ahead, and so can be ranged over only once.
func Stream[T any](r io.Reader, opts ...codable.Option) iter.Seq2[T, error] {
	c := codec.With(opts...)
	var used atomic.Bool
	return func(yield func(T, error) bool) {
		var zero T
		if used.Swap(true) {
			yield(zero, errors.New("yamlcodec: a stream can be ranged over only once"))
			return
		}
		s, err := newStream(c, r)
		if err != nil {
			yield(zero, err)
			return
		}
		for s.next() {
			var v T
			goesOn, err := s.decode(&v)
			if err != nil {
				v = zero
			}
			if !yield(v, err) || !goesOn {
				return
			}
		}
		if err := s.err(); err != nil {
			yield(zero, err)
		}
	}
}

// SkipEmpty has [Stream] pass over documents that are empty or hold only
// comments, as templates leave them. They still count in record numbers.
func SkipEmpty() codable.Option { return codable.BackendOption(skipEmpty{}) }

type skipEmpty struct{}

// A stream cuts a reader's text into frames, and decodes them.
type stream struct {
	codec     *codable.Codec
	settings  storage.Settings
	limit     int // of a frame's bytes
	skipEmpty bool
	scanner   *bufio.Scanner

	frame   frame          // the latest, whose text the scanner holds
	pending frame          // the one being scanned
	isLast  bool           // whether frame reaches the end of the input
	origin  storage.Origin // of frame
	end     codable.Position
}

func newStream(c *codable.Codec, r io.Reader) (*stream, error) {
	settings, err := c.Settings()
	if err != nil {
		return nil, err
	}
	if r == nil {
		return nil, errors.New("yamlcodec: a stream needs a Reader, not nil")
	}
	text := transform.NewReader(cancelable.Insistent(r), storage.TextDecoder())
	s := &stream{
		codec: c, settings: settings, limit: min(settings.MaxSize, settings.MaxRecordSize),
		scanner: bufio.NewScanner(cancelable.Reader(settings.Context, text)),
		end:     codable.Position{Line: 1, Column: 1},
	}
	_, s.skipEmpty = storage.Setting[skipEmpty](&settings)
	s.scanner.Buffer(nil, s.limit+len(syntax.ByteOrderMark+syntax.StartMarker+"\n"))
	s.scanner.Split(s.split)
	return s, nil
}

// split is the scanner's bufio.SplitFunc.
func (s *stream) split(text []byte, atEOF bool) (advance int, token []byte, err error) {
	if err := s.settings.Context.Err(); err != nil {
		return 0, nil, err
	}
	// The scanner also says atEOF after a failed read, which must not end a document.
	atEOF = atEOF && s.scanner.Err() == nil
	if len(text) == 0 || !s.pending.scan(mem.View(text), atEOF) {
		return 0, nil, nil
	}
	if s.pending.size > s.limit {
		return 0, nil, bufio.ErrTooLong
	}
	s.frame, s.pending = s.pending, frame{}
	s.isLast = s.frame.size == len(text)
	s.origin.Position, s.end = s.end, storage.Advance(s.end, text, s.frame.size)
	return s.frame.size, text[:s.frame.size], nil
}

// next moves to the next frame that has something to yield.
func (s *stream) next() bool {
	for s.scanner.Scan() {
		f := s.frame
		if f.hasDocument {
			s.origin.Record++
		}
		isSeparator := s.isLast && string(bytes.TrimSpace(s.scanner.Bytes())) == syntax.StartMarker
		if f.hasContent || f.hasDocument && !s.skipEmpty && !isSeparator || s.isBroken() {
			return true
		}
	}
	return false
}

// isBroken validates a frame without content, before it is passed over.
func (s *stream) isBroken() bool {
	var b storage.Builder
	b.Reset(&s.settings, -1)
	return s.parse(&b) != nil
}

func (s *stream) parse(b *storage.Builder) error {
	b.SetOrigin(s.origin)
	if err := b.SetSource(s.scanner.Bytes()); err != nil {
		return err
	}
	_, err := parse(s.scanner.Bytes(), s.isLast, b)
	return err
}

// decode decodes the frame into dst, and reports whether the stream can go on.
func (s *stream) decode(dst any) (goesOn bool, err error) {
	parsed := false
	err = s.codec.Load(len(s.scanner.Bytes()), func(b *storage.Builder) error {
		err := s.parse(b)
		if err == nil && !s.frame.hasContent {
			err = b.At(s.frame.begin).Blank()
		}
		_, isRejected := errors.AsType[rejection](err)
		parsed = err == nil || isRejected
		return err
	}, dst)
	// A programmer's mistake has no faults, and every document would repeat it.
	return err == nil || parsed && codable.Errors(err) != nil, err
}

// err returns why next has failed, or nil at the end of the input.
func (s *stream) err() error {
	err := s.scanner.Err()
	if err != bufio.ErrTooLong { //nolint:errorlint // the scanner's own, not one that the reader wraps
		return err
	}
	return codable.ErrorList{{
		Kind: codable.ErrDataCorrupted, Err: codable.ErrLimit, Position: s.end, Record: s.origin.Record + 1,
		Detail: fmt.Sprintf("the document is larger than %d bytes", s.limit),
	}}
}

package yamlcodec

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"

	"golang.org/x/text/transform"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/lib/cancelable"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/stream"
	"github.com/gocodable/gocodable/internal/yaml/syntax"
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
	return stream.Records[T]("yamlcodec", codec.With(opts...), r, func(records *stream.Stream) error {
		s := newDocumentReader(records, r)
		decode := s.decode
		for s.next() {
			if err := s.Yield(decode); err != nil {
				return err
			}
		}
		return s.err()
	})
}

// SkipEmpty has [Stream] pass over documents that are empty or hold only
// comments, as templates leave them. They still count in record numbers.
func SkipEmpty() codable.Option { return codable.BackendOption(skipEmpty{}) }

type skipEmpty struct{}

// A documentReader cuts a reader's text into frames, and decodes them.
type documentReader struct {
	*stream.Stream
	skipEmpty bool
	scanner   *bufio.Scanner

	frame   frame          // the latest, whose text the scanner holds
	pending frame          // the one being scanned
	isLast  bool           // whether frame reaches the end of the input
	origin  storage.Origin // of frame
	end     codable.Position
}

func newDocumentReader(records *stream.Stream, r io.Reader) *documentReader {
	text := transform.NewReader(cancelable.Insistent(r), storage.TextDecoder())
	s := &documentReader{
		Stream:  records,
		scanner: bufio.NewScanner(cancelable.Reader(records.Settings.Context, text)),
		end:     codable.Position{Line: 1, Column: 1},
	}
	_, s.skipEmpty = storage.Setting[skipEmpty](&s.Settings)
	s.scanner.Buffer(nil, s.Limit+len(syntax.ByteOrderMark+syntax.StartMarker+"\n"))
	s.scanner.Split(s.split)
	return s
}

// split is the scanner's bufio.SplitFunc.
func (s *documentReader) split(text []byte, atEOF bool) (advance int, token []byte, err error) {
	if err := s.Settings.Context.Err(); err != nil {
		return 0, nil, err
	}
	// The scanner also says atEOF after a failed read, which must not end a document.
	atEOF = atEOF && s.scanner.Err() == nil
	if len(text) == 0 || !s.pending.scan(mem.View(text), atEOF) {
		return 0, nil, nil
	}
	if s.pending.size > s.Limit {
		return 0, nil, bufio.ErrTooLong
	}
	s.frame, s.pending = s.pending, frame{}
	s.isLast = s.frame.size == len(text)
	s.origin.Position, s.end = s.end, storage.Advance(s.end, text, s.frame.size)
	return s.frame.size, text[:s.frame.size], nil
}

// next moves to the next frame that has something to yield.
func (s *documentReader) next() bool {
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
func (s *documentReader) isBroken() bool {
	var b storage.Builder
	b.Reset(&s.Settings, -1)
	return s.parse(&b) != nil
}

func (s *documentReader) parse(b *storage.Builder) error {
	if err := b.SetSource(s.scanner.Bytes()); err != nil {
		return err
	}
	_, err := parse(s.scanner.Bytes(), 0, s.isLast, b)
	return err
}

// decode is the stream.DecodeFunc for the frame.
func (s *documentReader) decode(dst any) (faults, err error) {
	isRejected := false
	faults, err = s.Load(s.origin, len(s.scanner.Bytes()), func(b *storage.Builder) error {
		err := s.parse(b)
		if err == nil && !s.frame.hasContent {
			err = b.At(s.frame.begin).Blank()
		}
		_, isRejected = errors.AsType[*storage.Rejection](err)
		return err
	}, dst)
	if isRejected && stream.IsAboutData(err) { // unlike bad syntax, it does not end the stream
		return err, nil
	}
	return faults, err
}

// err returns why next has failed, or nil at the end of the input.
func (s *documentReader) err() error {
	err := s.scanner.Err()
	if err != bufio.ErrTooLong { //nolint:errorlint // the scanner's own, not one that the reader wraps
		return err
	}
	return s.TooLarge("the document", storage.Origin{Position: s.end, Record: s.origin.Record + 1})
}

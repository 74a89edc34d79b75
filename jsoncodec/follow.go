package jsoncodec

import (
	"errors"
	"io"
	"iter"

	"github.com/gocodable/gocodable/codable"
)

// Progress is what has arrived of a document.
type Progress[T any] struct {
	// Value is a new one each time, so it may be kept.
	Value T
	// Text is all the JSON so far. It must not be changed. [OpenPath] says which value it ends in.
	Text []byte
	// Done means that the input has ended, and that Value has passed every check.
	Done bool
}

// Follow is [FollowChunks] for the pieces that r returns.
func Follow[T any](r io.Reader, opts ...codable.Option) iter.Seq2[Progress[T], error] {
	return FollowChunks[T](func(yield func(string, error) bool) {
		for buffer := make([]byte, 4<<10); ; {
			n, err := r.Read(buffer)
			if n > 0 && !yield(string(buffer[:n]), nil) || errors.Is(err, io.EOF) {
				return
			}
			if err != nil {
				yield("", err)
				return
			}
		}
	}, opts...)
}

// FollowChunks decodes one document while it arrives, such as the answer of a language model.
// It yields the value as it grows, by the rules of [Partial], and ends with one that is Done
// or with an error. Bad syntax, a limit and an error of the source end it at once. After any other
// fault it reads on in silence, so that the error has all the faults of the whole document.
//
// The total work is linear in the text. Each chunk of the first few KiB yields a value; after that,
// one comes whenever the text has grown by a 64th.
func FollowChunks[T any](chunks iter.Seq2[string, error], opts ...codable.Option) iter.Seq2[Progress[T], error] {
	whole := codec.With(opts...)
	arriving := whole.With(Partial(), codable.OnWarning(nil)) // the last decoding finds the warnings again
	return func(yield func(Progress[T], error) bool) {
		// Decoding takes the text's length from the credit, and each byte that arrives adds to it.
		const firstCredit, creditPerByte = 1 << 20, 64
		var text []byte
		credit := int64(firstCredit)
		for chunk, err := range chunks {
			text, credit = append(text, chunk...), credit+creditPerByte*int64(len(chunk))
			now := Progress[T]{Text: text[:len(text):len(text)]}
			if err == nil && (chunk == "" || credit < int64(len(text))) {
				continue
			}
			if err == nil {
				now.Value, err = codable.Decode[T](arriving, text)
				if credit -= int64(len(text)); mayHaveMoreFaults(err) {
					continue
				}
			}
			if !yield(now, err) || err != nil {
				return
			}
		}
		value, err := codable.Decode[T](whole, text)
		yield(Progress[T]{Value: value, Text: text, Done: err == nil}, err)
	}
}

func mayHaveMoreFaults(err error) bool {
	return codable.Errors(err) != nil && !errors.Is(err, codable.ErrSyntax) && !errors.Is(err, codable.ErrLimit)
}

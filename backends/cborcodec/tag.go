package cborcodec

import (
	"bytes"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/storage"
)

const (
	tagTimeText        = 0
	tagTimeSeconds     = 1
	tagBignum          = 2
	tagNegativeBignum  = 3
	tagDecimalFraction = 4
	tagStringReference = 25
	tagSharedReference = 29
	tagSelfDescribed   = 55799
)

func isTime(h packed.Item) bool {
	return h.Type == packed.Tag && (h.Argument == tagTimeText || h.Argument == tagTimeSeconds)
}

func isBignum(h packed.Item) bool {
	return h.Type == packed.Tag && (h.Argument == tagBignum || h.Argument == tagNegativeBignum)
}

// readTags returns the head of the key or value that h starts, and gives it the tags before that
// which have no meaning here. Their numbers make one name, with spaces between them.
func readTags(r *packed.Reader, h packed.Item) (_ packed.Item, err error) {
	var numbers []string
	for tags := 0; err == nil && h.Type == packed.Tag && h.Argument > tagDecimalFraction; tags++ {
		switch {
		case h.Argument == tagStringReference || h.Argument == tagSharedReference:
			// The content is an index, which would pass for the value.
			return h, r.B.Fault(h.At, codable.ErrInvalidValue, "references (tags 25 and 29) are not supported")
		case tags >= r.B.Settings().MaxDepth:
			return h, r.B.TooDeep(h.At)
		case h.Argument != tagSelfDescribed:
			numbers = append(numbers, strconv.FormatUint(h.Argument, 10))
		}
		h, err = r.Head()
	}
	if numbers != nil {
		_ = r.B.Tag(strings.Join(numbers, " ")) // the error sticks
	}
	return h, err
}

// KeepsTag implements [storage.TagFilter]. It takes the names that the reader makes.
func (*writer) KeepsTag(name string) bool {
	for number := range strings.SplitSeq(name, " ") {
		tag, err := strconv.ParseUint(number, 10, 64)
		if err != nil || tag <= tagDecimalFraction || tag == tagStringReference || tag == tagSharedReference {
			return false
		}
	}
	return true
}

// Tag implements [storage.TagWriter].
func (w *writer) Tag(name string) error {
	for number := range strings.SplitSeq(name, " ") {
		tag, _ := strconv.ParseUint(number, 10, 64) // KeepsTag has checked it
		w.Head(packed.Tag, tag)
	}
	return nil
}

// readTime reads the content of tag 0 or 1.
func readTime(r *packed.Reader, tag packed.Item) (time.Time, error) {
	h, err := r.Head()
	switch {
	case err != nil:
		return time.Time{}, err
	case tag.Argument == tagTimeText:
		return readTimeText(r, tag, h)
	}
	return timeOfSeconds(r, tag, h)
}

func readTimeText(r *packed.Reader, tag, h packed.Item) (time.Time, error) {
	if h.Type != packed.Text {
		return time.Time{}, r.Malformed(tag.At, "tag 0 needs a text string")
	}
	text, err := r.Content(h)
	if err != nil {
		return time.Time{}, err
	}
	var rfc3339 formats.Time
	t, ok := rfc3339.FromText(text)
	_, offset := t.Zone()
	const day = 24 * 60 * 60 // package time reads such an offset, but does not write it
	if !ok || offset <= -day || offset >= day {
		return time.Time{}, r.B.Fault(tag.At, codable.ErrInvalidValue, "tag 0 needs "+rfc3339.String())
	}
	if offset == 0 {
		t = t.UTC()
	}
	return t, nil
}

func timeOfSeconds(r *packed.Reader, tag, h packed.Item) (time.Time, error) {
	var seconds float64 // exact for every time in range
	switch {
	case h.Type == packed.Unsigned:
		seconds = float64(h.Argument)
	case h.Type == packed.Inverted:
		seconds = -1 - float64(h.Argument)
	case h.IsFloat():
		seconds = h.Float()
	default:
		return time.Time{}, r.Malformed(tag.At, "tag 1 needs an integer or a float")
	}
	t, ok := packed.Time(seconds, 0)
	if !ok || t.Year() < 0 || t.Year() > 9999 {
		return time.Time{}, r.B.Fault(tag.At, codable.ErrRange, "tag 1 needs the Unix seconds of a year from 0 to 9999")
	}
	if _, isLocal := storage.Setting[fxamackerForms](r.B.Settings()); isLocal {
		t = t.Local()
	}
	return t, nil
}

// readBigInteger reads the integer or bignum that h starts.
func readBigInteger(r *packed.Reader, h packed.Item) (*big.Int, error) {
	if h.IsInteger() {
		return h.Integer(), nil
	}
	content, err := r.Head()
	if err != nil {
		return nil, err
	}
	if content.Type != packed.Bytes {
		return nil, r.Malformed(h.At, "a bignum needs a byte string")
	}
	magnitude, err := r.Content(content)
	if err != nil {
		return nil, err
	}
	// Finding the digits takes more than linear time. A byte makes over two.
	if magnitude = bytes.TrimLeft(magnitude, "\x00"); len(magnitude)-1 > r.B.Settings().MaxDigits/2 {
		return nil, r.B.TooLong(h.At)
	}
	v := new(big.Int).SetBytes(magnitude)
	if h.Argument == tagNegativeBignum {
		v.Not(v)
	}
	return v, nil
}

func readDecimalFraction(r *packed.Reader, tag packed.Item) error {
	array, err := r.Head()
	if err != nil {
		return err
	}
	const shape = "tag 4 needs an array of an exponent and a mantissa, both integers"
	var parts []string
	for array.Type == packed.Array && r.More(array, uint64(len(parts))) {
		h, err := r.Head()
		if err != nil {
			return err
		}
		if fits := len(parts) < 2 && h.IsInteger() || len(parts) == 1 && isBignum(h); !fits {
			return r.Malformed(tag.At, shape)
		}
		v, err := readBigInteger(r, h)
		if err != nil {
			return err
		}
		parts = append(parts, v.String())
	}
	if len(parts) != 2 {
		return r.Malformed(tag.At, shape)
	}
	return r.B.Number(parts[1] + "e" + parts[0])
}

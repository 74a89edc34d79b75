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

func (h head) isInteger() bool { return h.major == majorUnsigned || h.major == majorNegative }

func (h head) isTime() bool {
	return h.major == majorTag && (h.arg == tagTimeText || h.arg == tagTimeSeconds)
}

func (h head) isBignum() bool {
	return h.major == majorTag && (h.arg == tagBignum || h.arg == tagNegativeBignum)
}

// item reads the head of a key or a value, and gives it the tags before that which have no
// meaning here. Their numbers make one name, with spaces between them.
func (r *reader) item() (head, error) {
	var numbers []string
	for tags := 0; ; tags++ {
		h, err := r.head()
		switch {
		case err != nil || h.major != majorTag || h.arg <= tagDecimalFraction:
			if numbers != nil {
				_ = r.B.Tag(strings.Join(numbers, " ")) // the error sticks
			}
			return h, err
		case h.arg == tagStringReference || h.arg == tagSharedReference:
			// The content is an index, which would pass for the value.
			return h, r.B.Fault(h.at, codable.ErrInvalidValue, "references (tags 25 and 29) are not supported")
		case tags >= r.B.Settings().MaxDepth:
			return h, r.B.TooDeep(h.at)
		case h.arg != tagSelfDescribed:
			numbers = append(numbers, strconv.FormatUint(h.arg, 10))
		}
	}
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
		w.head(majorTag, tag)
	}
	return nil
}

// tagged reads a time or a big number.
func (r *reader) tagged(tag head) error {
	if tag.isBignum() {
		v, err := r.bigInteger(tag)
		if err != nil {
			return err
		}
		return r.B.Number(v.String())
	}
	if tag.isTime() {
		t, err := r.time(tag)
		if err != nil {
			return err
		}
		return r.B.Time(t)
	}
	h, err := r.head()
	if err != nil {
		return err
	}
	return r.decimalFraction(tag, h)
}

// time reads the content of tag 0 or 1.
func (r *reader) time(tag head) (time.Time, error) {
	h, err := r.head()
	switch {
	case err != nil:
		return time.Time{}, err
	case tag.arg == tagTimeText:
		return r.timeText(tag, h)
	}
	return r.timeSeconds(tag, h)
}

func (r *reader) timeText(tag, h head) (time.Time, error) {
	if h.major != majorText {
		return time.Time{}, r.Malformed(tag.at, "tag 0 needs a text string")
	}
	text, err := r.content(h)
	if err != nil {
		return time.Time{}, err
	}
	var rfc3339 formats.Time
	t, ok := rfc3339.FromText(text)
	_, offset := t.Zone()
	const day = 24 * 60 * 60 // package time reads such an offset, but does not write it
	if !ok || offset <= -day || offset >= day {
		return time.Time{}, r.B.Fault(tag.at, codable.ErrInvalidValue, "tag 0 needs "+rfc3339.String())
	}
	if offset == 0 {
		t = t.UTC()
	}
	return t, nil
}

func (r *reader) timeSeconds(tag, h head) (time.Time, error) {
	var seconds float64 // exact for every time in range
	switch {
	case h.major == majorUnsigned:
		seconds = float64(h.arg)
	case h.major == majorNegative:
		seconds = -1 - float64(h.arg)
	case h.isFloat():
		seconds = h.float()
	default:
		return time.Time{}, r.Malformed(tag.at, "tag 1 needs an integer or a float")
	}
	t, ok := packed.Time(seconds, 0)
	if !ok || t.Year() < 0 || t.Year() > 9999 {
		return time.Time{}, r.B.Fault(tag.at, codable.ErrRange, "tag 1 needs the Unix seconds of a year from 0 to 9999")
	}
	if _, isLocal := storage.Setting[fxamackerForms](r.B.Settings()); isLocal {
		t = t.Local()
	}
	return t, nil
}

// bigInteger reads the integer or bignum that h starts.
func (r *reader) bigInteger(h head) (*big.Int, error) {
	if h.isInteger() {
		return h.integer(), nil
	}
	content, err := r.head()
	if err != nil {
		return nil, err
	}
	if content.major != majorBytes {
		return nil, r.Malformed(h.at, "a bignum needs a byte string")
	}
	magnitude, err := r.content(content)
	if err != nil {
		return nil, err
	}
	// Finding the digits takes more than linear time. A byte makes over two.
	if magnitude = bytes.TrimLeft(magnitude, "\x00"); len(magnitude)-1 > r.B.Settings().MaxDigits/2 {
		return nil, r.B.TooLong(h.at)
	}
	v := new(big.Int).SetBytes(magnitude)
	if h.arg == tagNegativeBignum {
		v.Not(v)
	}
	return v, nil
}

func (r *reader) decimalFraction(tag, array head) error {
	const shape = "tag 4 needs an array of an exponent and a mantissa, both integers"
	var parts []string
	for array.major == majorArray && r.more(array, uint64(len(parts))) {
		h, err := r.head()
		if err != nil {
			return err
		}
		if fits := len(parts) < 2 && h.isInteger() || len(parts) == 1 && h.isBignum(); !fits {
			return r.Malformed(tag.at, shape)
		}
		v, err := r.bigInteger(h)
		if err != nil {
			return err
		}
		parts = append(parts, v.String())
	}
	if len(parts) != 2 {
		return r.Malformed(tag.at, shape)
	}
	return r.B.Number(parts[1] + "e" + parts[0])
}

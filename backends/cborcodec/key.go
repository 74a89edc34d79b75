package cborcodec

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	"github.com/fxamacker/cbor/v2"

	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// maxOtherKey is the most bytes of a key that is neither text nor an integer.
// It bounds the depth and the numbers that the library is given to print.
const maxOtherKey = 4 << 10

var diagnostic, _ = cbor.DiagOptions{MaxNestedLevels: maxOtherKey}.DiagMode() // the options are valid

func readKey(r *packed.Reader, h packed.Item) error {
	at := h.At
	h, err := readTags(r, h)
	switch {
	case err != nil:
		return err
	case h.Type == packed.Text || h.IsInteger():
		return r.Key(h)
	case isBignum(h):
		v, err := readBigInteger(r, h)
		if err != nil {
			return err
		}
		return r.B.IntKey(v.String())
	}
	r.Offset = h.At
	if err := skipInKey(r, h.At); err != nil {
		return err
	}
	name, err := diagnostic.Diagnose(r.Data[h.At:r.Offset])
	if err != nil { // its text may quote the input
		return r.Malformed(at, "a key holds invalid UTF-8, or a tag with the wrong content")
	}
	if h.Type == packed.Array || h.Type == packed.Map || h.Type == packed.Tag || h.IsIndefinite {
		return r.B.Key(name)
	}
	return r.B.UnquotedKey(storage.Unquoted{Text: name, Default: storage.KindString, Resolver: notation{}})
}

// skipInKey passes over one item of the key that starts at an offset.
func skipInKey(r *packed.Reader, key int) error {
	h, err := r.Head()
	if err == nil && (h.Type == packed.Bytes || h.Type == packed.Text) {
		_, err = r.Content(h)
	}
	if err == nil && r.Offset-key > maxOtherKey {
		err = r.B.Fault(key, codable.ErrLimit, "a key that is neither text nor an integer is longer than 4 KiB")
	}
	if err == nil && h.Type == packed.Tag {
		return skipInKey(r, key)
	}
	if h.Type == packed.Array || h.Type == packed.Map {
		for i := uint64(0); err == nil && r.More(h, i); i++ {
			if err = skipInKey(r, key); err == nil && h.Type == packed.Map {
				err = skipInKey(r, key)
			}
		}
	}
	return err
}

// notation marks a key whose text is the diagnostic notation of a byte string, a
// float or a simple value, so that the writer can restore that from a Value.
type notation struct{}

// Resolve finds no other reading, since every target takes such a key as text.
func (notation) Resolve(string, storage.Kind) (storage.Scalar, error) { return storage.Scalar{}, nil }

var namedSimpleValues = map[string]byte{"false": 0xf4, "true": 0xf5, "null": 0xf6, "undefined": 0xf7}

// UnquotedKey writes a key that was not a quoted string in a Value's input.
func (w *writer) UnquotedKey(key storage.Unquoted) error {
	switch {
	case key.Resolver == notation{}:
		return w.keyFromNotation(key.Text)
	case key.Default == storage.KindNumber:
		return w.IntKey(key.Text)
	}
	return w.Key(key.Text)
}

func (w *writer) keyFromNotation(text string) error {
	if digits, ok := strings.CutPrefix(text, "h'"); ok {
		content, err := hex.DecodeString(strings.TrimSuffix(digits, "'"))
		w.Data = append(families[packed.Bytes].Append(w.Data, uint64(len(content))), content...)
		return err
	}
	if v, err := strconv.ParseFloat(text, 64); err == nil {
		return w.marshal(v)
	}
	if first, isNamed := namedSimpleValues[text]; isNamed {
		w.Data = append(w.Data, first)
		return nil
	}
	var simple uint64
	_, err := fmt.Sscanf(text, "simple(%d)", &simple)
	w.Head(packed.Simple, simple)
	return err
}

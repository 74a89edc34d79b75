package cborcodec

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/storage"
)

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

package json5codec

import (
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/storage"
)

// Encode writes JSON, and the three numbers that JSON lacks.
func (backend) Encode(dst []byte, settings *storage.Settings, emit func(storage.Writer) error) ([]byte, error) {
	w := jsonevents.Writer{IsJSON5: true}
	return w.Encode(dst, settings, emit)
}

package json5codec

import (
	"bytes"
	"encoding/json"
	"math"

	"github.com/gocodable/gocodable/internal/jsonevents"
	"github.com/gocodable/gocodable/storage"
)

// A writer writes JSON, and the three numbers that JSON lacks.
type writer struct{ jsonevents.Writer }

func (w *writer) Float(v float64, bits int) error {
	switch {
	case math.IsNaN(v):
		return w.Number("NaN")
	case math.IsInf(v, 1):
		return w.Number("Infinity")
	case math.IsInf(v, -1):
		return w.Number("-Infinity")
	}
	return w.Writer.Float(v, bits)
}

func (backend) Encode(dst []byte, settings *storage.Settings, emit func(storage.Writer) error) ([]byte, error) {
	var w writer
	w.Reset(dst)
	if err := emit(&w); err != nil {
		return nil, err
	}
	out := w.Text()
	if settings.Indent != "" {
		out = appendIndented(out[:len(dst)], bytes.Clone(out[len(dst):]), settings.Indent)
	}
	if settings.EscapeHTML {
		escaped := bytes.NewBuffer(out[:len(dst)])
		json.HTMLEscape(escaped, bytes.Clone(out[len(dst):]))
		out = escaped.Bytes()
	}
	return out, nil
}

// appendIndented lays out compact text. The JSON libraries would refuse a NaN.
func appendIndented(dst, text []byte, indent string) []byte {
	newline := []byte{'\n'}
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '"':
			start := i
			for i++; text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			dst = append(dst, text[start:i+1]...)
		case '[', '{':
			if next := text[i+1]; next == ']' || next == '}' {
				dst, i = append(dst, c, next), i+1
				continue
			}
			newline = append(newline, indent...)
			dst = append(append(dst, c), newline...)
		case ']', '}':
			newline = newline[:len(newline)-len(indent)]
			dst = append(append(dst, newline...), c)
		case ',':
			dst = append(append(dst, c), newline...)
		case ':':
			dst = append(dst, ": "...)
		default:
			dst = append(dst, c)
		}
	}
	return dst
}

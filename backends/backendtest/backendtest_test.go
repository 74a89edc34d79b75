package backendtest

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/storage"
)

func TestJSON(t *testing.T) { Run(t, jsoncodec.Backend(), Traits{}) }

var sound = jsoncodec.Backend().(codable.EncodingBackend)

// broken is JSON with another Parse, or another Writer.
type broken struct {
	parse  func(data []byte, b *storage.Builder) error
	writer func(storage.Writer) storage.Writer
}

func (broken) Name() string { return "broken" }

func (x broken) Parse(data []byte, b *storage.Builder) error {
	if x.parse == nil {
		return sound.Parse(data, b)
	}
	return x.parse(data, b)
}

func (x broken) Encode(dst []byte, s *storage.Settings, emit func(storage.Writer) error) ([]byte, error) {
	if x.writer == nil {
		return sound.Encode(dst, s, emit)
	}
	return sound.Encode(dst, s, func(w storage.Writer) error { return emit(x.writer(w)) })
}

// reparse sends the parsed data through a Writer, which loses the positions.
func reparse(wrap func(storage.Writer) storage.Writer) broken {
	return broken{parse: func(data []byte, b *storage.Builder) error {
		doc, err := storage.Build(b.Settings(), func(w storage.Writer) error { return sound.Parse(data, w.(*storage.Builder)) })
		if err == nil {
			_, err = doc.Emit(0, wrap(b))
		}
		return err
	}}
}

func rewriting(from, to string) broken {
	return broken{parse: func(data []byte, b *storage.Builder) error {
		return sound.Parse(bytes.ReplaceAll(data, []byte(from), []byte(to)), b)
	}}
}

type rounding struct{ storage.Writer }

func (w rounding) Int(v int64) error { return w.Float(float64(v), 64) }

type trimming struct{ storage.Writer }

func (w trimming) String(v string) error { return w.Writer.String(strings.TrimSpace(v)) }

type nullless struct{ storage.Writer }

func (nullless) Null() error { return storage.Unsupported("no null") }

func TestBrokenBackendsFail(t *testing.T) {
	tests := map[string]struct {
		backend broken
		traits  Traits
		fails   string
	}{
		"rounds integers":     {backend: broken{writer: func(w storage.Writer) storage.Writer { return rounding{w} }}, fails: "values/integers"},
		"trims strings":       {backend: reparse(func(w storage.Writer) storage.Writer { return trimming{w} }), fails: "values/strings"},
		"lacks a trait":       {backend: broken{writer: func(w storage.Writer) storage.Writer { return nullless{w} }}, fails: "values/null element"},
		"misuses a trait":     {backend: rewriting("null", "0"), traits: Traits{NoNull: true}, fails: "values/null element"},
		"retypes strings":     {backend: rewriting(`"12"`, "12"), fails: "faults/digits in a string"},
		"drops a duplicate":   {backend: rewriting(`"v": 1,`, ""), fails: "duplicates/struct"},
		"allows a duplicate":  {traits: Traits{NoDuplicates: true}, fails: "duplicates/refused by the grammar"},
		"has no positions":    {backend: reparse(func(w storage.Writer) storage.Writer { return w }), fails: "positions/value"},
		"miscounts CRLF":      {backend: rewriting("\r", ""), fails: "positions/CRLF"},
		"mends UTF-8":         {backend: rewriting("\xff", "?"), fails: "damage/invalid UTF-8 in an ignored member"},
		"ignores what trails": {backend: rewriting("}"+marker, "}"), fails: "damage/more after the end"},
		"ignores the depth limit": {fails: "limits/depth of arrays", backend: broken{parse: func(data []byte, b *storage.Builder) error {
			b.Reset(new(storage.DefaultSettings()), len(data))
			return sound.Parse(data, b)
		}}},
		"closes an open object": {fails: "damage/cut off", backend: broken{parse: func(data []byte, b *storage.Builder) error {
			if bytes.HasSuffix(data, []byte("\n")) {
				data = append(bytes.Clone(data), '}')
			}
			return sound.Parse(data, b)
		}}},
		"panics": {fails: "damage/cut off", backend: broken{parse: func(data []byte, b *storage.Builder) error {
			_ = data[1]
			return sound.Parse(data, b)
		}}},
		"gives bare errors": {fails: "damage/changed bytes", backend: broken{parse: func(data []byte, b *storage.Builder) error {
			if sound.Parse(data, b) != nil {
				return errors.New("bad input")
			}
			return nil
		}}},
		"writes past the input": {fails: "contract/input is neither changed nor kept", backend: broken{parse: func(data []byte, b *storage.Builder) error {
			return sound.Parse(append(data, '\n'), b)
		}}},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			assert.NoError(t, find(t, broken{}, Traits{}, strings.Replace(tt.fails, "refused by the grammar", "struct", 1)).outcome())
			assert.Error(t, find(t, tt.backend, tt.traits, tt.fails).outcome())
		})
	}
}

func find(t *testing.T, b broken, traits Traits, name string) check {
	for _, c := range newKit(b, traits).checks() {
		if c.name == name {
			return c
		}
	}
	t.Fatalf("there is no check %q", name)
	return check{}
}

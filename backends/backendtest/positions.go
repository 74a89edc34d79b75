package backendtest

import (
	"bytes"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/gocodable/gocodable/codable"
)

// reach is the most bytes of quotes, tags or headers that stand before a text.
const reach = 10

func (k *kit) positions() []check {
	if k.NotBytes {
		return nil
	}
	// Other scripts before the marker make columns differ from bytes.
	value := object{"first", "Zoë", "größe_in_metern", marker}
	element := object{"v", array{"日本語 and more text", marker}}
	key := object{"v", "日本語 and more text", marker, 1}
	type sized struct {
		Size int `codable:"größe_in_metern"`
	}
	return []check{
		k.on("value", value, func(data []byte) error { return k.atMarker(data, read[sized](k, data)) }),
		unless(k.Flat, k.on("element", element, func(data []byte) error { return k.atMarker(data, read[holder[[]int]](k, data)) })),
		k.on("key", key, func(data []byte) error {
			return k.atMarker(data, read[holder[string]](k, data, codable.RejectUnknownKeys()))
		}),
		unless(k.NoLines, k.on("byte-order mark", value, func(data []byte) error {
			return k.atMarker(data, read[sized](k, slices.Concat([]byte("\ufeff"), data)))
		})),
		unless(k.NoLines, k.on("CRLF", value, func(data []byte) error {
			data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
			return k.atMarker(data, read[sized](k, data))
		})),
	}
}

// atMarker checks that the last fault of err stands at the marker in data.
func (k *kit) atMarker(data []byte, err error) error {
	faults := codable.Errors(err)
	if len(faults) == 0 || faults[len(faults)-1].Err == codable.ErrSyntax { //nolint:errorlint // the bare cause
		return unexpected(err, "a fault at "+marker)
	}
	got, at := faults[len(faults)-1].Position, int64(bytes.Index(data, []byte(marker)))
	if at >= 0 && (got.Offset > at || got.Offset < at-reach) {
		return fmt.Errorf("got the offset %d, want %d or just before it", got.Offset, at)
	}
	return k.consistent(data, got)
}

// consistent checks that p lies in data, with the line and column of its offset.
func (k *kit) consistent(data []byte, p codable.Position) error {
	if p.Offset < 0 || p.Offset > int64(len(data)) {
		return fmt.Errorf("got the offset %d in %d bytes", p.Offset, len(data))
	}
	want := codable.Position{Offset: p.Offset}
	if !k.NoLines {
		lines := bytes.Split(data[:p.Offset], []byte("\n"))
		want.Line, want.Column = len(lines), 1+utf8.RuneCount(lines[len(lines)-1])
	}
	if p != want {
		return fmt.Errorf("got the position %#v, want %#v", p, want)
	}
	return nil
}

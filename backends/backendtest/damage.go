package backendtest

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/gocodable/gocodable/codable"
)

func (k *kit) damage() []check {
	if k.NotBytes {
		return nil
	}
	return []check{
		k.on("cut off", sampleTeam(), k.cutOff),
		k.on("changed bytes", sampleTeam(), k.changedBytes),
		k.on("invalid UTF-8 in an ignored member", object{"v", marker}, func(data []byte) error {
			damaged := bytes.Replace(data, []byte(marker), []byte("\xff"+marker[1:]), 1)
			if bytes.Equal(damaged, data) {
				return nil // the format does not keep text as UTF-8
			}
			err := read[struct{}](k, damaged)
			if !errors.Is(err, codable.ErrDataCorrupted) {
				return unexpected(err, "ErrDataCorrupted")
			}
			return nil
		}),
		unless(k.OpenEnded, k.on("more after the end", sampleTeam(), func(data []byte) error {
			return expectCause(read[any](k, append(data, marker...)), codable.ErrSyntax)
		})),
	}
}

func (k *kit) cutOff(data []byte) error {
	whole := len(data)
	if !k.NoLines {
		whole = len(bytes.TrimSpace(data))
	}
	for size := range whole {
		cut := data[:size:size]
		err := read[any](k, cut)
		if err == nil && size > 0 && !k.OpenEnded {
			return fmt.Errorf("the first %d bytes are accepted", size)
		}
		if err := k.orderly(cut, err); err != nil {
			return fmt.Errorf("the first %d bytes: %w", size, err)
		}
	}
	return nil
}

func (k *kit) changedBytes(data []byte) error {
	for i := range data {
		for _, c := range []byte{0, '"', '[', 0x7f, 0xff, data[i] + 1} {
			changed := slices.Clone(data)
			changed[i] = c
			if err := k.orderly(changed, read[any](k, changed)); err != nil {
				return fmt.Errorf("with %#x at offset %d: %w", c, i, err)
			}
		}
	}
	return nil
}

// orderly checks that err is nil, or faults that stand somewhere in data.
func (k *kit) orderly(data []byte, err error) error {
	faults := codable.Errors(err)
	if err != nil && len(faults) == 0 {
		return unexpected(err, "a DecodingError")
	}
	for _, f := range faults {
		if f.Position.Offset > int64(len(data)) || !k.NoLines && f.Position.Line == 0 {
			return unexpected(f, "one with a position in the input")
		}
	}
	return nil
}

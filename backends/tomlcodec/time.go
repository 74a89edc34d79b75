package tomlcodec

import (
	"bytes"
	stderrors "errors"
	"fmt"
	"time"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/gocodable/gocodable/storage"
)

// parseTime reads one of the four kinds. Its errors quote nothing of text.
func parseTime(kind unstable.Kind, text []byte) (storage.Box, error) {
	switch kind {
	case unstable.LocalDate:
		return parseAs[LocalDate](text)
	case unstable.LocalTime:
		return parseAs[LocalTime](text)
	case unstable.LocalDateTime:
		return parseAs[LocalDateTime](text)
	}
	zoneAt := bytes.LastIndexAny(text, "Zz+-")
	var clock LocalDateTime
	if err := clock.UnmarshalText(text[:zoneAt]); err != nil {
		return nil, err
	}
	zone, err := parseZone(text[zoneAt:])
	if err != nil {
		return nil, err
	}
	return offsetDateTime(clock.In(zone)), nil
}

func parseAs[T storage.Box, P interface {
	*T
	UnmarshalText([]byte) error
}](text []byte) (storage.Box, error) {
	var v T
	err := P(&v).UnmarshalText(text)
	return v, err
}

func parseZone(text []byte) (*time.Location, error) {
	if string(text) == "Z" || string(text) == "z" {
		return time.UTC, nil
	}
	var clock toml.LocalTime
	if len(text) != len("+07:00") || text[0] != '+' && text[0] != '-' || clock.UnmarshalText(text[1:]) != nil {
		return nil, stderrors.New("expected an offset such as Z or +07:00")
	}
	seconds := clock.Hour*3600 + clock.Minute*60
	if seconds == 0 {
		return time.UTC, nil
	}
	if text[0] == '-' {
		seconds = -seconds
	}
	return time.FixedZone("", seconds), nil
}

// An offsetDateTime is a Box so that it can also be read as text, like the
// local kinds.
type offsetDateTime time.Time

func (offsetDateTime) Kind() storage.Kind { return storage.KindTime }

func (t offsetDateTime) Unbox(want storage.Kind) (storage.Scalar, error) {
	return unbox(t, time.Time(t), want)
}

func (t offsetDateTime) String() string { return time.Time(t).Format(time.RFC3339Nano) }

// unbox returns v as its text if that is wanted, and otherwise as t.
func unbox[T fmt.Stringer](v T, t time.Time, want storage.Kind) (storage.Scalar, error) {
	if want == storage.KindString {
		return storage.StringScalar(v.String()), nil
	}
	return storage.TimeScalar(t), nil
}

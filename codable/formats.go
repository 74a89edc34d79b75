package codable

import (
	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/internal/model"
)

// TimeFormat sets the format of every time.Time that has none in its tag:
// rfc3339, date, unix, unixmilli, unixmicro, unixnano, apple (seconds since
// 2001), or a layout of package time.
func TimeFormat(name string) Option {
	return formatOption(name, formats.ParseTime, func(c *model.Config) *formats.Time { return &c.TimeFormat })
}

// DurationFormat sets the unit in which every time.Duration that has none in
// its tag is a number: ns, us, ms, s, m or h. The default is text, as in 1m30s,
// which is always read.
func DurationFormat(name string) Option {
	return formatOption(name, formats.ParseDuration, func(c *model.Config) *formats.Duration { return &c.DurationFormat })
}

// BytesFormat sets the text of every []byte that has no format in its tag:
// base64, base64url or hex.
func BytesFormat(name string) Option {
	return formatOption(name, formats.ParseBytes, func(c *model.Config) *formats.Bytes { return &c.BytesFormat })
}

// FloatFormat reads and writes NaN and the infinities as strings. The name is
// nonfinite for "NaN", "Infinity" and "-Infinity", or three strings of your
// own, as in NaN|INF|-INF.
func FloatFormat(name string) Option {
	return formatOption(name, formats.ParseFloat, func(c *model.Config) *formats.Float { return &c.FloatFormat })
}

func formatOption[F any](name string, parse func(string) (F, error), place func(*model.Config) *F) Option {
	format, err := parse(name)
	return option(func(c *model.Config) {
		*place(c) = format
		c.Refuse(err)
	})
}

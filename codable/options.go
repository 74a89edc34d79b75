package codable

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/formats"
	"github.com/gocodable/gocodable/internal/keys"
)

// An Option changes how a call decodes or encodes. Options can be kept and
// shared. Of two that disagree the later holds, and one that does not concern a
// call is ignored, as is the zero Option.
type Option struct {
	apply func(*config)
}

// AllowMissing makes every field optional, except those tagged required.
func AllowMissing() Option { return Option{func(c *config) { c.allowMissing = true }} }

// RejectUnknownKeys makes a key that nothing reads an [ErrUnknownKey], in
// hand-written types too.
func RejectUnknownKeys() Option { return Option{func(c *config) { c.unknownKeys = rejectUnknown }} }

// WarnUnknownKeys sends what [RejectUnknownKeys] would refuse to [OnWarning].
func WarnUnknownKeys() Option { return Option{func(c *config) { c.unknownKeys = warnUnknown }} }

// OnWarning has f called for each value that a lossy field drops, and under
// [WarnUnknownKeys] for each unknown key. The calls come in document order,
// just before the decoding returns.
func OnWarning(f func(*DecodingError)) Option { return Option{func(c *config) { c.onWarning = f }} }

// LastKeyWins takes the last of two keys for one field or map entry, instead of
// giving [ErrDuplicateKey].
func LastKeyWins() Option { return Option{func(c *config) { c.lastKeyWins = true }} }

// ExactKeys matches keys to fields only exactly: not in other letter case, and
// not with other separators.
func ExactKeys() Option { return Option{func(c *config) { c.tolerance = keys.Exact }} }

// Coerce converts numbers, bools and strings into each other where nothing is
// lost: "12" is 12, 1 is true, and 1.10 is "1.10". "12.7" into an int fails
// just as 12.7 does.
func Coerce() Option { return Option{func(c *config) { c.coerce = true }} }

// FailFast stops at the first fault.
func FailFast() Option { return Option{func(c *config) { c.failFast = true }} }

// WithContext hands ctx to each Decoder and Encoder, for its values. A stream
// also stops when ctx is done.
func WithContext(ctx context.Context) Option {
	return Option{func(c *config) {
		if ctx != nil {
			c.Context = ctx
		}
	}}
}

// StartAt decodes only the value at a path such as data.items, and encodes a
// value inside the objects that lead there. Errors keep the whole path.
func StartAt(path string) Option {
	start, err := errors.ParsePath(path)
	return Option{func(c *config) {
		c.Start = start
		c.refuse(err)
	}}
}

// LikeEncodingJSON reads and writes structs as encoding/json does: keys may be
// absent or repeated and match in any case, a null leaves a value as it is,
// arrays need not fit, a time.Duration is nanoseconds, and a number in an any
// is a float64.
func LikeEncodingJSON() Option {
	return Option{func(c *config) {
		c.likeEncodingJSON, c.allowMissing, c.lastKeyWins = true, true, true
		c.tolerance = min(c.tolerance, keys.AnyCase)
		c.durationFormat = formats.Duration(time.Nanosecond)
	}}
}

// TimeFormat sets the format of every time.Time that has none in its tag:
// rfc3339, date, unix, unixmilli, unixmicro, unixnano, apple (seconds since
// 2001), or a layout of package time.
func TimeFormat(name string) Option {
	return formatOption(name, formats.ParseTime, func(c *config) *formats.Time { return &c.timeFormat })
}

// DurationFormat sets the unit in which every time.Duration that has none in
// its tag is a number: ns, us, ms, s, m or h. The default is text, as in 1m30s,
// which is always read.
func DurationFormat(name string) Option {
	return formatOption(name, formats.ParseDuration, func(c *config) *formats.Duration { return &c.durationFormat })
}

// BytesFormat sets the text of every []byte that has no format in its tag:
// base64, base64url or hex.
func BytesFormat(name string) Option {
	return formatOption(name, formats.ParseBytes, func(c *config) *formats.Bytes { return &c.bytesFormat })
}

// FloatFormat reads and writes NaN and the infinities as strings. The name is
// nonfinite for "NaN", "Infinity" and "-Infinity", or three strings of your
// own, as in NaN|INF|-INF.
func FloatFormat(name string) Option {
	return formatOption(name, formats.ParseFloat, func(c *config) *formats.Float { return &c.floatFormat })
}

func formatOption[F any](name string, parse func(string) (F, error), place func(*config) *F) Option {
	format, err := parse(name)
	return Option{func(c *config) {
		*place(c) = format
		c.refuse(err)
	}}
}

// Indent writes nested values on lines of their own, with indent, which is
// spaces or tabs, for each level.
func Indent(indent string) Option {
	return Option{func(c *config) {
		if c.Indent = indent; slices.ContainsFunc([]byte(indent), func(b byte) bool { return b != ' ' && b != '\t' }) {
			c.refuse(fmt.Errorf("Indent takes spaces and tabs, not %q", indent))
		}
	}}
}

// SortKeys writes the keys of every object in byte order. Without it, only
// those of maps are sorted.
func SortKeys() Option { return Option{func(c *config) { c.sortKeys = true }} }

// EscapeHTML writes JSON that is safe inside an HTML page, by escaping <, >, &,
// U+2028 and U+2029.
func EscapeHTML() Option { return Option{func(c *config) { c.EscapeHTML = true }} }

// MaxDepth limits the nesting of arrays and objects. The default is 1,000, and
// the most is 100,000.
func MaxDepth(levels int) Option {
	return limit("MaxDepth", min(levels, deepestLevel), func(c *config) *int { return &c.MaxDepth })
}

// MaxSize limits the bytes of a document. The default is 1 GiB unless the
// backend has its own, and the most is 1.5 GiB.
func MaxSize(bytes int) Option {
	return limit("MaxSize", min(bytes, largestSize), func(c *config) *int { return &c.MaxSize })
}

// MaxRecordSize limits the bytes of one record of a stream. The default is
// 64 MiB.
func MaxRecordSize(bytes int) Option {
	return limit("MaxRecordSize", min(bytes, largestSize), func(c *config) *int { return &c.MaxRecordSize })
}

// MaxDigits limits the characters of a number, and the digits that it has when
// written out in full for a big.Int or big.Rat. The default is 10,000.
func MaxDigits(digits int) Option {
	return limit("MaxDigits", digits, func(c *config) *int { return &c.MaxDigits })
}

func limit(name string, value int, place func(*config) *int) Option {
	return Option{func(c *config) {
		if *place(c) = value; value < 1 {
			c.refuse(fmt.Errorf("%s must be at least 1, not %d", name, value))
		}
	}}
}

// BackendOption is for backends, to make options of their own. The backend
// finds the setting again by its type, with storage.Setting.
func BackendOption(setting any) Option {
	return Option{func(c *config) { c.Own = append(slices.Clip(c.Own), setting) }}
}

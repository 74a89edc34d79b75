package plistcodec

import (
	"encoding/base64"
	stderrors "errors"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/storage"
)

// A scalarParser writes the content of an element to b. It must not keep text.
type scalarParser func(b *storage.Builder, at int, text string) error

var scalars = map[string]scalarParser{
	"string":  func(b *storage.Builder, _ int, text string) error { return addString(b, text) },
	"true":    parseBool(true),
	"false":   parseBool(false),
	"integer": parseInteger,
	"real":    parseReal,
	"date":    parseDate,
	"data":    parseData,
}

func parseBool(v bool) scalarParser {
	return func(b *storage.Builder, at int, text string) error {
		if strings.Trim(text, xmlSpace) != "" {
			return b.Fault(at, codable.ErrSyntax, "<true/> and <false/> must be empty")
		}
		return b.Bool(v)
	}
}

// cutSign returns a number without the space around it and without its sign,
// which is "-" or empty.
func cutSign(text string) (sign, rest string) {
	text = strings.Trim(text, xmlSpace)
	if rest, negative := strings.CutPrefix(text, "-"); negative {
		return "-", rest
	}
	return "", strings.TrimPrefix(text, "+")
}

// parseInteger reads decimal, also after a leading zero, or hexadecimal after 0x.
func parseInteger(b *storage.Builder, at int, text string) error {
	sign, digits := cutSign(text)
	if len(digits) > b.Settings().MaxDigits {
		return b.TooLong(at)
	}
	base := 10
	if strings.HasPrefix(digits, "0x") || strings.HasPrefix(digits, "0X") {
		base, digits = 16, digits[2:]
	}
	switch v, err := strconv.ParseUint(digits, base, 64); {
	case stderrors.Is(err, strconv.ErrSyntax):
		return b.Fault(at, codable.ErrSyntax, "malformed integer")
	case err != nil || sign == "-" && v > 1<<63:
		return b.Fault(at, codable.ErrRange, integerRange)
	case sign == "-":
		return b.Int(int64(-v))
	default:
		return b.Uint(v)
	}
}

// parseReal keeps the digits, so that the target rounds them only once. It
// respells +1, .5 and 007 in JSON's syntax, always with a fraction or exponent.
func parseReal(b *storage.Builder, at int, text string) error {
	switch sign, digits := cutSign(text); strings.ToLower(digits) {
	case "nan":
		return b.Float(math.NaN(), 64)
	case "inf", "infinity":
		if sign == "-" {
			return b.Float(math.Inf(-1), 64)
		}
		return b.Float(math.Inf(1), 64)
	}
	number, _ := storage.PlainTextResolver{}.Resolve(text, storage.KindNumber)
	switch {
	case number.Kind() != storage.KindNumber:
		return b.Fault(at, codable.ErrSyntax, "malformed number")
	case number.IsInteger():
		return b.Number(number.Literal() + ".0")
	}
	return b.Number(number.Literal())
}

// Apple's DTD lets a date leave out its smaller units.
var dateLayouts = []string{time.RFC3339, "2006-01-02T15:04Z", "2006-01-02T15Z", "2006-01-02Z", "2006-01Z", "2006Z"}

func parseDate(b *storage.Builder, at int, text string) error {
	for _, layout := range dateLayouts {
		if t, err := time.Parse(layout, strings.Trim(text, xmlSpace)); err == nil {
			if !isDate(t) || !formats.IsWithinADay(t) {
				return b.Fault(at, codable.ErrRange, dateRange)
			}
			return b.Time(t.UTC())
		}
	}
	return b.Fault(at, codable.ErrSyntax, "expected a date such as 2006-01-02T15:04:05Z")
}

var spaceRemover = strings.NewReplacer(" ", "", "\t", "", "\r", "", "\n", "")

func parseData(b *storage.Builder, at int, text string) error {
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(spaceRemover.Replace(text), "="))
	if err != nil {
		return b.Fault(at, codable.ErrSyntax, "malformed base64")
	}
	return b.Bytes(data)
}

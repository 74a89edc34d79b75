package yamlcodec

import (
	"math"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// plain writes an unquoted scalar that has no tag to say what it is. To an any it is
// what YAML 1.2's core schema makes of it.
func (w *walker) plain(text string, at int) error {
	b, kind := w.b.At(at), storage.KindString
	switch {
	case isOnlyText(text):
		return b.String(text)
	case text == "" && w.isConfigLayer:
		return b.Blank()
	case text == "":
		return b.Omitted()
	case startsNumeric(text):
		isLong := len(text) > b.Settings().MaxDigits
		if isNumber(text) && (isLong || !isHashLike(text)) {
			kind = storage.KindNumber
		} else if isLong {
			return b.String(text)
		}
	case !mayNotBeString(text):
		return b.String(text)
	case isNull(text):
		return b.Null()
	default:
		if _, wordKind := parseBool(text); wordKind == storage.KindBool {
			kind = storage.KindBool
		}
	}
	return b.Unquoted(storage.Unquoted{Text: text, Default: kind, Resolver: w.resolver})
}

// isOnlyText is a quick test for most of the unquoted text that is a string to every
// target and every reader.
func isOnlyText(text string) bool {
	return text != "" && len(text) > longestWord[text[0]]
}

// longestWord holds, by first byte, the length of the longest text that can be
// more than a string.
var longestWord = func() (lengths [256]int) {
	for _, c := range "0123456789+-.:=<" {
		lengths[c] = math.MaxInt
	}
	for _, word := range []string{"~", "null", "Null", "true", "True", "false", "False", "yes", "Yes", "off", "Off"} {
		lengths[word[0]] = len(word)
	}
	return lengths
}()

// mayNotBeString reports whether some target, or some other reader, could take
// unquoted text for more than a string. Such text has to stay unquoted in a
// codable.Value. Ruby reads :name as a symbol, and YAML 1.1 reserves =.
func mayNotBeString(text string) bool {
	if text == "" {
		return false
	}
	switch text[0] {
	case '~', 'n', 'N', 'y', 'Y', 'o', 'O', 't', 'T', 'f', 'F':
		_, kind := parseBool(text)
		return kind != storage.KindInvalid || isNull(text)
	case ':', '=':
		return true
	}
	return startsNumeric(text)
}

func startsNumeric(text string) bool {
	return text != "" && (isDigit(text[0]) || text[0] == '-' || text[0] == '+' || text[0] == '.')
}

func isNull(text string) bool {
	return text == "" || text == "~" || text == "null" || text == "Null" || text == "NULL"
}

// parseBool returns the bool that text can be, and what it is to an any: a string if
// only YAML 1.1 has the word, and KindInvalid if it is no such word.
func parseBool(text string) (value bool, kind storage.Kind) {
	switch text {
	case "true", "True", "TRUE":
		return true, storage.KindBool
	case "false", "False", "FALSE":
		return false, storage.KindBool
	case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON":
		return true, storage.KindString
	case "n", "N", "no", "No", "NO", "off", "Off", "OFF":
		return false, storage.KindString
	}
	return false, storage.KindInvalid
}

// A resolver reads an unquoted scalar for a target that wants more than its text.
// It also takes what YAML 1.1 meant by it.
type resolver struct{ octal octalLeadingZero }

func (r resolver) Resolve(text string, want storage.Kind) (v storage.Scalar, err error) {
	switch want {
	case storage.KindBool:
		if value, kind := parseBool(text); kind != storage.KindInvalid {
			return storage.BoolScalar(value), nil
		}
	case storage.KindNumber:
		number, ambiguous := parseNumber(text, r.octal)
		if ambiguous {
			return v, invalidValue(leadingZero)
		}
		return number, nil
	case storage.KindTime:
		if t, ok := parseTimestamp(text); ok {
			return storage.TimeScalar(t), nil
		}
	}
	return v, nil
}

// invalidValue returns a fault for the engine to locate.
func invalidValue(detail string) error {
	return &codable.DecodingError{Kind: codable.ErrDataCorrupted, Err: codable.ErrInvalidValue, Detail: detail}
}

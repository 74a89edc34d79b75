package yamlcodec

import (
	"cmp"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

var (
	nonFinite = func() map[string]float64 {
		words := map[string]float64{".nan": math.NaN(), ".NaN": math.NaN(), ".NAN": math.NaN()}
		for _, inf := range []string{".inf", ".Inf", ".INF"} {
			words[inf], words["+"+inf], words["-"+inf] = math.Inf(1), math.Inf(1), math.Inf(-1)
		}
		return words
	}()

	// What YAML 1.1 adds, short of base 60: separators, binary and signed hexadecimal.
	legacyNumber = regexp.MustCompile(`^[-+]?(?:\d+(?:_\d+)*(?:\.\d+(?:_\d+)*)?|0b[01]+(?:_[01]+)*|0x[[:xdigit:]]+(?:_[[:xdigit:]]+)*)$`)
)

const leadingZero = "a leading zero is octal in YAML 1.1 but not in 1.2; " +
	"for octal start with 0o, as in 0o644, and otherwise leave the zero out"

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isDigits(text string) bool { return text != "" && skipDigits(text, 0) == len(text) }

func skipDigits(text string, i int) int {
	for i < len(text) && isDigit(text[i]) {
		i++
	}
	return i
}

func skipSign(text string, i int) int {
	if i < len(text) && (text[i] == '-' || text[i] == '+') {
		i++
	}
	return i
}

// isNumber reports whether text is a number in YAML 1.2's core schema.
func isNumber(text string) bool {
	start := skipSign(text, 0)
	end := skipDigits(text, start)
	digits := end - start
	if end < len(text) && text[end] == '.' {
		end = skipDigits(text, end+1)
		digits = end - start - 1
	}
	switch {
	case digits == 0:
		_, ok := nonFinite[text]
		return ok
	case end == len(text):
		return true
	case text[end] == 'e' || text[end] == 'E':
		return isDigits(text[skipSign(text, end+1):])
	case strings.HasPrefix(text, "0o"):
		return len(text) > 2 && strings.Trim(text[2:], "01234567") == ""
	case strings.HasPrefix(text, "0x"):
		return len(text) > 2 && strings.Trim(text[2:], "0123456789abcdefABCDEF") == ""
	}
	return false
}

// isHashLike reports whether a number is rather a hash or a colour, such as 48e7213.
// It is if its exponent makes it too large for a float64, unless it has both the
// point and the exponent's sign that every version of YAML takes for a float.
func isHashLike(number string) bool {
	if !hasPositiveExponent(number) {
		return false
	}
	if mantissa, exponent := cutExponent(number); strings.Contains(mantissa, ".") && strings.ContainsAny(exponent, "+-") {
		return false
	}
	_, err := strconv.ParseFloat(number, 64)
	return err != nil
}

// hasPositiveExponent reports whether a number is decimal, and ends as e7 or E+7 does.
func hasPositiveExponent(number string) bool {
	end := len(number)
	for end > 0 && (isDigit(number[end-1]) || number[end-1] == '+') {
		end--
	}
	return end > 0 && (number[end-1] == 'e' || number[end-1] == 'E') && !strings.HasPrefix(number, "0x")
}

// OctalLeadingZero reads a value such as 0644 as octal, as YAML 1.1 and
// Kubernetes do. Without it such a number is an error, as it is decimal in 1.2.
func OctalLeadingZero() codable.Option { return codable.BackendOption(octalLeadingZero(true)) }

type octalLeadingZero bool

// parseNumber returns the number that text spells, or the zero Scalar. It is
// ambiguous if it has a leadingZero that is not known to be octal.
func parseNumber(text string, octal octalLeadingZero) (v storage.Scalar, ambiguous bool) {
	if v, ok := storage.NumberScalar(text); ok {
		return v, false
	}
	if f, ok := nonFinite[text]; ok {
		return storage.FloatScalar(f, 64), false
	}
	if !isNumber(text) && !legacyNumber.MatchString(text) {
		return v, false
	}
	literal, ambiguous := jsonLiteral(strings.ReplaceAll(strings.TrimLeft(text, "+-"), "_", ""))
	if ambiguous && bool(octal) {
		literal, ambiguous = jsonLiteral("0o" + literal)
	}
	if text[0] == '-' {
		literal = "-" + literal
	}
	v, _ = storage.NumberScalar(literal)
	return v, ambiguous
}

// jsonLiteral respells a finite number that has no sign and no separators.
func jsonLiteral(text string) (literal string, ambiguous bool) {
	if strings.ContainsAny(text, "xob") {
		i, _ := new(big.Int).SetString(text, 0)
		return i.String(), false
	}
	mantissa, exponent := cutExponent(text)
	whole, fraction, hasPoint := strings.Cut(mantissa, ".")
	digits := cmp.Or(strings.TrimLeft(whole, "0"), "0")
	if hasPoint {
		return digits + "." + cmp.Or(fraction, "0") + exponent, false
	}
	// 007 is the same in both bases, and 019 is not octal.
	return digits + exponent, exponent == "" && digits != whole && len(digits) > 1 && !strings.ContainsAny(digits, "89")
}

// cutExponent splits a decimal number before its e or E.
func cutExponent(literal string) (mantissa, exponent string) {
	if i := strings.IndexAny(literal, "eE"); i >= 0 {
		return literal[:i], literal[i:]
	}
	return literal, ""
}

package yamlcodec

import (
	"cmp"
	"math"
	"math/big"
	"regexp"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

var (
	// The numbers of YAML 1.2's core schema.
	coreNumber = regexp.MustCompile(`^(?:[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?|0o[0-7]+|0x[[:xdigit:]]+)$`)
	nonFinite  = func() map[string]float64 {
		words := map[string]float64{".nan": math.NaN(), ".NaN": math.NaN(), ".NAN": math.NaN()}
		for _, inf := range []string{".inf", ".Inf", ".INF"} {
			words[inf], words["+"+inf], words["-"+inf] = math.Inf(1), math.Inf(1), math.Inf(-1)
		}
		return words
	}()

	// What YAML 1.1 adds, short of base 60: separators, binary and signed hexadecimal.
	legacyNumber = regexp.MustCompile(`^[-+]?(?:\d+(?:_\d+)*(?:\.\d+(?:_\d+)*)?|0b[01]+(?:_[01]+)*|0x[[:xdigit:]]+(?:_[[:xdigit:]]+)*)$`)
)

const leadingZero = "a leading zero is octal in YAML 1.1 but not in 1.2; drop it, start with 0o for octal, or quote a string"

func isNumber(text string) bool {
	if _, ok := storage.NumberScalar(text); ok {
		return true
	}
	_, ok := nonFinite[text]
	return ok || coreNumber.MatchString(text)
}

func isLegacyNumber(text string) bool { return legacyNumber.MatchString(text) }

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
	if !coreNumber.MatchString(text) && !isLegacyNumber(text) {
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

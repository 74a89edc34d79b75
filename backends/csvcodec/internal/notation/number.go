package notation

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/gocodable/gocodable/storage"
)

const (
	digits = "0123456789"
	// spacers group thousands, and are never a decimal mark.
	spacers = " \u00a0\u202f\u2009'’"

	// respell says how to write a number such as 1,250 so that it has one reading.
	respell = "; leave the mark out for thousands, or add a zero at the end for decimals"
)

// A spreadsheet shows an integer of twelve digits or more as 1.23457E+11, and saves that.
// One with more digits than a float64 holds becomes 1.23456789012346E+017.
var scientific = regexp.MustCompile(`^-?\d[.,]?(\d*)[eE]\+0?(1[1-9]|[2-9]\d)$`)

// isRounded reports whether text is a long integer that does not spell all its digits.
func isRounded(text string) bool {
	parts := scientific.FindStringSubmatch(text)
	if parts == nil {
		return false
	}
	exponent, _ := strconv.Atoi(parts[2]) // two digits
	return len(parts[1]) < exponent
}

func (n *Notation) number(text string) (storage.Scalar, error) {
	sign, mantissa, exponent, ok := cutNumber(text)
	if !ok {
		if strings.ContainsAny(text, digits) && strings.ContainsFunc(text, isUnit) {
			return refuse("a number cannot have a currency or percent sign; format the column as plain numbers")
		}
		return storage.Scalar{}, nil
	}
	if n.wantsInteger && exponent != "" && isRounded(text) {
		return refuse("a spreadsheet has rounded the integer to a few digits; format the column as text, and save it again")
	}
	mark := n.DecimalMark
	if mark == 0 {
		var isSure bool
		switch mark, isSure = decimalMark(mantissa, exponent); {
		case mark == ',' && !isSure:
			return refuse("ambiguous number: a comma before three digits may mark thousands or decimals" + respell)
		case mark == '.' && !isSure && (n.doubtsPoint || n.wantsInteger):
			return refuse("ambiguous number: a point before three digits may mark thousands or decimals" + respell)
		case mark == ',' && n.doubtsComma:
			return refuse("the number has a decimal comma or points between thousands, in a file that suggests decimal points; write it as in 1250.5")
		}
	}
	whole, fraction, _ := strings.Cut(mantissa, string(mark))
	if whole, ok = ungroup(whole); ok && isDigits(fraction) {
		return storage.PlainTextResolver{}.Resolve(sign+whole+"."+fraction+exponent, storage.KindNumber)
	}
	if n.DecimalMark != 0 && strings.ContainsAny(mantissa, ".,") {
		return refuse("the number's points and commas do not fit the decimal mark " + string(mark))
	}
	return storage.Scalar{}, nil
}

func isUnit(r rune) bool { return r == '%' || unicode.Is(unicode.Sc, r) }

func isDigits(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// narrow maps the wide digits and signs of East Asian keyboards to ASCII.
func narrow(r rune) rune {
	if '！' <= r && r <= '～' {
		return r - '！' + '!'
	}
	return r
}

// cutNumber takes a number apart. A negative one may also have the typographic minus,
// a minus at its end, or an accountant's brackets.
func cutNumber(text string) (sign, mantissa, exponent string, ok bool) {
	text = strings.Map(narrow, text)
	mantissa = strings.TrimPrefix(text, "+")
	for _, around := range [...][2]string{{"-", ""}, {"\u2212", ""}, {"", "-"}, {"(", ")"}} {
		if rest, ok := strings.CutPrefix(text, around[0]); ok && strings.HasSuffix(rest, around[1]) {
			sign, mantissa = "-", strings.TrimSuffix(rest, around[1])
			break
		}
	}
	if i := strings.IndexAny(mantissa, "eE"); i >= 0 {
		mantissa, exponent = mantissa[:i], mantissa[i:]
	}
	isForeign := func(r rune) bool { return !strings.ContainsRune(digits+".,"+spacers, r) }
	return sign, mantissa, exponent, strings.ContainsAny(mantissa, digits) && !strings.ContainsFunc(mantissa, isForeign)
}

// decimalMark returns the mark that the mantissa itself suggests, or 0 if it has neither
// points nor commas. It is not sure of a lone mark that could also group thousands, as in
// 1,250. A mark that is repeated groups thousands, so that 1.234.567 suggests a comma.
func decimalMark(mantissa, exponent string) (mark byte, isSure bool) {
	last := strings.LastIndexAny(mantissa, ".,")
	if last < 0 {
		return 0, true
	}
	if strings.IndexByte(mantissa, mantissa[last]) < last {
		switch _, isGrouped := ungroup(mantissa); {
		case !isGrouped: // it is no number, as the date 4.3.2021 is none
			return 0, true
		case mantissa[last] == '.':
			return ',', true
		}
		return '.', true
	}
	return mantissa[last], exponent != "" || !MayBeThousands(mantissa[:last], mantissa[last+1:])
}

// MayBeThousands reports whether a mark between two runs of text could group thousands.
func MayBeThousands(before, after string) bool {
	return len(after) == 3 && isFirstGroup(before)
}

func isFirstGroup(text string) bool {
	return len(text) >= 1 && len(text) <= 3 && text[0] != '0' && isDigits(text)
}

// ungroup returns the digits of a whole number whose thousands may be grouped, by threes
// or as in India (12,34,567).
func ungroup(whole string) (plain string, ok bool) {
	rest := strings.TrimLeft(whole, digits)
	if rest == "" {
		return whole, true
	}
	groups := strings.Split(whole, string([]rune(rest)[0]))
	last := len(groups) - 1
	for _, group := range groups[1:last] {
		if len(group) != len(groups[1]) || len(group) != 3 && (len(group) != 2 || len(groups[0]) > 2 || rest[0] != ',') {
			return "", false
		}
	}
	plain = strings.Join(groups, "")
	return plain, MayBeThousands(groups[0], groups[last]) && isDigits(plain)
}

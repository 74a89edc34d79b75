package decimal

import (
	"bytes"
	"math/big"
	"strconv"
	"strings"
)

// A Long is Digits times 10 to the power of Exponent. Digits has no zeros at
// either end, and is empty for zero.
type Long struct {
	Negative bool
	Digits   string
	Exponent int
}

// Valid reports whether text is a number in JSON's syntax.
func Valid(text []byte) bool {
	digits := func() (n int) {
		for n < len(text) && text[n]-'0' < 10 {
			n++
		}
		text = text[n:]
		return n
	}
	skip := func(set string) bool {
		found := len(text) > 0 && strings.IndexByte(set, text[0]) >= 0
		if found {
			text = text[1:]
		}
		return found
	}
	skip("-")
	if !skip("0") && digits() == 0 || skip(".") && digits() == 0 {
		return false
	}
	if skip("eE") {
		skip("+-")
		return digits() > 0 && len(text) == 0
	}
	return len(text) == 0
}

// Parse reads a Valid number.
func Parse(text []byte) Long {
	var d Long
	text, d.Negative = bytes.CutPrefix(text, []byte("-"))
	if e := bytes.IndexAny(text, "eE"); e >= 0 {
		// An exponent beyond 30 bits is clamped, which leaves it beyond any limit.
		exponent, _ := strconv.ParseInt(string(text[e+1:]), 10, 30)
		text, d.Exponent = text[:e], int(exponent)
	}
	whole, fraction, _ := bytes.Cut(text, []byte("."))
	digits := strings.TrimLeft(string(whole)+string(fraction), "0")
	d.Digits = strings.TrimRight(digits, "0")
	d.Exponent += len(digits) - len(d.Digits) - len(fraction)
	if d.Digits == "" {
		return Long{}
	}
	return d
}

// ParseFloat rounds a Valid number to a float, and fails if it is too large.
func ParseFloat(text []byte, bits int) (v float64, ok bool) {
	// strconv stops counting an exponent at five digits, and keeps 800 digits
	// before the point. A long text could cancel either out.
	if len(text) > 700 {
		if d := Parse(text); d.Digits != "" {
			sign := text[:bytes.IndexAny(text, "0123456789")]
			text = []byte(string(sign) + "0." + d.Digits + "e" + strconv.Itoa(d.Exponent+len(d.Digits)))
		}
	}
	v, err := strconv.ParseFloat(string(text), bits)
	return v, err == nil
}

// Width returns how many digits the number has when written without an exponent.
func (d Long) Width() int { return max(len(d.Digits)+max(d.Exponent, 0), -d.Exponent) }

// Uint64 returns the absolute value, if it is whole and fits.
func (d Long) Uint64() (v uint64, ok bool) {
	if d.Exponent < 0 || d.Width() > 20 {
		return 0, false
	}
	v, err := strconv.ParseUint("0"+d.Digits+strings.Repeat("0", d.Exponent), 10, 64)
	return v, err == nil
}

// Rat returns the number. The caller has checked its Width.
func (d Long) Rat() *big.Rat {
	digits, _ := new(big.Int).SetString("0"+d.Digits, 10)
	if d.Negative {
		digits.Neg(digits)
	}
	scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(d.Exponent, -d.Exponent))), nil)
	if d.Exponent < 0 {
		return new(big.Rat).SetFrac(digits, scale)
	}
	return new(big.Rat).SetInt(digits.Mul(digits, scale))
}

// Package decimal converts decimal numbers to binary ones, exactly or
// correctly rounded.
package decimal

import (
	"strconv"
	"strings"
)

// A Short is Digits divided by 10 to the power of Scale, which is at most 27.
// Nearly every fraction in real data is one.
type Short struct {
	Digits   uint64
	Scale    uint8
	Negative bool
}

// ParseShort reads a number in JSON's syntax that has a point, no exponent, and
// few enough digits.
func ParseShort(text string) (d Short, ok bool) {
	const widest = 19 // of what a uint64 always holds
	text, d.Negative = strings.CutPrefix(text, "-")
	point := strings.IndexByte(text, '.')
	if point < 1 || point == len(text)-1 || len(text) > widest+1 || point > 1 && text[0] == '0' {
		return d, false
	}
	for i := range len(text) {
		if digit := text[i] - '0'; digit < 10 {
			d.Digits = d.Digits*10 + uint64(digit)
		} else if i != point {
			return d, false
		}
	}
	d.Scale = uint8(len(text) - 1 - point)
	return d, true
}

// Float64 returns the nearest float64.
func (d Short) Float64() float64 {
	v, ok := Nearest(d.Negative, d.Digits, -int(d.Scale))
	if !ok {
		v, _ = ParseFloat([]byte(d.String()), 64)
	}
	return v
}

// Float32 returns the nearest float32.
func (d Short) Float32() float32 {
	narrow, ok := Narrow(d.Float64())
	if !ok {
		v, _ := ParseFloat([]byte(d.String()), 32)
		return float32(v)
	}
	return narrow
}

// Uint64 returns the absolute value, if it is whole.
func (d Short) Uint64() (v uint64, ok bool) {
	v = d.Digits
	for range d.Scale {
		if v%10 != 0 {
			return 0, false
		}
		v /= 10
	}
	return v, true
}

// String returns the number as it was written, with its trailing zeros.
func (d Short) String() string {
	digits := strconv.FormatUint(d.Digits, 10)
	digits = strings.Repeat("0", max(0, int(d.Scale)+1-len(digits))) + digits
	sign, point := "", len(digits)-int(d.Scale)
	if d.Negative {
		sign = "-"
	}
	return sign + digits[:point] + "." + digits[point:]
}

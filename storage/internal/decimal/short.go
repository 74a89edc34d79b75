// Package decimal converts decimal numbers to binary ones, exactly or
// correctly rounded.
package decimal

import (
	"math"
	"math/bits"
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

// 5^27 is the last power of five in 63 bits.
var powersOfFive = func() (p [32]uint64) {
	p[0] = 1
	for i := 1; i <= 27; i++ {
		p[i] = 5 * p[i-1]
	}
	return p
}()

// quotient returns the absolute value as q times the power of two, unit. The
// lowest bit of q is set if any lower one would be, so converting q to a float
// rounds as the exact value does. With powers of ten this small, one division
// does the work of Eisel-Lemire's table and never needs a fallback.
func (d Short) quotient() (q int64, unit float64) {
	divisor := powersOfFive[d.Scale%32]
	up, down := bits.LeadingZeros64(d.Digits), bits.LeadingZeros64(divisor)
	digits := d.Digits << (up % 64)
	whole, rest := bits.Div64(digits>>2, digits<<62, divisor<<(down%64))
	if rest != 0 {
		whole |= 1
	}
	exponent := uint64(1023 - 62 + down - up - int(d.Scale))
	if d.Negative {
		exponent |= 1 << 11
	}
	return int64(whole), math.Float64frombits(exponent << 52)
}

// Float64 returns the nearest float64.
func (d Short) Float64() float64 {
	q, unit := d.quotient()
	return float64(q) * unit
}

// Float32 returns the nearest float32.
func (d Short) Float32() float32 {
	q, unit := d.quotient()
	return float32(float64(float32(q)) * unit)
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

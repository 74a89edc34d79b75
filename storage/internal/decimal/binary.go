package decimal

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
)

// The powers of ten that can give a normal float64.
const leastPower, greatestPower = -327, 308

// A power is the first 128 bits of a power of ten, cut off and not rounded. Its
// value is that fraction, between a half and one, times two to the exponent.
type power struct {
	high, low uint64
	exponent  int
}

var powers = func() (table [greatestPower - leastPower + 1]power) {
	const point = 1280 // enough bits that the least power still has 128
	ten, head := big.NewInt(10), new(big.Int)
	up, down := new(big.Int).Lsh(big.NewInt(1), point), new(big.Int).Lsh(big.NewInt(1), point)
	set := func(e int, v *big.Int) {
		var b [16]byte
		head.Rsh(v, uint(v.BitLen()-128)).FillBytes(b[:])
		table[e-leastPower] = power{binary.BigEndian.Uint64(b[:]), binary.BigEndian.Uint64(b[8:]), v.BitLen() - point}
	}
	for e := 0; e <= greatestPower; e++ {
		set(e, up)
		up.Mul(up, ten)
	}
	for e := -1; e >= leastPower; e-- {
		set(e, down.Quo(down, ten))
	}
	return table
}()

var exactPowers = [...]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

// Nearest returns the float64 nearest to digits times 10^exponent, by the method
// of Eisel and Lemire. It fails in the rare case that 128 bits cannot decide,
// and for a result that is not a normal float.
func Nearest(negative bool, digits uint64, exponent int) (v float64, ok bool) {
	var sign uint64
	if negative {
		sign = 1 << 63
	}
	// With two exact operands, one operation rounds correctly.
	if digits < 1<<53 {
		v = math.Float64frombits(math.Float64bits(float64(int64(digits))) | sign)
		switch {
		case uint(-exponent) < uint(len(exactPowers)):
			return v / exactPowers[-exponent], true
		case uint(exponent) < uint(len(exactPowers)):
			return v * exactPowers[exponent], true
		case digits == 0:
			return v, true
		}
	}
	if uint(exponent-leastPower) >= uint(len(powers)) {
		return 0, false
	}
	p, shift := &powers[exponent-leastPower], bits.LeadingZeros64(digits|1)
	high, low := bits.Mul64(digits<<(shift&63), p.high)
	more, _ := bits.Mul64(digits<<(shift&63), p.low)
	low, carry := bits.Add64(low, more, 0)
	high += carry
	// The true product is less than 2 above this one. Unless that could reach
	// high, high is right and something follows it, which the lowest bit says.
	if low+2 <= 2 {
		return 0, false
	}
	rounded := math.Float64bits(float64(int64(high>>1 | 1)))
	scale := p.exponent - shift + 1
	return math.Float64frombits(rounded + uint64(scale)<<52 | sign), uint(int(rounded>>52)+scale-2) < 2045
}

// Narrow returns the float32 nearest to the number that v is the nearest float64
// of. It fails where rounding twice could differ from rounding once.
func Narrow(v float64) (narrow float32, ok bool) {
	const dropped, halfway = 1<<29 - 1, 1 << 28
	abs := math.Abs(v)
	return float32(v), math.Float64bits(v)&dropped != halfway && (abs >= 0x1p-126 && abs <= math.MaxFloat32 || v == 0)
}

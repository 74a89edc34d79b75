package storage

import (
	"bytes"
	"math"
	"math/big"
	"strconv"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage/internal/decimal"
)

func (n Node) decimal() decimal.Short {
	return decimal.Short{Negative: n.aux()&auxNegative != 0, Digits: n.bits, Scale: n.aux() &^ auxNegative}
}

func (s Scalar) float() float64 { return math.Float64frombits(s.node.bits) }

// IsInteger reports whether a number was given as an integer, without a
// fraction or an exponent.
func (s Scalar) IsInteger() bool {
	f := s.node.form()
	return f == formInt || f == formUint || f == formLiteral && !bytes.ContainsAny(s.text, ".eE")
}

// IsFinite reports whether a number is neither NaN nor infinite.
func (s Scalar) IsFinite() bool {
	return s.node.form() != formFloat || !math.IsNaN(s.float()) && !math.IsInf(s.float(), 0)
}

// Literal returns a number as it was written, in JSON's syntax, or else as
// NaN, +Inf or -Inf. A float gets the shortest text that reads back the same.
func (s Scalar) Literal() string {
	switch s.node.form() {
	case formInt:
		return strconv.FormatInt(int64(s.node.bits), 10)
	case formUint:
		return strconv.FormatUint(s.node.bits, 10)
	case formDecimal:
		return s.node.decimal().String()
	case formFloat:
		if abs := math.Abs(s.float()); abs != 0 && (abs < 1e-6 || abs >= 1e21) {
			return strconv.FormatFloat(s.float(), 'e', -1, int(s.node.aux()))
		}
		return strconv.FormatFloat(s.float(), 'f', -1, int(s.node.aux()))
	}
	return string(s.text)
}

// exact returns a finite number's value, for a float with all its digits.
func (s Scalar) exact() decimal.Long {
	switch s.node.form() {
	case formLiteral:
		return decimal.Parse(s.text)
	case formFloat:
		const allDigits = 767
		return decimal.Parse(strconv.AppendFloat(nil, s.float(), 'e', allDigits, 64))
	}
	return decimal.Parse([]byte(s.Literal()))
}

// IsWhole reports whether a number has no fraction, as 1.0 and 2.5e6 have none.
func (s Scalar) IsWhole() bool { return s.IsInteger() || s.IsFinite() && s.exact().Exponent >= 0 }

// magnitude returns a whole number's sign and absolute value.
func (s Scalar) magnitude() (negative bool, abs uint64, ok bool) {
	switch s.node.form() {
	case formInt:
		if int64(s.node.bits) < 0 {
			return true, -s.node.bits, true
		}
		return false, s.node.bits, true
	case formUint:
		return false, s.node.bits, true
	case formDecimal:
		d := s.node.decimal()
		abs, ok = d.Uint64()
		return d.Negative, abs, ok
	case formFloat:
		f := math.Abs(s.float())
		return s.float() < 0, uint64(f), f == math.Trunc(f) && f < 1<<64
	}
	d := s.exact()
	abs, ok = d.Uint64()
	return d.Negative, abs, ok
}

// Int returns a number as an int64, if it is one exactly.
func (s Scalar) Int() (v int64, ok bool) {
	negative, abs, ok := s.magnitude()
	if negative {
		return int64(-abs), ok && abs <= 1<<63
	}
	return int64(abs), ok && abs < 1<<63
}

// Uint returns a number as a uint64, if it is one exactly.
func (s Scalar) Uint() (v uint64, ok bool) {
	negative, abs, ok := s.magnitude()
	return abs, ok && (!negative || abs == 0)
}

// Float returns a number rounded once to a float of 32 or 64 bits. It fails if
// a finite number is too large.
func (s Scalar) Float(bits int) (v float64, ok bool) {
	switch f := s.node.form(); {
	case f == formDecimal && bits == 32:
		return float64(s.node.decimal().Float32()), true
	case f == formDecimal:
		return s.node.decimal().Float64(), true
	case f == formFloat && bits == 32:
		v = float64(float32(s.float()))
		return v, !math.IsInf(v, 0) || !s.IsFinite()
	case f == formFloat:
		return s.float(), true
	case f == formLiteral:
		return decimal.ParseFloat(s.text, bits)
	case f == formInt && bits == 32:
		return float64(float32(int64(s.node.bits))), true
	}
	return decimal.ParseFloat([]byte(s.Literal()), bits)
}

// Rat returns a number exactly. It fails with ErrRange for NaN and infinity,
// and with ErrLimit if writing the number out takes more than maxDigits.
func (s Scalar) Rat(maxDigits int) (*big.Rat, error) {
	if !s.IsFinite() {
		return nil, errors.ErrRange
	}
	d := s.exact()
	if d.Width() > maxDigits {
		return nil, errors.ErrLimit
	}
	return d.Rat(), nil
}

// Equal reports whether two scalars are of one kind and value. Numbers are
// compared as they are written out, so 1.0 equals 1 and the float 0.1 equals
// the literal 0.1. NaN equals NaN.
func (s Scalar) Equal(t Scalar) bool {
	switch {
	case s.Kind() != t.Kind():
		return false
	case s.Kind() == KindTime:
		return s.Time().Equal(t.Time())
	case s.Kind() == KindBool:
		return s.Bool() == t.Bool()
	case s.Kind() != KindNumber:
		return bytes.Equal(s.text, t.text)
	case !s.IsFinite() || !t.IsFinite():
		return s.Literal() == t.Literal()
	}
	return s.Literal() == t.Literal() || decimal.Parse([]byte(s.Literal())) == decimal.Parse([]byte(t.Literal()))
}

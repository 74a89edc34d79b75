package json5codec

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
	"strings"
)

func isDigit(c byte) bool    { return c >= '0' && c <= '9' }
func isHexDigit(c byte) bool { return isDigit(c) || c >= 'a' && c <= 'f' || c >= 'A' && c <= 'F' }

// takeAll moves past the bytes of one class, and returns them.
func (p *parser) takeAll(class func(byte) bool) string {
	start := p.at
	for class(p.peek()) {
		p.at++
	}
	return p.text[start:p.at]
}

// number reads a number, and hands it on in JSON's syntax.
func (p *parser) number() error {
	start, sign, infinity := p.at, "", math.Inf(1)
	if p.take("-") {
		sign, infinity = "-", -infinity
	} else {
		p.take("+")
	}
	switch {
	case p.takeWord("Infinity"):
		return p.b.Float(infinity, 64)
	case p.takeWord("NaN"):
		return p.b.Float(math.NaN(), 64)
	case p.endsInside("Infinity", "NaN"):
		return p.b.CutOff(start, cutOff)
	case p.take("0x"), p.take("0X"):
		digits := p.takeAll(isHexDigit)
		if err := p.checkNumber(start, digits != ""); err != nil {
			return err
		}
		v, _ := new(big.Int).SetString(digits, 16)
		return p.b.Number(sign + v.String())
	}
	return p.decimal(start, sign)
}

// decimal reads the rest of the number at start, after its sign.
func (p *parser) decimal(start int, sign string) error {
	whole := p.takeAll(isDigit)
	hasPoint := p.take(".")
	fraction := p.takeAll(isDigit)
	valid, exponentAt := whole != "" || fraction != "", p.at
	if p.take("e") || p.take("E") {
		_ = p.take("+") || p.take("-")
		valid = p.takeAll(isDigit) != "" && valid
	}
	if len(whole) > 1 && whole[0] == '0' {
		return p.fault(start, "a number with a leading zero")
	}
	if err := p.checkNumber(start, valid); err != nil {
		return err
	}
	literal := strings.TrimPrefix(p.text[start:p.at], "+")
	if hasPoint && (whole == "" || fraction == "") {
		literal = sign + cmp.Or(whole, "0") + "." + cmp.Or(fraction, "0") + p.text[exponentAt:p.at]
	}
	// An integer is quicker to read as an int64, which has no -0.
	const safeDigits = 18
	if !hasPoint && exponentAt == p.at && len(whole) <= safeDigits && literal != "-0" {
		v, _ := strconv.ParseInt(literal, 10, 64)
		return p.b.Int(v)
	}
	return p.b.Number(literal)
}

// checkNumber judges the number from start, before anything converts it.
func (p *parser) checkNumber(start int, valid bool) error {
	switch {
	case p.at-start > p.b.Settings().MaxDigits:
		return p.b.TooLong(start)
	case !valid || p.peek() == '.' || p.inWord(p.at):
		return p.incomplete(start, "malformed number; a string needs quotes")
	}
	return nil
}

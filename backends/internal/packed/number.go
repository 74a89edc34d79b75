package packed

import (
	"strconv"

	"github.com/gocodable/gocodable/storage"
)

// Narrow writes a number in JSON's syntax to w as an integer or a float of 64
// bits, or returns false if that would lose digits.
func Narrow(w storage.Writer, literal string) (written bool, err error) {
	number, _ := storage.NumberScalar(literal)
	if number.IsInteger() && literal != "-0" { // only a float keeps that sign
		if v, ok := number.Int(); ok {
			return true, w.Int(v)
		}
		if v, ok := number.Uint(); ok {
			return true, w.Uint(v)
		}
		return false, nil
	}
	v, ok := number.Float(64)
	if !ok {
		return false, nil
	}
	// Programs print a float with the fewest digits that identify it, or with 16 or 17.
	for _, places := range []int{-1, 15, 16} {
		if printed, _ := storage.NumberScalar(strconv.FormatFloat(v, 'e', places, 64)); printed.Equal(number) {
			return true, w.Float(v, 64)
		}
	}
	return false, nil
}

// Number is [storage.Writer.Number] for a format that has no other numbers
// than those of [Narrow].
func Number(w storage.Writer, literal, format string) error {
	if written, err := Narrow(w, literal); written {
		return err
	}
	return storage.Unsupported("the number does not fit the 64-bit integers and floats of %s", format)
}

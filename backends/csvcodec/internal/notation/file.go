package notation

import (
	"strings"

	"github.com/gocodable/gocodable/storage"
)

// A File follows the numbers of one file, from which it learns what 1.250 means there.
//
// Between commas and tabs that has decimals, until a number shows a decimal comma.
// Semicolons are usual where a point groups thousands, so between them it has decimals
// only once another number has shown a decimal point.
type File struct {
	separator rune
	// sawPoint and sawComma are set by numbers that have one reading.
	sawPoint, sawComma bool
	// assumedPoint means that a number such as 1.250 has been read with decimals.
	assumedPoint bool

	general, integer, decimalList *Notation
}

// NewFile returns a File for what the options say.
func NewFile(options Notation, separator rune) *File {
	f := &File{separator: separator, general: &options}
	f.update()
	return f
}

// Notation returns the notation of the next cell.
func (f *File) Notation() *Notation { return f.general }

// update makes new Notations, since the cells that were read may still hold the old ones.
func (f *File) update() {
	general := *f.general
	general.doubtsPoint = f.sawComma || f.separator == ';' && !f.sawPoint
	general.doubtsComma = f.separator == ',' || f.assumedPoint
	integer, decimalList := general, general
	integer.wantsInteger, decimalList.listsDecimals = true, true
	f.general, f.integer, f.decimalList = &general, &integer, &decimalList
}

func (f *File) learn(fact *bool) {
	if !*fact {
		*fact = true
		f.update()
	}
}

// WriteNumber writes a cell whose target is sure to want a number. The commonest
// spellings are converted at once, and the others when the target asks.
func (f *File) WriteNumber(b *storage.Builder, text string, wantsInteger bool) error {
	if digits, scale, ok := scanSimple(text); ok && len(text) <= b.Settings().MaxDigits {
		switch negative := text[0] == '-'; {
		case scale == 0 && negative:
			return b.Int(-int64(digits))
		case scale == 0:
			return b.Int(int64(digits))
		case f.takesPoint(digits, scale, wantsInteger):
			return b.Decimal(negative, digits, scale)
		}
	}
	return f.WriteLikelyNumber(b, text, wantsInteger)
}

// WriteLikelyNumber learns from a cell whose target probably wants a number, and writes
// it as text that the target gives its type.
func (f *File) WriteLikelyNumber(b *storage.Builder, text string, wantsInteger bool) error {
	f.learnFrom(text, wantsInteger)
	if wantsInteger {
		return b.Unquoted(f.integer.Text(text))
	}
	return b.Unquoted(f.general.Text(text))
}

// WriteDecimalText writes a cell for a type whose UnmarshalText reads a number. The method gets
// that number with a decimal point and without groups, and any other text as it is.
func (f *File) WriteDecimalText(b *storage.Builder, text string) error {
	f.learnFrom(text, false)
	_, mantissa, exponent, isNumber := cutNumber(text)
	_, isPlain := storage.NumberScalar(text)
	// A point that cannot group thousands is left to the method even under DecimalComma,
	// because files of format version 2 have such numbers.
	if _, isSure := decimalMark(mantissa, exponent); !isNumber || isPlain && isSure {
		return b.Unquoted(f.general.Text(text))
	}
	number, err := f.general.number(text)
	if err != nil {
		_, err = b.Box(refusal{err})
		return err
	}
	if number.Kind() == storage.KindNumber {
		text = number.Literal()
	}
	return b.PlainText(text)
}

// A refusal is a storage.Box that is a fault to whatever reads it.
type refusal struct{ err error }

func (refusal) Kind() storage.Kind { return storage.KindString }

func (r refusal) Unbox(storage.Kind) (storage.Scalar, error) { return storage.Scalar{}, r.err }

// learnFrom notes what a number shows of the file's decimal mark.
func (f *File) learnFrom(text string, wantsInteger bool) {
	if _, mantissa, exponent, ok := cutNumber(text); ok {
		switch mark, isSure := decimalMark(mantissa, exponent); {
		case mark == '.' && isSure:
			f.learn(&f.sawPoint)
		case mark == '.' && !wantsInteger && !f.general.doubtsPoint: // such as +1.250
			f.learn(&f.assumedPoint)
		case mark == ',' && isSure: // even if it is refused, since a stream goes on
			f.learn(&f.sawComma)
		}
	}
}

// WriteNumberList writes a cell whose target wants a list of numbers.
func (f *File) WriteNumberList(b *storage.Builder, text string, wantsIntegers bool) error {
	if wantsIntegers {
		return b.Unquoted(f.integer.Text(text))
	}
	return b.Unquoted(f.decimalList.Text(text))
}

// takesPoint reports whether the point of a simple number marks decimals, and learns from it.
func (f *File) takesPoint(digits uint64, scale int, wantsInteger bool) bool {
	mayBeThousands := scale == 3 && digits >= 1_000 && digits <= 999_999
	switch {
	case f.general.DecimalMark != 0:
		return f.general.DecimalMark == '.'
	case !mayBeThousands:
		f.learn(&f.sawPoint)
	case wantsInteger || f.general.doubtsPoint:
		return false
	default:
		f.learn(&f.assumedPoint)
	}
	return true
}

// scanSimple reads a short number such as -12 or 0.5, written as Go prints it. It returns
// its digits, and how many of them follow the point.
func scanSimple(text string) (digits uint64, scale int, ok bool) {
	const maxSize = 18 // so that it fits an int64
	unsigned := strings.TrimPrefix(text, "-")
	if unsigned == "" || len(unsigned) > maxSize {
		return 0, 0, false
	}
	for i := range len(unsigned) {
		if digit := unsigned[i] - '0'; digit <= 9 {
			digits = digits*10 + uint64(digit)
			continue
		}
		if unsigned[i] != '.' || scale != 0 || i == 0 || i == len(unsigned)-1 {
			return 0, 0, false
		}
		scale = len(unsigned) - 1 - i
	}
	return digits, scale, unsigned[0] != '0' || text == "0" || scale > 0 && unsigned[1] == '.'
}

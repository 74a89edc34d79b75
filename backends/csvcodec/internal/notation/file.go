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

	general, integer *Notation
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
	general.doubtsComma = f.separator == ',' || f.assumedPoint && !f.sawComma
	integer := general
	integer.wantsInteger = true
	f.general, f.integer = &general, &integer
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
	integer, point, isSimple := scanSimple(text)
	if isSimple && point == 0 {
		return b.Int(integer)
	}
	if isSimple && f.general.DecimalMark != ',' && !MayBeThousands(strings.TrimPrefix(text[:point], "-"), text[point+1:]) {
		f.learn(&f.sawPoint)
		return b.Number(text)
	}
	if _, mantissa, exponent, ok := cutNumber(text); ok {
		switch mark, isSure := decimalMark(mantissa, exponent); {
		case mark == '.' && isSure:
			f.learn(&f.sawPoint)
		case mark == '.' && !wantsInteger && !f.general.doubtsPoint:
			f.learn(&f.assumedPoint)
		case mark == ',' && isSure && !f.general.doubtsComma:
			f.learn(&f.sawComma)
		}
	}
	if wantsInteger {
		return b.Unquoted(f.integer.Text(text))
	}
	return b.Unquoted(f.general.Text(text))
}

// scanSimple reads a short number such as -12 or 0.5, written as Go prints it. It
// returns the index of its point, or if it has none its value.
func scanSimple(text string) (integer int64, point int, ok bool) {
	const maxSize = 18 // so that it fits an int64
	first := 0
	if text != "" && text[0] == '-' {
		first = 1
	}
	if len(text) == first || len(text) > maxSize {
		return 0, 0, false
	}
	for i := first; i < len(text); i++ {
		switch digit := text[i] - '0'; {
		case digit <= 9:
			integer = integer*10 + int64(digit)
		case text[i] == '.' && point == 0 && i > first && i < len(text)-1:
			point = i
		default:
			return 0, 0, false
		}
	}
	if first > 0 {
		integer = -integer
	}
	return integer, point, text[first] != '0' || text == "0" || point == first+1
}

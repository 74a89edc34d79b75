package csvcodec

import (
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"github.com/gocodable/gocodable/backends/csvcodec/internal/notation"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// A dialect is what this package's options come to.
type dialect struct {
	notation.Notation
	separator rune // or 0
	charset   encoding.Encoding
	skipLines int
	columns   []string
	totals    totalsRule
	comment   string

	totalsLabels, nullWords []string

	noHeader, keepSpaces, noFormulaGuard, forExcel, dropsOtherColumns bool
}

// A setting is one option, as the call's settings hold it.
type setting func(*dialect)

func dialectOf(settings *storage.Settings) *dialect {
	d := new(dialect)
	for _, own := range settings.Own {
		if apply, ok := own.(setting); ok {
			apply(d)
		}
	}
	return d
}

// ofOutput returns the dialect in which to read what was written in d.
func (d *dialect) ofOutput() *dialect {
	output := *d
	output.charset, output.skipLines = nil, 0
	return &output
}

func option(apply setting) codable.Option { return codable.BackendOption(apply) }

func badOption(message string) codable.Option {
	return codable.BackendOption(errors.New("csvcodec." + message))
}

// Separator sets the character between cells. Without it, reading finds out whether
// that is a comma, a semicolon or a tab, and writing uses a comma. It cures the fault
// "ambiguous separator".
func Separator(r rune) codable.Option {
	if !isSeparator(r) {
		return badOption("Separator cannot be a letter, a digit, a quote or a line break")
	}
	return option(func(d *dialect) { d.separator = r })
}

func isSeparator(r rune) bool {
	return utf8.ValidRune(r) && !strings.ContainsRune("\x00\"\r\n\ufffd", r) && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// DecimalPoint says that a point marks decimals, so that 1,250 is 1250 and 1.250 is 1.25.
// It or [DecimalComma] cures the fault "ambiguous number".
func DecimalPoint() codable.Option { return option(func(d *dialect) { d.DecimalMark = '.' }) }

// DecimalComma says that a comma marks decimals, so that 1,250 is 1.25 and 1.250 is 1250.
// Numbers are then also written with a comma, and cells with semicolons between them
// unless there is a [Separator].
func DecimalComma() codable.Option { return option(func(d *dialect) { d.DecimalMark = ',' }) }

// DayFirst reads 03/04/2021 as 3 April. It or [MonthFirst] cures the fault "ambiguous date".
func DayFirst() codable.Option { return option(func(d *dialect) { d.DateOrder = notation.DayFirst }) }

// MonthFirst reads 03/04/2021 as 4 March.
func MonthFirst() codable.Option {
	return option(func(d *dialect) { d.DateOrder = notation.MonthFirst })
}

// Location sets the zone of the times that are read without an offset. The default is
// UTC. It does not apply to a time with a format of its own.
func Location(location *time.Location) codable.Option {
	return option(func(d *dialect) { d.Location = location })
}

// Charset sets the encoding in which a file without a byte-order mark is read, such as
// charmap.Windows1252 of golang.org/x/text. The default is UTF-8, and output is always that.
// It cures the fault "the file is not UTF-8".
func Charset(e encoding.Encoding) codable.Option { return option(func(d *dialect) { d.charset = e }) }

// SkipLines passes over the first lines of the input. It is for a title above the header,
// if that is as wide as the table, or if no column names tell where the table starts.
func SkipLines(count int) codable.Option {
	if count < 0 {
		return badOption("SkipLines cannot be negative")
	}
	return option(func(d *dialect) { d.skipLines = count })
}

// NoHeader says that the file has only rows, both to read and to write. Its columns are
// the [Columns], or else the type's fields in their order.
func NoHeader() codable.Option { return option(func(d *dialect) { d.noHeader = true }) }

// Columns names the columns that are written, in order, and those that are read under
// [NoHeader]. A value for any other column cannot be written. A map of strings that lacks
// one of the names gets a blank cell, although that is read back as "". It cures the fault
// "the columns have no names", which rows of maps have under NoHeader.
func Columns(names ...string) codable.Option {
	names = slices.Clone(names)
	return option(func(d *dialect) { d.columns, d.dropsOtherColumns = names, false })
}

// OnlyColumns is [Columns], but leaves out the values of all other columns. To write a name
// that the type lacks is an error.
func OnlyColumns(names ...string) codable.Option {
	if len(names) == 0 {
		return badOption("OnlyColumns needs a name")
	}
	names = slices.Clone(names)
	return option(func(d *dialect) { d.columns, d.dropsOtherColumns = names, true })
}

// NullWords reads a cell that is one of the words, such as NA or NULL, as a blank cell. In quotes it
// is text, and is written so, unless the header shows that the file quotes every cell.
func NullWords(words ...string) codable.Option {
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "" })
	return option(func(d *dialect) { d.nullWords = words })
}

// Comments passes over the lines that start with prefix, such as "#". A cell that starts
// with it is written in quotes.
func Comments(prefix string) codable.Option {
	if prefix == "" || strings.ContainsAny(prefix, "\",\t\r\n") {
		return badOption("Comments needs a prefix without quotes, commas, tabs and line breaks")
	}
	return option(func(d *dialect) { d.comment = prefix })
}

// KeepSpaces keeps the white space around a cell that has no quotes, as RFC 4180 does.
func KeepSpaces() codable.Option { return option(func(d *dialect) { d.keepSpaces = true }) }

// SkipTotals drops a last row that holds only a label and numbers. The label is "Total", "Totals",
// "Sum", "Grand total" or one of those given, such as "Summe", in any letter case. It or
// [KeepTotals] cures the fault "the last row seems to hold totals".
func SkipTotals(labels ...string) codable.Option {
	labels = slices.Clone(labels)
	return option(func(d *dialect) { d.totals, d.totalsLabels = skipTotals, labels })
}

// KeepTotals reads the row that [SkipTotals] would drop as any other.
func KeepTotals() codable.Option { return option(func(d *dialect) { d.totals = keepTotals }) }

// NoFormulaGuard neither writes nor removes the apostrophe before text that starts as a
// formula does, and reads ="00731" as it stands. It is for files that no spreadsheet opens.
func NoFormulaGuard() codable.Option { return option(func(d *dialect) { d.noFormulaGuard = true }) }

// ForExcel starts the output with a byte-order mark, without which Excel does not take
// it for UTF-8, and ends its rows with CRLF. What Excel would change is written as ="00123", which
// it shows as it is: a time, an integer of twelve digits or more, and text that looks like a
// number, a date or a bool. A time with format=date stays a date, which Excel can sort.
func ForExcel() codable.Option { return option(func(d *dialect) { d.forExcel = true }) }

// Package notation reads numbers, dates and lists as spreadsheets write them. Where
// a spelling has two readings, it says so, and how to write one that has not.
package notation

import (
	"strings"
	"time"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/textvalue"
	"github.com/gocodable/gocodable/storage"
)

// A Notation is what is known of how a file spells its values. A pointer to one is the
// storage.Resolver of the file's cells, and the Notation must not change after that.
type Notation struct {
	// DecimalMark is '.' or ',', or 0 if no option has said which.
	DecimalMark byte
	DateOrder   DateOrder
	// Location is that of times without an offset. Nil means UTC.
	Location *time.Location

	// Without a DecimalMark, these say whether 1.250 and 3,50 are refused as ambiguous.
	doubtsPoint, doubtsComma bool
	// wantsInteger means that the cell is for an integer.
	wantsInteger bool
	// listsDecimals means that the cell is for a list of numbers that may have decimals.
	listsDecimals bool
}

// Resolve implements storage.Resolver.
func (n *Notation) Resolve(text string, want storage.Kind) (storage.Scalar, error) {
	switch want {
	case storage.KindNumber:
		return n.number(strings.TrimSpace(text))
	case storage.KindTime:
		return n.time(strings.TrimSpace(text))
	}
	return storage.PlainTextResolver{}.Resolve(text, want)
}

// CheckInteger returns why a number cannot be read as an integer. The engine calls it, because
// the type does not tell which cells hand-written code will read as integers.
func (n *Notation) CheckInteger(text string) error {
	if n.wantsInteger {
		return nil // Resolve has checked it
	}
	integer := *n
	integer.wantsInteger = true
	_, err := integer.Resolve(text, storage.KindNumber)
	return err
}

// Split writes a list that is in one cell, as a JSON array or with commas between its elements.
func (n *Notation) Split(text string, b *storage.Builder) error {
	if strings.HasPrefix(text, "[") {
		if !textvalue.IsJSONContainer(text) {
			return b.Fault(0, errors.ErrInvalidValue, "a list that starts with a bracket must be a JSON array")
		}
		return jsonevents.Parse(mem.Bytes(text), b)
	}
	if n.listsDecimals && n.mayHaveDecimalComma(text) {
		return b.Fault(0, errors.ErrInvalidValue, "ambiguous list: a comma may separate numbers or mark decimals; write it in brackets, as in [3, 50] or [3.50]")
	}
	return textvalue.Usual.WriteList(b, text, func(element string) error { return b.Unquoted(n.Text(element)) })
}

// mayHaveDecimalComma reports whether a word of a list is also one number, as 3,50 is.
func (n *Notation) mayHaveDecimalComma(list string) bool {
	if n.DecimalMark == '.' || n.DecimalMark == 0 && n.doubtsComma {
		return false
	}
	withComma := Notation{DecimalMark: ','}
	for word := range strings.FieldsSeq(list) {
		if word = strings.Trim(word, ","); strings.Contains(word, ",") {
			if v, _ := withComma.number(word); v.Kind() == storage.KindNumber {
				return true
			}
		}
	}
	return false
}

// Text returns a cell that the target gives its type.
func (n *Notation) Text(text string) storage.Unquoted {
	return storage.Unquoted{Text: text, Default: storage.KindString, Resolver: n}
}

// refuse returns the error of a Resolver. The detail must not quote the cell.
func refuse(detail string) (storage.Scalar, error) {
	return storage.Scalar{}, &errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: errors.ErrInvalidValue, Detail: detail}
}

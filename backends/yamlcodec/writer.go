package yamlcodec

import (
	"cmp"
	"encoding/base64"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/internal/yaml/syntax"
	"github.com/gocodable/gocodable/storage"
)

// A writer writes block style as the calls come.
type writer struct {
	out  []byte
	step int // spaces for one level
	open []block
	tag  string // of the next key or value

	wholeFloatsAsIntegers bool
}

// A block is a sequence or mapping that has not ended yet.
type block struct {
	isSequence bool
	indent     int  // of its entries
	sharesLine bool // whether its first entry goes on the line that is begun
	hasEntries bool
}

func newWriter(dst []byte, step int, settings *storage.Settings) *writer {
	_, asIntegers := storage.Setting[wholeFloatsAsIntegers](settings)
	return &writer{out: dst, step: step, wholeFloatsAsIntegers: asIntegers}
}

func (w *writer) newLine(indent int) {
	w.out = append(w.out, '\n')
	for range indent {
		w.out = append(w.out, ' ')
	}
}

// beginEntry moves to where the next entry of the innermost block starts.
func (w *writer) beginEntry() *block {
	b := &w.open[len(w.open)-1]
	if b.hasEntries || !b.sharesLine {
		w.newLine(b.indent)
	}
	b.hasEntries = true
	return b
}

func (w *writer) Tag(name string) error {
	w.tag = name
	return nil
}

// KeepsTag implements [storage.TagFilter]. A number, which is a tag of CBOR, is none in YAML.
func (*writer) KeepsTag(name string) bool { return strings.Trim(name, "0123456789 ") != "" }

// beginValue writes the dash of an element and any tag, and returns the block that
// a collection would be in this place.
func (w *writer) beginValue() block {
	place := w.beginPlace()
	if w.tag != "" {
		w.out, w.tag = appendTag(w.inline(place), w.tag), ""
		place.sharesLine = false // or the tag would be that of the first key
	}
	return place
}

func (w *writer) beginPlace() block {
	if len(w.open) == 0 {
		return block{sharesLine: true}
	}
	if outer := w.open[len(w.open)-1]; !outer.isSequence {
		return block{indent: outer.indent + w.step}
	}
	outer := w.beginEntry()
	w.out = append(w.out, "- "...)
	return block{indent: outer.indent + len("- "), sharesLine: true}
}

// inline returns the output, ready for a value that starts on the current line.
func (w *writer) inline(place block) []byte {
	if place.sharesLine {
		return w.out
	}
	return append(w.out, ' ')
}

func (w *writer) word(text string) error {
	w.out = append(w.inline(w.beginValue()), text...)
	return nil
}

func (w *writer) Null() error         { return w.word("null") }
func (w *writer) Bool(v bool) error   { return w.word(strconv.FormatBool(v)) }
func (w *writer) Int(v int64) error   { return w.word(strconv.FormatInt(v, 10)) }
func (w *writer) Uint(v uint64) error { return w.word(strconv.FormatUint(v, 10)) }

func (w *writer) Float(v float64, bits int) error {
	switch {
	case math.IsNaN(v):
		return w.word(".nan")
	case math.IsInf(v, 1):
		return w.word(".inf")
	case math.IsInf(v, -1):
		return w.word("-.inf")
	}
	literal := storage.FloatScalar(v, bits).Literal()
	if digits := strings.TrimSuffix(literal, ".0"); w.wholeFloatsAsIntegers && math.Abs(v) < 1e6 && isIntKey(digits) {
		return w.word(digits) // go-yaml gives larger ones an exponent
	}
	return w.float(literal)
}

func (w *writer) Number(literal string) error {
	if strings.ContainsAny(literal, "eE") {
		return w.float(literal)
	}
	return w.word(literal)
}

// float writes literal as YAML 1.1 needs a float: with a point, and a sign in
// its exponent.
func (w *writer) float(literal string) error {
	mantissa, exponent := cutExponent(literal)
	if !strings.Contains(mantissa, ".") {
		mantissa += ".0"
	}
	if exponent != "" && !strings.ContainsAny(exponent, "+-") {
		exponent = exponent[:1] + "+" + exponent[1:]
	}
	return w.word(mantissa + exponent)
}

func (w *writer) String(v string) error {
	if w.tag == "!!float" { // FloatFormat has made text of a number
		w.tag = ""
	}
	place := w.beginValue()
	if w.out = w.inline(place); !canBeLiteral(v) {
		w.out = appendInline(w.out, v)
		return nil
	}
	w.out = append(w.out, '|')
	v, endsLine := strings.CutSuffix(v, "\n")
	if !endsLine {
		w.out = append(w.out, '-')
	}
	for line := range strings.SplitSeq(v, "\n") {
		if line == "" {
			w.newLine(0)
			continue
		}
		w.newLine(cmp.Or(place.indent, w.step)) // at the top too, or a line could be a marker
		w.out = append(w.out, line...)
	}
	return nil
}

func (w *writer) Bytes(v []byte) error {
	w.tag = "!!binary"
	return w.word(cmp.Or(base64.StdEncoding.EncodeToString(v), `""`))
}

func (w *writer) Time(v time.Time) (err error) {
	w.out, err = formats.AppendRFC3339(w.inline(w.beginValue()), v)
	return err
}

// Box writes a tag that has no value.
func (w *writer) Box(b storage.Box) (written bool, err error) {
	if _, ok := b.(loneTag); !ok || w.tag == "" {
		return false, nil
	}
	w.beginValue()
	return true, nil
}

// canWriteAsTyped reports whether u was read from YAML, and can stand anywhere as it
// was typed. It then means to every reader what it did.
func canWriteAsTyped(u storage.Unquoted) bool {
	_, isYAML := u.Resolver.(resolver)
	return isYAML && fitsWithoutQuotes(u.Text)
}

func (w *writer) Unquoted(value storage.Unquoted) error {
	if canWriteAsTyped(value) {
		return w.word(value.Text)
	}
	return storage.EmitBox(value, w)
}

func (w *writer) UnquotedKey(key storage.Unquoted) error {
	if canWriteAsTyped(key) {
		return w.key(key.Text, appendBare)
	}
	return w.Key(key.Text)
}

func (w *writer) Key(name string) error       { return w.key(name, appendInline) }
func (w *writer) IntKey(decimal string) error { return w.key(decimal, appendBare) }

func appendBare(dst []byte, s string) []byte { return append(dst, s...) }

func (w *writer) key(name string, spell func([]byte, string) []byte) error {
	b := w.beginEntry()
	start := len(w.out)
	if w.tag != "" {
		w.out, w.tag = append(appendTag(w.out, w.tag), ' '), ""
	}
	if w.out = spell(w.out, name); len(w.out)-start >= syntax.MaxKeyLength {
		w.out = slices.Insert(w.out, start, '?', ' ')
		w.newLine(b.indent)
	}
	w.out = append(w.out, ':')
	return nil
}

func (w *writer) BeginArray() error  { return w.begin(true) }
func (w *writer) BeginObject() error { return w.begin(false) }
func (w *writer) EndArray() error    { return w.end("[]") }
func (w *writer) EndObject() error   { return w.end("{}") }

func (w *writer) begin(isSequence bool) error {
	b := w.beginValue()
	b.isSequence = isSequence
	w.open = append(w.open, b)
	return nil
}

func (w *writer) end(ifEmpty string) error {
	last := len(w.open) - 1
	if b := w.open[last]; !b.hasEntries {
		w.out = append(w.inline(b), ifEmpty...)
	}
	w.open = w.open[:last]
	return nil
}

// Lacks implements [storage.LimitedWriter].
func (*writer) Lacks() storage.Lacks { return storage.LacksTimes }

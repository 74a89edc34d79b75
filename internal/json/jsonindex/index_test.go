package jsonindex

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/goccy/go-json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/storage"
)

const maxDepth, maxDigits = 40, 60

// run uses b again and again, as the engine does, so that its buffers hold the
// remains of other documents.
func run(b *storage.Builder, text []byte) (Verdict, int) {
	settings := storage.DefaultSettings()
	settings.MaxDepth, settings.MaxDigits = maxDepth, maxDigits
	b.Reset(&settings, len(text))
	return Pass(text, b)
}

func TestVerdicts(t *testing.T) {
	cases := []struct {
		name, text string
		verdict    Verdict
		at         int
	}{
		{"a value amid white space", " [1]\r\n\t", Accepted, 7},
		{"nothing", "", Malformed, 0},
		{"a second value", "{} 1", Trailing, 3},
		{"a zero byte after the value", "1\x00", Trailing, 1},
		{"a wrong bracket", "[1}", Malformed, 2},
		{"a backslash last", `["\`, Malformed, 1},
		{"the deepest", strings.Repeat("[", maxDepth) + strings.Repeat("]", maxDepth), Accepted, 2 * maxDepth},
		{"deeper, though empty", strings.Repeat("[", maxDepth) + "{}", TooDeep, maxDepth},
		{"the longest", strings.Repeat("1", maxDigits), Accepted, maxDigits},
		{"longer", " -" + strings.Repeat("1", maxDigits), TooLong, 1},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			verdict, at := run(new(storage.Builder), []byte(c.text))
			assert.Equal(t, c.verdict, verdict)
			assert.Equal(t, c.at, at)
		})
	}
}

// A token is a value, a key or an opening bracket.
type token struct {
	kind           storage.Kind
	text           string
	offset         int64
	length, extent int // of a container
}

// oracle reads text with jsontext, and holds it to the limits.
func oracle(text []byte) (tokens []token, ok bool) {
	dec := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true))
	kinds := map[jsontext.Kind]storage.Kind{
		'n': storage.KindNull, 't': storage.KindBool, 'f': storage.KindBool, '0': storage.KindNumber,
		'"': storage.KindString, '[': storage.KindArray, '{': storage.KindObject,
	}
	var open []int
	for len(tokens) == 0 || len(open) > 0 {
		offset := len(text) - len(bytes.TrimLeft(text[dec.InputOffset():], " \t\r\n,:"))
		parent, count := dec.StackIndex(dec.StackDepth())
		next, err := dec.ReadToken()
		if err != nil || dec.StackDepth() > maxDepth || next.Kind() == '0' && len(next.String()) > maxDigits {
			return nil, false
		}
		if dec.StackDepth() < len(open) {
			first := open[len(open)-1]
			if parent == '{' {
				count /= 2
			}
			tokens[first].length, tokens[first].extent, open = int(count), len(tokens)-first, open[:len(open)-1]
			continue
		}
		t := token{kind: kinds[next.Kind()], offset: int64(offset)}
		if dec.StackDepth() > len(open) {
			open = append(open, len(tokens))
		} else if t.kind != storage.KindNull {
			t.text = next.String()
		}
		tokens = append(tokens, t)
	}
	_, err := dec.ReadToken()
	return tokens, errors.Is(err, io.EOF)
}

func tokensOf(t *testing.T, b *storage.Builder) (tokens []token) {
	doc, err := b.Finish()
	require.NoError(t, err)
	for n := range doc.Next(0) {
		next := token{kind: doc.Kind(n), offset: doc.Position(n).Offset}
		switch scalar, _ := doc.Scalar(n, next.kind); next.kind {
		case storage.KindArray, storage.KindObject:
			next.length, next.extent = doc.Len(n), doc.Next(n)-n
		case storage.KindString:
			next.text = string(scalar.Text())
		case storage.KindNumber:
			next.text = scalar.Literal()
		case storage.KindBool:
			next.text = jsontext.Bool(scalar.Bool()).String()
		}
		tokens = append(tokens, next)
	}
	return tokens
}

func agreeWithJSONText(t *testing.T, b *storage.Builder, text []byte) {
	verdict, at := run(b, text)
	require.True(t, 0 <= at && at <= len(text), "%q stops at %d", text, at)
	want, ok := oracle(text)
	require.Equal(t, ok, verdict == Accepted && utf8.Valid(text), "%q", text)
	if ok {
		require.Equal(t, want, tokensOf(t, b), "%q", text)
	}
}

var samples = []string{
	`{"a":[true,false,null],"b\n":{"c":{},"d":[ ]}}`,
	`["é😀\\\"\/\b\u00e9\ud83d\ude00",""]`,
	`"a\f\r\t\u0000\uFFFD\uDBFF\uDFFFb\uD7FF\uE000"`,
	`[1e9999,-1.5e-10000,12345678901234567890e1]`,
	`[0,-0,-0.0,1.50,2E+5,3e-7,12345678,0.000000000000000000000000001]`,
	`[9223372036854775807,-9223372036854775808,99999999999999999999.5]`,
}

func FuzzPassAgreesWithJSONText(f *testing.F) {
	for _, sample := range samples {
		f.Add([]byte(sample))
	}
	f.Add([]byte("[" + strings.Repeat(`{"k":[1]},`, 300) + "0]"))
	f.Add([]byte(strings.Repeat("[", maxDepth+1) + strings.Repeat("]", maxDepth+1)))
	b := new(storage.Builder)
	f.Fuzz(func(t *testing.T, text []byte) { agreeWithJSONText(t, b, text) })
}

func TestEveryAlignmentAgreesWithJSONText(t *testing.T) {
	b := new(storage.Builder)
	for _, sample := range samples {
		for shift := range 2*block + 1 {
			agreeWithJSONText(t, b, []byte(strings.Repeat(" ", shift)+sample))
			agreeWithJSONText(t, b, []byte(`["`+strings.Repeat("s", shift)+`",`+sample+"]"))
		}
	}
}

func TestEverySmallChangeAgreesWithJSONText(t *testing.T) {
	b := new(storage.Builder)
	for _, sample := range samples {
		for i := range len(sample) {
			agreeWithJSONText(t, b, []byte(sample[:i]))
			agreeWithJSONText(t, b, []byte(sample[:i]+sample[i+1:]))
			for _, c := range []byte("\x00\x0b\x1f\x7f\xa0 \n\"\\/,:.+-09eEu[]{}") {
				agreeWithJSONText(t, b, []byte(sample[:i]+string([]byte{c})+sample[i:]))
				agreeWithJSONText(t, b, []byte(sample[:i]+string([]byte{c})+sample[i+1:]))
			}
		}
	}
}

package codable_test

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// In the input of a test, a ^ marks where each fault is expected.

// A ruleFault is a DecodingError without its position and its words.
type ruleFault struct {
	Kind  codable.ErrorKind
	Path  string
	Cause error
}

func ruleMissing(path string) ruleFault  { return ruleFault{codable.ErrKeyNotFound, path, nil} }
func ruleNoValue(path string) ruleFault  { return ruleFault{codable.ErrValueNotFound, path, nil} }
func ruleMismatch(path string) ruleFault { return ruleFault{codable.ErrTypeMismatch, path, nil} }

func ruleCorrupt(path string, cause error) ruleFault {
	return ruleFault{codable.ErrDataCorrupted, path, cause}
}

// ruleUnmark returns the input without its marks, and where they stood.
func ruleUnmark(marked string) (data []byte, places []codable.Position) {
	parts := strings.Split(marked, "^")
	text := parts[0]
	for _, part := range parts[1:] {
		line := text[strings.LastIndex(text, "\n")+1:]
		places = append(places, codable.Position{
			Offset: int64(len(text)), Line: strings.Count(text, "\n") + 1, Column: utf8.RuneCountInString(line) + 1,
		})
		text += part
	}
	return []byte(text), places
}

// ruleCheck decodes the input into dst, and requires just the given faults.
func ruleCheck(t *testing.T, marked string, dst any, want []ruleFault, opts ...codable.Option) []*codable.DecodingError {
	t.Helper()
	data, places := ruleUnmark(marked)
	require.Len(t, places, len(want), "each fault needs a mark")
	err := jsoncodec.Unmarshal(data, dst, opts...)
	if len(want) == 0 {
		require.NoError(t, err)
	}
	got := codable.Errors(err)
	require.Len(t, got, len(want), "%v", err)
	for i, e := range got {
		assert.Equal(t, want[i].Kind, e.Kind, "%v", e)
		assert.Equal(t, want[i].Path, e.Path.String(), "%v", e)
		assert.Equal(t, places[i], e.Position, "%v", e)
		assert.ErrorIs(t, e.Err, want[i].Cause)
	}
	return got
}

// ruleFunc lets a test write a DecodeFrom in place.
type ruleFunc struct{ decode func(codable.Decoder) error }

func (f *ruleFunc) DecodeFrom(d codable.Decoder) error { return f.decode(d) }

func ruleKeyed(decode func(codable.KeyedContainer) error) *ruleFunc {
	return &ruleFunc{func(d codable.Decoder) error {
		c, err := d.Keyed()
		if err != nil {
			return err
		}
		return decode(c)
	}}
}

func ruleUnkeyed(decode func(codable.UnkeyedContainer) error) *ruleFunc {
	return &ruleFunc{func(d codable.Decoder) error {
		c, err := d.Unkeyed()
		if err != nil {
			return err
		}
		return decode(c)
	}}
}

// A ruleCase is run through a synthesized and a hand-written type.
type ruleCase struct {
	name string
	run  func(t *testing.T)
}

func ruleRun(t *testing.T, cases ...ruleCase) {
	for _, c := range cases {
		t.Run(c.name, c.run)
	}
}

// A ruleMember is the member "v" of an object, before and after decoding.
type ruleMember[T any] struct {
	input     string
	optional  bool
	old, want T
	faults    []ruleFault
	opts      []codable.Option
}

func (m ruleMember[T]) named(name string) ruleCase {
	check := func(t *testing.T, dst any, v *T) {
		*v = m.old
		if ruleCheck(t, m.input, dst, m.faults, m.opts...); m.faults == nil {
			assert.Equal(t, m.want, *v)
		}
	}
	return ruleCase{name, func(t *testing.T) {
		t.Run("synthesized", func(t *testing.T) {
			var required struct {
				V T `codable:"v"`
			}
			var optional struct {
				V T `codable:"v,optional"`
			}
			if m.optional {
				check(t, &optional, &optional.V)
			} else {
				check(t, &required, &required.V)
			}
		})
		t.Run("hand-written", func(t *testing.T) {
			var v T
			check(t, ruleKeyed(func(c codable.KeyedContainer) error {
				if m.optional {
					return c.DecodeIfPresent("v", &v)
				}
				return c.Decode("v", &v)
			}), &v)
		})
	}}
}

func ruleObject(value string) string { return "{\n  \"v\": " + value + "\n}" }

// ruleReads is the case of a value that is read as want.
func ruleReads[T any](name, value string, want T, opts ...codable.Option) ruleCase {
	return ruleMember[T]{input: ruleObject(value), want: want, opts: opts}.named(name)
}

// ruleRefuses is the case of a value that is no T.
func ruleRefuses[T any](name, value string, faults ...ruleFault) ruleCase {
	return ruleMember[T]{input: ruleObject(value), faults: faults}.named(name)
}

// rulePlainPerson and ruleHandPerson are twins.
type rulePlainPerson struct {
	Name  string  `codable:"name"`
	Age   int     `codable:"age"`
	Email *string `codable:"email"`
}

type ruleHandPerson rulePlainPerson

func (p *ruleHandPerson) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(c.Decode("name", &p.Name), c.Decode("age", &p.Age), c.DecodeIfPresent("email", &p.Email))
}

// rulePeople is the case of a list of people, read as each of the twins.
func rulePeople(name, input string, faults []ruleFault, opts ...codable.Option) ruleCase {
	return ruleCase{name, func(t *testing.T) {
		var plain []rulePlainPerson
		var hand []ruleHandPerson
		assert.Equal(t,
			codable.ErrorList(ruleCheck(t, input, &plain, faults, opts...)).Error(),
			codable.ErrorList(ruleCheck(t, input, &hand, faults, opts...)).Error())
	}}
}

func ruleWith(opts ...codable.Option) []codable.Option { return opts }

package codable_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// These make the cases of the tests of tags, options and encoding. A ^ marks
// where a fault is expected, as for ruleCheck.

func faults(list ...ruleFault) []ruleFault { return list }

func invalid(path string) ruleFault    { return ruleCorrupt(path, codable.ErrInvalidValue) }
func outOfRange(path string) ruleFault { return ruleCorrupt(path, codable.ErrRange) }
func unknown(path string) ruleFault    { return ruleCorrupt(path, codable.ErrUnknownKey) }
func repeated(path string) ruleFault   { return ruleCorrupt(path, codable.ErrDuplicateKey) }

func decoded[T any](t *testing.T, input string, opts ...codable.Option) T {
	t.Helper()
	v, err := jsoncodec.Decode[T]([]byte(input), opts...)
	require.NoError(t, err)
	return v
}

func encoded(t *testing.T, v any, opts ...codable.Option) string {
	t.Helper()
	data, err := jsoncodec.Marshal(v, opts...)
	require.NoError(t, err)
	return string(data)
}

func reads[T any](name, input string, want T, opts ...codable.Option) ruleCase {
	return ruleCase{name, func(t *testing.T) { assert.Equal(t, want, decoded[T](t, input, opts...)) }}
}

func writes[T any](name string, v T, want string, opts ...codable.Option) ruleCase {
	return ruleCase{name, func(t *testing.T) { assert.Equal(t, want, encoded(t, &v, opts...)) }}
}

// codes is reads and writes together. It also goes through a Value, which takes
// the path of formats other than JSON.
func codes[T any](name, text string, v T, opts ...codable.Option) ruleCase {
	return ruleCase{name, func(t *testing.T) {
		assert.Equal(t, v, decoded[T](t, text, opts...))
		assert.Equal(t, text, encoded(t, &v, opts...))
		again, err := codable.As[T](codable.ValueOf(&v, opts...))
		require.NoError(t, err)
		assert.Equal(t, v, again)
	}}
}

func refuses[T any](name, marked string, want []ruleFault, opts ...codable.Option) ruleCase {
	return ruleCase{name, func(t *testing.T) { ruleCheck(t, marked, new(T), want, opts...) }}
}

// says is the case of an input whose first fault has the given message.
func says[T any](name, input, message string, opts ...codable.Option) ruleCase {
	return ruleCase{name, func(t *testing.T) {
		got := codable.Errors(jsoncodec.Unmarshal([]byte(input), new(T), opts...))
		require.NotEmpty(t, got)
		assert.Equal(t, message, got[0].Message())
	}}
}

// warns is the case of an input that is read as want, with warnings.
func warns[T any](name, marked string, want T, warnings []ruleFault, opts ...codable.Option) ruleCase {
	return ruleCase{name, func(t *testing.T) {
		data, places := ruleUnmark(marked)
		var got []ruleFault
		var gotPlaces []codable.Position
		note := codable.OnWarning(func(e *codable.DecodingError) {
			got, gotPlaces = append(got, ruleFault{e.Kind, e.Path.String(), e.Err}), append(gotPlaces, e.Position)
		})
		assert.Equal(t, want, decoded[T](t, string(data), append(ruleWith(note), opts...)...))
		assert.Equal(t, warnings, got)
		assert.Equal(t, places, gotPlaces)
	}}
}

// misdeclared is the case of a type or option that is refused whatever the input.
func misdeclared[T any](name, words string, opts ...codable.Option) ruleCase {
	return ruleCase{name, func(t *testing.T) {
		err := jsoncodec.Unmarshal([]byte(`{}`), new(T), opts...)
		require.ErrorContains(t, err, words)
		assert.Empty(t, codable.Errors(err), "it is not the sender's fault")
	}}
}

func cannotWrite[T any](name string, v T, path string, cause error, opts ...codable.Option) ruleCase {
	return ruleCase{name, func(t *testing.T) {
		data, err := jsoncodec.Marshal(&v, opts...)
		var e *codable.EncodingError
		require.ErrorAs(t, err, &e, "wrote %s", data)
		assert.Equal(t, path, e.Path.String(), "%v", err)
		assert.ErrorIs(t, err, cause)
		assert.Empty(t, data)
	}}
}

var (
	strict   = codable.RejectUnknownKeys()
	coercing = codable.Coerce()
)

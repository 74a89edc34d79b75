package jsoncodec_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type Signup struct {
	Email string `codable:"email,format=email"`
	Age   int    `codable:"age,min=18"`
	Plan  string `codable:"plan,default=free"`
}

func (s *Signup) UnmarshalJSON(data []byte) error { return jsoncodec.UnmarshalFields(data, s) }
func (s Signup) MarshalJSON() ([]byte, error)     { return jsoncodec.MarshalFields(s) }

func (Signup) CodingOptions() []codable.Option {
	return []codable.Option{codable.ByStructure[Signup]()}
}

func ExampleUnmarshalFields() {
	var s Signup
	fmt.Println(json.Unmarshal([]byte(`{"email": "ann", "age": 17}`), &s))

	_ = json.Unmarshal([]byte(`{"email": "ann@example.com", "age": 18}`), &s)
	data, _ := json.Marshal(s)
	fmt.Println(string(data))
	// Output:
	// email: must be an email address (line 1, column 11)
	// age: must be at least 18 (line 1, column 25)
	// {"email":"ann@example.com","age":18,"plan":"free"}
}

type (
	// booking has all that a type can carry, and counts the runs of its hook.
	booking struct {
		FirstDay, LastDay int
		Room              room
		Next              *booking `codable:",omitzero"`

		checks int
		caller any
	}
	room   interface{ isRoom() }
	single struct{}

	callerKey struct{}
)

func (single) isRoom() {}

func (b *booking) UnmarshalJSON(data []byte) error { return jsoncodec.UnmarshalFields(data, b) }
func (b *booking) MarshalJSON() ([]byte, error)    { return jsoncodec.MarshalFields(b) }

func (*booking) CodingOptions() []codable.Option {
	return []codable.Option{
		codable.ByStructure[booking](),
		codable.SnakeCaseKeys(), codable.RejectUnknownKeys(),
		codable.Union[room](codable.InternalTag("kind"), codable.Case[single]("single")),
	}
}

func (b *booking) ValidateDecoded(v codable.Validator) error {
	b.checks++
	if b.caller = v.Context().Value(callerKey{}); b.LastDay < b.FirstDay {
		return v.Errorf(&b.LastDay, "is before the first day")
	}
	return nil
}

const twoBookings = `{"first_day":1,"last_day":2,"room":{"kind":"single"},"next":{"first_day":3,"last_day":4,"room":null}}`

func TestFieldsUnderEncodingJSON(t *testing.T) {
	var b booking
	require.NoError(t, json.Unmarshal([]byte(twoBookings), &b))
	assert.Equal(t, booking{FirstDay: 1, LastDay: 2, Room: single{}, Next: &booking{FirstDay: 3, LastDay: 4, checks: 1}, checks: 1}, b)
	data, err := json.Marshal(&b)
	require.NoError(t, err)
	assert.JSONEq(t, twoBookings, string(data))

	assert.EqualError(t, json.Unmarshal([]byte(`{"first_day":2,"last_day":1}`), &b), "last_day: is before the first day (line 1, column 27)")
	assert.ErrorIs(t, json.Unmarshal([]byte(`{"first_day":1,"last_day":1,"x":1}`), &b), codable.ErrUnknownKey)
	assert.ErrorIs(t, json.Unmarshal([]byte(`null`), &b), codable.ErrValueNotFound)
}

func TestFieldsRunHooksOnceUnderThisLibrary(t *testing.T) {
	var group sync.WaitGroup
	for caller := range 4 {
		group.Go(func() {
			funcRuns := 0
			got, err := jsoncodec.Decode[map[string]booking]([]byte(`{"a":`+twoBookings+`}`),
				codable.WithContext(context.WithValue(t.Context(), callerKey{}, caller)),
				codable.ValidateFunc(func(codable.Validator, *booking) error { funcRuns++; return nil }))
			if assert.NoError(t, err) {
				assert.Equal(t, []any{1, 1, caller, 2}, []any{got["a"].checks, got["a"].Next.checks, got["a"].Next.caller, funcRuns})
			}
		})
	}
	group.Wait()

	_, err := jsoncodec.Decode[[]booking]([]byte("[{\"first_day\":1,\"last_day\":1,\n\"next\":\n{\"first_day\":2,\"last_day\":1}}]"))
	assert.EqualError(t, err, "[0].next.last_day: is before the first day (line 3, column 27)")
}

// handRead has an UnmarshalJSON that does not use UnmarshalFields.
type handRead struct{ N int }

var errHandRead = errors.New("checked")

func (h *handRead) UnmarshalJSON(data []byte) error       { return json.Unmarshal(data, &h.N) }
func (*handRead) ValidateDecoded(codable.Validator) error { return errHandRead }

func TestHookStillFollowsAnyOtherUnmarshalJSON(t *testing.T) {
	_, err := jsoncodec.Decode[handRead]([]byte(`1`))
	assert.ErrorIs(t, err, errHandRead)
}

// callsBack lacks the CodingOptions that its methods need.
type callsBack struct{ N int }

func (c *callsBack) UnmarshalJSON(data []byte) error { return jsoncodec.UnmarshalFields(data, c) }
func (c callsBack) MarshalJSON() ([]byte, error)     { return jsoncodec.MarshalFields(c) }

func TestFieldsWithoutByStructureNameTheStep(t *testing.T) {
	const step = "codable.ByStructure[callsBack]() in its CodingOptions"
	_, err := jsoncodec.Decode[[]callsBack]([]byte(`[{"N":1}]`))
	assert.ErrorContains(t, err, step)
	assert.Empty(t, codable.Errors(err))
	_, err = json.Marshal(callsBack{})
	assert.ErrorContains(t, err, step)
}

func TestFieldsArguments(t *testing.T) {
	var s *Signup
	require.NoError(t, jsoncodec.UnmarshalFields([]byte(`{"a":{"email":"a@example.com","age":20}}`), &s, codable.StartAt("a")))
	assert.Equal(t, 20, s.Age)
	assert.ErrorIs(t, jsoncodec.UnmarshalFields([]byte(`{`), s), codable.ErrSyntax)
	assert.ErrorContains(t, jsoncodec.UnmarshalFields([]byte(`{}`), *s), "must be a pointer")

	for want, v := range map[string]any{`{"N":1}`: new(&struct{ N int }{1}), `null`: (*Signup)(nil)} {
		data, err := jsoncodec.MarshalFields(v)
		require.NoError(t, err)
		assert.Equal(t, want, string(data))
	}
}

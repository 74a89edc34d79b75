package main

import (
	"bytes"
	"testing"

	"github.com/go-playground/validator/v10"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
)

// The comparison is fair only if both sides enforce the rules.
func TestBothSidesRefuseWhatBreaksAConstraint(t *testing.T) {
	inputs, err := constrainedInputs()
	require.NoError(t, err)
	signup, order := inputs[0], inputs[1]
	for old, broken := range map[string]string{
		"@": " at ", `"First Last"`: `""`, "34": "17", "team": "gold", "beta": "a tag of more than twenty characters",
		`"number":`: `"number":-`, "KTL-": "KTL-00000000000000000", `"quantity":`: `"quantity":-`, `"discount":0`: `"discount":2`,
	} {
		in := order
		if bytes.Contains(signup.Data, []byte(old)) {
			in = signup
		}
		data := bytes.Replace(in.Data, []byte(old), []byte(broken), 1)
		assert.ErrorIs(t, ours.unmarshal(data, in.New()), codable.ErrDataCorrupted, broken)
		assert.ErrorAs(t, goccyAndValidator.unmarshal(data, in.New()), new(validator.ValidationErrors), broken)
	}
}

func TestOptionalWorksUnderValidator(t *testing.T) {
	type address struct {
		City string `validate:"min=2"`
	}
	type update struct {
		Email   codable.Optional[string]  `validate:"required,email"`
		Age     codable.Optional[int]     `validate:"omitempty,min=18"`
		Address codable.Optional[address] `validate:"omitempty"`
	}
	email := codable.Some("a@example.com")
	for name, c := range map[string]struct {
		value  update
		broken string // the rule, if any
	}{
		"only what is required": {update{Email: email}, ""},
		"good values":           {update{email, codable.Some(18), codable.Some(address{"Oslo"})}, ""},
		"optional null":         {update{Email: email, Age: codable.Null[int]()}, ""},
		"required but absent":   {update{}, "required"},
		"required but null":     {update{Email: codable.Null[string]()}, "required"},
		"bad text":              {update{Email: codable.Some("nobody")}, "email"},
		"bad number":            {update{Email: email, Age: codable.Some(17)}, "min"},
		"bad struct inside":     {update{Email: email, Address: codable.Some(address{"O"})}, "min"},
	} {
		t.Run(name, func(t *testing.T) {
			err := validator.New().Struct(c.value)
			if c.broken == "" {
				require.NoError(t, err)
				return
			}
			var faults validator.ValidationErrors
			require.ErrorAs(t, err, &faults)
			require.Len(t, faults, 1)
			assert.Equal(t, c.broken, faults[0].Tag())
		})
	}
}

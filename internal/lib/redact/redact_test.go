package redact_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gocodable/gocodable/internal/lib/redact"
)

func TestOnlyWhatAMethodTookFromTheInputIsHidden(t *testing.T) {
	values, keys := slices.Values([]string{"table", "x", "hunter2"}), slices.Values([]string{"kind", "cell"})
	for message, want := range map[string]string{
		`unsupported table cell "x"`:       `unsupported table cell "…"`,
		`unsupported cell "x" in: table`:   `unsupported cell "…" in: …`,
		`unsupported cell "x" for hunter2`: `unsupported cell "…" for …`,
		`unknown kind "table"`:             `unknown kind "…"`,
		`unknown kind table`:               `unknown kind …`,
	} {
		cause := errors.New(message)
		err := redact.Members(cause, values, keys)
		assert.EqualError(t, err, want)
		assert.ErrorIs(t, err, cause)
	}
}

package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func Example() {
	if err := run(nil, os.Stdout); err != nil {
		panic(err)
	}
	// Output:
	// Platform, founded in 2021
	//   {Name:Ada Age:36 Email:ada@example.com}
	//   {Name:Linus Age:28 Email:}
	//   {Name:Grace Age:45 Email:}
	//
	// A broken copy gives every fault at once:
	// founded: invalid value: expected a date such as 2006-01-02 (line 3, column 14)
	// members[1].age: expected int, found string (line 6, column 30)
	// members[2].name: key not found; is "nane" a misspelling of "name"? (line 7, column 5)
}

func TestNamedFile(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run([]string{"team.json"}, &out))
	assert.Contains(t, out.String(), "Name:Linus")
	assert.NotContains(t, out.String(), "broken")

	name := filepath.Join(t.TempDir(), "bad.json")
	assert.ErrorIs(t, run([]string{name}, io.Discard), os.ErrNotExist)
	require.NoError(t, os.WriteFile(name, []byte(`{"name":1,"founded":"2020-01-01","members":[]}`), 0o600))
	assert.EqualError(t, run([]string{name}, io.Discard), "name: expected string, found number (line 1, column 9)")
	assert.ErrorContains(t, run([]string{name, name}, io.Discard), "usage")
}

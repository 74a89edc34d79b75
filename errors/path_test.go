package errors_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/errors"
)

var top errors.Path

func TestPathForms(t *testing.T) {
	cases := []struct {
		name            string
		path            errors.Path
		dotted, pointer string
	}{
		{"the top", top, "", ""},
		{"keys and an index", top.Key("users").Index(2).Key("age"), "users[2].age", "/users/2/age"},
		{"an index first", top.Index(0).Index(1), "[0][1]", "/0/1"},
		{"a dot", top.Key("a").Key("b.c").Key("d"), `a["b.c"].d`, "/a/b.c/d"},
		{"the empty key", top.Key(""), `[""]`, "/"},
		{"digits are a key", top.Key("a").Key("0"), "a.0", "/a/0"},
		{"words", top.Key("größe").Key("$ref").Key("x-y_z"), "größe.$ref.x-y_z", "/größe/$ref/x-y_z"},
		{"a pointer's escapes", top.Key("~1/"), `["~1/"]`, "/~01~1"},
		{"control characters", top.Key("\"]\n"), `["\"]\n"]`, "/\"]\n"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			assert.Equal(t, c.dotted, c.path.String())
			assert.Equal(t, c.pointer, c.path.Pointer())
			parsed, err := errors.ParsePath(c.dotted)
			require.NoError(t, err)
			assert.Equal(t, c.path, parsed)
		})
	}
}

func TestParsePathRefuses(t *testing.T) {
	for _, text := range []string{".", ".a", "a.", "a..b", "a[", "a[]", "a[-1]", "a[x]", "a]", "a[0]b", "a.[0]", `["a`, `["a"`, "[9999999999]"} {
		_, err := errors.ParsePath(text)
		assert.ErrorContains(t, err, "bad path", text)
	}
}

func TestPathsWithOneParentShareNothing(t *testing.T) {
	parent := append(make(errors.Path, 0, 4), errors.CodingKey{Name: "p"})
	a, b, c := parent.Key("a"), parent.Index(1), parent.Key("c")
	assert.Equal(t, "p.a p[1] p.c", a.String()+" "+b.String()+" "+c.String())
}

func FuzzPathRoundTrip(f *testing.F) {
	f.Add("a", "b.c\xff", uint16(2))
	f.Fuzz(func(t *testing.T, first, last string, index uint16) {
		path := top.Key(first).Index(int(index)).Key(last)
		parsed, err := errors.ParsePath(path.String())
		require.NoError(t, err)
		require.Equal(t, path, parsed)
	})
}

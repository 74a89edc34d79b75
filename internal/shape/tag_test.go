package shape

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/keys"
)

func TestParseTag(t *testing.T) {
	const anyCase, anySpelling = keys.AnyCase, keys.AnySpelling
	for tag, want := range map[reflect.StructTag]Tag{
		``:                                     {Tolerance: anySpelling},
		`codable:"c" yaml:"y" json:"j"`:        {Name: "c"},
		`codable:",optional" yaml:"y"`:         {Name: "y", Tolerance: anyCase, Optional: true},
		`yaml:",omitempty" json:"j,string"`:    {Name: "j", Tolerance: anyCase, OmitEmpty: true},
		`json:"j,omitzero,string,inline,what"`: {Name: "j", Tolerance: anyCase, OmitZero: true, Value: ValueOptions{optionString: given}},
		`yaml:",inline"`:                       {Tolerance: anySpelling, Inline: true},
		`yaml:"-1,keyasint"`:                   {Name: "-1", Tolerance: anyCase, IntKey: true},
		`json:"-"`:                             {Name: "-", Tolerance: anyCase, Skip: true},
		`codable:"-,"`:                         {Name: "-"},
		`codable:"c" json:"-"`:                 {Name: "c"},
		`codable:",rest" json:"-"`:             {Tolerance: anySpelling, Rest: true},
		`codable:"'a=b,c',alias=d|e"`:          {Name: "a=b,c", Aliases: []string{"d", "e"}},
		`codable:"c,default="`:                 {Name: "c", HasDefault: true},
		`codable:"c,default='it''s, ok',lossy"`: {
			Name: "c", HasDefault: true, Default: "it's, ok", Value: ValueOptions{optionLossy: given},
		},
		`codable:",path=a[0]" json:"j"`: {Tolerance: anySpelling, Path: errors.Path{}.Key("a").Index(0)},
	} {
		t.Run(string(tag), func(t *testing.T) {
			got, err := ParseTag(tag, Rules{Tag: "yaml"})
			require.NoError(t, err)
			assert.Equal(t, want, got)
		})
	}
}

func TestParseTagRefuses(t *testing.T) {
	for tag, want := range map[reflect.StructTag]string{
		`codable:name`:                  "malformed tag",
		`codable:"default=1"`:           "looks like an option",
		`codable:",optinal"`:            `did you mean "optional"?`,
		`codable:"a, optional"`:         `did you mean "optional"?`,
		`codable:",default=a,b"`:        "goes in single quotes",
		`codable:",lossy,lossy"`:        "given twice",
		`codable:",optional=true"`:      "takes no value",
		`codable:",default"`:            "needs a value",
		`codable:",format="`:            "needs a value",
		`codable:",default='a"`:         "not closed",
		`codable:",default='a'b"`:       "a comma must follow",
		`codable:",required,default=1"`: "cannot be optional",
		`codable:"a,path=b.c"`:          "cannot have a key",
		`codable:",path=[0]"`:           "must start with a key",
		`codable:",path=a..b"`:          "bad path",
		`codable:",alias=a|"`:           "alias is empty",
		`codable:",inline,rest"`:        "both inline and rest",
		`codable:",rest,alias=a"`:       "cannot have a path, an alias",
	} {
		_, err := ParseTag(tag, Rules{Tag: "json"})
		assert.ErrorContains(t, err, want, tag)
	}
}

func TestWordsInOtherTags(t *testing.T) {
	tag, err := ParseTag(`toml:"point,inline"`, Rules{Tag: "toml"})
	require.NoError(t, err)
	assert.False(t, tag.Inline, "an inline table keeps its key")

	tag, err = ParseTag(`toml:"token,secret"`, Rules{Tag: "json"})
	require.NoError(t, err)
	assert.True(t, tag.Secret)
}

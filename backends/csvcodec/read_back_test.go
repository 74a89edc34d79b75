package csvcodec_test

import (
	"io"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/codable"
)

// cannotWrite checks that Marshal refuses the rows, and names the path.
func cannotWrite[T any](t *testing.T, rows []T, path string, opts ...codable.Option) {
	t.Helper()
	_, err := csvcodec.Marshal(rows, opts...)
	if assert.ErrorIs(t, err, codable.ErrUnsupported) {
		assert.ErrorContains(t, err, path+": ")
	}
}

type (
	choice any
	halt   struct{}
	titled struct{ Title string }
)

func TestUnionsComeBackOrAreRefused(t *testing.T) {
	external := codable.Union[choice](codable.ExternalTag(), codable.Case[halt]("halt"), codable.Case[titled]("titled"), codable.Case[string]("note"))
	writes(t, []cell[choice]{{halt{}}, {titled{"a"}}, {titled{}}, {""}},
		"V.halt,V.titled.Title,V.note\n{},,\n,a,\n,\"\",\n,,\"\"\n", external)

	adjacent := codable.Union[choice](codable.AdjacentTag("type", "data"), codable.Case[halt]("halt"), codable.Case[int]("count"))
	writes(t, []choice{halt{}, 1}, "type,data\nhalt,{}\ncount,1\n", adjacent)

	tagless := codable.Union[choice](codable.InternalTag("type"), codable.Case[titled]("titled"), codable.MissingTagCase[circle]())
	writes(t, []choice{titled{"a"}, circle{1}}, "type,Title,Radius\ntitled,a,\n,,1\n", tagless)

	scalars := codable.Union[choice](codable.Untagged(), codable.Case[int](""), codable.Case[string](""))
	writes(t, []cell[choice]{{1}, {"a"}}, "V\n1\na\n", scalars)
	changed := []cell[choice]{{1}, {"2"}}
	cannotWrite(t, changed, "[1].V", scalars)
	assert.ErrorContains(t, csvcodec.WriteRows(io.Discard, slices.Values(changed), scalars), "record 2: V: unsupported")
}

func TestAUnionThatNoFormatReadsBackIsWritten(t *testing.T) {
	type tooSmall struct {
		N int `codable:"n,min=5"`
	}
	data, err := csvcodec.Marshal([]choice{tooSmall{1}}, codable.Union[choice](codable.InternalTag("type"), codable.Case[tooSmall]("small")))
	require.NoError(t, err)
	assert.Equal(t, "type,n\nsmall,1\n", string(data))
}

func TestBlankCellsThatWouldChangeAValue(t *testing.T) {
	cannotWrite(t, []cell[*[]byte]{{&[]byte{}}}, "[0].V")
	cannotWrite(t, []map[string]*int{{"a": new(1), "b": nil}}, "[0].b")
	sparse := []texts{{"a": "1"}, {"b": "2"}}
	cannotWrite(t, sparse, "[0].b")
	data, err := csvcodec.Marshal(sparse, csvcodec.Columns("a", "b"))
	require.NoError(t, err)
	assert.Equal(t, "a,b\n1,\n,2\n", string(data))

	type lists struct {
		JSON  []int  `codable:",format=json"`
		Text  string `codable:",string,omitempty"`
		Bytes [2]byte
	}
	writes(t, []lists{{Bytes: [2]byte{1, 2}}}, "JSON,Text,Bytes\nnull,,\"[1,2]\"\n")
	reads(t, "V\nAQI=\n", []cell[[2]byte]{{[2]byte{1, 2}}})
}

func TestAnOffsetWithSecondsKeepsTheInstant(t *testing.T) {
	data, err := csvcodec.Marshal([]time.Time{time.Date(1970, 1, 1, 0, 0, 0, 0, time.FixedZone("MMT", -(44*60+30)))})
	require.NoError(t, err)
	assert.Equal(t, "1970-01-01T00:44:30Z\n", string(data))
}

// A Login has keys that its fields do not show.
type Login struct{ User string }

func (l *Login) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return c.Decode("login", &l.User)
}

func TestColumnsReachAnEmbeddedDecodeFrom(t *testing.T) {
	type visit struct {
		Login
		Count int
	}
	reads(t, "login,count\nada,2\n", []visit{{Login{"ada"}, 2}})
}

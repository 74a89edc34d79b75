package codable_test

import (
	"database/sql"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type sqlRow struct {
	ID   int             `codable:"id"`
	Name sql.NullString  `codable:"name,maxlen=3"`
	Age  sql.Null[int16] `codable:"age"`
	Seen sql.NullTime    `codable:"seen,omitempty"`
}

func TestSQLNullIsOneNullableValueInEveryFormat(t *testing.T) {
	full := sqlRow{1, sql.NullString{String: "a", Valid: true}, sql.Null[int16]{Valid: true}, sql.NullTime{Time: time.Date(2024, 2, 29, 1, 2, 3, 0, time.UTC), Valid: true}}
	rows := []sqlRow{full, {ID: 2}, {ID: 3, Name: sql.NullString{Valid: true}}}
	for _, backend := range []codable.Backend{
		jsoncodec.Backend(), yamlcodec.Backend(), tomlcodec.Backend(), xmlcodec.Backend(), cborcodec.Backend(),
		msgpackcodec.Backend(), plistcodec.Backend(), formcodec.Backend(), envcodec.Backend(),
	} {
		codec := codable.New(backend)
		for _, row := range rows {
			data, err := codec.Marshal(row)
			require.NoError(t, err, backend.Name())
			assert.NotContains(t, string(data), "Valid")
			got, err := codable.Decode[sqlRow](codec, data)
			require.NoError(t, err, "%s", data)
			assert.Equal(t, row, got, "%s", data)
		}
	}
	data, err := csvcodec.Marshal(rows)
	require.NoError(t, err)
	assert.Equal(t, "id,name,age,seen\n1,a,0,2024-02-29T01:02:03Z\n2,,,\n3,\"\",,\n", string(data))
	got, err := csvcodec.Decode[[]sqlRow](data)
	require.NoError(t, err)
	assert.Equal(t, rows, got)

	data, err = jsoncodec.Marshal(rows[1])
	require.NoError(t, err)
	assert.JSONEq(t, `{"id": 2, "name": null, "age": null}`, string(data))
	data, err = jsoncodec.Marshal(sql.NullBool{}, codable.LikeEncodingJSON())
	require.NoError(t, err)
	assert.JSONEq(t, `{"Bool": false, "Valid": false}`, string(data))
}

func TestAConstraintAppliesToSQLNull(t *testing.T) {
	for _, name := range []string{`"long"`, `{"String": "long", "Valid": true}`} {
		_, err := jsoncodec.Decode[sqlRow]([]byte(`{"id": 1, "name": ` + name + `}`))
		require.EqualError(t, err, "name: must have at most 3 characters (line 1, column 19)")
	}
	require.ErrorIs(t, codable.Validate(sqlRow{Name: sql.NullString{String: "long", Valid: true}}), codable.ErrConstraint)
}

type (
	namer        interface{ setName(string) }
	namedCat     struct{ Name string }
	namedDog     struct{ Name string }
	ownedByNamer struct {
		namedCat
		Owner string
	}
)

func (c *namedCat) setName(name string) { c.Name = name }
func (d *namedDog) setName(name string) { d.Name = name }

func TestADecodeFuncForAnInterfaceServesTheTypesThatHaveIt(t *testing.T) {
	type pets struct {
		Cats  []namedCat
		Dog   *namedDog
		Any   namer
		Owned ownedByNamer
	}
	forAll := codable.DecodeFunc(func(d codable.Decoder, dst *namer) error {
		if *dst == nil { // a variable of the interface type
			dog := new(namedDog)
			*dst = dog
			var value codable.Value
			return errors.Join(d.SingleValue().Decode(dog), d.SingleValue().Decode(&value), value.Decode(dog))
		}
		(*dst).setName("by interface")
		return nil
	})
	forDogs := codable.DecodeFunc(func(_ codable.Decoder, dog *namedDog) error { dog.Name = "by type"; return nil })
	input := []byte(`{"cats": [1], "dog": 1, "any": {"name": "Rex"}, "owned": {"owner": "Ada"}}`)

	got, err := jsoncodec.Decode[pets](input, forAll)
	require.NoError(t, err)
	cat := namedCat{"by interface"}
	assert.Equal(t, pets{[]namedCat{cat}, &namedDog{"by interface"}, &namedDog{"Rex"}, ownedByNamer{cat, "Ada"}}, got)

	got, err = jsoncodec.Decode[pets](input, forDogs, forAll)
	require.NoError(t, err)
	assert.Equal(t, "by type", got.Dog.Name)
}

func TestAnOffsetOfADayIsRefused(t *testing.T) {
	type event struct{ At time.Time }
	for offset, isValid := range map[string]bool{"Z": true, "+23:59": true, "+24:00": false, "-24:00": false, "+23:60": false} {
		at := "2024-01-01T00:24:00" + offset
		_, inJSON := jsoncodec.Decode[event]([]byte(`{"at": "` + at + `"}`))
		_, inYAML := yamlcodec.Decode[event]([]byte(`at: ` + at))
		_, inTOML := tomlcodec.Decode[event]([]byte(`at = ` + at))
		_, inXML := xmlcodec.Decode[event]([]byte(`<e><at>` + at + `</at></e>`))
		_, inCSV := csvcodec.Decode[[]event]([]byte("at\n" + at))
		_, inEnv := envcodec.Decode[event]([]byte("AT=" + at))
		for i, err := range []error{inJSON, inYAML, inTOML, inXML, inCSV, inEnv} {
			assert.Equal(t, isValid, err == nil, "%s in input %d: %v", at, i, err)
		}
	}
}

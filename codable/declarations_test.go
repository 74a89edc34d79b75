package codable_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/config"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/mirror"
	"github.com/gocodable/gocodable/schema"
)

type (
	taggedUnexported struct {
		note string `codable:"note"`
	}
	leftID struct {
		ID int `codable:"id"`
	}
	rightID struct {
		Key int `codable:"id"`
	}
	decodesACopy   struct{ Name string }
	textIntoACopy  int
	hookWithoutArg struct{ Name string }
	pointerDecoder struct{ Name string }
	textAsString   struct{ Password string }
	keyedMisspelt  struct {
		Age int `codable:"age,mni=18"`
	}
)

func (v decodesACopy) DecodeFrom(d codable.Decoder) error { return codable.DecodeFields(d, &v) }
func (*keyedMisspelt) DecodeFrom(codable.Decoder) error   { return nil }
func (textIntoACopy) UnmarshalText([]byte) error          { return nil }
func (hookWithoutArg) ValidateDecoded() error             { return nil }
func (*pointerDecoder) DecodeFrom(*codable.Decoder) error { return nil }
func (textAsString) MarshalText() string                  { return "***" }

// zeroWithTag makes a struct whose tag go vet would refuse in source.
func zeroWithTag(tag reflect.StructTag) any {
	return reflect.Zero(reflect.StructOf([]reflect.StructField{{Name: "Age", Type: reflect.TypeFor[int](), Tag: tag}})).Interface()
}

func TestADeclarationWithoutEffectIsAMistakeInEveryTool(t *testing.T) {
	for _, c := range []struct {
		value any
		want  string
	}{
		{taggedUnexported{note: "x"}, "field note: it is unexported"},
		{struct{ taggedUnexported }{}, "field note: it is unexported"},
		{struct {
			leftID
			rightID
		}{}, `has the key "id" too`},
		{struct {
			leftID `codable:",default={}"`
			Name   string
		}{}, "give it a key"},
		{keyedMisspelt{}, `unknown tag option "mni"`},
		{decodesACopy{}, "give it a pointer receiver"},
		{struct{ Level textIntoACopy }{}, "give it a pointer receiver"},
		{hookWithoutArg{}, "declare it as ValidateDecoded(codable.Validator) error"},
		{struct{ hookWithoutArg }{}, "declare it as ValidateDecoded(codable.Validator) error"},
		{pointerDecoder{}, "declare it as DecodeFrom(codable.Decoder) error"},
		{textAsString{}, "declare it as MarshalText() ([]byte, error)"},
		{zeroWithTag(`json:"age,min=18"`), `put it in the codable tag: codable:",min=18"`},
		{zeroWithTag(`json:"age,format:hex"`), `put it in the codable tag: codable:",format=hex"`},
		{zeroWithTag(`json:",inline"`), `put it in the codable tag: codable:",inline"`},
		{zeroWithTag(`json:"age",codable:",min=18"`), "malformed tag"},
		{zeroWithTag(`json:age`), "malformed tag"},
		{zeroWithTag(`codable:"age" codable:",min=18"`), "two codable tags"},
	} {
		goType, codec := reflect.TypeOf(c.value), codable.New(jsoncodec.Backend())
		_, writeErr := codec.Marshal(c.value)
		for tool, err := range map[string]error{
			"Unmarshal": codec.Unmarshal([]byte(`{}`), reflect.New(goType).Interface()), "Marshal": writeErr,
			"Check": codec.Check(c.value), "Validate": codable.Validate(c.value),
		} {
			assert.ErrorContains(t, err, c.want, "%s of %v", tool, goType)
			assert.Empty(t, codable.Errors(err), "%s of %v", tool, goType)
		}
	}
	_, err := mirror.Reflect(taggedUnexported{})
	assert.ErrorContains(t, err, "it is unexported")
	_, err = schema.For[taggedUnexported]()
	assert.ErrorContains(t, err, "it is unexported")
	_, err = schema.For[decodesACopy]()
	assert.ErrorContains(t, err, "give it a pointer receiver")
	_, err = config.Load[decodesACopy]()
	assert.ErrorContains(t, err, "give it a pointer receiver")
}

func TestAnOptionMayStandInAnotherLibrarysTag(t *testing.T) {
	age := []byte(`{"age": 20}`)
	both := reflect.New(reflect.TypeOf(zeroWithTag(`json:"age,min=18" codable:",min=18"`)))
	assert.NoError(t, jsoncodec.Unmarshal(age, both.Interface()))
	foreign := reflect.New(reflect.TypeOf(zeroWithTag(`json:"age,required"`)))
	assert.NoError(t, jsoncodec.Unmarshal(age, foreign.Interface(), codable.LikeEncodingJSON()))

	type row struct {
		Name string `csv:"name"`
		Size int    `csv:"size,default=3"`
	}
	rows, err := csvcodec.Decode[[]row]([]byte("name,size\nada,\n"))
	require.NoError(t, err)
	assert.Equal(t, []row{{"ada", 3}}, rows)
}

type keyedByUnexported struct {
	level int  `codable:"level,min=1"`
	admin bool `codable:"admin" form:"-"`
}

func (v *keyedByUnexported) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v, "level", "admin")
	if err != nil {
		return err
	}
	return errors.Join(c.Decode("level", &v.level), c.Decode("admin", &v.admin))
}

func TestKeyedByHeedsTheTagsOfUnexportedFields(t *testing.T) {
	got, err := formcodec.Decode[keyedByUnexported]([]byte("level=2&admin=true"))
	require.NoError(t, err)
	assert.Equal(t, keyedByUnexported{level: 2}, got)
	assert.ErrorIs(t, codable.Validate(keyedByUnexported{}), codable.ErrConstraint)
}

func TestAFormatsOwnDashHoldsForItsLayersAndForRestMaps(t *testing.T) {
	type settings struct {
		Admin bool           `codable:"admin,optional" yaml:"-"`
		Age   int            `codable:"age,optional,min=18" json:"-"`
		Extra map[string]any `codable:",rest" yaml:"-" form:"-"`
	}
	for _, text := range []string{"admin: true", "other: 1"} {
		_, err := config.Load[settings](config.Bytes("a.yaml", []byte(text), nil))
		assert.ErrorIs(t, err, codable.ErrUnknownKey, text)
	}
	got, err := config.Load[settings](config.Bytes("a.yaml", []byte("age: 20"), nil), config.Bytes("b.toml", []byte("admin = true"), nil))
	require.NoError(t, err)
	assert.Equal(t, settings{Admin: true, Age: 20}, got)

	got, err = formcodec.Decode[settings]([]byte("other=1"))
	require.NoError(t, err)
	assert.Nil(t, got.Extra)
	assert.ErrorIs(t, codable.Validate(settings{Age: 3}), codable.ErrConstraint)
}

func TestEachKindOfLayerHeedsOnlyItsOwnDash(t *testing.T) {
	type settings struct {
		Token string `codable:"token,optional" json:"-"`
		Debug bool   `codable:"debug,optional" env:"-"`
	}
	t.Setenv("DASH_TOKEN", "t")
	got, err := config.Load[settings](config.Env("DASH_"), config.Set("debug=true"))
	require.NoError(t, err)
	assert.Equal(t, settings{"t", true}, got)

	got, err = config.Load[settings](config.Set("token=s"))
	require.NoError(t, err)
	assert.Equal(t, "s", got.Token)

	t.Setenv("DASH_DEBUG", "true")
	got, _ = config.Load[settings](config.Env("DASH_"))
	assert.False(t, got.Debug)
}

func TestAStructOfUnexportedFieldsIsNotWrittenAsEmpty(t *testing.T) {
	type counter struct{ count int }
	for _, v := range []any{
		counter{1}, []counter{{1}}, map[string]*counter{"a": {1}}, struct{ C counter }{counter{1}}, struct{ Err error }{errors.New("lost")},
	} {
		_, err := jsoncodec.Marshal(v)
		assert.ErrorIs(t, err, codable.ErrUnsupported, "%T", v)
		want, err := json.Marshal(v)
		require.NoError(t, err)
		got, err := jsoncodec.Marshal(v, codable.LikeEncodingJSON())
		require.NoError(t, err)
		assert.Equal(t, string(want), string(got))
	}

	locked := &struct {
		sync.Mutex
		Zero counter
		Zone *time.Location
	}{Zone: time.UTC}
	locked.Lock()
	defer locked.Unlock()
	got, err := jsoncodec.Marshal(locked)
	require.NoError(t, err)
	assert.JSONEq(t, `{"Zero": {}, "Zone": "UTC"}`, string(got))
}

type keyedApplicant struct {
	Age   int    `codable:"age,min=18"`
	Email string `codable:"email,optional,format=email"`
	score int    `codable:",max=9"`
}

func (v *keyedApplicant) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(c.DecodeIfPresent("age", &v.Age), c.DecodeIfPresent("years", &v.Age),
		c.DecodeIfPresent("email", &v.Email), c.DecodeIfPresent("points", &v.score))
}

type jsonBasket struct {
	Items []struct {
		Count int `json:"count" codable:",min=1"`
	} `json:"items"`
}

func (v *jsonBasket) UnmarshalJSON(data []byte) error {
	type plain jsonBasket
	return json.Unmarshal(data, (*plain)(v))
}

func TestConstraintsAreCheckedAfterAMethod(t *testing.T) {
	for input, want := range map[string]string{
		`{"age": 17}`:               "age: must be at least 18 (line 1, column 9)",
		`{"years": 0}`:              "age: must be at least 18 (line 1, column 1)",
		`{"age": 20, "email": ""}`:  "email: must be an email address (line 1, column 22)",
		`{"age": 20, "points": 10}`: "score: must be at most 9 (line 1, column 1)",
	} {
		_, err := jsoncodec.Decode[keyedApplicant]([]byte(input))
		assert.EqualError(t, err, want)
	}
	applicant, err := jsoncodec.Decode[keyedApplicant]([]byte(`{"age": 20}`))
	require.NoError(t, err)
	require.NoError(t, jsoncodec.Unmarshal([]byte(`{"points": 3}`), &applicant, codable.Patch()))
	assert.Equal(t, keyedApplicant{Age: 20, score: 3}, applicant)

	_, err = jsoncodec.Decode[jsonBasket]([]byte(`{"items": [{}, {"count": 0}]}`))
	assert.EqualError(t, err, "items[1].count: must be at least 1 (line 1, column 26)")
}

func TestARequiredOptionalCannotBeWrittenAbsent(t *testing.T) {
	type change struct {
		Name codable.Optional[string] `codable:"name,required"`
	}
	_, err := jsoncodec.Marshal(change{})
	assert.ErrorIs(t, err, codable.ErrInvalidValue)
	got, err := jsoncodec.Marshal(change{codable.Null[string]()})
	require.NoError(t, err)
	assert.JSONEq(t, `{"name": null}`, string(got))
}

func TestNoLetterFoldsOntoASCII(t *testing.T) {
	type account struct {
		IsAdmin bool   `json:"isAdmin,omitempty"`
		Kind    string `json:",omitempty"`
		Größe   string `json:",omitempty"`
	}
	want := account{Größe: "m"}
	got, err := jsoncodec.Decode[account]([]byte("{\"i\u017fAdmin\": true, \"\u212aind\": \"x\", \"GRÖßE\": \"m\"}"))
	require.NoError(t, err)
	assert.Equal(t, want, got)

	got, err = jsoncodec.Decode[account]([]byte("{\"i\u017fAdmin\": true}"), codable.LikeEncodingJSON())
	require.NoError(t, err)
	assert.False(t, got.IsAdmin)

	rows, err := csvcodec.Decode[[]account]([]byte("i\u017f admin,\u212aind,GRÖßE\ntrue,x,m\n"))
	require.NoError(t, err)
	assert.Equal(t, []account{want}, rows)

	got, err = envcodec.Decode[account]([]byte("I\u017f_ADMIN=true\n\u212aIND=x\ngröße=m\n"))
	require.NoError(t, err)
	assert.Equal(t, want, got)

	_, err = formcodec.Decode[account]([]byte("isAdmin=ye\u017f"))
	assert.Error(t, err)
}

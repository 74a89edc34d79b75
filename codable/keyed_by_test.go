package codable_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// account lists its fields by hand, and leaves their options to the tags.
type account struct {
	UserID int
	Host   string         `codable:"host,alias=addr,default=localhost"`
	Wait   time.Duration  `json:"wait,omitempty" codable:",format=s"`
	City   string         `codable:",path=home.city,omitempty"`
	Rest   map[string]int `codable:",rest"`
	pin    int            `codable:"pin,coerce,omitempty"`
}

func (a *account) eachField(do func(key string, field any) error) error {
	return errors.Join(do("UserID", &a.UserID), do("host", &a.Host), do("wait", &a.Wait), do("City", &a.City), do("pin", &a.pin), do("Rest", &a.Rest))
}

func (a *account) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(a, "pin")
	if err != nil {
		return err
	}
	return a.eachField(c.Decode)
}

func (a *account) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(a, "pin")
	if err != nil {
		return err
	}
	return a.eachField(c.Encode)
}

func TestKeyedBy(t *testing.T) {
	full := account{1, "h", time.Minute, "Rome", map[string]int{"x": 2}, 7}
	ruleRun(t,
		codes("every option", `{"UserID":1,"host":"h","wait":60,"home":{"city":"Rome"},"pin":7,"x":2}`, full, strict),
		codes("a key strategy, and omitted fields", `{"user_id":1,"host":""}`, account{UserID: 1}, codable.SnakeCaseKeys()),
		reads("loose keys, an alias and coerce", `{"userId":1,"addr":"a","pin":"7"}`, account{UserID: 1, Host: "a", pin: 7}),
		reads("a default", `{"UserID":1}`, account{UserID: 1, Host: "localhost"}),
		refuses[account]("every fault", `^{"host":"",^"addr":"","home":{"city":^1},"x":^""}`,
			faults(ruleMissing("UserID"), repeated("addr"), ruleMismatch("home.city"), ruleMismatch("x"))),
		refuses[account]("no object", `^[]`, faults(ruleMismatch(""))),
		cannotWrite("a field's key in the rest", account{Rest: map[string]int{"wait": 1}}, "wait", codable.ErrDuplicateKey),
	)
}

type (
	suit     string
	priority uint8
)

func (s *suit) DecodeFrom(d codable.Decoder) error {
	return codable.DecodeEnum(d, s, "hearts", "spades")
}
func (s suit) EncodeTo(e codable.Encoder) error { return codable.EncodeEnum(e, s, "hearts", "spades") }

func (p *priority) DecodeFrom(d codable.Decoder) error { return codable.DecodeEnum(d, p, 1, 2) }
func (p priority) EncodeTo(e codable.Encoder) error    { return codable.EncodeEnum(e, p, 1, 2) }
func (p priority) String() string                      { return "not for the wire" }

// A namedFields only lends its tags to KeyedBy.
type namedFields struct {
	UserName string `codable:",optional"`
	Mail     string `json:"mail" yaml:"e_mail"`
	City     string `codable:",path=home.city,optional"`
}

func TestKeyedByErrorfPointsAtTheKeyThatDecodeReads(t *testing.T) {
	jsonText, yaml := codable.New(jsoncodec.Backend()), codable.New(yamlcodec.Backend())
	for _, c := range []struct {
		codec             *codable.Codec
		input, name, want string
	}{
		{jsonText, `{}`, "UserName", "/UserName"},
		{jsonText.With(codable.SnakeCaseKeys()), `{}`, "UserName", "/user_name"},
		{jsonText.With(codable.KebabCaseKeys()), `{}`, "UserName", "/user-name"},
		{jsonText.With(codable.CamelCaseKeys()), `{}`, "UserName", "/userName"},
		{jsonText.With(codable.KeysFunc(func(name string) string { return "x" + name })), `{}`, "UserName", "/xUserName"},
		{jsonText.With(codable.SnakeCaseKeys()), `{"userName":""}`, "UserName", "/userName"},
		{jsonText.With(codable.SnakeCaseKeys()), `{}`, "NoField", "/NoField"},
		{jsonText, `{}`, "mail", "/mail"},
		{yaml, `{}`, "mail", "/e_mail"},
		{jsonText, `{}`, "City", "/home/city"},
		{jsonText, `{"home":{"city":""}}`, "City", "/home/city"},
	} {
		refuse := codable.DecodeFunc(func(d codable.Decoder, v *namedFields) error {
			keyed, err := d.KeyedBy(v)
			require.NoError(t, err)
			return keyed.Errorf(c.name, "refused")
		})
		_, err := codable.Decode[namedFields](c.codec.With(refuse), []byte(c.input))
		faults := codable.Errors(err)
		require.Len(t, faults, 1)
		assert.Equal(t, c.want, faults[0].Path.Pointer(), "%s in %s", c.name, c.input)
	}
}

// The only coded field of a LateField does not lie at the struct's own address.
type LateField[T any] struct {
	Skipped T `json:"-"`
	Coded   T `json:"coded"`
}

type embedsLateField[T any] struct {
	LateField[T]
	Name string `json:"name"`
}

func (v *embedsLateField[T]) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(c.Decode("LateField", &v.LateField), c.Decode("name", &v.Name))
}

func (v *embedsLateField[T]) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(c.Encode("LateField", &v.LateField), c.Encode("name", &v.Name))
}

func TestKeyedByReachesTheOnlyFieldOfAnEmbeddedStruct(t *testing.T) {
	checkLateField(t, `"admin"`, "admin")
	checkLateField(t, `7`, int64(7))
	checkLateField(t, `7`, int32(7))
	checkLateField(t, `0.5`, 0.5)
	checkLateField(t, `true`, true)
	checkLateField(t, `["a"]`, []string{"a"})
	checkLateField(t, `7`, new(7))
}

func checkLateField[T any](t *testing.T, text string, want T) {
	t.Helper()
	document := `{"coded":` + text + `,"name":"x"}`
	got, err := jsoncodec.Decode[embedsLateField[T]]([]byte(document))
	require.NoError(t, err)
	assert.Equal(t, embedsLateField[T]{LateField[T]{Coded: want}, "x"}, got)

	written, err := jsoncodec.Marshal(&got)
	require.NoError(t, err)
	assert.Equal(t, document, string(written))
}

// keyedByStamp has the methods that the generator writes.
type keyedByStamp struct {
	time.Time
	_ bool
}

func (k *keyedByStamp) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(k)
	if err != nil {
		return err
	}
	return c.Decode("Time", &k.Time)
}

func TestEmbeddedValueUnderKeyedBy(t *testing.T) {
	assert.Equal(t, 2020, fromJSON[keyedByStamp](t, `"2020-01-01T00:00:00Z"`).Year())
	assert.Equal(t, 2020, fromJSON[keyedByStamp](t, `{"Time":"2020-01-01T00:00:00Z"}`).Year())
}

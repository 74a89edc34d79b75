package codable_test

import (
	"errors"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func TestCoerce(t *testing.T) {
	type field struct {
		Loose []int `codable:"loose,coerce"`
		Exact int   `codable:"exact"`
	}
	ruleRun(t,
		reads("to int", `["12","-3","1e3","2.0",true,false]`, []int{12, -3, 1000, 2, 1, 0}, coercing),
		reads("to a large int", `"9007199254740993"`, int64(1<<53+1), coercing),
		reads("to float", `["1.5",true]`, []float64{1.5, 1}, coercing),
		reads("to bool", `["true","false",1,0,"1","0"]`, []bool{true, false, true, false, true, false}, coercing),
		reads("to string", `[12,1.10,1e3,true]`, []string{"12", "1.10", "1e3", "true"}, coercing),
		reads("an any is left as it is", `["1",1]`, []any{"1", int64(1)}, coercing),
		reads("in a hand-written type", `{"name":1,"age":"2"}`, ruleHandPerson{Name: "1", Age: 2}, coercing),
		refuses[[]int8]("what would be lost", `[^"12.7",^12.7,^"300"]`, faults(outOfRange("[0]"), outOfRange("[1]"), outOfRange("[2]")), coercing),
		refuses[[]int]("what is no number", `[^"",^"12ab",^" 1",^"0x10",^"007",^"true",^[1]]`, faults(ruleMismatch("[0]"), ruleMismatch("[1]"),
			ruleMismatch("[2]"), ruleMismatch("[3]"), ruleMismatch("[4]"), ruleMismatch("[5]"), ruleMismatch("[6]")), coercing),
		refuses[[]bool]("what is no bool", `[^2,^"yes",^""]`, faults(ruleMismatch("[0]"), ruleMismatch("[1]"), ruleMismatch("[2]")), coercing),
		refuses[[]string]("what is no string", `[^null,^{}]`, faults(ruleNoValue("[0]"), ruleMismatch("[1]")), coercing),
		refuses[field]("the tag serves one field", `{"loose":["1"],"exact":^"1"}`, faults(ruleMismatch("exact"))),
	)
}

func TestDecodeFunc(t *testing.T) {
	trim := codable.DecodeFunc(func(d codable.Decoder, s *string) error {
		err := d.SingleValue().Decode(s)
		*s = strings.TrimSpace(*s)
		return err
	})
	quote := codable.DecodeFunc(func(d codable.Decoder, s *string) error {
		err := d.SingleValue().Decode(s)
		*s = "<" + *s + ">"
		return err
	})
	never := codable.DecodeFunc(func(d codable.Decoder, t *time.Time) error {
		if d.Kind() == codable.KindBool {
			return nil
		}
		return d.SingleValue().Decode(t)
	})
	birthday := codable.DecodeFunc(func(d codable.Decoder, p *ruleHandPerson) error {
		err := d.SingleValue().Decode(p)
		p.Age++
		return err
	})
	errNoAddress := errors.New("no address")
	noAddress := codable.DecodeFunc(func(codable.Decoder, *netip.Addr) error { return errNoAddress })
	number := codable.DecodeFunc(func(_ codable.Decoder, c *complex128) error { *c = 1i; return nil })
	type texts struct {
		Field   string
		Pointer *string
		Map     map[string][]string
	}
	type stamps struct {
		V []time.Time `codable:"v,format=unix"`
	}
	type addresses struct {
		V []netip.Addr `codable:"v,lossy"`
	}
	ruleRun(t,
		reads("every value of the type, and no key", `{"field":" a","pointer":" b","map":{" k":[" c"]}}`, texts{"a", new("b"), map[string][]string{" k": {"c"}}}, trim),
		reads("the later wraps the earlier", `" a "`, "<a>", trim, quote),
		reads("it wraps DecodeFrom", `{"name":" a","age":1}`, ruleHandPerson{Name: "a", Age: 2}, birthday, trim, strict),
		reads("it wraps the field's format", `{"v":[false,1]}`, stamps{[]time.Time{{}, time.Unix(1, 0).UTC()}}, never),
		reads("a type that is otherwise refused", `{"c":0}`, struct{ C complex128 }{1i}, number),
		reads("other calls are not touched", `" a"`, " a"),
		refuses[[]string]("the faults of what it wraps", `["",^1]`, faults(ruleMismatch("[1]")), trim),
		refuses[[]netip.Addr]("its own error, before UnmarshalText", `[^"::1"]`, faults(ruleCorrupt("[0]", errNoAddress)), noAddress),
		warns("with lossy", `{"v":[^1]}`, addresses{[]netip.Addr{}}, faults(ruleCorrupt("v[0]", errNoAddress)), noAddress),
		misdeclared[int]("nil", "needs a function", codable.DecodeFunc[int](nil)),
	)
}

func TestEncodeFunc(t *testing.T) {
	double := codable.EncodeFunc(func(e codable.Encoder, n int) error { return e.SingleValue().Encode(2 * n) })
	never := codable.EncodeFunc(func(e codable.Encoder, t time.Time) error {
		if t.IsZero() {
			return e.SingleValue().Encode(false)
		}
		return e.SingleValue().Encode(t)
	})
	errRefused := errors.New("refused")
	type stamps struct {
		V []time.Time `codable:"v,format=unix"`
	}
	ruleRun(t,
		writes("every value of the type", []any{1, new(2), map[int]int{3: 3}, disc{4}, int8(5)}, `[2,4,{"3":6},{"r":8},5]`, double),
		writes("the later wraps the earlier", 1, `4`, double, double),
		writes("it wraps the field's format", stamps{[]time.Time{{}, time.Unix(1, 0)}}, `{"v":[false,1]}`, never),
		writes[figure]("inside a union", disc{1}, `{"type":"disc","r":2}`, double, figures(byType)),
		cannotWrite("its error", []disc{{}}, "[0].r", errRefused, codable.EncodeFunc(func(codable.Encoder, int) error { return errRefused })),
	)
}

func TestStartAt(t *testing.T) {
	items := codable.StartAt("data.items")
	ruleRun(t,
		ruleCase{"it writes what it reads", func(t *testing.T) {
			at := codable.StartAt("a[1].b")
			assert.JSONEq(t, `{"a":[null,{"b":7}]}`, encoded(t, 7, at))
			assert.Equal(t, 7, decoded[int](t, `{"a":[null,{"b":7}]}`, at))
		}},
		reads("keys on the way are not unknown", `{"x":1,"data":{"y":2,"items":[1]}}`, []int{1}, items, strict),
		reads[figure]("with a union", `{"data":{"items":{"type":"disc","r":1}}}`, disc{1}, items, figures(byType)),
		reads("the empty path", `1`, 1, items, codable.StartAt("")),
		refuses[[]int]("faults keep the whole path", `{"data":{"items":[1,^""]}}`, faults(ruleMismatch("data.items[1]")), items),
		refuses[[]int]("an absent step", `{"data":^{}}`, faults(ruleMissing("data.items")), items),
		refuses[[]int]("a step of the wrong kind", `{"data":^[]}`, faults(ruleMismatch("data")), items),
		refuses[[]int]("a repeated step", `{"data":{"items":[],^"items":[]}}`, faults(repeated("data.items")), items),
		refuses[int]("past the end", `^[1]`, faults(ruleNoValue("[1]")), codable.StartAt("[1]")),
		refuses[[]int]("the rest is still validated", `{"data":{"items":[]},"x":^?}`, faults(ruleCorrupt("x", codable.ErrSyntax)), items),
		misdeclared[int]("a bad path", `bad path "a["`, codable.StartAt("a[")),
	)
}

func TestKeyStrategies(t *testing.T) {
	type names struct {
		ID, UserID, UserIDs, HTMLBody, AvatarURL, Line2 int
		Tagged                                          int `json:"TagKey"`
	}
	type options struct {
		MaxSize int            `codable:",default=1"`
		Counts  map[string]int `json:",omitempty"`
	}
	v, snake := names{1, 2, 3, 4, 5, 6, 7}, codable.SnakeCaseKeys()
	ruleRun(t,
		codes("none", `{"ID":1,"UserID":2,"UserIDs":3,"HTMLBody":4,"AvatarURL":5,"Line2":6,"TagKey":7}`, v),
		codes("snake", `{"id":1,"user_id":2,"user_ids":3,"html_body":4,"avatar_url":5,"line2":6,"TagKey":7}`, v, snake, codable.ExactKeys()),
		codes("kebab", `{"id":1,"user-id":2,"user-ids":3,"html-body":4,"avatar-url":5,"line2":6,"TagKey":7}`, v, codable.KebabCaseKeys(), codable.ExactKeys()),
		codes("camel", `{"id":1,"userId":2,"userIds":3,"htmlBody":4,"avatarUrl":5,"line2":6,"TagKey":7}`, v, codable.CamelCaseKeys(), codable.ExactKeys()),
		codes("a function", `{"@MaxSize":2}`, options{MaxSize: 2}, codable.KeysFunc(func(name string) string { return "@" + name })),
		codes("tags without a key, and no map key", `{"max_size":2,"counts":{"UserID":1}}`, options{2, map[string]int{"UserID": 1}}, snake),
		refuses[struct{ UserID int }]("a missing key is named by it", `^{}`, faults(ruleMissing("user_id")), snake),
		misdeclared[options]("two fields with one key", `has the key "k" too`, codable.KeysFunc(func(string) string { return "k" })),
		misdeclared[int]("nil", "KeysFunc", codable.KeysFunc(nil)),
	)
}

func TestDidYouMean(t *testing.T) {
	type deep struct {
		City string `codable:",path=home.city"`
	}
	type aliased struct {
		Host string `codable:"host,alias=server,optional"`
	}
	const name, email = `key not found; is "nane" a misspelling of "name"?`, `unknown key; did you mean "email"?`
	ruleRun(t,
		says[rulePlainPerson]("a missing key", `{"nane":"a","age":1}`, name),
		says[ruleHandPerson]("a missing key, by hand", `{"nane":"a","age":1}`, name),
		says[rulePlainPerson]("an unknown key", `{"name":"a","age":1,"emial":""}`, email, strict),
		says[ruleHandPerson]("an unknown key, by hand", `{"name":"a","age":1,"emial":""}`, email, strict),
		says[rulePlainPerson]("nothing is near", `{"name":"a","age":1,"zzz":""}`, "unknown key", strict),
		says[struct{ Name, Names string }]("not another field's key", `{"Names":""}`, "key not found"),
		says[deep]("at the end of a path", `{"home":{"citty":""}}`, `key not found; is "citty" a misspelling of "city"?`),
		says[aliased]("an alias", `{"servr":""}`, `unknown key; did you mean "server"?`, strict),
		says[figure]("a union's tag", `{"typ":"disc"}`, `key not found; is "typ" a misspelling of "type"?`, figures(byType)),
		says[int]("at StartAt", `{"itmes":1}`, `key not found; did you mean "itmes"?`, codable.StartAt("items")),
	)
}

func TestWarnUnknownKeys(t *testing.T) {
	warn := codable.WarnUnknownKeys()
	type mixed struct {
		V []disc `codable:"v,lossy"`
	}
	ruleRun(t,
		warns("by hand", `{^"x":1,"name":"a","age":1}`, ruleHandPerson{Name: "a", Age: 1}, faults(unknown("x")), warn),
		warns("in document order, among drops", `{^"a":1,"v":[{"r":1,^"b":1},{"c":1,"r":^""}],^"d":1}`, mixed{[]disc{{1}}},
			faults(unknown("a"), unknown("v[0].b"), ruleMismatch("v[1].r"), unknown("d")), warn),
		warns("only on request", `{"r":1,"x":1}`, disc{1}, nil),
		refuses[disc]("the later option holds", `{"r":1,^"x":1}`, faults(unknown("x")), warn, strict),
	)
}

func TestNilAndZeroArguments(t *testing.T) {
	var zero codable.Codec
	_, err := zero.Marshal(1)
	require.ErrorContains(t, err, "made by New")
	require.ErrorContains(t, zero.Unmarshal([]byte("1"), new(int)), "made by New")
	require.ErrorContains(t, jsoncodec.Read(nil, new(int)), "reader is nil")
	require.ErrorContains(t, jsoncodec.Write(nil, 1), "writer is nil")
}

func TestUseTag(t *testing.T) {
	type limits struct {
		Max int `mapstructure:"max_conns"`
	}
	type settings struct {
		Limits limits            `mapstructure:",squash"`
		Host   string            `mapstructure:"addr" yaml:"host" json:"hostname"`
		Port   int               `codable:"port" mapstructure:"p"`
		Name   string            `json:"title"`
		Note   string            `mapstructure:"note,omitempty"`
		Cache  int               `mapstructure:"-"`
		Rest   map[string]string `mapstructure:",remain"`
	}
	viper := codable.UseTag("mapstructure")
	readsBack(t, settings{Limits: limits{3}, Host: "h", Port: 1, Name: "n", Rest: map[string]string{"x": "y"}},
		`{"max_conns":3,"addr":"h","port":1,"title":"n","x":"y"}`, viper)
	got, err := yamlcodec.Decode[settings]([]byte("{max_conns: 3, addr: h, port: 1, title: n}"), viper)
	require.NoError(t, err)
	assert.Equal(t, "h", got.Host)
	assert.ErrorContains(t, refusalOf[int](`1`, codable.UseTag("")), "UseTag needs the name")
}

func TestNilAsEmpty(t *testing.T) {
	v := struct {
		List    []int
		Map     map[string]int
		Bytes   []byte
		Any     any
		Pointer *[]int
		Omitted []int `json:",omitempty"`
	}{Any: []string(nil)}
	data, err := jsoncodec.Marshal(v, codable.NilAsEmpty())
	require.NoError(t, err)
	assert.JSONEq(t, `{"List":[],"Map":{},"Bytes":"","Any":[],"Pointer":null}`, string(data))
}

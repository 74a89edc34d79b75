package anycodec_test

import (
	"errors"
	"log/slog"
	"net/netip"
	"reflect"
	"testing"
	"time"

	"github.com/go-viper/mapstructure/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/anycodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/interop/internal/dialecttest"
)

// plainOf returns v as plain maps, lists and scalars. The library turns only a struct in a
// field into a map, and leaves any other value as it is in Go.
func plainOf(v reflect.Value, refusal *error) any {
	switch kind := v.Kind(); {
	case !v.IsValid(), (kind == reflect.Map || kind == reflect.Slice) && v.IsNil():
		return nil
	case kind == reflect.Pointer || kind == reflect.Interface:
		return plainOf(v.Elem(), refusal)
	case kind == reflect.Struct:
		var members map[string]any
		*refusal = errors.Join(*refusal, mapstructure.Decode(v.Interface(), &members))
		return plainOf(reflect.ValueOf(members), refusal)
	case kind == reflect.Map:
		members := reflect.MakeMap(reflect.MapOf(v.Type().Key(), reflect.TypeFor[any]()))
		if v.Type().Key().Kind() != reflect.String {
			members = reflect.ValueOf(map[any]any{})
		}
		for key, value := range v.Seq2() {
			members.SetMapIndex(key, reflect.ValueOf(new(plainOf(value, refusal))).Elem())
		}
		if members.Len() == 0 {
			return map[string]any{}
		}
		return members.Interface()
	case (kind == reflect.Slice || kind == reflect.Array) && v.Type() != reflect.TypeFor[[]byte]():
		elements := []any{}
		for _, element := range v.Seq2() {
			elements = append(elements, plainOf(element, refusal))
		}
		return elements
	case v.CanInt():
		return v.Int()
	case v.CanUint():
		return int64(v.Uint())
	case v.CanFloat():
		return v.Float()
	}
	return v.Interface()
}

func TestLikeMapstructureAgreesWithTheLibrary(t *testing.T) {
	dialecttest.Comparison{
		Dialect: dialecttest.Coder{
			Marshal:   func(v any) (any, error) { return anycodec.Marshal(v, anycodec.LikeMapstructure()) },
			Unmarshal: func(src, dst any) error { return anycodec.Unmarshal(src, dst, anycodec.LikeMapstructure()) },
		},
		Library: dialecttest.Coder{
			Marshal: func(v any) (plain any, err error) {
				plain = plainOf(reflect.ValueOf(v), &err)
				return plain, err
			},
			Unmarshal: mapstructure.Decode,
		},
		Leaves:  []any{90 * time.Second, []byte{1, 0xff}, dialecttest.JSONOnly{N: 3}, dialecttest.Packed{High: 1}},
		Dynamic: []any{"a", 7, 2.5, true, []any{nil, 1}, map[string]any{"k": []any{0.5}}},
		Keys:    []any{"k", "1", -1, 10},
		Tags: []string{
			``, ``, `mapstructure:"k#"`, `mapstructure:"K#,omitempty"`, `mapstructure:",omitempty"`, `mapstructure:"-"`,
			`json:"j#,omitempty"`, `json:"-"`, `json:",string"`,
		},
		EmbeddedTags: []string{``, `mapstructure:",squash"`, `mapstructure:"e#"`},
		HasNull:      true,
		Meaning:      func(data any) any { return plainOf(reflect.ValueOf(data), new(error)) },
	}.Run(t)
}

// A port is also read from the name of a service.
type port int

func (p *port) UnmarshalMapstructure(v any) error {
	if number, ok := v.(int); ok {
		*p = port(number)
	} else if *p = 443; v != "https" {
		return errors.New("not a port")
	}
	return nil
}

func TestLikeMapstructureReads(t *testing.T) {
	type Base struct{ A int }
	type settings struct {
		Base
		Tags        []string
		Limit       *int
		Web, Admin  port
		Level       slog.Level
		Address     netip.Addr
		Since       time.Time
		Small, Wait any
		Rest        map[string]any `mapstructure:",remain"`
	}
	source := map[string]any{
		"base": map[any]any{"a": 1}, "tags": nil, "limit": nil, "web": "https", "admin": 81, "level": 4,
		"address": netip.MustParseAddr("192.0.2.1"), "since": time.Unix(5, 0), "small": int8(1), "wait": time.Second, "more": int64(2),
	}
	start := func() settings { return settings{Tags: []string{"kept"}, Limit: new(3)} }
	want, got := start(), start()
	require.NoError(t, mapstructure.Decode(source, &want))
	require.NoError(t, anycodec.Unmarshal(source, &got, anycodec.LikeMapstructure()))
	assert.Equal(t, want, got)
	assert.Equal(t, 1, got.A)

	_, err := anycodec.Decode[settings](map[string]any{"base": map[string]any{"a": 1.5}, "web": "ftp"}, anycodec.LikeMapstructure())
	assert.Equal(t, []string{"base.a:0", "web:0"}, dialecttest.Places(err))
	assert.ErrorIs(t, err, codable.ErrRange)
}

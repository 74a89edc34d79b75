package mirror_test

import (
	"reflect"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/mirror"
)

func TestDescribe(t *testing.T) {
	type base struct {
		Skipped int   `json:"-"`
		ID      int16 `json:"id" yaml:"ident"`
	}
	type record struct {
		Token string `codable:"token,secret,alias=key|pass,default="`
		base
		City string            `codable:",path=address.city"`
		Rest map[string]string `codable:",rest"`
	}
	var r record
	text := reflect.TypeFor[string]()
	want := []mirror.Field{
		{Key: "token", Aliases: []string{"key", "pass"}, GoName: "Token", Type: text, Index: []int{0}, HasDefault: true, Secret: true},
		{Key: "id", GoName: "ID", Type: reflect.TypeFor[int16](), Index: []int{1, 1}, Offset: unsafe.Offsetof(r.base) + unsafe.Offsetof(base{}.ID), Required: true},
		{Key: "address.city", GoName: "City", Type: text, Index: []int{2}, Offset: unsafe.Offsetof(r.City), Required: true},
		{GoName: "Rest", Type: reflect.TypeOf(r.Rest), Index: []int{3}, Offset: unsafe.Offsetof(r.Rest)},
	}
	got, err := mirror.Describe(reflect.TypeOf(&r))
	require.NoError(t, err)
	assert.Equal(t, want, got)

	got[0].Aliases[0], got[0].Index[0] = "changed", 9
	got, _ = mirror.Describe(reflect.TypeOf(r))
	assert.Equal(t, want, got, "the cached table is not the caller's to change")

	got, _ = mirror.Tag("yaml").Describe(reflect.TypeOf(r))
	assert.Equal(t, "ident", got[1].Key)
}

type badTag struct {
	Password string `codable:"password,secert"`
}

func TestDescribeRefuses(t *testing.T) {
	for name, tt := range map[string]struct {
		typ  reflect.Type
		want string
	}{
		"nil":          {nil, "needs a struct type"},
		"not a struct": {reflect.TypeFor[[]int](), "not []int"},
		"bad tag":      {reflect.TypeFor[badTag](), "field Password"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := mirror.Describe(tt.typ)
			assert.ErrorContains(t, err, tt.want)
		})
	}
}

package schema_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/schema"
)

func TestWhereANullIsRefused(t *testing.T) {
	type either any
	union := codable.Union[either](codable.Untagged(), codable.Case[int](""), codable.Case[string](""))
	for _, c := range []struct {
		field             any // a pointer to its type
		tag, value        string
		plainly, portably bool // whether it is refused
	}{
		{new([]int), "required", `null`, false, true},
		{new([]int), "optional", `null`, false, false},
		{new([]int), "minitems=1", `null`, true, true},
		{new([]int), "optional,minitems=1", `null`, false, false},
		{new(*[]int), "minitems=1", `null`, false, false},
		{new(map[string]int), "minitems=1", `null`, true, true},
		{new(either), "required", `null`, false, true},
		{new([]either), "required", `[null]`, false, true},
		{new([]either), "nonnull", `[null]`, true, true},
		{new([][]int), "required", `[null]`, false, true},
		{new([]*int), "required", `[null]`, false, false},
		{new(*[][1]*int), "nonnull", `[[null]]`, true, true},
		{new(map[string]codable.Optional[int]), "nonnull", `{"a":null}`, true, true},
		{new([]*int), "nonnull,lossy", `[null]`, false, false},
		{new([]struct{ P *int }), "nonnull", `[{"P":null}]`, false, false},
		{new(struct{ P *int }), "required", `{"P":null,"unknown":1}`, false, true},
	} {
		holder := reflect.StructOf([]reflect.StructField{
			{Name: "V", Type: reflect.TypeOf(c.field).Elem(), Tag: reflect.StructTag(`codable:",` + c.tag + `"`)},
		})
		input := fmt.Appendf(nil, `{"V":%s}`, c.value)
		isRefused := func(opts ...codable.Option) bool {
			return len(codable.Errors(jsoncodec.Unmarshal(input, reflect.New(holder).Interface(), opts...))) > 0
		}
		assert.Equal(t, c.plainly, isRefused(union), "%v: %s", holder, input)
		assert.Equal(t, c.portably, isRefused(union, schema.Portable()), "Portable, %v: %s", holder, input)
	}
}

func TestValidateFindsANullElement(t *testing.T) {
	err := codable.Validate(struct {
		V map[string][]*int `codable:",nonnull"`
	}{map[string][]*int{"a": {new(1), nil}}})
	assert.EqualError(t, err, "V.a[1]: must not be null")
}

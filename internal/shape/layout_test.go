package shape

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type (
	pair     struct{ A, B int }
	rival    struct{ A, C int }
	selfish  struct{ Inner int }
	textual  struct{ Inner int }
	byValue  struct{ textual }
	declares struct{ textual }

	generic[T any] struct {
		textual
		X T
	}
	genericDeclares[T any] struct {
		textual
		X T
	}
)

func (*selfish) UnmarshalJSON([]byte) error            { return nil }
func (*textual) UnmarshalText([]byte) error            { return nil }
func (byValue) UnmarshalText([]byte) error             { return nil }
func (*declares) UnmarshalText([]byte) error           { return nil }
func (*genericDeclares[T]) UnmarshalText([]byte) error { return nil }

// IsPromoted rests on an undocumented name in the runtime's tables. If a new
// compiler changes that, this fails.
func TestAPromotedMethodIsNotDeclared(t *testing.T) {
	type promoted struct {
		X int
		textual
	}
	type byPointer struct{ *textual }
	type fromValue struct{ byValue }
	type twice struct{ promoted }
	for _, v := range []any{textual{}, byValue{}, declares{}, genericDeclares[int]{}, genericDeclares[*int]{}} {
		assert.True(t, declaredMethods(reflect.TypeOf(v)).Has(UnmarshalText), "%T", v)
	}
	for _, v := range []any{pair{}, promoted{}, byPointer{}, fromValue{}, twice{}, generic[int]{}, struct{ time.Time }{}} {
		assert.False(t, declaredMethods(reflect.TypeOf(v)).Has(UnmarshalText), "%T", v)
	}
}

func layOut(v any) (*Layout, error) {
	return LayOut(Reflected(reflect.TypeOf(v)), JSONRules, Variant{})
}

func TestLayOut(t *testing.T) {
	type loop struct {
		*loop
		A int
	}
	cases := []struct {
		name  string
		value any
		want  string // the keys, with a * before one that shares the object
	}{
		{"unexported and skipped fields", struct {
			A, b int
			C    int `json:"-"`
		}{}, "A"},
		{"the shallowest wins", struct {
			pair
			A string
		}{}, "B A"},
		{"a tie hides both", struct {
			pair
			*rival
		}{}, "B C"},
		{"a tag stops flattening", struct {
			pair `json:"p"`
		}{}, "p"},
		{"inline", struct {
			P pair `codable:",inline"`
		}{}, "A B"},
		{"types with methods", struct {
			time.Time
			selfish
			textual
		}{}, "Time *selfish textual"},
		{"a struct that embeds itself", loop{loop: nil}, "A"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			layout, err := layOut(c.value)
			require.NoError(t, err)
			var got []string
			for _, f := range layout.Fields {
				got = append(got, map[Role]string{Shared: "*"}[f.Role]+f.Key())
			}
			assert.Equal(t, c.want, strings.Join(got, " "))
		})
	}
}

func TestOffsetsStartAgainBehindAPointer(t *testing.T) {
	type middle struct {
		N int
		*pair
	}
	type outer struct {
		M int
		middle
	}
	layout, err := layOut(outer{})
	require.NoError(t, err)
	word, n, b := reflect.TypeFor[int]().Size(), layout.Fields[1], layout.Fields[3]
	assert.Equal(t, word, n.Offset)
	assert.Equal(t, word, b.Offset)
	assert.Equal(t, []int{1, 1, 1}, b.Index)
	assert.Equal(t, &Section{Offset: 2 * word, GoType: Reflected(reflect.TypeFor[pair]())}, b.Section)
}

func TestLayOutNamesTheBadField(t *testing.T) {
	for want, value := range map[string]any{
		"rest needs a map": struct {
			F int `codable:",rest"`
		}{},
		"inline needs a struct": struct {
			F int `codable:",inline"`
		}{},
		"tuple goes on a blank field": struct {
			F int `codable:",tuple"`
		}{},
		"another field already takes the rest": struct {
			E, F map[string]int `codable:",rest"`
		}{},
	} {
		_, err := layOut(value)
		assert.ErrorContains(t, err, "field F: "+want)
	}
}

func TestContainerKeysAreDistinct(t *testing.T) {
	type clash struct {
		A int `json:"B"`
		B int `json:"-"`
		C int `yaml:"y" codable:"c"`
	}
	assert.Equal(t, []string{"B", ".B", "c"}, ContainerKeys(Reflected(reflect.TypeFor[clash]()).Fields()))
}

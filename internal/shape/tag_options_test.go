package shape

import (
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachRowOfTheTableIsComplete(t *testing.T) {
	slots := map[valueOption]int{}
	for _, row := range tagOptions {
		if row.slot == notValueOption {
			assert.NotNil(t, row.parse, row.name)
			continue
		}
		slots[row.slot]++
		assert.True(t, row.passes != nil && row.fits != nil && row.apply != nil, row.name)
	}
	for slot := notValueOption + 1; slot < optionRule; slot++ { // the slots from there on have code of their own
		assert.Equal(t, 1, slots[slot], "the rows of slot %d", slot)
	}
}

// levels returns the shape of a field of type T, followed by those of its elements.
func levels[T any](t *testing.T, options string) (all []*Shape) {
	tag, err := ParseTag(reflect.StructTag(`codable:",`+options+`"`), JSONRules)
	require.NoError(t, err)
	for goType, passed := reflect.TypeFor[T](), tag.Value; goType != nil; {
		s := JSONRules.Describe(goType, passed, nil)
		all, goType, passed = append(all, s), s.ElemType, s.ElemOptions
	}
	return all
}

func TestHowFarAValueOptionTravels(t *testing.T) {
	hasConstraint := func(s *Shape) bool { return s.Constraints != nil }
	for name, c := range map[string]struct {
		levels  []*Shape
		applies func(*Shape) bool
		want    []int // the levels at which it applies
	}{
		"min to the elements":         {levels[*[]map[string]int](t, "min=1"), hasConstraint, []int{3}},
		"min through a wrapper":       {levels[struct{ time.Time }](t, "min=2020-01-01"), hasConstraint, []int{1}},
		"maxlen to bytes as a whole":  {levels[[][]byte](t, "maxlen=1"), hasConstraint, []int{1}},
		"unique to the outermost":     {levels[*[][]int](t, "unique"), hasConstraint, []int{1}},
		"string format to strings":    {levels[[]string](t, "format=email"), hasConstraint, []int{1}},
		"enum to the elements":        {levels[[]*string](t, "enum=a"), func(s *Shape) bool { return s.Enum != nil }, []int{2}},
		"format to the elements":      {levels[[]time.Time](t, "format=unix"), func(s *Shape) bool { return s.TimeFormat != nil }, []int{1}},
		"format=json to the whole":    {levels[*[]int](t, "format=json"), func(s *Shape) bool { return s.JSONText }, []int{1}},
		"lossy to the outermost":      {levels[[][]int](t, "lossy"), func(s *Shape) bool { return s.Lossy }, []int{0}},
		"oneormany to the first list": {levels[map[string][][]int](t, "oneormany"), func(s *Shape) bool { return s.OneOrMany }, []int{1}},
		"string not into a list":      {levels[[]int](t, "string"), func(s *Shape) bool { return s.Quoted }, nil},
	} {
		var got []int
		for i, s := range c.levels {
			assert.NoError(t, s.OptionErr, name)
			if c.applies(s) {
				got = append(got, i)
			}
		}
		assert.Equal(t, c.want, got, name)
	}
}

func TestAnOptionThatCannotApply(t *testing.T) {
	for want, all := range map[string][]*Shape{
		"min is for numbers, durations and times, not string": levels[[]string](t, "min=1"),
		"pattern is for strings, not int":                     levels[*int](t, "pattern=a"),
		"unique is for slices, arrays and maps":               levels[string](t, "unique"),
		"oneormany needs a slice":                             levels[int](t, "oneormany"),
		"format is for times, durations, bytes and floats":    levels[textual](t, "format=hex"),
		"format for a string is json, cidr, email":            levels[string](t, "format=emial"),
		"no value meets both min=2 and max=1":                 levels[int](t, "max=1,min=2"),
		"maxlen=-1: the limit must be a whole number":         levels[string](t, "maxlen=-1"),
	} {
		assert.ErrorContains(t, all[len(all)-1].OptionErr, want)
	}
}

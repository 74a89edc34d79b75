package codable_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// The types below write through their receivers, each in its own way.
type (
	wordCounts  struct{ counts map[string]int }
	reusedBytes struct{ data []byte }
	ownDigits   struct{ value *big.Int }
	visitLog    struct{ visits *[]string }
	explosive   struct{ fuse map[string]bool }
)

func (w *wordCounts) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &w.counts) }
func (o *ownDigits) UnmarshalText(text []byte) error  { return o.value.UnmarshalText(text) }

func (r *reusedBytes) UnmarshalText(text []byte) error {
	r.data = append(r.data[:0], text...)
	return nil
}

func (v *visitLog) DecodeFrom(d codable.Decoder) error {
	(*v.visits)[0] = "overwritten"
	return d.SingleValue().Decode(v.visits)
}

func (e *explosive) UnmarshalJSON([]byte) error {
	clear(e.fuse)
	panic("lit")
}

type (
	orderedRange struct{ Low, High int }
	PatchedBase  struct{ Note string }
	PatchedExtra struct{ More string }
	patchedShape any
	deepRecord   struct {
		mu sync.Mutex
		*PatchedBase
		*PatchedExtra
		Name     string
		Role     string `codable:",enum=user|admin,default=user"`
		Range    *orderedRange
		Lossy    *orderedRange `codable:",lossy"`
		ByName   map[string]*orderedRange
		Loose    any
		Held     any
		List     []int
		Array    [2]*int
		Maybe    codable.Optional[map[string]int]
		Shape    patchedShape
		Big      *big.Int
		Counts   wordCounts
		Bytes    reusedBytes
		Digits   ownDigits
		Visits   visitLog
		Bomb     explosive
		Embedded map[string]int `codable:",format=json"`
		Rest     map[string]any `codable:",rest"`
	}
)

func (r *orderedRange) ValidateDecoded(codable.Validator) error {
	if r.Low > r.High {
		return errors.New("is backwards")
	}
	return nil
}

func newDeepRecord() *deepRecord {
	return &deepRecord{
		PatchedBase: &PatchedBase{"note"}, Name: "Ada", Role: "admin", Range: &orderedRange{1, 2}, Lossy: &orderedRange{1, 2},
		ByName: map[string]*orderedRange{"a": {1, 2}, "b": {3, 4}}, Loose: map[string]any{"in": map[string]any{"a": 1}},
		Held: &orderedRange{1, 2}, List: []int{1, 2}, Array: [2]*int{new(1), new(2)}, Maybe: codable.Some(map[string]int{"a": 1}),
		Shape: &orderedRange{1, 2}, Big: big.NewInt(7), Counts: wordCounts{map[string]int{"a": 1}}, Bytes: reusedBytes{[]byte("old")},
		Digits: ownDigits{big.NewInt(7)}, Visits: visitLog{&[]string{"first"}}, Bomb: explosive{map[string]bool{"a": true}},
		Embedded: map[string]int{"a": 1}, Rest: map[string]any{"x": 1, "y": 2},
	}
}

var patchedShapes = codable.Union[patchedShape](codable.Untagged(), codable.Case[*orderedRange](""))

const changesEverything = `"Note":"n","More":"m","Name":"Bo","Range":{"High":9},"Lossy":{"High":9},
	"ByName":{"a":{"High":9},"b":null,"c":{"Low":0,"High":0}},"Loose":{"in":{"a":null,"b":2}},"Held":{"High":9},
	"List":[9],"Array":[8,9],"Maybe":{"b":2},"Shape":{"Low":8,"High":9},"Big":9,"Counts":{"a":9,"b":9},"Bytes":"new",
	"Digits":"9","Visits":["second"],"Embedded":"{\"a\":9}","x":null,"z":3`

func TestFailedPatchChangesNothing(t *testing.T) {
	require.NoError(t, applyPatch(newDeepRecord(), "{"+changesEverything+"}", patchedShapes))
	refuseAll := codable.ValidateFunc(func(_ codable.Validator, r *deepRecord) error {
		r.Role = "tidied"
		return errors.New("refused")
	})
	for name, failure := range map[string]struct {
		member string
		opts   []codable.Option
	}{
		"enum":      {member: `"Role":"root"`},
		"mismatch":  {member: `"Role":1`},
		"fail fast": {`"Role":1`, []codable.Option{codable.FailFast()}},
		"limit":     {member: `"w":1` + strings.Repeat("0", 20_000)},
		"hook":      {`"w":1`, []codable.Option{refuseAll}},
		"panic":     {member: `"Bomb":1`},
	} {
		t.Run(name, func(t *testing.T) {
			record := newDeepRecord()
			rangeBefore, mapBefore := record.Range, record.ByName
			patch := func() error {
				return applyPatch(record, "{"+changesEverything+","+failure.member+"}", append(failure.opts, patchedShapes)...)
			}
			record.mu.Lock()
			if name == "panic" {
				require.Panics(t, func() { _ = patch() })
			} else {
				require.Error(t, patch())
			}
			record.mu.Unlock()
			assert.Equal(t, newDeepRecord(), record)
			assert.Same(t, rangeBefore, record.Range)
			assert.Equal(t, newDeepRecord().ByName, mapBefore)
		})
	}
}

func TestPatchKeepsALossyValueThatItsHookRefuses(t *testing.T) {
	record := newDeepRecord()
	require.NoError(t, applyPatch(record, `{"Lossy":{"Low":5},"Name":"Bo"}`, patchedShapes))
	assert.Equal(t, &orderedRange{1, 2}, record.Lossy)
	assert.Equal(t, "Bo", record.Name)
}

func TestNullInAPatchGivesTheDefault(t *testing.T) {
	record := newDeepRecord()
	require.NoError(t, applyPatch(record, `{"Role":null}`, patchedShapes))
	assert.Equal(t, "user", record.Role)
}

func TestCostOfAPatchDoesNotFollowTheTarget(t *testing.T) {
	allocations := func(size int, role string) float64 {
		record := newDeepRecord()
		for i := range size {
			key := strconv.Itoa(i)
			record.ByName[key], record.Rest[key], record.Counts.counts[key] = &orderedRange{}, []int{i}, i
		}
		accept := codable.ValidateFunc(func(codable.Validator, *deepRecord) error { return nil })
		codec := codable.New(jsoncodec.Backend(), codable.Patch(), patchedShapes, accept)
		patch := fmt.Appendf(nil, `{"ByName":{"a":{"High":9}},"x":2,"Role":%q}`, role)
		return testing.AllocsPerRun(20, func() { _ = codec.Unmarshal(patch, record) })
	}
	for _, role := range []string{"user", "refused"} {
		// The margin is for pools, which may be emptied at any time.
		assert.Less(t, allocations(10_000, role), 2*allocations(0, role), role)
	}
}

func TestRefusedValueIsNotStored(t *testing.T) {
	type settings struct {
		Role    string                `codable:",enum=user|admin"`
		Port    *int                  `codable:",min=1"`
		Maybe   codable.Optional[int] `codable:",min=1"`
		Tags    []string              `codable:",maxitems=1"`
		Weights map[string]int        `codable:",max=5"`
		Few     map[string]int        `codable:",maxitems=1"`
		Range   *orderedRange
		Inside  orderedRange
		Rest    map[string]int `codable:",rest,maxitems=1"`
	}
	const refused = `{"Role":"root","Port":0,"Maybe":0,"Tags":["a","b"],"Weights":{"a":9},"Few":{"b":1,"c":1},
		"Range":{"Low":2,"High":1},"Inside":{"Low":2,"High":1},"y":1,"z":1}`
	for name, start := range map[string]func() settings{
		"empty": func() settings { return settings{Weights: map[string]int{}} },
		"filled": func() settings {
			return settings{
				"user", new(80), codable.Some(1), []string{"old"}, map[string]int{"a": 1}, map[string]int{"a": 1},
				&orderedRange{1, 2}, orderedRange{1, 2}, map[string]int{"x": 1},
			}
		},
	} {
		got := start()
		assert.Len(t, codable.Errors(jsoncodec.Unmarshal([]byte(refused), &got)), 9, name)
		assert.Equal(t, start(), got, name)
	}
}

type adultByMethod struct {
	Age int `codable:",min=18"`
}

func (a *adultByMethod) UnmarshalJSON(data []byte) error {
	type plain adultByMethod
	return json.Unmarshal(data, (*plain)(a))
}

func TestValueThatAMethodMadeIsNotStoredIfItsTagsRefuseIt(t *testing.T) {
	got := struct{ Old, New *adultByMethod }{Old: &adultByMethod{30}}
	assert.Len(t, codable.Errors(jsoncodec.Unmarshal([]byte(`{"Old":{"Age":1},"New":{"Age":1}}`), &got)), 2)
	assert.Equal(t, &adultByMethod{30}, got.Old)
	assert.Nil(t, got.New)
}

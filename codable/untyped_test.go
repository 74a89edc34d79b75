package codable_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// A pairsBackend reads "a=1;b=x|y", where b is an array.
type pairsBackend struct{}

func (pairsBackend) Name() string { return "pairs" }

func (pairsBackend) UntypedRules() codable.UntypedRules {
	return codable.UntypedRules{SingleIsList: true, EmptyIsAbsent: true, AbsentIsFalse: true, AbsentIsEmptyList: true}
}

func (pairsBackend) Parse(data []byte, b *storage.Builder) error {
	_ = b.BeginObject()
	for pair := range strings.FieldsFuncSeq(string(data), func(r rune) bool { return r == ';' }) {
		key, value, _ := strings.Cut(pair, "=")
		_ = b.Key(key)
		if !strings.Contains(value, "|") {
			_ = b.PlainText(value)
			continue
		}
		_ = b.BeginArray()
		for element := range strings.SplitSeq(value, "|") {
			_ = b.PlainText(element)
		}
		_ = b.EndArray()
	}
	return b.EndObject()
}

var pairsCodec = codable.New(pairsBackend{})

type pairOf[T any] struct{ V T }

func readsPairs[T any](t *testing.T, input string, want T) {
	t.Helper()
	if got, err := codable.Decode[T](pairsCodec, []byte(input)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %#v, %v; want %#v", input, got, err, want)
	}
}

func refusesPairs[T any](t *testing.T, input string, want error) {
	t.Helper()
	if got, err := codable.Decode[T](pairsCodec, []byte(input)); !errors.Is(err, want) {
		t.Errorf("%s: got %#v, %v; want %v", input, got, err, want)
	}
}

type doubledByJSON int

func (d *doubledByJSON) UnmarshalJSON(data []byte) error {
	err := json.Unmarshal(data, (*int)(d))
	*d *= 2
	return err
}

func TestPlainText(t *testing.T) {
	readsPairs(t, "v=010|+5| 7 |-007|1e2|3.", pairOf[[]int]{[]int{10, 5, 7, -7, 100, 3}})
	readsPairs(t, "v=.5|-00.25|1.5e1", pairOf[[]float64]{[]float64{0.5, -0.25, 15}})
	readsPairs(t, "v=010| a ", pairOf[[]string]{[]string{"010", " a "}})
	readsPairs(t, "v=yes|ON|1|no|Off|0", pairOf[[]bool]{[]bool{true, true, true, false, false, false}})
	readsPairs(t, "v=2021-03-04", pairOf[time.Time]{time.Date(2021, 3, 4, 0, 0, 0, 0, time.UTC)})
	readsPairs(t, "v=1m", pairOf[time.Duration]{time.Minute})
	readsPairs(t, "v=aGk=", pairOf[[]byte]{[]byte("hi")})
	readsPairs(t, "v=010", pairOf[any]{"010"})
	readsPairs(t, "v=021", pairOf[doubledByJSON]{42})
	for _, text := range []string{"0x10", "1_0", "+-1", "-", ".", "1..2", "1.2.3", "e3", "1 2"} {
		refusesPairs[pairOf[float64]](t, "v="+text, codable.ErrTypeMismatch)
	}
	refusesPairs[pairOf[uint8]](t, "v=300", codable.ErrRange)
}

func TestEmptyValues(t *testing.T) {
	type form struct {
		Name  string
		Nick  *string
		Age   *int
		Size  int    `codable:",default=20"`
		Email string `codable:",optional,format=email"`
		Sort  string `codable:",enum=up|down,default=up"`
		Note  codable.Optional[int]
		News  bool
	}
	readsPairs(t, "name=;nick=;age=;size=;email=;sort=;note=;news=", form{Nick: new(""), Size: 20, Sort: "up"})
	readsPairs(t, "v=1||3", pairOf[[]*int]{[]*int{new(1), nil, new(3)}})
	readsPairs(t, "v=", pairOf[[]int]{[]int{}})
	readsPairs(t, "v=", pairOf[map[string]int]{map[string]int{}})
	readsPairs(t, "v=", pairOf[pairOf[*int]]{})
	readsPairs(t, "a=;b=2", map[string]int{"b": 2})
	refusesPairs[pairOf[int]](t, "v=", codable.ErrKeyNotFound)
	refusesPairs[pairOf[time.Time]](t, "v=", codable.ErrKeyNotFound)
	refusesPairs[pairOf[[]int]](t, "v=1|", codable.ErrValueNotFound)

	kept := form{Size: 5, News: true}
	if err := pairsCodec.With(codable.Patch()).Unmarshal([]byte("size="), &kept); err != nil || kept.Size != 5 || !kept.News {
		t.Errorf("under Patch: got %+v, %v", kept, err)
	}
}

type listOfItself []listOfItself

func TestSingleAndAbsentValues(t *testing.T) {
	readsPairs(t, "v=1", pairOf[[]int]{[]int{1}})
	readsPairs(t, "v=1", pairOf[[1]int]{[1]int{1}})
	readsPairs(t, "", pairOf[bool]{})
	readsPairs(t, "", pairOf[[]int]{})
	refusesPairs[pairOf[listOfItself]](t, "v=1", codable.ErrTypeMismatch)
	refusesPairs[struct {
		V bool `codable:",required"`
	}](t, "", codable.ErrKeyNotFound)
	refusesPairs[struct {
		V []int `codable:",minitems=1"`
	}](t, "", codable.ErrConstraint)
}

type handReadPairs struct {
	IDs  []int
	Age  int
	News bool
}

func (h *handReadPairs) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	ids, err := c.NestedUnkeyed("ids")
	for err == nil && ids.More() {
		h.IDs = append(h.IDs, 0)
		err = ids.Decode(&h.IDs[len(h.IDs)-1])
	}
	return errors.Join(err, c.DecodeIfPresent("age", &h.Age), c.Decode("news", &h.News))
}

func TestUntypedRulesInDecodeFrom(t *testing.T) {
	readsPairs(t, "ids=4;age=", handReadPairs{IDs: []int{4}})
	readsPairs(t, "ids=;age=07;news=on", handReadPairs{Age: 7, News: true})
}

func TestPlainTextAllocatesNothing(t *testing.T) {
	cost := func(count int) float64 {
		var v pairOf[[200]float64]
		return testing.AllocsPerRun(20, func() {
			_ = pairsCodec.With(codable.LikeEncodingJSON()).Load(-1, func(b *storage.Builder) error {
				_, _, _ = b.BeginObject(), b.Key("v"), b.BeginArray()
				for range count {
					_ = b.PlainText("12.5")
				}
				_ = b.EndArray()
				return b.EndObject()
			}, &v)
		})
	}
	if few, many := cost(2), cost(200); many > few+20 {
		t.Errorf("2 values cost %v allocations, and 200 cost %v", few, many)
	}
}

package backends_test

import (
	"encoding/xml"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/typegen"
	"github.com/gocodable/gocodable/jsoncodec"
)

// A Sealed has the methods of every format. They write its text behind a mark, and refuse
// text without that. So output shows whether a method was passed over, and so does input.
type Sealed string

const (
	plainText = "plaintext"
	seal      = "sealed"
)

func (s Sealed) text() string { return strings.Replace(string(s), plainText, seal, 1) }

func (s *Sealed) open(text string, err error) error {
	if err == nil && text != seal {
		err = errors.New("there is no seal")
	}
	*s = plainText
	return err
}

func (s *Sealed) openBy(unmarshal func(any) error) error {
	var text string
	err := unmarshal(&text)
	return s.open(text, err)
}

func (s Sealed) MarshalYAML() (any, error)       { return s.text(), nil }
func (s Sealed) MarshalTOML() ([]byte, error)    { return jsoncodec.Marshal(s.text()) }
func (s Sealed) MarshalCBOR() ([]byte, error)    { return cborcodec.Marshal(s.text()) }
func (s Sealed) MarshalMsgpack() ([]byte, error) { return msgpackcodec.Marshal(s.text()) }
func (s Sealed) MarshalPlist() (any, error)      { return s.text(), nil }
func (s Sealed) MarshalCSV() (string, error)     { return s.text(), nil }

func (s *Sealed) UnmarshalYAML(f func(any) error) error { return s.openBy(f) }
func (s *Sealed) UnmarshalTOML(v any) error             { return s.open(fmt.Sprint(v), nil) }
func (s *Sealed) UnmarshalCBOR(data []byte) error       { return s.open(cborcodec.Decode[string](data)) }
func (s *Sealed) UnmarshalMsgpack(data []byte) error {
	return s.open(msgpackcodec.Decode[string](data))
}
func (s *Sealed) UnmarshalPlist(f func(any) error) error { return s.openBy(f) }
func (s *Sealed) UnmarshalCSV(cell string) error         { return s.open(cell, nil) }

func (s Sealed) MarshalXML(e *xml.Encoder, start xml.StartElement) error {
	return e.EncodeElement(s.text(), start)
}

func (s *Sealed) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	return s.openBy(func(dst any) error { return d.DecodeElement(dst, &start) })
}

// formatsWithMethods are those for which Sealed has methods. It has no JSON or text methods,
// which would serve them all.
var formatsWithMethods = []codable.Backend{
	yamlcodec.Backend(), tomlcodec.Backend(), cborcodec.Backend(), msgpackcodec.Backend(),
	plistcodec.Backend(), csvcodec.Backend(), xmlcodec.Backend(),
}

// Package reflect cannot make types with embedded methods, generic types or interfaces.
type (
	onlyEmbedded   struct{ Sealed }
	embeddedBeside struct {
		Sealed
		Name string
	}
	embeddedPointer struct {
		*Sealed
		Name string
	}
	inEmbedded struct{ embeddedBeside }
	sealedCase any
)

var sealedUnion = codable.Union[sealedCase](codable.AdjacentTag("kind", "content"), codable.Case[Sealed]("sealed"))

// plantings are the innermost places of a Sealed.
var plantings = []any{
	Sealed(plainText), onlyEmbedded{plainText}, embeddedBeside{plainText, "a"}, embeddedPointer{new(Sealed(plainText)), "a"},
	inEmbedded{embeddedBeside{plainText, "a"}}, codable.Some(Sealed(plainText)), map[Sealed]int{plainText: 1},
	struct{ Case sealedCase }{Sealed(plainText)},
}

func inStruct(v reflect.Value, tag reflect.StructTag, others ...reflect.Value) reflect.Value {
	fields := []reflect.StructField{{Name: "Held", Type: v.Type(), Tag: tag}}
	for _, other := range others {
		fields = append(fields, reflect.StructField{Name: "Other", Type: other.Type()})
	}
	outer := reflect.New(reflect.StructOf(fields)).Elem()
	for i, field := range append([]reflect.Value{v}, others...) {
		outer.Field(i).Set(field)
	}
	return outer
}

// wrapAtRandom puts v into another value. It also reports whether that keeps the type of v.
func wrapAtRandom(random *rand.Rand, v reflect.Value) (outer reflect.Value, isTyped bool) {
	switch t := v.Type(); random.IntN(8) {
	case 0:
		outer = reflect.New(t)
		outer.Elem().Set(v)
	case 1:
		outer = reflect.Append(reflect.Zero(reflect.SliceOf(t)), v, v)
	case 2:
		outer = reflect.New(reflect.ArrayOf(1, t)).Elem()
		outer.Index(0).Set(v)
	case 3:
		outer = reflect.MakeMap(reflect.MapOf(reflect.TypeFor[string](), t))
		outer.SetMapIndex(reflect.ValueOf("k"), v)
	case 4:
		return reflect.ValueOf(struct{ Any any }{v.Interface()}), false
	case 5:
		outer = inStruct(v, `codable:"held,omitzero"`)
	case 6:
		outer = inStruct(v, `codable:",path=a.b"`)
	default:
		outer = inStruct(inStruct(v, ""), `codable:",inline"`)
	}
	return outer, true
}

// What a type declares is heeded: wherever a type with a format's methods stands, they are
// called or the call is an error.
func TestAFormatsMethodsAreCalledInEveryPlace(t *testing.T) {
	const seeds = 150
	readBack := map[string]int{}
	for seed := range uint64(seeds) {
		random := rand.New(rand.NewPCG(seed, 0))
		held, isTyped := reflect.ValueOf(plantings[seed%uint64(len(plantings))]), true
		for range random.IntN(3) {
			var keepsType bool
			held, keepsType = wrapAtRandom(random, held)
			isTyped = isTyped && keepsType
		}
		var neighbours []reflect.Value
		if random.IntN(3) == 0 {
			neighbours = append(neighbours, reflect.ValueOf(typegen.New(seed, typegen.Presence|typegen.Embedding).Value()))
		}
		root := inStruct(held, "", neighbours...)

		for _, backend := range formatsWithMethods {
			about := fmt.Sprintf("seed %d in %s: %v", seed, backend.Name(), root.Type())
			codec := codable.New(backend, sealedUnion, xmlcodec.Root("root"))
			if data, err := codec.Marshal(root.Interface()); err == nil {
				require.NotContains(t, string(data), plainText, about)
				require.Contains(t, string(data), seal, about)
				if got := reflect.New(root.Type()); isTyped && codec.Unmarshal(data, got.Interface()) == nil {
					require.Equal(t, held.Interface(), got.Elem().Field(0).Interface(), about)
					readBack[backend.Name()]++
				}
			}
			// Data without the seal is refused, or stands under an unknown key. It never gets around the method.
			if data, err := codec.With(codable.ByStructure[Sealed]()).Marshal(root.Interface()); err == nil && isTyped {
				if got := reflect.New(root.Type()); codec.Unmarshal(data, got.Interface()) == nil {
					require.NotEqual(t, held.Interface(), got.Elem().Field(0).Interface(), about)
				}
			}
		}
	}
	for _, backend := range formatsWithMethods {
		assert.Greater(t, readBack[backend.Name()], seeds/4, "errors must be the exception in %s", backend.Name())
	}
	t.Log(readBack)
}

func TestPlainPlacesAreNoError(t *testing.T) {
	for _, backend := range formatsWithMethods {
		for _, planting := range plantings {
			about := fmt.Sprintf("%T in %s", planting, backend.Name())
			if _, isMap := planting.(map[Sealed]int); isMap && backend.Name() == "xml" {
				continue // an XML method cannot write the name of an element
			}
			codec, root := codable.New(backend, sealedUnion, xmlcodec.Root("root")), inStruct(reflect.ValueOf(planting), "")
			data, err := codec.Marshal(root.Interface())
			require.NoError(t, err, about)
			got := reflect.New(root.Type())
			require.NoError(t, codec.Unmarshal(data, got.Interface()), about)
			assert.Equal(t, root.Interface(), got.Elem().Interface(), about)
		}
	}
}

// An uncallable has each method in a form that no library knows.
type uncallable struct{ Secret string }

func (uncallable) MarshalYAML()    {}
func (uncallable) MarshalTOML()    {}
func (uncallable) MarshalCBOR()    {}
func (uncallable) EncodeMsgpack()  {}
func (uncallable) MarshalPlist()   {}
func (uncallable) MarshalCSV()     {}
func (uncallable) UnmarshalYAML()  {}
func (uncallable) UnmarshalTOML()  {}
func (uncallable) UnmarshalCBOR()  {}
func (uncallable) DecodeMsgpack()  {}
func (uncallable) UnmarshalPlist() {}
func (uncallable) UnmarshalCSV()   {}

func TestAMethodThatCannotBeCalledIsAMistake(t *testing.T) {
	type record struct {
		V uncallable `codable:",lossy"`
	}
	for _, backend := range formatsWithMethods[:len(formatsWithMethods)-1] {
		codec := codable.New(backend)
		_, err := codec.Marshal(record{})
		assert.ErrorContains(t, err, "cannot call the", backend.Name())

		data, err := codec.Marshal(map[string]string{"V": "a"})
		require.NoError(t, err)
		_, err = codable.Decode[record](codec, data)
		assert.ErrorContains(t, err, "cannot call the", backend.Name())
		assert.Empty(t, codable.Errors(err), "it is not the sender's fault")
	}
}

// A mapped is an object by its methods, with another key than its field has.
type mapped struct{ N int }

func (m mapped) MarshalYAML() (any, error)    { return map[string]int{"count": m.N}, nil }
func (m mapped) MarshalCBOR() ([]byte, error) { return cborcodec.Marshal(map[string]int{"count": m.N}) }

func (m *mapped) UnmarshalYAML(unmarshal func(any) error) error {
	return unmarshal(&struct{ Count *int }{&m.N})
}

func (m *mapped) UnmarshalCBOR(data []byte) error {
	return cborcodec.Unmarshal(data, &struct{ Count *int }{&m.N})
}

func TestAPromotedMethodCodesOnlyItsField(t *testing.T) {
	type record struct {
		mapped
		Name string
	}
	for _, backend := range []codable.Backend{yamlcodec.Backend(), cborcodec.Backend()} {
		codec := codable.New(backend)
		data, err := codec.Marshal(record{mapped{3}, "a"})
		require.NoError(t, err)
		members, err := codable.Decode[any](codec, data)
		require.NoError(t, err)
		assert.Equal(t, map[string]any{"count": int64(3), "Name": "a"}, members)
		got, err := codable.Decode[record](codec, data)
		require.NoError(t, err)
		assert.Equal(t, record{mapped{3}, "a"}, got)
	}
}

// Cents are dollars to gocsv, and csvutilCents to csvutil.
type (
	cents        int64
	csvutilCents int64
)

func (c cents) MarshalCSV() (string, error) { return fmt.Sprintf("%.2f", float64(c)/100), nil }

func (c *cents) UnmarshalCSV(cell string) error {
	_, err := fmt.Sscan(strings.Replace(cell, ".", "", 1), (*int64)(c))
	return err
}

func (c csvutilCents) MarshalCSV() ([]byte, error) {
	cell, err := cents(c).MarshalCSV()
	return []byte(cell), err
}

func (c *csvutilCents) UnmarshalCSV(cell []byte) error { return (*cents)(c).UnmarshalCSV(string(cell)) }

func (c *cents) UnmarshalCBOR(data []byte) error { return cborcodec.Unmarshal(data, (*int64)(c)) }

func TestCSVMethodsHaveTheCellAsItIs(t *testing.T) {
	type row struct {
		Price  cents
		Refund csvutilCents
	}
	const text = "Price,Refund\n12.00,-1.50\n"
	rows, err := csvcodec.Decode[[]row]([]byte(text))
	require.NoError(t, err)
	assert.Equal(t, []row{{1200, -150}}, rows)
	written, err := csvcodec.Marshal(rows)
	require.NoError(t, err)
	assert.Equal(t, text, string(written))

	rows, err = csvcodec.Decode[[]row]([]byte("Price;Refund\n1.250;2.500\n"), csvcodec.DecimalComma())
	require.NoError(t, err)
	assert.Equal(t, []row{{1250, 2500}}, rows)
}

func TestADefaultThatAFormatsMethodRefusesIsReadWithoutIt(t *testing.T) {
	type record struct {
		Price cents `codable:",default=5"`
	}
	got, err := cborcodec.Decode[record]([]byte{0xa0})
	require.NoError(t, err)
	assert.Equal(t, record{5}, got)
}

func TestAMessagePackStrFillsBytes(t *testing.T) {
	type record struct {
		Slice  []byte
		Array  [4]byte
		Base64 []byte `codable:",format=base64"`
	}
	data, err := msgpackcodec.Marshal(map[string]string{"Slice": "wxyz", "Array": "wxyz", "Base64": "aGk="})
	require.NoError(t, err)
	got, err := msgpackcodec.Decode[record](data)
	require.NoError(t, err)
	assert.Equal(t, record{[]byte("wxyz"), [4]byte([]byte("wxyz")), []byte("hi")}, got)
}

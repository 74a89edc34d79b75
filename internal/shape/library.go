package shape

import (
	"reflect"

	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// A Library is the part of a dialect that takes code: what another library does
// with a Go type. That code lives in the dialect's backend, so only a program that
// asks for the dialect links it. A nil function leaves this library's own rule.
type Library struct {
	// Option is the public option of the dialect, as the table of foreign methods names it.
	Option string
	// Methods returns the coding that the library's methods give to t, which is
	// neither a pointer nor an interface. It must run none of the user's code.
	Methods func(t reflect.Type) ForeignCoding
	// AdjustTag adds what only the library reads in the tags of a field of struct owner.
	AdjustTag func(tag *Tag, field GoField, owner GoType)
	// IsEmpty is the test of omitempty.
	IsEmpty func(s *Shape, p mem.Ptr) bool
	// Retype is given what an any gets here for key or value n. It returns that with
	// the Go types that the library would have chosen, and may change it in place.
	Retype func(v any, doc *storage.Document, n int) any
}

// A ForeignCoding is how the methods of another library code one type. As in those
// libraries, a method that is promoted from an embedded field codes the whole struct.
type ForeignCoding struct {
	// Decode is a decode.Func and Encode an encode.Func, or nil. Those packages stand
	// above this one, so their types cannot be named here.
	Decode, Encode any
	// TakesNull means that Decode is called for a null too.
	TakesNull bool
	// ServesInline means that an inline struct is handed the outer object. Otherwise
	// its fields are flattened, and its methods are not called.
	ServesInline bool
}

// foreignCoding returns the coding that the dialect's library gives to t.
func (r Rules) foreignCoding(t reflect.Type) (coding ForeignCoding) {
	if r.Library == nil || r.Library.Methods == nil || t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return coding
	}
	// Every library has a form of its own for a time, and none knows this one's types.
	if kind := KindOf(t); IsBuiltin(t) && (kind == Time || kind == Value || kind == Optional) {
		return coding
	}
	return r.Library.Methods(t)
}

func (c ForeignCoding) methods() (methods Methods) {
	if c.Decode != nil {
		methods |= ForeignDecode
	}
	if c.Encode != nil {
		methods |= ForeignEncode
	}
	return methods
}

// servesInline reports whether t has a foreign method that reads an outer struct's object.
func (r Rules) servesInline(t GoType) bool {
	return r.Library != nil && r.foreignCoding(reflectType(t)).ServesInline
}

// A ForeignMethod is a method that another library calls, and this one only under a dialect.
type ForeignMethod struct {
	Name string
	// Tag is the struct tag of the format that the method is for.
	Tag string
	// Option is the dialect that calls the method. It is empty if none can, because
	// the method takes an argument that only its own library can make.
	Option string

	// lookup spells the name out, for the same reason as that of a methodRow.
	lookup func(reflect.Type) (reflect.Method, bool)
}

// The options of the dialects.
const (
	GoYAMLOption       = "yamlcodec.LikeGoYAML"
	GoTOMLOption       = "tomlcodec.LikeGoTOML"
	FxamackerOption    = "cborcodec.LikeFxamacker"
	VmihailencoOption  = "msgpackcodec.LikeVmihailenco"
	MapstructureOption = "anycodec.LikeMapstructure"
)

var foreignMethodTable = []ForeignMethod{
	{"UnmarshalYAML", "yaml", GoYAMLOption,
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalYAML") }},
	{"MarshalYAML", "yaml", GoYAMLOption,
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalYAML") }},
	{"UnmarshalTOML", "toml", GoTOMLOption,
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalTOML") }},
	{"MarshalTOML", "toml", GoTOMLOption,
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalTOML") }},
	{"UnmarshalCBOR", "cbor", FxamackerOption,
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalCBOR") }},
	{"MarshalCBOR", "cbor", FxamackerOption,
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalCBOR") }},
	{"UnmarshalMsgpack", "msgpack", VmihailencoOption,
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalMsgpack") }},
	{"MarshalMsgpack", "msgpack", VmihailencoOption,
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalMsgpack") }},
	{"DecodeMsgpack", "msgpack", "",
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("DecodeMsgpack") }},
	{"EncodeMsgpack", "msgpack", "",
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("EncodeMsgpack") }},
	{"UnmarshalMapstructure", "mapstructure", MapstructureOption,
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalMapstructure") }},
}

// UncalledMethods returns the foreign methods that t or *t has of its own, and
// that no dialect in these rules calls. Those of every format are among them.
func (r Rules) UncalledMethods(t reflect.Type) (uncalled []ForeignMethod) {
	for _, m := range foreignMethodTable {
		_, exists := m.lookup(reflect.PointerTo(t))
		isCalled := r.Library != nil && r.Library.Option == m.Option
		if exists && !isCalled && !IsPromoted(t, m.lookup) {
			uncalled = append(uncalled, m)
		}
	}
	return uncalled
}

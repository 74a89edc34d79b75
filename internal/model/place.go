package model

import (
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/storage"
)

// A Place is one value in the data, for code that cares about the data and not about the Go
// value. It sees through pointers, embedding and paths. The zero Place is of [UnknownData].
type Place struct {
	declared *Type
	// A path from a tag or from StartAt leads through containers that no Go type stands
	// for. The Place of one has no Type, but the paths that go on from it.
	paths []pathTo
}

// A pathTo is a member that lies at the end of some steps.
type pathTo struct {
	steps  errors.Path
	member Member
}

// Place returns the place of a value of the type.
func (t *Type) Place() Place { return Place{declared: t} }

// Target returns what a backend is given for a call that codes a value of type t.
func (c *Call) Target(t *Type) storage.Target {
	return storage.Target{Model: t, Call: c, Start: c.Start}
}

// Target returns the place in the form that package storage/target opens.
func (p Place) Target() storage.Target { return storage.Target{Model: p} }

// PlaceOf returns the place of the top value of a document. Under codable.StartAt, that
// is an object or a tuple with the one member that leads on to the Go value.
func PlaceOf(target storage.Target) Place {
	switch known := target.Model.(type) {
	case Place:
		return known
	case Member:
		return known.Place
	}
	t, _ := target.Model.(*Type)
	if t != nil && target.Depth < len(target.Start) {
		return Place{paths: []pathTo{{target.Start[target.Depth:], Member{Place: t.Place()}}}}
	}
	return t.Place()
}

// MemberOf returns the Member behind the Target of a target.Field.
func MemberOf(target storage.Target) Member { return target.Model.(Member) }

// Declared returns the value's Type as it is declared, or nil if no type stands for the data.
func (p Place) Declared() *Type { return p.declared }

// Content returns the [Type.Content] of that, or nil.
func (p Place) Content() *Type {
	if p.declared == nil {
		return nil
	}
	return p.declared.Content()
}

// Nearest returns the Type of the value or, if it has none, of one that a path leads on to.
// It returns nil for the zero Place.
func (p Place) Nearest() *Type {
	if p.paths != nil {
		return p.paths[0].member.Place.Nearest()
	}
	return p.Content()
}

// A DataKind is the kind of data that a type is read from, or written as.
type DataKind uint8

// The kinds of data, which package storage/target explains to the authors of backends.
const (
	UnknownData DataKind = iota
	AnyData
	BoolData
	NumberData
	TextData
	BytesData
	TimeData
	DurationData
	ListData
	TupleData
	MapData
	StructData
	UnionData
)

// IsScalar reports whether the kind is that of one piece of text.
func (k DataKind) IsScalar() bool { return BoolData <= k && k <= DurationData }

// Kind returns the kind of data. It is [UnknownData] if the user's code decides.
func (p Place) Kind() DataKind {
	if p.declared == nil {
		return p.UnderlyingKind()
	}
	// Backends ask several times for each value.
	return *p.declared.dataKind.get(func() *DataKind { return new(p.resolveKind()) })
}

func (p Place) resolveKind() DataKind {
	switch t := p.Content(); {
	case t.JSONText:
		return TextData
	case t.Coder == ByUnion:
		return UnionData
	case t.Coder == ByFormatMethod && t.Foreign.IsText:
		return TextData
	case t.Coder >= ByFormatMethod || t.Methods.Has(Box):
		return UnknownData
	case t.Methods.Has(t.Direction.methods() & (UnmarshalText | TextEncoding)):
		return TextData
	case t.Coder == ByJSONMethod:
		return UnknownData
	case t.Coder == ByBinaryMethod:
		return BytesData
	}
	return p.UnderlyingKind()
}

// UnderlyingKind returns the kind that the type would have without its methods.
func (p Place) UnderlyingKind() DataKind {
	switch t := p.Content(); {
	case p.paths != nil && p.paths[0].steps[0].IsIndex:
		return TupleData
	case p.paths != nil:
		return StructData
	case t == nil, t.Kind == Interface && t.GoType.NumMethod() > 0:
		return UnknownData
	case t.IsBytes && *t.BytesFormat == formats.BytesAsText:
		return TextData
	case t.IsBytes:
		return BytesData
	default:
		return dataKinds[t.Kind]
	}
}

var dataKinds = [...]DataKind{
	Bool: BoolData, String: TextData, URL: TextData, Time: TimeData, Duration: DurationData,
	Int: NumberData, Uint: NumberData, Float: NumberData, Number: NumberData,
	BigInt: NumberData, BigFloat: NumberData, BigRat: NumberData,
	Slice: ListData, Array: ListData, Tuple: TupleData, Map: MapData, Object: StructData,
	Value: AnyData, Interface: AnyData,
}

// IsByteArray reports whether the type is an array of bytes without a format. That is written
// as a list of numbers, and is read from such a list as well as from bytes.
func (p Place) IsByteArray() bool {
	return p.Kind() == BytesData && p.Content().Kind == Array && !p.Content().HasFormatTag()
}

// Elem returns the place of the elements of a list, or of the values of a map.
func (p Place) Elem() Place {
	switch kind := p.UnderlyingKind(); {
	case p.Kind() == AnyData:
		return p
	case kind == ListData || kind == MapData || p.IsByteArray():
		return p.Content().Elem().Place()
	}
	return Place{}
}

// Struct returns the fields of the Go struct that stands for the data, or nil.
func (p Place) Struct() *Struct {
	if p.declared == nil {
		return nil
	}
	return p.Content().Struct()
}

// AsFields returns a type such as sql.NullString as the struct that it is, since it is read in that form too.
func (p Place) AsFields() (fields Place, ok bool) {
	for t := p.declared; t != nil && t != p.Content(); t = t.Elem() {
		if t.IsSQLNull && t.Direction == Decoding {
			options := t.Set.Options
			options.Rules.ByStructure = options.Rules.ByStructure.With(t.GoType)
			return findSet(&options, t.Set.overrides).Of(t.GoType, Decoding).Place(), true
		}
	}
	return Place{}, false
}

// Union returns the union that codes the value, or nil.
func (p Place) Union() *Union {
	if p.declared == nil {
		return nil
	}
	return p.Content().Union
}

// ConfigOf returns the options of the call that a Target is from, or nil for the zero Target.
func ConfigOf(target storage.Target) *Config {
	call, _ := target.Call.(*Call)
	t, _ := target.Model.(*Type)
	if call == nil || t == nil {
		return nil
	}
	return new(Scope{call, t.Set}.Config())
}

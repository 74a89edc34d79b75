package onepass

import (
	"math"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A Plan says how the pass reads one model.Type.
type Plan struct {
	operation operation
	// leavesValues means that the value, or a part of it, is left for the engine.
	leavesValues bool
	// These repeat the results of the Type's methods.
	takesNull, refusesNullElements, needsElements bool
	size                                          int
	elem                                          *Plan // what a pointer, Optional or collection holds, or the value without its checks

	*model.Type
	memory mem.Type

	// For a struct.
	fieldsOf *model.Struct
	fields   []field
	needed   fieldSet // the fields whose absence matters

	least, most int64 // of an integer
	length      int   // of an array
	constraints check.Constraints
	scratch     mem.ListScratch // for the elements of a slice or a map

	// NeedsEngine is set on the Plan of a target that leaves values, or has defaults.
	NeedsEngine bool
}

// An operation is the way in which a value is read.
type operation uint8

const (
	leaveToEngine operation = iota
	readString
	readInt
	readUint
	readFloat64
	readFloat32
	readBool
	readTime
	readObject
	readPointer
	readOptional
	readSlice
	readArray
	readMap
	readAny
	readAndCheck
)

// Compile returns the Plan for the target of a call, or nil if the pass would leave all of it to the engine.
func Compile(t *model.Type) *Plan {
	c := compiler{set: t.Set, plans: map[*model.Type]*Plan{}, leaves: map[*model.Type]bool{}}
	pl := c.plan(t)
	// To hide the secrets in a fault, the engine must see the whole input.
	if pl.operation == leaveToEngine || pl.leavesValues && t.Secrets().Any() {
		return nil
	}
	pl.NeedsEngine = pl.leavesValues || c.hasDefaults
	return pl
}

type compiler struct {
	hasDefaults bool
	set         *model.Set
	plans       map[*model.Type]*Plan
	leaves      map[*model.Type]bool // the answers of leavesValues so far
}

// operationFor returns how t is read if none of its parts is left to the engine.
func (c *compiler) operationFor(t *model.Type) operation {
	o := &t.Set.Options
	isUsual := t.Set == c.set && !o.Coerce && !o.HasOnlyText && !o.EmptyIsAbsent && !o.NoFastPaths && o.Rules.Library == nil && !o.Rules.DropsNullElements
	switch {
	case !isUsual || t.Coder != model.ByStructure || t.Methods.Has(model.Box) || t.Hooks() != nil || t.TextForm != nil:
		return leaveToEngine
	case t.Quoted || t.JSONText || t.Lossy || t.OneOrMany || t.IsBytes || t.Enum != nil && t.Kind != model.String:
		return leaveToEngine
	case t.CallsRules || t.IsSQLNull && t.Elem().MayReadObject():
		return leaveToEngine
	case t.IsWrapped():
		return readAndCheck
	}
	switch t.Kind {
	case model.Float:
		if t.GoType.Bits() == 32 {
			return readFloat32
		}
	case model.Time:
		if t.TimeFormat.Kind() == storage.KindNumber {
			return leaveToEngine
		}
	case model.Interface:
		if t.GoType.NumMethod() > 0 {
			return leaveToEngine
		}
	case model.Map:
		if key := t.Key(); key.Hooks() != nil || key.Coding != model.KeyAsString && key.Coding != model.KeyAsInteger {
			return leaveToEngine
		}
	case model.Object:
		if !isPlainStruct(t) {
			return leaveToEngine
		}
	}
	return operations[t.Kind]
}

var operations = map[model.Kind]operation{
	model.String: readString, model.Int: readInt, model.Uint: readUint, model.Float: readFloat64, model.Bool: readBool,
	model.Time: readTime, model.Object: readObject, model.Pointer: readPointer, model.Optional: readOptional,
	model.Slice: readSlice, model.Array: readArray, model.Map: readMap, model.Interface: readAny,
}

// isPlainStruct reports whether each field lies under a key of its own, and has no options
// that change how its value is read.
func isPlainStruct(t *model.Type) bool {
	s := t.Struct()
	if s == nil || !s.HasOnlyOwnKeys || s.Shorthand != nil || len(s.Fields) > maxFields || t.Set.Rules.MakesInlinePointers {
		return false
	}
	return !slices.ContainsFunc(s.Fields, func(f model.Field) bool {
		mayHideNull := f.Quoted() && t.Set.QuotedNull || f.Type.Bare().JSONText // in a string
		return f.Section != nil || f.Coerce || f.FallsBack || mayHideNull || f.ChecksAbsent && f.IsOptional
	})
}

// leavesValues reports whether t or a part of it is left to the engine.
func (c *compiler) leavesValues(t *model.Type) bool {
	seen := map[*model.Type]bool{}
	found := c.findsLeftValue(t, seen)
	// After a find, a type that was seen may yet lead to it through one that was being searched.
	for part := range seen {
		if !found {
			c.leaves[part] = false
		}
	}
	return found
}

func (c *compiler) findsLeftValue(t *model.Type, seen map[*model.Type]bool) bool {
	if known, ok := c.leaves[t]; ok || t == nil || seen[t] {
		return known
	}
	seen[t] = true
	inField := func(f model.Field) bool { return c.findsLeftValue(f.Type, seen) }
	found := c.operationFor(t) == leaveToEngine || c.findsLeftValue(t.Elem(), seen) ||
		t.IsWrapped() && c.findsLeftValue(t.Unwrapped(), seen) || t.Struct() != nil && slices.ContainsFunc(t.Struct().Fields, inField)
	if found {
		c.leaves[t] = true
	}
	return found
}

// operationOf leaves the whole of t to the engine where it cannot be left only a part.
func (c *compiler) operationOf(t *model.Type) operation {
	operation := c.operationFor(t)
	var isWhole bool
	switch operation {
	case readAndCheck, readMap: // a check needs the whole value, and the values of a map have no address
		isWhole = c.leavesValues(t)
	case readPointer, readOptional: // if the engine refuses what is held, it takes the holder out too
		isWhole = c.leavesValues(t) && c.holdsLeftValue(t)
	case readObject: // some rules need all the fields, and such a default may run the user's code
		isWhole = (t.Relations() != nil || t.ExcusesZeroStruct()) && c.leavesValues(t) || slices.ContainsFunc(t.Struct().Fields, func(f model.Field) bool {
			return (f.HasDefault || f.HoldsDefaults) && c.leavesValues(f.Type)
		})
	}
	if isWhole {
		return leaveToEngine
	}
	return operation
}

func (c *compiler) holdsLeftValue(t *model.Type) bool {
	held := t.Elem()
	// A pointer to a pointer is rare, and may hold itself.
	return held.Kind == model.Pointer || held.Kind == model.Optional || c.operationOf(held) == leaveToEngine
}

func (c *compiler) plan(t *model.Type) *Plan {
	if pl := c.plans[t]; pl != nil {
		return pl
	}
	pl := &Plan{
		operation: c.operationOf(t), leavesValues: c.leavesValues(t), Type: t, memory: mem.TypeOf(t.GoType), size: int(t.GoType.Size()),
		needsElements: t.NeedsElements(), takesNull: t.TakesNull(), refusesNullElements: t.RefusesNullElements(),
	}
	c.plans[t] = pl
	switch pl.operation {
	case readInt:
		pl.most = math.MaxInt64 >> (64 - 8*pl.size)
		pl.least = -pl.most - 1
	case readUint:
		pl.most = math.MaxInt64 >> max(63-8*pl.size, 0)
	case readObject:
		c.compileFields(pl)
	case readAndCheck:
		pl.elem, pl.constraints = c.plan(t.Unwrapped()), check.Compile(t)
	case readArray:
		pl.elem, pl.length = c.plan(t.Elem()), t.GoType.Len()
	case readPointer, readOptional, readSlice, readMap:
		pl.elem = c.plan(t.Elem())
	}
	return pl
}

// otherSpellings returns the keys beside its own that a field is likely to come under.
func otherSpellings(f *model.Field) []string {
	if !f.Untagged() {
		return f.Aliases
	}
	return slices.Compact([]string{strings.ToLower(f.GoName), keys.Camel(f.GoName), keys.Snake(f.GoName)})
}

func (c *compiler) compileFields(pl *Plan) {
	s := pl.Struct()
	pl.fieldsOf, pl.fields = s, make([]field, len(s.Fields)+1)
	// The last field has no key. It is the one that comes before the first and after the last.
	pl.fields[len(s.Fields)].words[0] = 1
	pl.fields[len(s.Fields)].expect(&pl.fields[0])

	for i := range s.Fields {
		declared := &s.Fields[i]
		if c.hasDefaults = c.hasDefaults || declared.IfAbsent == model.Defaulted; declared.IfAbsent != model.Kept {
			pl.needed[i/64] |= 1 << (i % 64)
		}
		value, f := c.plan(declared.Type), &pl.fields[i]
		describe := func(f *field, key string) {
			f.operation, f.index, f.offset, f.plan, f.ifNull = value.operation, uint8(i), declared.Offset, value, declared.IfNull
			f.spell(key)
			f.expect(&pl.fields[i+1])
		}
		describe(f, declared.Key)
		for _, key := range otherSpellings(declared) {
			if match := s.Keys.Lookup(key); int(match.Field) == i && match.Tolerance <= s.Set.Tolerance {
				f.otherSpelling = new(field)
				f = f.otherSpelling
				describe(f, key)
			}
		}
	}
}

// spell gives the field the words of a key. A key that is too long for them, or that JSON must
// escape, gets words that match nothing.
func (f *field) spell(key string) {
	text := `"` + key + `":`
	if len(text) > 8*len(f.words) || strings.ContainsFunc(key, func(c rune) bool { return c < ' ' || c == '"' || c == '\\' }) {
		f.words[0] = 1
		return
	}
	f.size = len(text)
	for i := range len(text) {
		f.words[i/8] |= uint64(text[i]) << (i % 8 * 8)
		f.masks[i/8] |= 0xff << (i % 8 * 8)
	}
}

func (f *field) expect(next *field) {
	f.next.Store(next)
	f.secondNext.Store(next)
}

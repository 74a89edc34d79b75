package codable

import (
	"fmt"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/jsonevents"
	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// A structPlan codes a struct by its table of fields.
type structPlan struct {
	owner  reflect.Type
	fields []field
	keys   *keySet // without a key strategy
	tuple  bool

	// irregular means that some field does not lie under a key of its own.
	irregular bool
	// needed is the fields whose absence matters: without AllowMissing, and with.
	needed [2]struct {
		set fieldSet
		end int // after the last of them
	}

	lines func() []line // for KeyedBy
	check checkState

	query     fields.Query
	flattened []fields.Field
	variants  atomic.Pointer[variant]
}

// A field is a row of the table, with its plan.
type field struct {
	plan   *plan
	offset uintptr
	// plain means that it lies in the struct itself, and that only its plan
	// has a say in a value that is not null.
	plain bool
	leaf  leaf // the plan's, if it is plain
	// omit reports whether a value is left out. It is nil if none is.
	omit func(p mem.Ptr) bool

	*fields.Field
	owner         reflect.Type
	mayBeAbsent   bool
	fallsBack     bool // it is lossy as a whole
	holdsDefaults bool
	turn          turn
	defaultDoc    *storage.Document
	defaultErr    error
	tree          *pathTree // of all the paths with this field's first key, if it is the first
}

// A fieldSet has a bit for each field of all but the largest structs.
type fieldSet [4]uint64

const fieldSetSize = 64 * len(fieldSet{})

// add sets the bits from first up to end, and returns any that were set before.
func (set *fieldSet) add(first, end int) (twice uint64) {
	for i := uint(first); i < uint(end); i += 64 - i%64 {
		word, bits := &set[i/64%4], ^uint64(0)>>(64-min(uint(end)-i, 64))<<(i%64)
		twice |= *word & bits
		*word |= bits
	}
	return twice
}

func (ps *planSet) structCoder(pl *plan) coder {
	sp, err := ps.structPlan(fields.Query{Type: pl.Type.Type, Backend: ps.tag})
	if err != nil {
		return pl.flawed(err)
	}
	if pl.fields = sp; sp.tuple {
		return coder{sp.decodeTuple, sp.encodeTuple}
	}
	if len(sp.flattened) > 0 && pl.NumField() == 1 && pl.Field(0).Anonymous {
		return ps.wrapperCoder(sp, pl.Field(0).Type)
	}
	return coder{sp.decode, sp.encode}
}

func (ps *planSet) structPlan(q fields.Query) (*structPlan, error) {
	table, err := fields.Of(q)
	if err != nil {
		return nil, err
	}
	sp := &structPlan{owner: q.Type, fields: make([]field, len(table.Fields)), tuple: table.Tuple, query: q, flattened: table.Flattened}
	sp.irregular = len(sp.fields) > fieldSetSize
	for i := range sp.fields {
		f := &sp.fields[i]
		*f = ps.field(q.Type, &table.Fields[i])
		sp.irregular = sp.irregular || !f.isKeyed()
		for allowMissing, needed := range []bool{!f.mayBeAbsent, f.Required} {
			if needed || f.HasDefault || f.holdsDefaults {
				sp.needed[allowMissing].set.add(i, i+1)
				sp.needed[allowMissing].end = i + 1
			}
		}
	}
	sp.keys = sp.newKeySet(nil)
	sp.lines = sync.OnceValue(sp.findLines)
	sp.growTrees()
	return sp, nil
}

func (ps *planSet) field(owner reflect.Type, row *fields.Field) field {
	f := field{Field: row, owner: owner, offset: row.Offset, mayBeAbsent: row.MayBeAbsent()}
	style := row.Style
	f.fallsBack = style.Lossy && !isCollection(row.Type)
	style.Coerce, style.Lossy = false, style.Lossy && !f.fallsBack
	f.plan = ps.compile(row.Type, style)
	f.plain = row.Section == nil && !row.Coerce && !row.Quoted && !f.fallsBack
	if f.plain {
		f.leaf = f.plan.leaf
	}
	f.holdsDefaults, f.turn = ps.hasDefaults(row.Type), ps.turnOf(row)
	if row.HasDefault {
		f.defaultDoc, f.defaultErr = defaultOf(row)
	}
	f.omit = omission(&f)
	return f
}

func (f *field) isKeyed() bool { return f.Role == fields.Member && f.Path == nil }

// find returns the field's address in the struct at base, or nil if it lies
// behind a nil pointer.
func (f *field) find(base mem.Ptr) mem.Ptr {
	if base = sectionAt(f.Section, base, false); base == nil {
		return nil
	}
	return mem.Add(base, f.offset)
}

// reach is find that fills nil pointers in.
func (f *field) reach(base mem.Ptr) mem.Ptr {
	return mem.Add(sectionAt(f.Section, base, true), f.offset)
}

func sectionAt(section *fields.Section, base mem.Ptr, create bool) mem.Ptr {
	if section == nil {
		return base
	}
	if base = sectionAt(section.Parent, base, create); base == nil {
		return nil
	}
	pointer := mem.At[mem.Ptr](mem.Add(base, section.Offset))
	if *pointer == nil && create {
		*pointer = reflect.New(section.Type).UnsafePointer()
	}
	return *pointer
}

// A keySet is the keys of a struct's fields under one key strategy.
type keySet struct {
	text  []string
	names []keys.Name // one more than there are fields, as the guess after the last
	table *keys.Table
	quick []quickField // for all the fields, or it is of no use
	flaw  error
}

func (sp *structPlan) keysIn(c *config) *keySet {
	if c.naming == nil {
		return sp.keys
	}
	return c.naming.keySet(sp)
}

func (sp *structPlan) newKeySet(keyOf func(goName string) string) *keySet {
	set := &keySet{text: make([]string, len(sp.fields)), names: slices.Repeat([]keys.Name{keys.Nothing}, len(sp.fields)+1)}
	var entries []keys.Entry
	taken := map[string]string{}
	add := func(i int, name string, tolerance keys.Tolerance) {
		if other, ok := taken[name]; ok && set.flaw == nil && !sp.tuple {
			set.flaw = fields.Blame(sp.owner, sp.fields[i].GoName, fmt.Errorf("field %s has the key %q too", other, name))
		}
		taken[name] = sp.fields[i].GoName
		entries = append(entries, keys.Entry{Name: name, Field: i, Tolerance: tolerance})
	}
	for i := range sp.fields {
		f := &sp.fields[i]
		if set.text[i] = f.Key(); keyOf != nil && f.Untagged() {
			set.text[i] = keyOf(f.GoName)
		}
		if key, ok := jsonevents.NewKey(set.text[i]); ok && !sp.irregular && len(set.quick) == i {
			set.quick = append(set.quick, quickField{f.offset, f.plan, f.plan.leaf, omitTestOf(f), key})
		}
		if f.isKeyed() {
			set.names[i] = keys.NewName(set.text[i])
			add(i, set.text[i], f.Tolerance)
			for _, alias := range f.Aliases {
				add(i, alias, keys.Exact)
			}
		}
	}
	set.table = keys.NewTable(entries)
	return set
}

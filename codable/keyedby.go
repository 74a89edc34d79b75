package codable

import (
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/mem"
)

// A line is what one call on a KeyedBy container stands for: one of the
// struct's own fields. That is any number of rows in the backend's table, as
// the field may be skipped there, or be flattened.
type line struct {
	key    string
	offset uintptr
	id     mem.TypeID // of a pointer to the field
	// The rows are those from first up to end.
	first, end int
}

func (sp *structPlan) findLines() []line {
	var lines []line
	row := 0
	for i, key := range fields.LineKeys(sp.owner) {
		sf := sp.owner.Field(i)
		l := line{key: key, offset: sf.Offset, id: mem.IDOf(reflect.PointerTo(sf.Type)), first: row}
		for row < len(sp.fields) && sp.fields[row].Index[0] == i {
			row++
		}
		if l.end = row; l.end > l.first || sf.IsExported() || sf.Anonymous {
			lines = append(lines, l)
		}
	}
	return lines
}

// findLine looks for key from the line after the last, and moves next on.
func (sp *structPlan) findLine(key string, next *int32) *line {
	lines := sp.lines()
	for range lines {
		if int(*next) >= len(lines) {
			*next = 0
		}
		l := &lines[*next]
		if *next++; l.key == key {
			return l
		}
	}
	return nil
}

// isField reports whether v points at the line's own field in the struct at base.
func (l *line) isField(v any, base mem.Ptr) bool {
	id, p := mem.Unpack(v)
	return id == l.id && p == mem.Add(base, l.offset)
}

// member returns the line's one row, if the line is just a member.
func (l *line) member(sp *structPlan) *field {
	if l == nil || l.end != l.first+1 {
		return nil
	}
	if f := &sp.fields[l.first]; f.Role == fields.Member && len(f.Index) == 1 {
		return f
	}
	return nil
}

// standIn returns the plan for a value that takes a field's place.
func (f *field) standIn(pl *plan) *plan {
	if pl.Type.Type == f.Type {
		return f.plan
	}
	return pl
}

// keyedBy returns the plan of the struct that v points to, and its address.
func (c *config) keyedBy(v any, unexported []string, encoding bool) (sp *structPlan, base mem.Ptr, err error) {
	var pl *plan
	if _, base = mem.Unpack(v); base != nil {
		pl = c.plans.of(v).pointee
	}
	switch {
	case pl != nil && pl.flaw != nil:
		return nil, nil, mistake(pl.flaw)
	case pl == nil || pl.fields == nil:
		return nil, nil, fmt.Errorf("codable: KeyedBy needs a pointer to a struct with fields, not %T", v)
	}
	if sp = pl.fields; len(unexported) > 0 {
		sp, err = c.plans.withUnexported(sp, unexported)
	}
	if err == nil && c.hasFuncs {
		sp, err = c.withFuncs(sp, encoding)
	}
	return sp, base, err
}

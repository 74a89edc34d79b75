package codable

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/mem"
)

// A variant is a struct's plan with some of its unexported fields, or with
// embedded structs that are not flattened. Each is compiled once.
type variant struct {
	unexported []string
	sharing    string
	plan       *structPlan
	next       *variant
}

func (sp *structPlan) findVariant(unexported []string, sharing string) *structPlan {
	for v := sp.variants.Load(); v != nil; v = v.next {
		if slices.Equal(v.unexported, unexported) && v.sharing == sharing {
			return v.plan
		}
	}
	return nil
}

func (ps *planSet) addVariant(of *structPlan, v variant, q fields.Query) (_ *structPlan, err error) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if v.plan, err = ps.structPlan(q); err == nil {
		v.next = of.variants.Load()
		of.variants.Store(&v)
	}
	return v.plan, err
}

func (ps *planSet) withUnexported(of *structPlan, unexported []string) (*structPlan, error) {
	if sp := of.findVariant(unexported, ""); sp != nil {
		return sp, nil
	}
	for _, name := range unexported {
		if sf, ok := of.owner.FieldByName(name); !ok || len(sf.Index) > 1 {
			return nil, fmt.Errorf("codable: KeyedBy: %v has no field %s", of.owner, name)
		}
	}
	q := of.query
	q.Unexported = strings.Join(unexported, " ")
	return ps.addVariant(of, variant{unexported: slices.Clone(unexported)}, q)
}

// withFuncs returns the plan in which the embedded and inline structs that the
// call has a function for are handed to it, rather than flattened.
func (c *config) withFuncs(of *structPlan, encoding bool) (*structPlan, error) {
	if of.tuple {
		return of, nil
	}
	q := of.query
	for i := range of.flattened {
		if f := &of.flattened[i]; c.hasFuncFor(f.Type, encoding) {
			q.Sharing += f.Place()
		}
	}
	if q == of.query {
		return of, nil
	}
	if sp := of.findVariant(nil, q.Sharing); sp != nil {
		return sp, nil
	}
	return c.plans.addVariant(of, variant{sharing: q.Sharing}, q)
}

func (c *config) hasFuncFor(t reflect.Type, encoding bool) bool {
	return c.hasFuncs && (c.findOverride(t, 0, replacement{}, encoding) >= 0 || c.findOverride(bare(t), 0, replacement{}, encoding) >= 0)
}

// wrapperCoder codes a struct that only embeds another. A function for that one
// serves for the whole, as a method would.
func (ps *planSet) wrapperCoder(sp *structPlan, embedded reflect.Type) coder {
	inner := ps.compile(embedded, fields.Style{})
	return coder{
		func(s *decoding, n int, p mem.Ptr) {
			if s.hasFuncFor(embedded, false) {
				s.decode(inner, n, p)
			} else {
				sp.decode(s, n, p)
			}
		},
		func(e *encoding, p mem.Ptr) error {
			if e.hasFuncFor(embedded, true) {
				return e.encode(inner, p)
			}
			return sp.encode(e, p)
		},
	}
}

package shape

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
)

// A Variant asks for another layout of a struct than its usual one.
type Variant struct {
	// Unexported names those of the struct's own unexported fields that are coded
	// too, with spaces between the names.
	Unexported string
	// Shared joins the [Placement.ID] of each embedded or inline struct that is to
	// be [Shared] rather than flattened.
	Shared string
	// SkipsMistakes leaves out the fields that are declared wrongly, and lists their
	// mistakes, where the first would be the error of the whole struct.
	SkipsMistakes bool
}

func (v Variant) asksFor(field GoField) bool {
	return slices.Contains(strings.Fields(v.Unexported), field.Name)
}

// Variants keeps what an engine has compiled for the variants of one struct. Reading
// takes no lock, as generated code asks for its variant on every call.
type Variants[Plan any] struct {
	latest atomic.Pointer[compiledVariant[Plan]]
}

type compiledVariant[Plan any] struct {
	unexported []string
	shared     string
	plan       *Plan
	next       *compiledVariant[Plan]
}

// Get returns the plan for a variant of s, which compile makes the first time.
func (vs *Variants[Plan]) Get(set *Set, s *Struct, unexported []string, shared string, compile func(*Struct) *Plan) (*Plan, error) {
	for v := vs.latest.Load(); v != nil; v = v.next {
		if slices.Equal(v.unexported, unexported) && v.shared == shared {
			return v.plan, nil
		}
	}
	for _, name := range unexported {
		if field, ok := s.Type.FieldByName(name); !ok || len(field.Index) > 1 {
			return nil, fmt.Errorf("codable: KeyedBy: %v has no field %s", s.Type, name)
		}
	}
	description, err := set.Variant(s.Type, Variant{Unexported: strings.Join(unexported, " "), Shared: shared})
	if err != nil {
		return nil, err
	}
	// If two goroutines race here, one entry is lost, and made again later.
	v := &compiledVariant[Plan]{slices.Clone(unexported), shared, compile(description), vs.latest.Load()}
	vs.latest.Store(v)
	return v.plan, nil
}

// Variant returns another layout of struct type t than that of its Shape.
func (set *Set) Variant(t reflect.Type, variant Variant) (*Struct, error) {
	askCodingOptions(t)
	set.mu.Lock()
	defer set.mu.Unlock()
	s, err := set.describeStruct(t, variant)
	set.finishStructs()
	return s, err
}

// KeyedByError says why v, which is not a pointer to a struct with fields, cannot be
// given to KeyedBy.
func (set *Set) KeyedByError(v any) error {
	if pointer := reflect.ValueOf(v); pointer.Kind() == reflect.Pointer && !pointer.IsNil() {
		if err := set.Of(pointer.Type().Elem()).StructureErr; err != nil {
			return Mistake(err)
		}
	}
	return fmt.Errorf("codable: KeyedBy needs a pointer to a struct with fields, not %T", v)
}

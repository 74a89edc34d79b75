package decode

import (
	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// This file has the rules that refuse a null which the Go type could hold.

// policyRefusesNull applies options.Policies.NullIsNoCollection.
func (s *State) policyRefusesNull(pl *plan) bool {
	if !s.NullIsNoCollection || pl.DecodesItself() {
		return false
	}
	if pl.Kind == shape.Wrapper {
		return s.policyRefusesNull(pl.elem)
	}
	return pl.Kind == shape.Slice || pl.Kind == shape.Map || pl.Kind == shape.Interface
}

// refusesNullElements reports whether the elements of a list or a map must not be null.
func (s *State) refusesNullElements(collection *plan) bool {
	return collection.hasNonNullElements || s.NullIsNoCollection && s.policyRefusesNull(collection.elem)
}

// reportIfNull reports a fault, and true, if element n is null or is an empty value that stands for null.
func (s *State) reportIfNull(element *plan, n int) bool {
	isNull := s.doc.Is(n, storage.KindNull) || s.isEmpty(n) && s.EmptyTextOf(element.Shape) == options.EmptyIsNoValue
	if isNull {
		s.report(fault{DecodingError: check.NullBreach(), node: n})
	}
	return isNull
}

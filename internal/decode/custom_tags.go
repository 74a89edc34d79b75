package decode

import (
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A tag, such as YAML's !secret or CBOR's 32, changes what its value means. So it is a fault
// to read the value and lose the tag. A codable.Value keeps it, and so does a method that asks
// for it or is given the value as it was written. A member that nothing reads may have any tag.

// customTags is the state of that rule in one call. It is zero for a document without tags.
type customTags struct {
	// isOn means that the document has tags. Every plan then goes through decodeCheckingTag.
	isOn bool
	// kept has the nodes whose tags have been kept or asked for.
	kept map[int]bool
	// pending is one more than the node whose tag is judged once its decoder returns, or 0.
	pending int
}

// beginTagCheck is called once the document is known.
func (s *State) beginTagCheck() {
	if s.doc.HasCustomTags() {
		s.tags = customTags{isOn: true, kept: map[int]bool{}}
		s.chooseFastPaths()
	}
}

// keepTag notes that the tag of n, if it has one, is not lost.
func (r *reader) keepTag(n int) {
	if r.tags.isOn && r.doc.CustomTag(n) != "" {
		r.tags.kept[n] = true
	}
}

// wouldLoseTag reports whether n has a tag that nothing has kept, and that no decoder further
// out is going to judge.
func (r *reader) wouldLoseTag(n int) bool {
	return r.tags.isOn && !r.IgnoreTags && r.tags.pending != n+1 && r.doc.CustomTag(n) != "" && !r.tags.kept[n]
}

// decodeCheckingTag is decodeSaving for a document with tags.
func (pl *plan) decodeCheckingTag(s *State, n int, p mem.Ptr) {
	var isRefused bool
	switch {
	case pl.Coder == model.ByFunc || pl.Coder == model.ByOwnMethod || pl.Coder == model.ByFormatMethod:
		if s.wouldLoseTag(n) {
			pl.decodeByCodeThatMayKeepTag(s, n, p)
			return
		}
	case pl.Kind == model.Value && !pl.DecodesItself():
		if s.tags.pending == n+1 {
			s.keepTag(n)
		}
	case s.doc.Is(n, storage.KindNull), pl.Union != nil && pl.Union.Style != model.Untagged && pl.Union.Style != model.InternalTag:
		isRefused = s.refusesTags(n, n+1)
	case pl.Union != nil: // the case is given the same node
	case pl.DecodesItself() || pl.Kind == model.Interface && pl.memory.Value(p).Elem().Kind() != reflect.Pointer:
		isRefused = s.refusesTags(n, s.doc.Next(n)) // no plan will see the values inside
	case pl.Kind != model.Pointer && pl.Kind != model.Optional && pl.Kind != model.Wrapper:
		isRefused = s.refusesTags(n, n+1) || s.refusesTagsOfKeys(n)
	}
	if !isRefused {
		pl.decodeSaving(s, n, p)
	}
}

// decodeByCodeThatMayKeepTag judges the tag afterwards, as a method may ask for it at any time.
func (pl *plan) decodeByCodeThatMayKeepTag(s *State, n int, p mem.Ptr) {
	outer := s.tags.pending
	s.tags.pending = n + 1
	pl.decodeSaving(s, n, p)
	s.tags.pending = outer
	s.refusesTags(n, n+1)
	delete(s.tags.kept, n) // a union may yet give the value to another case
}

// refusesTags reports a fault for each tag that the nodes from first up to end would lose.
func (r *reader) refusesTags(first, end int) (refused bool) {
	for n := first; r.tags.isOn && n < end && !r.halted; n++ {
		if r.wouldLoseTag(n) {
			r.report(r.lostTagFault(n))
			refused = true
		}
	}
	return refused
}

func (r *reader) refusesTagsOfKeys(n int) (refused bool) {
	if r.doc.Is(n, storage.KindObject) {
		for key := range r.doc.Members(n) {
			refused = r.refusesTags(key, key+1) || refused
		}
	}
	return refused
}

func (r *reader) lostTagFault(n int) fault {
	// A tag without a value may be a password that lacks its quotes, so it is not named.
	if _, isLone := r.doc.Box(n).(storage.AnyBox); isLone {
		return corruptFault(n, errors.ErrInvalidValue, "a tag is unknown; quote a string that starts with !")
	}
	return corruptFault(n, errors.ErrInvalidValue, fmt.Sprintf("the tag %.64q is unknown", r.doc.Tag(n)))
}

package encode

import (
	"unicode/utf8"

	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A memberList is the distinct keys of a keys.Set, as one type of writer writes them.
type memberList struct {
	writer mem.TypeID
	next   *memberList // for another type of writer

	// members is nil if the keys cannot be prepared.
	members []member
	// skipWords has an offset in the struct for each field: the field is left out if the
	// word there is 0. It is -1 for a field without such a test. A list of their own lets
	// the loop pass quickly over the many empty fields of a wide struct.
	skipWords []int
}

// A member is a prepared key, with a copy of what the loops need to know of its field.
type member struct {
	fastPath fastPath
	offset   uintptr
	plan     *plan
	name     string
	key      storage.PreparedKey
	// own is set if just this field stands for one in a KeyedBy container.
	own model.OwnField
}

// membersOf returns the list for the current writer. The keys are those of the given
// struct, or with nil those of a method.
func (e *State) membersOf(set *keys.Set, sp *structPlan) *memberList {
	first, _ := set.Prepared.Load().(*memberList)
	for list := first; list != nil; list = list.next {
		if list.isFor(e.members) {
			return list
		}
	}
	// If two goroutines race here, one list is lost, and made again later.
	list := &memberList{writer: mem.DynamicID(e.members), next: first}
	list.prepare(e.members, set, sp)
	set.Prepared.Store(list)
	if sp != nil {
		sp.usualMembers.CompareAndSwap(nil, list)
	}
	return list
}

func (l *memberList) isFor(w storage.MemberWriter) bool { return l.writer == mem.DynamicID(w) }

func (l *memberList) prepare(w storage.MemberWriter, set *keys.Set, sp *structPlan) {
	if set.Err != nil {
		return
	}
	members := make([]member, len(set.Text))
	for i, name := range set.Text {
		if !utf8.ValidString(name) {
			return
		}
		m, text := &members[i], w.PrepareKey(name, sp != nil && sp.fields[i].IntKey)
		if text == nil || len(text) > len(m.key.Text) {
			return
		}
		m.name, m.key.Size = name, uint8(copy(m.key.Text[:], text))
	}
	if l.members = members; sp == nil {
		return
	}
	for i := range members {
		f, m := &sp.fields[i], &members[i]
		m.fastPath, m.offset, m.plan = f.chooseFastPath(), f.offset, f.plan
		if l.skipWords = append(l.skipWords, -1); f.emptyTest == wordIs0 && !f.inSection {
			l.skipWords[i] = int(f.offset + f.wordOffset)
		}
	}
	for i := range sp.OwnFields {
		if own := &sp.OwnFields[i]; sp.IsMember(own) {
			members[own.First].own = *own
		}
	}
}

// chooseFastPath spares the commonest fields the call of preparedMember, and the step
// in the path. It assumes that the field's skip word has been tested.
func (f *field) chooseFastPath() fastPath {
	switch path := f.plan.fastPath; {
	case path == fastBool && f.emptyTest == byteIs0 && !f.inSection && f.isOmitted == nil:
		return fastBoolIfTrue
	case f.needsMoreThanSkipWord():
		return noFastPath
	case path == fastString || path == fastInt64 || path == fastBool:
		return path
	case path == fastPointer && f.emptyTest == wordIs0 && f.plan.elem.fastPath == fastString:
		return fastStringPointer
	}
	return fastMember
}

// needsMoreThanSkipWord reports whether only field.written can find the field's value.
func (f *field) needsMoreThanSkipWord() bool {
	return f.inSection || f.isOmitted != nil || f.emptyTest != noEmptyTest && f.emptyTest != wordIs0
}

// isSkipped tests one of a memberList's skip words in the struct at base.
func isSkipped(base mem.Ptr, skipWord int) bool {
	return skipWord >= 0 && *mem.At[uintptr](mem.Add(base, uintptr(skipWord))) == 0
}

// valueIn returns the member's field in the struct at base.
func valueIn[T any](base mem.Ptr, m *member) T { return *mem.At[T](mem.Add(base, m.offset)) }

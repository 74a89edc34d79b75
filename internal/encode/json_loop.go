package encode

import (
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/internal/lib/mem"
)

// This file writes structs and lists as JSON without calling a storage.Writer, and without
// keeping State.path. It knows only the commonest types. Any other value it hands to that
// value's plan and then goes on, so nothing is written twice and no method is called twice.

// A jsonFrame is a list of steps that the loop is running, for one value or for each element
// of an array. The frames become a path only for an error, or for a plan that takes over.
type jsonFrame struct {
	// caller is the step that has led here, and callerBase the value of its frame.
	// They are nil in the frame that writeJSON has pushed.
	caller     *jsonStep
	callerBase mem.Ptr
	// depth is the length of the path to the value.
	depth int

	// These are for an array, which is not empty. Otherwise length is 0.
	index, length int
	element       *plan

	// isInPath means that State.path leads to the frame's current value.
	isInPath bool
}

func (e *State) frame() *jsonFrame { return &e.frames[len(e.frames)-1] }

// push adds a frame. Setting its fields in place is 4% quicker than appending a literal,
// which Go builds elsewhere and copies.
func (e *State) push(caller *jsonStep, callerBase mem.Ptr, depth int, element *plan, length int) {
	e.frames = append(e.frames, jsonFrame{})
	f := e.frame()
	f.caller, f.callerBase, f.depth, f.element, f.length = caller, callerBase, depth, element, length
}

// depthOf returns the length of the path to the value of a step in the top frame.
func (e *State) depthOf(s *jsonStep) int { return e.frame().depth + len(s.path) }

// locate makes State.path lead to the value of a step in the top frame. It redoes only the
// frames that have changed, which keeps the work linear however deep they lie.
func (e *State) locate(s *jsonStep) {
	first := len(e.frames)
	for first > 0 && !e.frames[first-1].isInPath {
		first--
	}
	for i := first; i < len(e.frames); i++ {
		f := &e.frames[i]
		if f.isInPath = true; f.caller != nil {
			e.path = append(e.path[:e.frames[i-1].depth], f.caller.path...)
		}
		if f.length > 0 {
			e.path = append(e.path[:f.depth-1], errors.CodingKey{Index: f.index, IsIndex: true})
		}
	}
	e.path = e.path[:e.frame().depth]
	for _, key := range s.path {
		e.descend(key)
	}
}

// writeJSON runs the steps from s on the value at base, whose key has been written. With an
// element's plan and a length, it runs them on that many elements of the open array.
//
// All that the loop needs only now and then is in its frames, since Go reloads every
// local variable after each call.
func (e *State) writeJSON(s *jsonStep, base mem.Ptr, element *plan, length int) error {
	e.push(nil, nil, len(e.path), element, length)
	for buf := e.json.Buf; ; {
		for isSkipped(base, s.skipWord) {
			s = s.next()
		}
		p := mem.Add(base, s.offset)
		switch s.kind {
		case valueAtOffset:
		case valueOfField:
			if p = s.field.written(p); p == nil {
				s = s.next()
				continue
			}
		default:
			if s.bracket != 0 {
				if buf = jsonevents.AppendEnd(buf, s.bracket); e.json.Indents() {
					buf = e.json.IndentEnd(buf, e.depthOf(s))
				}
			}
			if !s.isLast {
				s = s.next()
				continue
			}
			f := e.frame()
			if f.index++; f.index < f.length {
				s, base, f.isInPath = f.element.jsonSteps.Load(), mem.Add(base, f.element.memory.Size()), false
				continue
			}
			if e.frames = e.frames[:len(e.frames)-1]; f.caller == nil {
				e.json.Buf, e.json.Depth, e.path = buf, f.depth, e.path[:f.depth]
				return nil
			}
			s, base, f.callerBase = f.caller.next(), f.callerBase, nil // a pooled frame must not keep the value alive
			if f.length > 0 {
				if buf = jsonevents.AppendEnd(buf, ']'); e.json.Indents() {
					buf = e.json.IndentEnd(buf, f.depth-1)
				}
			}
			continue
		}

		if !e.json.Indents() && jsonevents.HasRoomFor(buf, &s.key) {
			buf = jsonevents.AppendShortKey(buf, &s.key)
		} else {
			buf = e.json.AppendKey(buf, &s.key, e.depthOf(s))
		}
		if s.isPointer {
			if p = *mem.At[mem.Ptr](p); p == nil {
				buf, s = jsonevents.Null.Append(buf), s.next()
				continue
			}
		}

		// A case that has written its value continues the loop. Any other leaves the value to its plan.
		switch s.op {
		case fastString:
			var isValid bool
			if buf, isValid = e.json.AppendString(buf, *mem.At[string](p)); isValid {
				s = s.next()
				continue
			}
		case fastInt64:
			buf, s = jsonevents.AppendInt(buf, *mem.At[int64](p)), s.next()
			continue
		case fastInt32:
			buf, s = jsonevents.AppendInt(buf, int64(*mem.At[int32](p))), s.next()
			continue
		case fastBool:
			buf, s = jsonevents.Bool(*mem.At[bool](p)).Append(buf), s.next()
			continue
		case fastFloat64:
			if v := *mem.At[float64](p); isFinite(v) {
				buf, s = jsonevents.AppendFloat(buf, v), s.next()
				continue
			}
		case fastInterface:
			if mem.IsNil(p) {
				buf, s = jsonevents.Null.Append(buf), s.next()
				continue
			}
		case fastBracket:
			if e.depthOf(s) >= e.MaxDepth {
				e.locate(s)
				return e.tooDeep()
			}
			buf, s = jsonevents.Bracket(s.bracket).Append(buf), s.next()
			continue
		case fastStruct:
			e.push(s, base, e.depthOf(s), nil, 0)
			s, base = e.jsonStepsOf(s.plan), p
			continue
		case fastSlice, fastArray:
			first, length := p, s.plan.length
			if s.op == fastSlice {
				if first, length = mem.At[mem.Slice](p).Data, mem.At[mem.Slice](p).Len; e.writesNull(p) {
					buf, s = jsonevents.Null.Append(buf), s.next()
					continue
				}
			}
			switch depth := e.depthOf(s); {
			case depth >= e.MaxDepth:
			case length == 0:
				buf, s = jsonevents.EmptyArray.Append(buf), s.next()
				continue
			default:
				e.push(s, base, depth+1, s.plan.elem, length)
				buf, s, base = jsonevents.Bracket('[').Append(buf), e.jsonStepsOf(s.plan.elem), first
				continue
			}
		}
		e.json.Buf, e.json.Depth = buf, e.depthOf(s)
		needsPath := s.op != fastScalar
		if needsPath {
			e.locate(s)
		}
		if err := s.plan.encode(e, p); err != nil {
			if !needsPath {
				e.locate(s)
			}
			return err
		}
		buf, s = e.json.Buf, s.next()
	}
}

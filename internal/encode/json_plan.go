package encode

import (
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// This file flattens a plan into a list of steps, for the loop in json_loop.go. A struct is
// a step for each bracket and field, and so is each struct that lies inside its memory.
// Only pointers and lists lead to other steps, which are made when they are first needed.

// A jsonStep writes a key and its value, or ends something. A list of them is known by the
// address of its first, and ends with a step that isLast.
type jsonStep struct {
	// skipWord is as in a memberList.
	skipWord int
	offset   uintptr
	op       fastPath
	kind     stepKind
	// isPointer means that offset leads to a pointer. Op and plan are for what that points to.
	isPointer bool
	isLast    bool
	key       storage.PreparedKey

	field *field
	plan  *plan
	// path leads to the value from that of the whole list of steps.
	path errors.Path
}

type stepKind uint8

const (
	valueAtOffset stepKind = iota
	valueOfField           // the field says whether and where there is one, and offset leads to its struct
	endOfObject
	endOfValue // for a list of steps that does not end with an object's bracket
)

// next must not be called on the last step. Against an index into a slice, it leaves
// the loop three more registers.
func (s *jsonStep) next() *jsonStep { return mem.Next(s) }

// flatten makes the steps for an element, or for what a pointer points to.
func (e *State) flatten(pl *plan) *jsonStep {
	first := finishSteps(e.appendSteps(nil, jsonStep{skipWord: -1, plan: pl}))
	pl.jsonSteps.Store(first)
	return first
}

func finishSteps(steps []jsonStep) *jsonStep {
	if steps[len(steps)-1].kind != endOfObject {
		steps = append(steps, jsonStep{skipWord: -1, kind: endOfValue})
	}
	steps[len(steps)-1].isLast = true
	return &steps[0]
}

// appendSteps completes a step that has its place and its plan.
func (e *State) appendSteps(steps []jsonStep, step jsonStep) []jsonStep {
	if step.isPointer = step.plan.fastPath == fastPointer; step.isPointer {
		step.plan = step.plan.elem
	}
	switch step.op = step.plan.fastPath; {
	case step.op != fastStruct:
	case !step.plan.fields.HasOnlyOwnKeys || e.membersOf(step.plan.fields.Keys, step.plan.fields).members == nil:
		step.op = noFastPath
	case !step.isPointer && step.kind == valueAtOffset:
		return e.appendStructSteps(steps, step, step.plan.fields)
	}
	return append(steps, step)
}

// appendStructSteps takes a struct whose keys are all its own, and can be prepared.
func (e *State) appendStructSteps(steps []jsonStep, begin jsonStep, sp *structPlan) []jsonStep {
	begin.op = fastBeginObject
	steps = append(steps, begin)
	list := e.membersOf(sp.Keys, sp)
	for i, m := range list.members {
		step := jsonStep{skipWord: -1, offset: begin.offset, key: m.key, plan: m.plan, path: slices.Concat(begin.path, errors.Path{{Name: m.name}})}
		if list.skipWords[i] >= 0 {
			step.skipWord = int(begin.offset) + list.skipWords[i]
		}
		if f := &sp.fields[i]; f.needsMoreThanSkipWord() {
			step.kind, step.field = valueOfField, f
		} else {
			step.offset += f.offset
		}
		steps = e.appendSteps(steps, step)
	}
	return append(steps, jsonStep{skipWord: -1, kind: endOfObject, path: begin.path})
}

package encode

import (
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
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
	bracket   byte // or 0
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
	endOfValue             // with its closing bracket, if it has one
)

// next must not be called on the last step. An index into a slice would take three more of
// the loop's registers.
func (s *jsonStep) next() *jsonStep { return mem.Next(s) }

// jsonStepsOf returns the steps for an element, or for what a pointer points to.
func (e *State) jsonStepsOf(pl *plan) *jsonStep {
	if pl.jsonSteps.Load() == nil {
		pl.jsonSteps.Store(finishSteps(e.appendSteps(nil, jsonStep{skipWord: -1, plan: pl})))
	}
	return pl.jsonSteps.Load()
}

func finishSteps(steps []jsonStep) *jsonStep {
	if steps[len(steps)-1].kind != endOfValue {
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
	isInPlace := !step.isPointer && step.kind == valueAtOffset
	switch step.op = step.plan.fastPath; {
	case step.op == fastArray && isInPlace && step.plan.length <= maxUnrolled && step.plan.elem.Kind <= model.Float:
		return e.appendArraySteps(steps, step)
	case step.op != fastStruct:
	case !step.plan.fields.HasOnlyOwnKeys || e.membersOf(step.plan.fields.Keys, step.plan.fields).members == nil:
		step.op = noFastPath
	case isInPlace:
		return e.appendStructSteps(steps, step, step.plan.fields)
	}
	return append(steps, step)
}

// maxUnrolled is the length up to which an array of scalars, such as a point or a colour,
// has a step for each element. Not pushing a frame saves a tenth on a list of points.
const maxUnrolled = 4

func (e *State) appendArraySteps(steps []jsonStep, begin jsonStep) []jsonStep {
	begin.op, begin.bracket = fastBracket, '['
	steps = append(steps, begin)
	for i, element := 0, begin.plan.elem; i < begin.plan.length; i++ {
		offset := begin.offset + uintptr(i)*element.memory.Size()
		steps = e.appendSteps(steps, jsonStep{skipWord: -1, offset: offset, plan: element, path: begin.path.Index(i)})
	}
	return append(steps, jsonStep{skipWord: -1, kind: endOfValue, bracket: ']', path: begin.path})
}

// appendStructSteps takes a struct whose keys are all its own, and can be prepared.
func (e *State) appendStructSteps(steps []jsonStep, begin jsonStep, sp *structPlan) []jsonStep {
	begin.op, begin.bracket = fastBracket, '{'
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
	return append(steps, jsonStep{skipWord: -1, kind: endOfValue, bracket: '}', path: begin.path})
}

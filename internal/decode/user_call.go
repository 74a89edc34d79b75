package decode

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// userCalls is what the user's methods and functions hold while they run.
type userCalls struct {
	frames mem.Stack[frame]
	// splits has the lists that they have opened inside scalars.
	splits []split
	// issued has the faults that were handed to them.
	issued *issuedFaults
}

// A recursionGuard counts how often decoding has come back to the same node, as
// it does when a DecodeFrom hands its whole value to another type.
type recursionGuard struct {
	node, calls int
}

// maxRecursion is far more than the number of types that ever hand one value on.
const maxRecursion = 100

// enterNode counts a decoder of type t at n, and reports whether it may go on. The
// caller puts s.recursion back afterwards.
func (s *State) enterNode(t reflect.Type, n int) bool {
	if n > s.recursion.node {
		s.recursion = recursionGuard{node: n}
	} else if s.recursion.calls++; s.recursion.calls > maxRecursion {
		s.abort(fmt.Errorf("codable: %v decodes itself again without end; inside DecodeFrom, use DecodeFields", t))
	}
	return !s.halted
}

// guarded runs decode, which stays at node n, unless that has happened too often.
func (s *State) guarded(t reflect.Type, n int, decode func()) {
	outer := s.recursion
	if s.enterNode(t, n) {
		decode()
	}
	s.recursion = outer
}

// A userCall is a run of a DecodeFrom or a DecodeFunc, with what is to be put
// back when it returns.
type userCall struct {
	frame *Frame
	// The user's code may recover from a panic, and so skip the code that would put these back.
	outer      scope
	outerOwner owner
	faultLimit int
	leniency   leniency
	// The lengths of the State's lists before the call.
	frames, splits, slots, warnings, issued int
}

// beginCall fills in call, and reports whether the user's code may run.
func (s *State) beginCall(call *userCall, t reflect.Type, n int) bool {
	call.outer, call.outerOwner, call.faultLimit, call.leniency = s.scope, s.owner, s.faultLimit, s.leniency
	call.frames, call.splits = s.frames.Depth(), len(s.splits)
	call.slots, call.warnings, call.issued = len(s.slots), len(s.warnings), s.issued.count()
	if !s.enterNode(t, n) {
		s.scope = call.outer
		return false
	}
	s.untagged.noteUserCode(s.doc, n)
	s.own(n, len(s.reads))
	call.frame = s.pushFrame(n, s.owner.reads)
	return true
}

// endCall takes what the user's code returned.
func (s *State) endCall(call *userCall, err error) {
	n := int(call.frame.node)
	// After an early return, the keys that were not read need not be unknown.
	complete := err == nil || call.frame.decodedFields || isJoin(err)
	if !complete && !call.frame.decodedWhole {
		s.uncountedReads++
	}
	readsByTags, withholds := call.frame.readsByTags, false
	s.frames.PopTo(call.frames)
	if len(s.splits) > call.splits {
		s.closeSplits(call.splits)
	}
	s.slots = s.slots[:call.slots]
	s.scope, s.faultLimit, s.leniency = call.outer, call.faultLimit, call.leniency
	if err != nil {
		start := s.mark()
		s.collectUserErrors(n, err)
		withholds = s.isOpen(n) && s.judgeEarlyError(n, readsByTags, start)
	} else {
		s.issued.forgetAfter(call.issued, s.budget)
		if len(s.warnings) > call.warnings {
			kept := slices.DeleteFunc(s.warnings[call.warnings:], func(w warning) bool { return w.provisional })
			s.warnings = s.warnings[:call.warnings+len(kept)]
		}
	}
	if s.release(call.outerOwner, err != nil, complete); withholds {
		s.withhold(n)
	}
}

// isJoin reports whether err comes from errors.Join, the sign of a method that
// has gone on after its first fault.
func isJoin(err error) bool {
	_, isList := err.(errors.List) //nolint:errorlint // the outermost error is meant
	_, joins := err.(interface{ Unwrap() []error })
	return joins && !isList
}

// errorSince ends a call of a container's method. The faults since start pass to
// the user's code, and count only if that returns them.
func (s *State) errorSince(start mark) error {
	if !s.failedSince(start) {
		return nil
	}
	return s.handOverFaults(start)
}

func (s *State) handOverFaults(start mark) error {
	if s.fatal != nil {
		return s.fatal
	}
	list := s.inOrder(s.faults[start.faults:])
	list = list[:min(len(list), storage.MaxFaults+1)]
	for i := start.reads; i < len(s.reads); i++ {
		if r := &s.reads[i]; !r.opensObject() && r.what != keyByRest {
			r.what = failedRead
		}
	}
	for i := start.warnings; i < len(s.warnings); i++ {
		s.warnings[i].provisional = true
	}
	s.faults, s.warned = s.faults[:start.faults], start.warned
	s.updateHalted()
	for _, e := range list {
		_ = s.issue(e)
	}
	if s.fatal != nil {
		return s.fatal
	}
	return list
}

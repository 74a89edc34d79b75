package codable

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/mem"
)

// An attempt is a point to come back to, for decoding that may fail without
// failing the call.
type attempt struct {
	faults, warnings, reads int
}

func (s *decoding) attempt() attempt { return attempt{len(s.faults), len(s.warnings), len(s.reads)} }

func (s *decoding) failed(a attempt) bool { return len(s.faults) > a.faults || s.halted }

// undo forgets all that has happened since a.
func (s *decoding) undo(a attempt) {
	s.faults, s.warnings, s.reads = s.faults[:a.faults], s.warnings[:a.warnings], s.reads[:a.reads]
	s.halted = s.fatal != nil || len(s.faults) >= s.quota
}

// decodeOrDrop decodes a value of a lossy field. One that does not fit becomes
// a warning.
func (s *decoding) decodeOrDrop(pl *plan, n int, p mem.Ptr) (kept bool) {
	a, quota := s.attempt(), s.quota
	s.quota = a.faults + 1
	s.decode(pl, n, p)
	s.quota = quota
	return !s.dropped(a)
}

// dropped turns a failure since a into one warning.
func (s *decoding) dropped(a attempt) bool {
	if !s.failed(a) {
		return false
	}
	if s.fatal == nil && s.sampleDepth == 0 { // a default must fit in full
		first := s.faults[a.faults]
		s.undo(a)
		s.warn(first)
	}
	return true
}

// outcome ends a container's call. Its faults pass to the user's code, and
// count only if they are returned.
func (s *decoding) outcome(a attempt) error {
	if !s.failed(a) {
		return nil
	}
	return s.handOver(a)
}

func (s *decoding) handOver(a attempt) error {
	if s.fatal != nil {
		return s.fatal
	}
	list := s.inOrder(s.faults[a.faults:])
	for i := a.reads; i < len(s.reads); i++ {
		if what := s.reads[i].what; what != opened && what != byRest {
			s.reads[i].what = onlyTried
		}
	}
	for i := a.warnings; i < len(s.warnings); i++ {
		s.warnings[i].moot = true
	}
	s.undo(attempt{a.faults, len(s.warnings), len(s.reads)})
	list = list[:min(len(list), mostFaults+1)]
	for _, e := range list {
		_ = s.issue(e)
	}
	if s.fatal != nil {
		return s.fatal
	}
	return list
}

// A call is a run of the user's code, a DecodeFrom or a DecodeFunc.
type call struct {
	decoder  *decoder
	outer    scope
	frames   int
	slots    int
	warnings int
	issued   int
}

// mostStandstill is far more than the types that ever hand one value on.
const mostStandstill = 100

// guard stops decoding that comes back to n without end. The caller puts
// s.standstill back.
func (s *decoding) guard(t reflect.Type, n int) bool {
	if n > s.standstill.node {
		s.standstill.node, s.standstill.calls = n, 0
	} else if s.standstill.calls++; s.standstill.calls > mostStandstill {
		s.abort(fmt.Errorf("codable: %v decodes itself again without end; inside DecodeFrom, use DecodeFields", t))
	}
	return !s.halted
}

func (s *decoding) enter(t reflect.Type, n int) (c call, ok bool) {
	c = call{outer: s.scope, frames: s.frames.Depth(), slots: len(s.slots), warnings: len(s.warnings), issued: s.issued.count()}
	if !s.guard(t, n) {
		s.scope = c.outer
		return c, false
	}
	s.own(n)
	c.decoder = (*decoder)(s.push(n, s.owner.reads))
	return c, true
}

// leave takes what the user's code returned.
func (s *decoding) leave(c call, err error) {
	n := int(c.decoder.node)
	// After an early return, the keys not yet read need not be unknown.
	complete := err == nil || c.decoder.complete || isJoin(err)
	if !complete && !c.decoder.handedOn {
		s.blindReads++
	}
	if err == nil && s.issued != nil {
		s.issued.discard(c.issued)
	}
	s.frames.PopTo(c.frames)
	s.slots = s.slots[:c.slots]
	own := s.owner
	s.scope = c.outer
	s.owner = own
	if err != nil {
		s.absorb(n, err)
	} else if len(s.warnings) > c.warnings {
		kept := slices.DeleteFunc(s.warnings[c.warnings:], func(w warning) bool { return w.moot })
		s.warnings = s.warnings[:c.warnings+len(kept)]
	}
	s.release(c.outer.owner, err != nil, complete)
}

func isJoin(err error) bool {
	_, isList := err.(ErrorList) //nolint:errorlint // the outermost error is meant
	_, joins := err.(interface{ Unwrap() []error })
	return joins && !isList
}

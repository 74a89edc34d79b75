package codable

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/errors"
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
	if s.fatal == nil {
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
		if s.reads[i].what != opened {
			s.reads[i].what = onlyTried
		}
	}
	for i := a.warnings; i < len(s.warnings); i++ {
		s.warnings[i].moot = true
	}
	s.undo(attempt{a.faults, len(s.warnings), len(s.reads)})
	return list[:min(len(list), mostFaults+1)]
}

// A call is a run of the user's code, a DecodeFrom or a DecodeFunc.
type call struct {
	decoder  *decoder
	outer    scope
	frames   int
	slots    int
	warnings int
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
	c = call{outer: s.scope, frames: s.frames.Depth(), slots: len(s.slots), warnings: len(s.warnings)}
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
	complete := err == nil || c.decoder.complete || s.unknownKeys != ignoreUnknown && isJoin(err)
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
	_, isList := err.(ErrorList)                    //nolint:errorlint // the outermost error is meant
	_, joins := err.(interface{ Unwrap() []error }) //nolint:errorlint // likewise
	return joins && !isList
}

// absorb takes back the faults in err, and makes one of any other error.
func (s *decoding) absorb(n int, err error) {
	if s.fatal != nil {
		return
	}
	faults, others := errors.Split(err)
	if len(faults)+len(others) == 0 {
		others = []error{fmt.Errorf("DecodeFrom returned a %T that is empty, but not nil", err)} //nolint:staticcheck // a name
	}
	for i, e := range faults {
		switch {
		case !s.doc.Encloses(n, e.Path): // about some other document
			others = append(others, e)
		case i <= mostFaults:
			s.faults = append(s.faults, fault{DecodingError: s.reconsider(e), node: n, located: true})
		default:
			s.faults = append(s.faults, fault{DecodingError: e, node: n, located: true})
		}
	}
	for _, other := range others {
		s.faults = append(s.faults, corruptFault(n, other, ""))
	}
	s.halted = len(s.faults) >= s.quota
}

// reconsider takes back the suggestion of a key that was read after all.
func (s *decoding) reconsider(e *DecodingError) *DecodingError {
	if e.Kind != ErrKeyNotFound || e.Suggestion == "" {
		return e
	}
	for _, r := range s.reads[s.owner.reads:] {
		key := int(r.node)
		if s.doc.Is(key, KindString) && string(s.doc.Text(key)) == e.Suggestion {
			if path := s.doc.Path(key); len(path) <= len(e.Path) && slices.Equal(path[:len(path)-1], e.Path[:len(path)-1]) {
				without := *e
				without.Suggestion = ""
				return &without
			}
		}
	}
	return e
}

package codable

import (
	"fmt"
	"reflect"
	"sync"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// A decoding is the state of one call. Plans and containers share it, and so
// nest freely and fail alike.
type decoding struct {
	*config
	doc    *storage.Document
	routes uint64 // the config's, nearer to hand
	halted bool   // a fatal error or the quota of faults has been reached
	scope

	faults   []fault
	warnings []warning
	fatal    error // ends the call, whatever a DecodeFrom does with it
	issued   *issued

	reads  []read
	absent []absence
	slots  []slot
	marks  marks

	frames storage.Stack[frame]
	tried  map[trialKey]trial // see union.tryCases
	// progress counts the keys that were found, to rank the cases of a union.
	progress int
	// blindReads counts the decoders of which progress does not tell whether their
	// keys are there: those that took a value whole, or gave up early.
	blindReads int

	frozen      bool // doc is a Value's, and never changes
	sampleDepth int  // above 0 if doc is a tag's
	excused     map[*checkState]bool

	builder storage.Builder
	arena   mem.Arena
}

// A scope is what holds while one value is decoded, and is put back afterwards.
type scope struct {
	leniency  leniency
	quota     int // the number of faults that halts
	owner     owner
	replacing replacement
	trying    bool // the cases of an untagged union
	// standstill counts the calls of user code that stand at one node.
	standstill struct{ node, calls int }
}

var decodings = sync.Pool{New: func() any { return new(decoding) }}

func newDecoding(c *config) *decoding {
	s := decodings.Get().(*decoding)
	s.config, s.routes = c, c.routes
	s.scope = scope{quota: mostFaults + 1, owner: owner{node: -1}}
	if c.failFast {
		s.quota = 1
	}
	if c.coerce {
		s.leniency = coercing
	}
	return s
}

// parse has fill write the document for a target.
func (s *decoding) parse(size int, fill func(*storage.Builder) error, target *plan) bool {
	b := &s.builder
	b.Reset(&s.Settings, size)
	var err error
	if size > s.MaxSize {
		err = b.Fault(0, ErrLimit, fmt.Sprintf("the document is larger than %d bytes", s.MaxSize))
	} else if err = fill(b); err == nil {
		if s.doc, err = b.Finish(); err != nil && Errors(err) == nil {
			s.abort(err) // the backend's mistake, not the sender's
		}
	} else if doc, unfinished := b.Finish(); unfinished == nil && doc.IsBlank(0) && takesBlank(target.Type.Type) {
		s.doc, err = doc, nil
	}
	if err != nil {
		if faults := Errors(err); faults != nil {
			s.abort(ErrorList(faults))
		} else {
			s.abort(ErrorList{{Kind: ErrDataCorrupted, Err: fmt.Errorf("%w: %w", ErrSyntax, err)}})
		}
	}
	return err == nil
}

// reach returns the value at path from n, which must be there.
func (s *decoding) reach(n int, path errors.Path) (at int, ok bool) {
	at, left, ok := s.follow(n, path)
	if ok && len(left) > 0 && s.doc.Is(at, KindNull) {
		s.report(s.mismatchFault(at, containerFor(left[0]).String()))
	} else if ok && len(left) > 0 {
		s.report(s.missingFault(at, left[:1], nil))
	}
	s.reads, s.absent = s.reads[:0], nil
	return at, ok && len(left) == 0
}

func containerFor(step CodingKey) Kind {
	if step.IsIndex {
		return KindArray
	}
	return KindObject
}

// follow walks from n along path. It stops at an absent step or in front of a
// null, and returns the steps that are left.
func (s *decoding) follow(n int, path errors.Path) (at int, left errors.Path, ok bool) {
	for i, step := range path {
		want, next := containerFor(step), 0
		switch {
		case s.doc.Is(n, KindNull):
			return n, path[i:], true
		case !s.doc.Is(n, want):
			s.mismatch(n, want.String())
			return n, nil, false
		case step.IsIndex:
			next, _ = s.doc.Element(n, step.Index)
		default:
			s.open(n)
			if next, ok = s.member(n, step.Name); !ok {
				return n, nil, false
			}
		}
		if next == 0 {
			return n, path[i:], true
		}
		n = next
	}
	return n, nil, true
}

// run decodes the value at path from n. A panic leaves no frame in working order.
func (s *decoding) run(pl *plan, n int, path errors.Path, p mem.Ptr) {
	defer s.frames.Close()
	if len(path) == 0 {
		s.decode(pl, n, p)
	} else if n, ok := s.reach(n, path); ok {
		s.decode(pl, n, p)
	}
}

// finish ends the call, and returns its error. After a panic it is not reached,
// so the pool never gets a state that is half used.
func (s *decoding) finish() (err error) {
	if s.fatal != nil || len(s.faults)+len(s.warnings) > 0 {
		err = s.result()
		s.deliverWarnings()
		s.faults, s.warnings, s.fatal, s.halted = nil, nil, nil, false
	}
	s.builder.Reset(nil, -1)
	s.config, s.doc, s.excused, s.absent, s.frozen, s.sampleDepth = nil, nil, nil, nil, false, 0
	const mostKept = 1 << 16
	if s.reads = s.reads[:0]; cap(s.reads)+cap(s.slots)+cap(s.marks.flags)/16 > mostKept {
		s.reads, s.slots, s.marks = nil, nil, marks{}
	}
	s.slots, s.tried, s.issued = s.slots[:0], nil, nil
	decodings.Put(s)
	return err
}

// takesBlank reports whether an empty document is an object to t.
func takesBlank(t reflect.Type) bool {
	t = bare(t)
	return t.Kind() == reflect.Map || t.Kind() == reflect.Struct && !isBuiltin(t)
}

// isNull also takes an empty document for null.
func (s *decoding) isNull(n int) bool { return s.doc.Is(n, KindNull) || s.doc.IsBlank(n) }

package decode

import (
	"fmt"
	"reflect"
	"sync"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A State is one call in progress. It is the last of three layers: a reader takes single values from
// the document, a keyReader also tracks which keys were read, and a State runs plans on the target.
type State struct {
	keyReader
	plans *planSet

	// watchesValues is 1 if a mode of the call must see every value. See decoderOf.
	watchesValues uint8
	fastPaths     fastPath // a mask

	scope
	journal
	userCalls
	untagged  untaggedMemo
	onePass   onePass
	ownBudget storage.Budget // see reader.budget

	// These hold memory that calls reuse.
	slots   []slot
	builder storage.Builder
	guesses fieldGuesses
}

// A scope is what holds while one value is decoded, and is put back afterwards.
type scope struct {
	patch     patchMode
	replacing replacement
	// filledInterface is the interface whose function is at work on a variable of that type, or nil.
	// The types that it decodes for the variable have the interface too, and must not go back to it.
	filledInterface reflect.Type
	recursion       recursionGuard
	// onlyElement is one more than the node that is being read as a list of one, or 0.
	onlyElement int
	// textDepth counts the strings that the document lies in, by format=json.
	textDepth int
}

var states = sync.Pool{New: func() any { return new(State) }}

func newState(options model.Scope) *State {
	s := states.Get().(*State)
	s.Call, s.scope = options.Call, scope{patch: patchMode{amends: options.Patch}}
	s.faultLimit, s.owner, s.leniency = untilLastFault, noOwner, strict
	if s.FailFast {
		s.faultLimit = 1
	}
	s.tracksUnknown, s.arena.OwnStrings = false, s.CopyStrings
	s.ownBudget, s.budget = s.Budget(0), &s.ownBudget
	s.use(options.Set)
	return s
}

// use puts the options of a Set in force.
func (s *State) use(set *model.Set) {
	if s.Set = set; s.plans == nil || s.plans.set != set {
		s.plans = plansFor(set)
	}
	s.chooseFastPaths()
	if s.Coerce {
		s.leniency = coercing
	}
	s.tracksUnknown = s.tracksUnknown || s.UnknownKeys != model.IgnoreUnknown
}

// chooseFastPaths works out which steps the options and the mode of the call let plans skip.
func (s *State) chooseFastPaths() {
	s.watchesValues, s.fastPaths = 0, allFastPaths
	switch {
	case s.partial.isOn || s.tags.isOn || s.undoLog != nil:
		s.watchesValues, s.fastPaths = 1, noFastPath
	case s.NoFastPaths:
		s.fastPaths = noFastPath
	case s.EmptyIsAbsent || !s.plans.hasPlainScalars:
		s.fastPaths &^= fastContainers
	}
}

// Document decodes doc, which must never change, into the value at p. Its Type may have the
// options of a field.
func Document(call *model.Call, doc *storage.Document, target *model.Type, p mem.Ptr) error {
	s := newState(model.Scope{Call: call, Set: target.Set})
	s.doc, s.docIsImmutable = doc, true
	s.budget.AddInput(doc.InputSize())
	s.root = root{Type: target, depth: doc.Depth(0)}
	if pl := planOf(target); s.checkDeclarations(pl, byOwnCoding) {
		s.run(pl, 0, nil, p)
	}
	return s.finish()
}

// Load decodes into dst the document that fill writes. The size is that of the
// source in bytes, or -1.
func Load(c *model.Config, size int, fill func(*storage.Builder) error, dst any) error {
	if err := c.Err(); err != nil {
		return err
	}
	s := newState(c.Scope())
	if pl, p, ok := s.target(dst, byOwnCoding); ok && s.parse(size, fill, pl, p) {
		path := s.Start
		if path != nil { // a stream may have gone part of the way itself
			path = path[min(len(path), len(s.doc.Origin().Path)):]
		}
		if s.doc.IsOpen(0) {
			s.runPartial(pl, p, func() { s.run(pl, 0, path, p) })
		} else {
			s.run(pl, 0, path, p)
		}
	}
	return s.finish()
}

// parse has fill write the document, and reports whether there is one to decode into the value at p.
func (s *State) parse(size int, fill func(*storage.Builder) error, target *plan, p mem.Ptr) bool {
	b := &s.builder
	b.Reset(&s.Settings, -1)
	// A source without a size is in memory already, so by default only the result has a limit.
	if s.budget.AddInput(max(size, 0)); size >= 0 || s.MaxMemory > 0 {
		b.SpendFrom(s.budget)
	}
	b.SetTarget(s.Target(target.Type))
	if !s.CallerHidesSecrets {
		s.root.Type = target.Type
	}
	if size > s.MaxSize {
		s.abort(errors.List{b.Fault(0, errors.ErrLimit, fmt.Sprintf("the document is larger than %d bytes", s.MaxSize))})
		return false
	}
	if int64(size) > s.budget.Left() { // which a parser is about to copy
		s.abort(errors.List{b.TooLarge(0)})
		return false
	}
	s.offerOnePass(target, p)
	s.arena.Expect(size)
	parseErr := fill(b)
	s.root.depth = max(len(s.Start), b.Target().Depth)
	if s.onePass.HasRead() {
		if parseErr == nil {
			s.onePass.finish(size)
			return false
		}
		s.onePass.Undo()
		b.Adopt(nil)
	}
	doc, err := b.Finish()
	switch {
	case parseErr == nil && err == nil:
		s.doc = doc
	case err == nil && s.keepsRejection(parseErr):
		s.doc = doc
	case isMistake(parseErr), parseErr == model.ErrAbandoned: //nolint:errorlint // it is never wrapped
		s.abort(parseErr)
	case parseErr == nil:
		s.abort(asList(err, err)) // if it is not a fault, the backend has misused the Builder
	case err == nil && doc.IsBlank(0) && target.TakesEmptyDocument():
		s.doc = doc // the format has no empty document, but the target can use its defaults
	default:
		unplaced := &errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: fmt.Errorf("%w: %w", errors.ErrSyntax, parseErr)}
		s.abort(asList(parseErr, errors.List{unplaced}))
	}
	if size < 0 && s.fatal == nil {
		s.budget.AddInput(doc.InputSize())
	}
	return s.fatal == nil
}

// asList returns the faults in err, or if it has none the other error.
func asList(err, otherwise error) error {
	if faults, _ := errors.Split(err); faults != nil {
		return faults
	}
	return otherwise
}

// run decodes the value at path from node n.
func (s *State) run(pl *plan, n int, path errors.Path, p mem.Ptr) {
	// If the user's code panics, it must not be left with a working Decoder.
	defer s.closeFrames()
	s.beginTagCheck()
	if s.patch.amends {
		s.allOrNothing(func() { s.decodeAt(pl, n, path, p) })
	} else {
		s.decodeAt(pl, n, path, p)
	}
}

func (s *State) decodeAt(pl *plan, n int, path errors.Path, p mem.Ptr) {
	if s.root.node, s.root.isReached = n, true; len(path) > 0 {
		s.root.node, s.root.isReached = s.reach(n, path)
	}
	if s.root.isReached {
		s.decodeWithoutKey(pl, s.root.node, p)
	}
}

// finish ends the call, and returns its error. After a panic it is not reached,
// so the pool never gets a State that is half used.
func (s *State) finish() (err error) {
	if s.rejection != nil {
		s.addRejectedFaults()
	}
	if s.fatal != nil || len(s.faults)+len(s.warnings)+s.warned > 0 {
		filter := s.secretFilter()
		if err = filter.Error(s.result()); !s.CallerHidesSecrets {
			err = s.AllWorded(err)
		}
		s.deliverWarnings(filter)
		s.faultList = faultList{}
	}
	s.builder.Reset(nil, -1)
	s.onePass.reset()
	s.arena.Reset()
	s.Call, s.input, s.tags, s.journal, s.issued = nil, input{}, customTags{}, journal{}, nil
	s.reads, s.slots, s.absent = s.reads[:0], s.slots[:0], nil
	const maxPooledKeys = 1 << 16
	if cap(s.reads)+cap(s.slots)+cap(s.marks.flags)/16 > maxPooledKeys {
		s.reads, s.slots, s.marks = nil, nil, marks{}
	}
	states.Put(s)
	return err
}

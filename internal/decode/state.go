package decode

import (
	"fmt"
	"sync"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/undo"
	"github.com/gocodable/gocodable/storage"
)

// A State is one call in progress.
type State struct {
	model.Scope
	plans *planSet
	doc   *storage.Document
	root  root

	// watchesValues is 1 if a mode of the call must see every value. See decoderOf.
	watchesValues uint8
	fastPaths     fastPath // a mask

	// halted means that no more should be decoded: there is a fatal error, or the
	// number of faults has reached the limit.
	halted bool
	scope

	faults   []fault
	warnings []warning
	// fatal ends the call, whatever a DecodeFrom does with the error.
	fatal error
	// rejection has the faults that the backend found in doc, or is nil.
	rejection *Rejection
	// issued has the faults that were handed to the user's code.
	issued *issuedFaults

	keyLog
	slots  []slot
	frames storage.Stack[Frame]
	// splits has the lists that the user's code has opened inside scalars.
	splits []split

	// keysFound counts the keys and tuple elements that were found. It ranks the
	// cases of an untagged union, and tells whether an embedded value is present.
	keysFound int
	// uncountedReads counts the decoders that may have read keys without adding to
	// keysFound, because they took the value whole or returned early.
	uncountedReads int

	// undoLog gets the old content of what is written, or is nil. See undo.go.
	undoLog *undo.Log

	untagged untaggedMemo
	// longNumbers counts the conversions of very long numbers. See withDigitLimit.
	longNumbers int

	// isPartial means that doc has open values, and withheld is the outermost of them
	// that cannot be decoded yet. See partial.go.
	isPartial bool
	withheld  int

	tags customTags

	// docIsImmutable means that a Value may refer to doc without copying it.
	docIsImmutable bool
	// defaultDepth is above 0 if doc holds a value from a tag, not the input.
	defaultDepth int

	builder storage.Builder
	arena   mem.Arena
	guesses fieldGuesses
}

// A scope is what holds while one value is decoded, and is put back afterwards.
type scope struct {
	leniency leniency
	// faultLimit is the length of State.faults at which decoding halts.
	faultLimit int
	owner      owner
	replacing  replacement
	recursion  recursionGuard
	// onlyElement is one more than the node that is being read as a list of one, or 0.
	onlyElement int
	// patching means that the target has a value which the input only amends.
	patching bool
	// inSavedReceiver means that a method is running whose receiver was saved with all that it reaches.
	inSavedReceiver bool
	// textDepth counts the strings that the document lies in, by format=json.
	textDepth int
}

var states = sync.Pool{New: func() any { return new(State) }}

func newState(options model.Scope) *State {
	s := states.Get().(*State)
	s.Call, s.scope = options.Call, scope{faultLimit: MaxFaults + 1, owner: owner{node: -1}, patching: options.Patch}
	if s.FailFast {
		s.faultLimit = 1
	}
	s.tracksUnknown, s.arena.OwnStrings = false, s.CopyStrings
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
	case s.isPartial || s.tags.isOn || s.undoLog != nil:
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
	if pl, p, ok := s.target(dst, byOwnCoding); ok && s.parse(size, fill, pl) {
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

// parse has fill write the document, and reports whether that succeeded.
func (s *State) parse(size int, fill func(*storage.Builder) error, target *plan) bool {
	b := &s.builder
	b.Reset(&s.Settings, size)
	b.SetTarget(s.Target(target.Type))
	if !s.CallerHidesSecrets {
		s.root.Type = target.Type
	}
	if size > s.MaxSize {
		s.abort(errors.List{b.Fault(0, errors.ErrLimit, fmt.Sprintf("the document is larger than %d bytes", s.MaxSize))})
		return false
	}
	parseErr := fill(b)
	s.root.depth = max(len(s.Start), b.Target().Depth)
	doc, err := b.Finish()
	switch {
	case parseErr == nil && err == nil:
		s.doc = doc
	case err == nil && s.keepsRejection(parseErr):
		s.doc = doc
	case isMistake(parseErr):
		s.abort(parseErr)
	case parseErr == nil:
		s.abort(asList(err, err)) // if it is not a fault, the backend has misused the Builder
	case err == nil && doc.IsBlank(0) && target.TakesEmptyDocument():
		s.doc = doc // the format has no empty document, but the target can use its defaults
	default:
		unplaced := &errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: fmt.Errorf("%w: %w", errors.ErrSyntax, parseErr)}
		s.abort(asList(parseErr, errors.List{unplaced}))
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
	if s.patching {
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
	if s.fatal != nil || len(s.faults)+len(s.warnings) > 0 {
		filter := s.secretFilter()
		err = filter.Error(s.result())
		s.deliverWarnings(filter)
		s.faults, s.warnings, s.fatal, s.halted = nil, nil, nil, false
	}
	s.builder.Reset(nil, -1)
	s.root, s.tags = root{}, customTags{}
	s.Call, s.doc, s.docIsImmutable, s.defaultDepth, s.longNumbers = nil, nil, false, 0, 0
	s.undoLog, s.issued = nil, nil
	s.reads, s.slots, s.absent = s.reads[:0], s.slots[:0], nil
	const maxPooledKeys = 1 << 16
	if cap(s.reads)+cap(s.slots)+cap(s.marks.flags)/16 > maxPooledKeys {
		s.reads, s.slots, s.marks = nil, nil, marks{}
	}
	states.Put(s)
	return err
}

// isNull also takes an empty document for null.
func (s *State) isNull(n int) bool { return s.doc.Is(n, storage.KindNull) || s.doc.IsBlank(n) }

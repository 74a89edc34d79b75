package decode

import (
	"math"
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A document may still be arriving. Its open values are those that more input could
// add to: the containers around its end, and perhaps a last string.
//
// What depends on the whole of an open value waits: required keys, defaults, unknown
// keys, lower limits and hooks. An open value that its target cannot show in part,
// such as half a time, is withheld, and counts as absent.

// partialInput is the state of a call whose document has open values.
type partialInput struct {
	isOn bool
	// withheld is the outermost of them that cannot be decoded yet.
	withheld int
}

// nothingWithheld is greater than any node.
const nothingWithheld = math.MaxInt

func (r *reader) isOpen(n int) bool { return r.partial.isOn && r.doc.IsOpen(n) }

// runPartial has run decode a document with open values into the value at p.
//
// To be absent, a value must leave no pointer, element or map entry behind, and
// those are made before its own plan is reached. So if a value turns out to be withheld,
// the writes are undone, the value is cut off the document, and decoding starts again.
func (s *State) runPartial(pl *plan, p mem.Ptr, run func()) {
	s.partial.isOn = true
	s.chooseFastPaths()
	defer func() { s.partial.isOn = false }()
	// Cutting off one value can make a method around it fail in turn. Each round decodes
	// the whole document, so there are only a few before all of it has to wait.
	const maxRounds = 8
	for range maxRounds {
		s.partial.withheld = nothingWithheld
		point, expense := s.savepoint(pl, p), s.beginExpense()
		start := s.try(untilLastFault, run)
		isDone := s.partial.withheld == nothingWithheld && s.fatal == nil
		if s.endSavepoint(point, isDone); isDone {
			return
		}
		s.refund(expense)
		s.rollBack(start)
		if s.issued.forgetAfter(0, s.budget); s.partial.withheld == 0 || s.fatal != nil {
			return
		}
		s.builder.DropOpen(s.partial.withheld)
	}
}

// withhold asks for open value n to be cut off. An object that an outer decoder shares
// stays, as that decoder can still show its own part.
func (k *keyReader) withhold(n int) {
	if k.owner.node != n || !k.doc.Is(n, storage.KindObject) {
		k.partial.withheld = min(k.partial.withheld, n)
	}
}

// mustWait reports whether open value n cannot be decoded yet.
func (s *State) mustWait(pl *plan, n int) bool {
	isContainer := s.doc.Kind(n) >= storage.KindArray
	switch {
	case s.doc.Is(n, storage.KindNull): // it stands for a value that has not begun
		return true
	case pl.Coder == model.ByUnion:
		return !isContainer || !s.hasArrivedTag(pl.Union, n)
	case pl.Coder == model.ByFunc || pl.Coder == model.ByOwnMethod:
		return !isContainer
	case pl.DecodesItself() || (pl.IsBytes || pl.TextForm != nil) && !isContainer:
		return true
	}
	return !isContainer && slices.Contains(kindsReadWhole, pl.Kind)
}

// kindsReadWhole are those that make nothing of the first part of a string.
var kindsReadWhole = []model.Kind{
	model.Bool, model.Int, model.Uint, model.Float, model.Number, model.BigInt, model.BigFloat, model.BigRat,
	model.Time, model.Duration, model.URL,
}

// hasArrivedTag reports whether open container n says which case it is, and has begun
// that case's content. Of an untagged union, a later key could still change the case.
func (r *reader) hasArrivedTag(u *model.Union, n int) bool {
	switch {
	case u.Style == model.Untagged:
		return false
	case !r.doc.Is(n, storage.KindObject):
		return true // which is a fault already
	case u.Style == model.ExternalTag:
		return r.keysThatAreTags(u, n) != nil
	}
	key := r.doc.Find(n, u.TagKey).Last
	hasContent := u.Style == model.InternalTag || r.doc.Find(n, u.ContentKey).Last != 0
	return key != 0 && !r.isOpen(key+1) && hasContent
}

// judgeEarlyError looks at the faults that a method has returned, since start, for open
// value n. The method may have failed only because it misses what is still to come.
func (k *keyReader) judgeEarlyError(n int, readsByTags bool, start mark) (withholds bool) {
	if k.fatal != nil {
		return false
	}
	if !readsByTags {
		k.rollBack(start)
		return true
	}
	// The fields were read as the engine reads them, so its faults are real. The method's
	// own are those that it can have made at the value or at one of its members.
	isOwn := func(f fault) bool {
		byMethod := f.Kind == errors.ErrKeyNotFound || f.Kind == errors.ErrDataCorrupted && !isLibraryCause(f.Err)
		return byMethod && len(f.Path) <= k.doc.Depth(n)+1
	}
	k.faults = k.faults[:start.faults+len(slices.DeleteFunc(k.faults[start.faults:], isOwn))]
	k.updateHalted()
	return false
}

func isLibraryCause(err error) bool {
	return slices.Contains([]error{errors.ErrRange, errors.ErrInvalidValue, errors.ErrConstraint, errors.ErrDuplicateKey, errors.ErrUnknownKey}, err)
}

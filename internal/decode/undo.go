package decode

import (
	"reflect"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/lib/undo"
	"github.com/gocodable/gocodable/internal/model"
)

// Decoding writes straight into the target, and some writes must be taken back: those
// of a failed patch, of a lossy value that is dropped, of a value that a check refuses,
// and of partial input that has to wait. All four set a savepoint first.
//
// After a savepoint, State.undoLog gets the old content of each value just before that
// is written. So the cost follows the input, and not the size of the target. The log is
// nil wherever nothing old can be lost, as in a zero value or in a new list.

// A journal logs what decoding overwrites.
type journal struct {
	// undoLog gets the old content of what is written, or is nil.
	undoLog *undo.Log
	// inSavedReceiver means that a method is running whose receiver was saved with all that it reaches.
	inSavedReceiver bool
}

// A savepoint is a state of one value that decoding can return to. Each must be ended
// by endSavepoint, the latest first.
type savepoint struct {
	outerLog *undo.Log
	mark     undo.Mark
	// zero is the value's address if it was zero. It then needs no log, only clearing.
	zero mem.Ptr
	plan *plan
}

func (s *State) savepoint(pl *plan, p mem.Ptr) savepoint {
	if !pl.memory.IsZero(p) {
		return s.startUndoLog()
	}
	s.save(pl, p)
	return savepoint{outerLog: s.useUndoLog(nil), zero: p, plan: pl}
}

// startUndoLog returns a savepoint for whatever is decoded next.
func (s *State) startUndoLog() savepoint {
	outer := s.undoLog
	if outer == nil {
		s.useUndoLog(new(undo.Log))
	}
	return savepoint{outerLog: outer, mark: s.undoLog.Mark()}
}

// endSavepoint undoes the writes since the savepoint, or keeps them. An earlier savepoint
// can still undo those that are kept.
func (s *State) endSavepoint(point savepoint, keeps bool) {
	switch {
	case keeps:
	case point.zero != nil:
		point.plan.memory.Clear(point.zero)
	default:
		s.undoLog.Restore(point.mark)
	}
	s.useUndoLog(point.outerLog)
}

// useUndoLog makes log, which may be nil, the one in use, and returns the one before.
func (s *State) useUndoLog(log *undo.Log) (outer *undo.Log) {
	if outer = s.undoLog; log != outer {
		s.undoLog = log
		s.chooseFastPaths()
	}
	return outer
}

// saveAndDecode logs what pl may overwrite at p, and then decodes n. Every plan comes
// through here while there is a log.
func (pl *plan) saveAndDecode(s *State, n int, p mem.Ptr) {
	log, inSavedReceiver := s.undoLog, s.inSavedReceiver
	switch {
	case pl.Coder == model.ByUnion:
		s.save(pl, p)
		s.useUndoLog(nil) // its content will be new
	case inSavedReceiver && (pl.Coder == model.ByFunc || pl.Coder == model.ByOwnMethod):
		// To copy all that lies below at each level of a recursive type would take quadratic time.
		log.SaveOneLevel(pl.memory.Value(p))
	case pl.IsByUserCode():
		// The user's code can write to anything that its receiver reaches.
		log.SaveReachable(pl.memory.Value(p))
		s.inSavedReceiver = true
		s.useUndoLog(nil)
	case pl.Kind == model.Slice, pl.canBeNil && mem.IsNil(p):
		s.save(pl, p)
		s.useUndoLog(nil) // as for a union
	case pl.fields == nil || pl.TextForm != nil || pl.Methods.Has(model.Box):
		s.save(pl, p) // a struct is left to its fields, each of which is saved when it is written
	}
	pl.decodeIfArrived(s, n, p)
	s.inSavedReceiver = inSavedReceiver
	s.useUndoLog(log)
}

// save is called before the value at p is written other than by its plan.
func (j *journal) save(pl *plan, p mem.Ptr) {
	if j.undoLog != nil {
		j.undoLog.Save(pl.memory.Value(p))
	}
}

// clear sets the value at p to zero.
func (j *journal) clear(pl *plan, p mem.Ptr) {
	j.save(pl, p)
	pl.memory.Clear(p)
}

// setEntry sets an entry of a map in the target. The zero Value deletes it.
func (j *journal) setEntry(m, key, element reflect.Value) {
	if j.undoLog != nil {
		j.undoLog.SaveKey(m, key)
	}
	m.SetMapIndex(key, element)
}

// reachField returns the address of a field, and makes the embedded pointers on the way.
func (s *State) reachField(f *model.Field, base mem.Ptr) mem.Ptr {
	if pointer := f.NilPointerOnWay(base); pointer != nil {
		if s.spend(0, f.BytesToReach(base)); s.undoLog != nil {
			s.undoLog.Save(reflect.ValueOf(pointer).Elem())
		}
	}
	return f.Reach(base)
}

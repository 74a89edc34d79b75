package decode

import (
	"cmp"
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/storage"
)

// locate returns the error of a fault, with its path and position filled in.
func (r *reader) locate(f fault) *errors.DecodingError {
	if f.located {
		return f.DecodingError
	}
	e := *f.DecodingError
	origin := r.doc.Origin()
	e.Path, e.Position, e.Record = append(r.doc.Path(f.node), f.missing...), r.doc.Position(f.node), origin.Record
	if e.Source == "" && origin.Source != nil {
		e.Source = origin.Source(e.Path)
	}
	if e.Kind == errors.ErrKeyNotFound && e.Detail == "" && origin.NearMiss != nil {
		e.Detail = origin.NearMiss(e.Path)
	}
	if f.previous != 0 {
		e.Previous = r.doc.Position(f.previous)
	}
	if f.suggest != nil {
		e.Suggestion = f.suggest()
	}
	if e.Suggestion != "" && f.wanted != "" {
		e.Expected = f.wanted
	}
	return &e
}

// inOrder returns the faults located and in document order, each once.
func (r *reader) inOrder(faults []fault) errors.List {
	for i, f := range faults {
		faults[i].DecodingError, faults[i].located = r.locate(f), true
	}
	slices.SortStableFunc(faults, func(a, b fault) int {
		if a.Position == (errors.Position{}) && b.Position.Offset == 0 { // the source has no positions
			return cmp.Compare(a.node, b.node)
		}
		return cmp.Compare(a.Position.Offset, b.Position.Offset)
	})
	list := make(errors.List, 0, len(faults))
	for i, f := range faults {
		// Two fields with paths can both fail at the same value on their way.
		if i == 0 || !isSameFault(f.DecodingError, faults[i-1].DecodingError) {
			list = append(list, f.DecodingError)
		}
	}
	return list
}

func isSameFault(a, b *errors.DecodingError) bool {
	if a.Kind == errors.ErrKeyNotFound && len(a.Path) > 0 && a.Path[len(a.Path)-1].Name == secret.Mask {
		return false // two secret keys look alike
	}
	return a.Position == b.Position && a.Err == nil && b.Err == nil && slices.Equal(a.Path, b.Path) && a.Message() == b.Message()
}

// result returns the error of the whole call.
func (r *reader) result() error {
	fatalFaults, isAboutData := r.fatal.(errors.List) //nolint:errorlint // abort got it unwrapped
	switch {
	case r.fatal != nil && !isAboutData:
		return model.ProgramError{Err: r.fatal}
	case len(r.faults) == 0 && r.FailFast && len(fatalFaults) > 1:
		return fatalFaults[:1]
	case len(r.faults) == 0:
		return r.fatal
	case isAboutData:
		r.faults = append(r.faults, fault{DecodingError: fatalFaults[0], node: r.doc.Next(0), located: true})
	}
	list := r.inOrder(r.faults)
	if r.FailFast {
		return list[:1]
	}
	return storage.Capped(list)
}

func (r *reader) offsetOf(f *fault) int64 {
	if f.located {
		return f.Position.Offset
	}
	return r.doc.Offset(f.node)
}

package errors

import (
	"errors"
	"slices"
	"strings"
)

// A List is the faults of one call, in document order. errors.Is and
// errors.As look at each of them.
type List []*DecodingError

// Error returns one line for each fault.
func (l List) Error() string {
	lines := make([]string, len(l))
	for i, e := range l {
		lines[i] = e.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap returns the faults.
func (l List) Unwrap() []error {
	errs := make([]error, len(l))
	for i, e := range l {
		errs[i] = e
	}
	return errs
}

// Split takes apart an error that was built with errors.Join and %w. It
// returns the faults in it, and the parts that hold no fault. A wrapped fault
// keeps its location and gains the words that its wrapper put before it.
func Split(err error) (faults List, others []error) {
	switch err := err.(type) { //nolint:errorlint // it unwraps one layer at a time
	case nil:
		return nil, nil
	case *DecodingError:
		if err == nil {
			return nil, nil
		}
		return List{err}, nil
	case List:
		return slices.Clone(err), nil
	case interface{ Unwrap() []error }:
		for _, part := range err.Unwrap() {
			f, o := Split(part)
			faults, others = append(faults, f...), append(others, o...)
		}
	default:
		inner := errors.Unwrap(err)
		if faults, others = Split(inner); len(faults) > 0 {
			rewrap(faults, err, inner)
		}
	}
	if len(faults) == 0 && !isJoin(err, others) {
		return nil, []error{err}
	}
	return faults, others
}

// isJoin reports whether err says nothing beyond its parts.
func isJoin(err error, parts []error) bool {
	return len(parts) > 1 && err.Error() == errors.Join(parts...).Error()
}

func rewrap(faults List, wrapper, inner error) {
	preface, ok := strings.CutSuffix(wrapper.Error(), inner.Error())
	// Each level of a recursive type adds its words; the first few say enough.
	const longest = 200
	for i, fault := range faults {
		wrapped := *fault
		wrapped.wrappers = append([]error{wrapper}, fault.wrappers...)
		if ok && len(fault.preface) < longest {
			wrapped.preface = preface + fault.preface
		}
		faults[i] = &wrapped
	}
}

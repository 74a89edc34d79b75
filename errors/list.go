package errors

import (
	"errors"
	"reflect"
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

// rewrap replaces each fault by a copy that remembers the wrapper.
func rewrap(faults List, wrapper, inner error) {
	// Each level of a recursive type adds its words; the first few say enough.
	const maxPreface = 200
	preface, isPreface := strings.CutSuffix(wrapper.Error(), inner.Error())
	preface = strings.Clone(preface) // so that it does not keep the whole message
	for i, fault := range faults {
		keepsWords, keepsWrapper := isPreface && len(fault.preface) < maxPreface, fault.isNewWrapper(wrapper)
		if !keepsWords && !keepsWrapper {
			continue
		}
		wrapped := *fault
		if keepsWords {
			wrapped.preface = preface + fault.preface
		}
		if keepsWrapper {
			wrapped.wrappers = append([]error{wrapper}, fault.wrappers...)
		}
		faults[i] = &wrapped
	}
}

// isNewWrapper reports whether a wrapper is worth keeping for errors.Is and errors.As.
// A recursive type wraps its faults again at every level, and each wrapper holds a
// message and a list of all of them. So past the first few, only one of a new type is kept.
func (e *DecodingError) isNewWrapper(wrapper error) bool {
	const alwaysKept = 8
	isSameType := func(other error) bool { return reflect.TypeOf(other) == reflect.TypeOf(wrapper) }
	return len(e.wrappers) < alwaysKept || !slices.ContainsFunc(e.wrappers, isSameType)
}

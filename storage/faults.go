package storage

import (
	"fmt"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/wording"
)

// MaxFaults is the most faults that a call reports. Code that collects faults can stop
// once it has one more.
const MaxFaults = 100

// Capped returns the first [MaxFaults] of a list. If there are more, a note of that follows.
func Capped(list errors.List) errors.List {
	if len(list) <= MaxFaults {
		return list
	}
	next := list[MaxFaults]
	return append(list[:MaxFaults], &errors.DecodingError{
		Kind: errors.ErrDataCorrupted, Err: errors.ErrLimit, Detail: fmt.Sprintf("stopped after %d errors", MaxFaults),
		Path: next.Path, Position: next.Position, Record: next.Record, Source: next.Source,
	})
}

// MaxWarnings is the most warnings that a call delivers, before one that counts the rest.
const MaxWarnings = 1000

// MoreWarnings is an ErrLimit that counts the warnings past [MaxWarnings].
type MoreWarnings int

func (m MoreWarnings) Error() string { return "and " + wording.Count(int(m), "more warning") }

// Unwrap returns ErrLimit.
func (MoreWarnings) Unwrap() error { return errors.ErrLimit }

// Warning returns the last warning of the call.
func (m MoreWarnings) Warning() *errors.DecodingError {
	return &errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: m}
}

// A Rejection is the error of a backend that has written a whole document, but has found
// fault with some values in it, such as those that a yamlcodec.TagFunc refuses. The document is
// decoded all the same, so that the caller gets every fault at once.
type Rejection struct {
	errors.List
	// StandIns has the offsets of the nulls that stand for values which could not be had.
	StandIns map[int64]bool
}

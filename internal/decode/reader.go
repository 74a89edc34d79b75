package decode

import (
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A reader takes single values from the document under the options in force, and reports what is
// wrong with them. It knows nothing of the target.
type reader struct {
	model.Scope
	input
	faultList
	leniency leniency
	partial  partialInput
	tags     customTags
	arena    mem.Arena
	// budget is the call's, which the readers of nested documents share.
	budget *storage.Budget
}

// An input is the document of a call, and what is known about it.
type input struct {
	doc  *storage.Document
	root root
	// docIsImmutable means that a Value may refer to doc without copying it.
	docIsImmutable bool
	// defaultDepth is above 0 if doc holds a value from a tag, not the input.
	defaultDepth int
	// longNumbers counts the conversions of very long numbers. See withDigitLimit.
	longNumbers int
	// documentCost is what was spent for a nested document, and comes back when that is done.
	documentCost int64
	// sharedKeys has the long interned keys that maps have got, by the address of their text.
	sharedKeys map[mem.Ptr]string
	// rejection has the faults that the backend found in doc, or is nil.
	rejection *storage.Rejection
}

// isNull also takes an empty document for null.
func (r *reader) isNull(n int) bool { return r.doc.Is(n, storage.KindNull) || r.doc.IsBlank(n) }

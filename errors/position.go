package errors

import "fmt"

// A Position is a place in the input. In text it counts in the UTF-8 that
// follows a byte-order mark.
type Position struct {
	// Offset is the number of bytes before the place.
	Offset int64
	// Line counts from 1. It is 0 if the format has no lines.
	Line int
	// Column counts characters from 1. It is 0 if the format has no lines.
	Column int
}

// String returns "line 3, column 7", or "offset 12" for a format without
// lines.
func (p Position) String() string {
	if p.Line == 0 {
		return fmt.Sprintf("offset %d", p.Offset)
	}
	return fmt.Sprintf("line %d, column %d", p.Line, p.Column)
}

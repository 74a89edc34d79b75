package errors

// An EncodingError is a value that cannot be written.
type EncodingError struct {
	// Path ends at the value.
	Path Path
	// Err is the cause: one of this package's, or the error of a type's own
	// code.
	Err error
	// Detail says more about Err.
	Detail string
}

// Error returns the fault as one line, such as
//
//	points[3].x: unsupported value: JSON has no NaN or infinity
func (e *EncodingError) Error() string {
	text := "encoding failed"
	if e.Err != nil {
		text = e.Err.Error()
	}
	if e.Detail != "" {
		text += ": " + e.Detail
	}
	if len(e.Path) > 0 {
		text = e.Path.brief() + ": " + text
	}
	return oneLine(text)
}

// Unwrap returns the cause, Err.
func (e *EncodingError) Unwrap() error { return e.Err }

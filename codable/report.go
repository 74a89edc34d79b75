package codable

import "github.com/gocodable/gocodable/internal/report"

// Report returns err as text for a person: each fault with the file's name, its
// line of the source, and a caret under the place.
//
//	team.json:14:12: members[2].age: expected int, found string
//	 14 |     "age": "41",
//	    |            ^
//
// Unlike an error's own message, the report shows input, secrets included. The
// source is the bytes that were decoded. A long line is cut to a window around
// the fault, and control characters are escaped.
//
// A fault that has no line, or whose position is not in source, gets only its
// heading, and an error that is not about the data only its message. The report
// ends with a newline, and is empty if err is nil.
func Report(err error, filename string, source []byte) string {
	return report.String(err, filename, source)
}

package csvcodec

import (
	"strings"

	"github.com/gocodable/gocodable/errors"
)

// wordForTable rewords the faults that would mean little to someone who has made a spreadsheet.
// To that person there are columns and no keys, and every cell is a string.
func wordForTable(fault *errors.DecodingError) string {
	replace := func(words, with string) string { return strings.Replace(fault.Message(), words, with, 1) }
	switch expected := strings.TrimRight(fault.Expected, "0123456789"); {
	case fault.Err == errors.ErrUnknownKey, fault.Err == errors.ErrDuplicateKey: //nolint:errorlint // not in the user's words
		return replace("key", "column")
	case fault.Kind == errors.ErrKeyNotFound && fault.Detail != "":
		return replace("key not found: ", "")
	case fault.Kind == errors.ErrKeyNotFound:
		return replace("key not found", "the row lacks this value")
	case fault.Found == "string" && cellContents[expected] != "":
		return replace(fault.Expected+", found string", cellContents[expected])
	}
	return ""
}

// cellContents describes the Go types by their names without a size.
var cellContents = map[string]string{
	"bool": "true, false, yes or no", "int": "a whole number", "uint": "a whole number", "float": "a number",
}

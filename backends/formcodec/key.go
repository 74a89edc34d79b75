package formcodec

import (
	"strconv"
	"strings"
)

// A step is one part of a key: a name, an index, or [].
type step struct {
	name  string
	style stepStyle
}

type stepStyle uint8

const (
	named     stepStyle = iota // a.b, a[b] or a["b"]
	indexed                    // a[0], which is an index unless the target is a map
	appending                  // a[]
)

// splitKey appends the steps of a key, up to a limit. It fails if the key is not a path.
func splitKey(steps []step, key string, limit int) (_ []step, ok bool) {
	for first := true; key != "" && len(steps) < limit; first = false {
		var next step
		switch {
		case key[0] == '[':
			next, key, ok = cutBrackets(key[1:])
		case first:
			next, key, ok = cutName(key)
		case key[0] == '.':
			next, key, ok = cutName(key[1:])
		default:
			ok = false
		}
		if !ok || first && next.style == appending {
			return steps, false
		}
		steps = append(steps, next)
	}
	return steps, ok
}

func isPunctuation(c byte) bool { return c == '.' || c == '[' || c == ']' }

// nameLength returns the length of the name that text starts with.
func nameLength(text string) (length int) {
	for length < len(text) && !isPunctuation(text[length]) {
		length++
	}
	return length
}

func cutName(text string) (s step, rest string, ok bool) {
	length := nameLength(text)
	return step{name: text[:length]}, text[length:], length > 0
}

// cutBrackets is given what follows an opening bracket.
func cutBrackets(text string) (s step, rest string, ok bool) {
	if strings.HasPrefix(text, `"`) {
		quoted, err := strconv.QuotedPrefix(text)
		s.name, _ = strconv.Unquote(quoted)
		rest, ok = strings.CutPrefix(text[len(quoted):], "]")
		return s, rest, ok && err == nil
	}
	switch s.name, rest, ok = strings.Cut(text, "]"); {
	case s.name == "":
		s.style = appending
	case isIndex(s.name):
		s.style = indexed
	}
	return s, rest, ok
}

// isIndex reports whether name is a whole number. A negative one is, so that it is refused
// as an index and not taken for the name of a field.
func isIndex(name string) bool {
	digits := strings.TrimPrefix(name, "-")
	for i := range len(digits) {
		if digits[i]-'0' > 9 {
			return false
		}
	}
	return digits != ""
}

// appendListKey is appendStep for a field that is a list of scalars. A tag such as ids[] is
// written as it stands, wherever that is read back.
func appendListKey(path []byte, name string) []byte {
	if len(path) == 0 {
		return append(path, name...)
	} else if bare, ok := strings.CutSuffix(name, "[]"); ok {
		return append(appendStep(path, bare, false), "[]"...)
	}
	return appendStep(path, name, false)
}

// appendStep appends a member's key to the path of its object.
func appendStep(path []byte, name string, inMap bool) []byte {
	isName := name != "" && nameLength(name) == len(name)
	switch {
	case isName && len(path) == 0:
		return append(path, name...)
	case isName && !inMap:
		return append(append(path, '.'), name...)
	case name == "" || name[0] == '"' || strings.Contains(name, "]") || len(path) == 0:
		return append(strconv.AppendQuote(append(path, '['), name), ']')
	}
	return append(append(append(path, '['), name...), ']')
}

package errors

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A CodingKey is one step of a [Path]: a member of an object or an element of
// an array.
type CodingKey struct {
	// Name is the member's key, unless IsIndex is set.
	Name string
	// Index is the element's place, from 0, if IsIndex is set.
	Index int
	// IsIndex reports whether the step leads into an array.
	IsIndex bool
}

// String returns the key's name, or its index in decimal.
func (k CodingKey) String() string {
	if k.IsIndex {
		return strconv.Itoa(k.Index)
	}
	return k.Name
}

// A Path leads from the top of a document to one value. The top itself has
// the empty path.
type Path []CodingKey

// Key returns a new path that goes on to the member name.
func (p Path) Key(name string) Path {
	return append(p[:len(p):len(p)], CodingKey{Name: name})
}

// Index returns a new path that goes on to element i.
func (p Path) Index(i int) Path {
	return append(p[:len(p):len(p)], CodingKey{Index: i, IsIndex: true})
}

// String returns the dotted form, such as users[2].age. A key that is not a
// plain word is quoted, as in a["b.c"]. [ParsePath] reads it back.
func (p Path) String() string {
	var b []byte
	for i, k := range p {
		switch {
		case k.IsIndex:
			b = append(strconv.AppendInt(append(b, '['), int64(k.Index), 10), ']')
		case !isWord(k.Name):
			b = append(strconv.AppendQuote(append(b, '['), k.Name), ']')
		case i > 0:
			b = append(append(b, '.'), k.Name...)
		default:
			b = append(b, k.Name...)
		}
	}
	return string(b)
}

func isWord(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune("_-$@", r)
	})
}

// brief is the dotted form for a message. It lacks the middle of a very long
// path, as a nesting limit or a cycle gives, and the end of a very long key.
func (p Path) brief() string {
	if len(p) > 4*keptSteps {
		return p[:keptSteps].brief() + "..." + p[len(p)-keptSteps:].brief()
	}
	return p.withKeysCut().String()
}

// maxWholePath is the most bytes of a path that a fault spells out as data. Without a limit, a
// hundred faults under one huge key would be a hundred times as large as the input.
const maxWholePath = 2048

// shortened returns a path of an ordinary length as it is. Any other has "..." for the end of
// each long key, and for its middle steps.
func (p Path) shortened() Path {
	size := 0
	for _, k := range p {
		size += len(k.Name) + 2
	}
	if size <= maxWholePath {
		return p
	}
	if len(p) > 4*keptSteps {
		p = slices.Concat(p[:keptSteps], Path{{Name: "..."}}, p[len(p)-keptSteps:])
	}
	return p.withKeysCut()
}

const keptSteps, longestKey = 16, 200

func (p Path) withKeysCut() Path {
	short := slices.Clone(p)
	for i, k := range short {
		short[i].Name = cut(k.Name, longestKey)
	}
	return short
}

func cut(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:size], "") + "..."
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// Pointer returns the path as a JSON Pointer (RFC 6901), such as /users/2/age.
func (p Path) Pointer() string {
	var b strings.Builder
	for _, k := range p {
		b.WriteByte('/')
		b.WriteString(pointerEscapes.Replace(k.String()))
	}
	return b.String()
}

var pointerUnescapes = strings.NewReplacer("~0", "~", "~1", "/")

func pathOfPointer(pointer string) (p Path) {
	for _, step := range strings.Split(pointer, "/")[1:] {
		if index, err := strconv.Atoi(step); err == nil && index >= 0 && strconv.Itoa(index) == step {
			p = append(p, CodingKey{Index: index, IsIndex: true})
		} else {
			p = append(p, CodingKey{Name: pointerUnescapes.Replace(step)})
		}
	}
	return p
}

// ParsePath reads the dotted form that [Path.String] writes.
func ParsePath(s string) (Path, error) {
	var p Path
	for rest := s; rest != ""; {
		key, after, ok := cutKey(rest, len(p) == 0)
		if !ok {
			return nil, fmt.Errorf(`bad path %q at %q: write it as a.b[0] or a["b.c"]`, s, rest)
		}
		p, rest = append(p, key), after
	}
	return p, nil
}

func cutKey(s string, first bool) (key CodingKey, rest string, ok bool) {
	if strings.HasPrefix(s, `["`) {
		quoted, _ := strconv.QuotedPrefix(s[1:])
		name, err := strconv.Unquote(quoted)
		rest, ok = strings.CutPrefix(s[1+len(quoted):], "]")
		return CodingKey{Name: name}, rest, ok && err == nil
	}
	if s[0] == '[' {
		digits, rest, ok := strings.Cut(s[1:], "]")
		index, err := strconv.ParseUint(digits, 10, 31)
		return CodingKey{Index: int(index), IsIndex: true}, rest, ok && err == nil
	}
	s, dotted := strings.CutPrefix(s, ".")
	end := strings.IndexAny(s, ".[]")
	if end < 0 {
		end = len(s)
	}
	return CodingKey{Name: s[:end]}, s[end:], end > 0 && dotted != first
}

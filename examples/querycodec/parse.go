package querycodec

import (
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

// A pair is one key=value, with the steps of its key that are yet to be taken.
type pair struct {
	path           errors.Path
	value          string
	keyAt, valueAt int
}

func (backend) Parse(data []byte, b *storage.Builder) error {
	var pairs []pair
	at := 0
	for text := range strings.SplitSeq(string(data), "&") {
		rawKey, rawValue, _ := strings.Cut(text, "=")
		key, keyErr := url.QueryUnescape(rawKey)
		value, valueErr := url.QueryUnescape(rawValue)
		switch path, pathErr := errors.ParsePath(key); {
		case text == "":
		case keyErr != nil || valueErr != nil || !utf8.ValidString(value):
			return b.Fault(at, errors.ErrSyntax, "a percent escape is malformed, or the text is not UTF-8")
		case pathErr != nil || len(path) == 0 || path[0].IsIndex:
			return b.Fault(at, errors.ErrSyntax, "a key is not a path such as a.b[0]")
		default:
			pairs = append(pairs, pair{path, value, at, at + len(text) - len(rawValue)})
		}
		at += len(text) + len("&")
	}
	if len(pairs) == 0 {
		return b.Blank()
	}
	return build(pairs, b)
}

// build writes the one value that pairs describe. The Builder's limit on depth
// ends its recursion.
func build(pairs []pair, b *storage.Builder) error {
	first := pairs[0]
	if len(pairs) == 1 && len(first.path) == 0 {
		_, err := b.At(first.valueAt).Box(storage.Untyped(first.value))
		return err
	}
	isObject := len(first.path) > 0 && !first.path[0].IsIndex
	var steps []errors.CodingKey
	groups := map[errors.CodingKey][]pair{}
	for _, p := range pairs {
		step := errors.CodingKey{Index: len(steps), IsIndex: true} // a repeated key appends
		if len(p.path) > 0 {
			step, p.path = p.path[0], p.path[1:]
		}
		if step.IsIndex == isObject || step.Index > len(steps) {
			return b.Fault(p.keyAt, errors.ErrSyntax, "a key does not fit those before it, or skips an index")
		}
		if groups[step] == nil {
			steps = append(steps, step)
		}
		groups[step] = append(groups[step], p)
	}
	begin, end := b.At(first.keyAt).BeginArray, b.EndArray
	if isObject {
		begin, end = b.BeginObject, b.EndObject
	}
	err := begin()
	for i := 0; i < len(steps) && err == nil; i++ {
		group := groups[steps[i]]
		if isObject {
			_ = b.At(group[0].keyAt).Key(steps[i].Name) // a Builder's first error sticks
		}
		err = build(group, b)
	}
	if err != nil {
		return err
	}
	return end()
}

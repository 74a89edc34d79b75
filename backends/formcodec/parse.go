package formcodec

import (
	"net/url"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

func (backend) Parse(data []byte, b *storage.Builder) error {
	t := trees.Get().(*tree)
	// The tree borrows the input until it is released, and the Builder copies what it keeps.
	err := t.readQuery(mem.View(data), b)
	t.release()
	return err
}

func (t *tree) readQuery(query string, b *storage.Builder) error {
	t.begin(b)
	query = strings.TrimRight(query, "\r\n")
	at := len(query) - len(strings.TrimPrefix(strings.TrimPrefix(query, "\ufeff"), "?"))
	for pair := range strings.SplitSeq(query[at:], "&") {
		if pair != "" {
			if err := t.readPair(pair, at, at+len(pair) == len(query)); err != nil {
				return err
			}
		}
		at += len(pair) + len("&")
	}
	return t.write()
}

func (t *tree) readPair(pair string, at int, isLast bool) error {
	rawKey, rawValue, _ := strings.Cut(pair, "=")
	key, keyErr := unescape(rawKey)
	text, valueErr := unescape(rawValue)
	if keyErr != nil || valueErr != nil {
		const detail = "a percent escape is malformed; write % itself as %25"
		if isLast && endsInsideEscape(pair) {
			return t.builder.CutOff(at, detail)
		}
		return t.builder.Fault(at, errors.ErrSyntax, detail)
	}
	n, err := t.reach(key, at)
	if err != nil {
		return err
	}
	return t.addValue(n, text, at, at+len(pair)-len(rawValue))
}

// endsInsideEscape reports whether a malformed pair only lacks the digits of its last escape.
func endsInsideEscape(pair string) bool {
	_, err := url.QueryUnescape(pair + "00")
	return err == nil
}

// unescape spares most texts the call, which is slow even where it changes nothing.
func unescape(text string) (string, error) {
	for i := range len(text) {
		if text[i] == '%' || text[i] == '+' {
			return url.QueryUnescape(text)
		}
	}
	return text, nil
}

// sortKeys notes the keys of values, and returns the size of their text.
func (t *tree) sortKeys(values url.Values) (size int) {
	for key, texts := range values {
		t.sortedKeys = append(t.sortedKeys, key)
		size += len(key)
		for _, text := range texts {
			size += len(text) + len("=")
		}
	}
	slices.Sort(t.sortedKeys)
	return size
}

func (t *tree) readValues(values url.Values, b *storage.Builder) error {
	t.begin(b)
	for _, key := range t.sortedKeys {
		texts := values[key]
		if len(texts) == 0 {
			continue
		}
		n, err := t.reach(key, 0)
		for i := 0; i < len(texts) && err == nil; i++ {
			err = t.addValue(n, texts[i], 0, 0)
		}
		if err != nil {
			return err
		}
	}
	return t.write()
}

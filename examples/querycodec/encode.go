package querycodec

import (
	"encoding/base64"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

func (backend) Encode(dst []byte, settings *storage.Settings, emit func(storage.Writer) error) ([]byte, error) {
	doc, err := storage.Build(settings, emit)
	if err != nil {
		return nil, err
	}
	if doc.Kind(0) != storage.KindObject {
		return nil, storage.Unsupported("a query is an object")
	}
	pairs, err := appendPairs(nil, doc, 0)
	return append(dst, strings.Join(pairs, "&")...), err
}

// appendPairs appends a key=value for each scalar in container n.
func appendPairs(pairs []string, doc *storage.Document, n int) (_ []string, err error) {
	children := doc.Elements
	if doc.Kind(n) == storage.KindObject {
		children = doc.Members
	}
	for _, child := range children(n) {
		if text, ok := textOf(doc, child); ok {
			pairs = append(pairs, url.QueryEscape(doc.Path(child).String())+"="+url.QueryEscape(text))
		} else if doc.Kind(child) < storage.KindArray || doc.Len(child) == 0 {
			return nil, &errors.EncodingError{Path: doc.Path(child), Err: errors.ErrUnsupported, Detail: "a query has no null, NaN, infinity or empty container"}
		} else if pairs, err = appendPairs(pairs, doc, child); err != nil {
			return nil, err
		}
	}
	return pairs, nil
}

func textOf(doc *storage.Document, n int) (text string, ok bool) {
	switch v, err := doc.Scalar(n, doc.Kind(n)); {
	case err != nil:
	case v.Kind() == storage.KindString:
		return string(v.Text()), true
	case v.Kind() == storage.KindNumber:
		return v.Literal(), v.IsFinite()
	case v.Kind() == storage.KindBool:
		return strconv.FormatBool(v.Bool()), true
	case v.Kind() == storage.KindBytes:
		return base64.StdEncoding.EncodeToString(v.Text()), true
	case v.Kind() == storage.KindTime:
		return v.Time().UTC().Format(time.RFC3339Nano), true
	}
	return "", false
}

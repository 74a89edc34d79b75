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
	var pairs []string
	var walk func(n int) error
	walk = func(n int) (err error) {
		children := doc.Elements
		switch kind := doc.Kind(n); {
		case kind < storage.KindArray || n > 0 && doc.Len(n) == 0:
			text, ok := textOf(doc, n)
			if !ok {
				return &errors.EncodingError{Path: doc.Path(n), Err: errors.ErrUnsupported, Detail: "a query has no null, NaN, infinity or empty container"}
			}
			pairs = append(pairs, url.QueryEscape(doc.Path(n).String())+"="+url.QueryEscape(text))
			return nil
		case kind == storage.KindObject:
			children = doc.Members
		}
		for _, child := range children(n) {
			if err := walk(child); err != nil {
				return err
			}
		}
		return nil
	}
	err = walk(0)
	return append(dst, strings.Join(pairs, "&")...), err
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
		return v.Time().Format(time.RFC3339Nano), true
	}
	return "", false
}

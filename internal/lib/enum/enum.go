// Package enum compares values with a list of allowed ones that is given as text,
// as the enum option and the tags of a union are.
package enum

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/storage"
)

// Has reports whether one of the texts spells v. The text 1 spells the number 1.0 too.
func Has(allowed []string, v storage.Scalar) bool {
	return slices.ContainsFunc(allowed, func(text string) bool {
		switch v.Kind() {
		case storage.KindString:
			return text == string(v.Text())
		case storage.KindBool:
			return text == strconv.FormatBool(v.Bool())
		}
		number, ok := storage.NumberScalar(text)
		return ok && number.Equal(v)
	})
}

// HasValue is [Has] for a Go string, bool or number.
func HasValue(allowed []string, v reflect.Value) bool {
	var literal string
	switch {
	case v.Kind() == reflect.String:
		return slices.Contains(allowed, v.String())
	case v.Kind() == reflect.Bool:
		return Has(allowed, storage.BoolScalar(v.Bool()))
	case v.CanInt():
		literal = strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		literal = strconv.FormatUint(v.Uint(), 10)
	default:
		literal = strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
	}
	number, ok := storage.NumberScalar(literal)
	return ok && Has(allowed, number)
}

// HasNode is [Has] for value n of doc, which may be read as a string or as its own kind.
func HasNode(allowed []string, doc *storage.Document, n int) bool {
	for _, kind := range []storage.Kind{storage.KindString, doc.Kind(n)} {
		if v, err := doc.Scalar(n, kind); err == nil && Has(allowed, v) {
			return true
		}
	}
	return false
}

// InAnotherCase returns the allowed text from which string n of doc differs only in letter case,
// if there is just one.
func InAnotherCase(allowed []string, doc *storage.Document, n int) (text string, ok bool) {
	if doc.Kind(n) != storage.KindString {
		return "", false
	}
	given := string(doc.Text(n))
	isLike := func(text string) bool { return strings.EqualFold(text, given) }
	i := slices.IndexFunc(allowed, isLike)
	if i < 0 || slices.ContainsFunc(allowed[i+1:], isLike) {
		return "", false
	}
	return allowed[i], true
}

// Expected lists the allowed values for a message, in quotes unless they are
// numbers or bools.
func Expected(allowed []string, kind storage.Kind) string {
	const maxListed = 24
	var listed []string
	for _, text := range allowed[:min(len(allowed), maxListed)] {
		if kind != storage.KindNumber && kind != storage.KindBool {
			text = strconv.Quote(text)
		}
		listed = append(listed, text)
	}
	if len(allowed) > maxListed {
		listed = append(listed, fmt.Sprintf("and %d more", len(allowed)-maxListed))
	}
	return "expected one of " + strings.Join(listed, ", ")
}

package formats

import (
	"encoding"
	"reflect"
	"strconv"
	"sync"
)

var decimalTypes sync.Map // reflect.Type to bool

// IsDecimal reports whether the text methods of t stand for a number, as those of the packages
// for exact decimals do.
func IsDecimal(t reflect.Type) bool {
	isDecimal, ok := decimalTypes.Load(t)
	if !ok {
		isDecimal, _ = decimalTypes.LoadOrStore(t, probeDecimal(t))
	}
	return isDecimal.(bool)
}

// probeDecimal tries the methods, since no declaration tells a decimal from a version such as
// 1.250. A version keeps neither the leading zero of 0.05 nor the sign of -0.5.
func probeDecimal(t reflect.Type) (isDecimal bool) {
	defer func() { _ = recover() }() // a method need not expect these texts, or a zero receiver
	if _, ok := reflect.New(t).Interface().(encoding.TextUnmarshaler); !ok {
		zero, _ := TextOf(reflect.New(t).Interface())
		return zero == "0" || zero == "0.00"
	}
	read := func(text string) (v any, ok bool) {
		v = reflect.New(t).Interface()
		return v, v.(encoding.TextUnmarshaler).UnmarshalText([]byte(text)) == nil
	}
	keeps := func(number float64) bool {
		v, ok := read(strconv.FormatFloat(number, 'f', -1, 64))
		if !ok {
			return false
		}
		if text, isWritten := TextOf(v); isWritten {
			written, _ := strconv.ParseFloat(text, 64)
			return written == number
		}
		half, ok := read("0.5")
		return ok && !reflect.DeepEqual(v, half)
	}
	_, takesWords := read("x")
	return !takesWords && (keeps(0.05) || keeps(-0.5))
}

// TextOf returns the text of v, which is empty if its method fails.
func TextOf(v any) (text string, hasMethod bool) {
	var written []byte
	switch v := v.(type) {
	case encoding.TextMarshaler:
		written, _ = v.MarshalText()
	case encoding.TextAppender:
		written, _ = v.AppendText(nil)
	default:
		return "", false
	}
	return string(written), true
}

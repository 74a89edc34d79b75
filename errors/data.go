package errors

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-json/jsontext"
)

// problem is the form of a fault as data.
type problem struct {
	Pointer, Detail, Kind, Cause string
	Expected, Found, Suggestion  string
	Rule, Limit, Source          string
	Record, Line, Column, Offset int64
}

// A member is one part of a problem, with its name in JSON. One of text and number is set.
type member struct {
	name      string
	text      *string
	number    *int64
	omitsZero bool
}

// members has names that are a stored format. They are coded by hand, because the linker keeps
// MarshalJSON and UnmarshalJSON in every program, and would keep all of encoding/json with them.
func (p *problem) members() []member {
	return []member{
		{name: "pointer", text: &p.Pointer},
		{name: "detail", text: &p.Detail},
		{name: "kind", text: &p.Kind},
		{name: "cause", text: &p.Cause, omitsZero: true},
		{name: "expected", text: &p.Expected, omitsZero: true},
		{name: "found", text: &p.Found, omitsZero: true},
		{name: "suggestion", text: &p.Suggestion, omitsZero: true},
		{name: "rule", text: &p.Rule, omitsZero: true},
		{name: "limit", text: &p.Limit, omitsZero: true},
		{name: "source", text: &p.Source, omitsZero: true},
		{name: "record", number: &p.Record, omitsZero: true},
		{name: "line", number: &p.Line, omitsZero: true},
		{name: "column", number: &p.Column, omitsZero: true},
		{name: "offset", number: &p.Offset},
	}
}

func (p *problem) marshal() ([]byte, error) {
	var members []string
	for _, m := range p.members() {
		var value []byte
		switch {
		case m.text != nil && (*m.text != "" || !m.omitsZero):
			value, _ = jsontext.AppendQuote(nil, *m.text) // which replaces invalid UTF-8
		case m.number != nil && (*m.number != 0 || !m.omitsZero):
			value = strconv.AppendInt(nil, *m.number, 10)
		default:
			continue
		}
		members = append(members, `"`+m.name+`":`+string(value))
	}
	text := []byte("{" + strings.Join(members, ",") + "}")
	return jsontext.AppendFormat(nil, text, jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true))
}

// unmarshal passes over nulls and unknown members, as encoding/json does.
func (p *problem) unmarshal(data []byte) error {
	options := []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
	if v := jsontext.Value(data); !v.IsValid(options...) || v.Kind() != '{' && v.Kind() != 'n' {
		return errors.New("codable: the JSON of a fault must be an object")
	}
	// The text is valid, so reading it cannot fail.
	dec := jsontext.NewDecoder(bytes.NewBuffer(data), options...)
	for _, _ = dec.ReadToken(); dec.PeekKind() == '"'; {
		key, _ := dec.ReadToken()
		name := key.String()
		value, _ := dec.ReadValue()
		for _, m := range p.members() {
			if strings.EqualFold(name, m.name) && value.Kind() != 'n' && !m.set(value) {
				return fmt.Errorf("codable: the %q in the JSON of a fault is of the wrong type", m.name)
			}
		}
	}
	return nil
}

// set reports whether the value fits the member.
func (m member) set(value jsontext.Value) bool {
	if m.text != nil {
		text, _ := jsontext.AppendUnquote(nil, []byte(value)) // which replaces invalid UTF-8
		*m.text = string(text)
		return value.Kind() == '"'
	}
	number, err := strconv.ParseInt(string(value), 10, 64)
	*m.number = number
	return err == nil
}

var causeCodes = []struct {
	cause error
	code  string
}{
	{ErrSyntax, "syntax"},
	{ErrRange, "range"},
	{ErrInvalidValue, "invalid_value"},
	{ErrConstraint, "constraint"},
	{ErrDuplicateKey, "duplicate_key"},
	{ErrUnknownKey, "unknown_key"},
	{ErrLimit, "limit"},
}

func (e *DecodingError) problem() *problem {
	p := &problem{
		Pointer:    e.Path.shortened().Pointer(),
		Detail:     e.Message(),
		Kind:       e.Kind.code(),
		Expected:   e.Expected,
		Found:      e.Found,
		Suggestion: e.Suggestion,
		Rule:       e.Rule,
		Limit:      e.Limit,
		Source:     cut(e.Source, maxWholePath),
		Record:     int64(e.Record),
		Line:       int64(e.Position.Line),
		Column:     int64(e.Position.Column),
		Offset:     e.Position.Offset,
	}
	for _, c := range causeCodes {
		if errors.Is(e.Err, c.cause) {
			p.Cause = c.code
			break
		}
	}
	return p
}

// MarshalJSON writes the fault as an entry for the "errors" member of an
// RFC 9457 problem: "pointer" (a JSON Pointer), "detail", "kind" and "offset",
// and where they apply "cause", "expected", "found", "suggestion", "rule",
// "limit", "source", "record", "line" and "column". In a pointer of more than
// 2 KiB, "..." stands for the ends of long keys and for the middle steps.
func (e *DecodingError) MarshalJSON() ([]byte, error) { return e.problem().marshal() }

// UnmarshalJSON reads what [DecodingError.MarshalJSON] writes, for the client of a service. The
// fault has the same message, and errors.Is finds its kind and cause. A JSON Pointer does not tell
// an index from a key, so a step that is a number becomes an index.
func (e *DecodingError) UnmarshalJSON(data []byte) error {
	var p problem
	if err := p.unmarshal(data); err != nil {
		return err
	}
	*e = DecodingError{
		Kind: ErrDataCorrupted, Path: pathOfPointer(p.Pointer), Position: Position{p.Offset, int(p.Line), int(p.Column)},
		Expected: p.Expected, Found: p.Found, Suggestion: p.Suggestion, Rule: p.Rule, Limit: p.Limit,
		Source: p.Source, Record: int(p.Record), Wording: p.Detail,
	}
	for kind := ErrKeyNotFound; kind < ErrDataCorrupted; kind++ {
		if kind.code() == p.Kind {
			e.Kind = kind
		}
	}
	for _, c := range causeCodes {
		if c.code == p.Cause {
			e.Err = c.cause
		}
	}
	return nil
}

func (k ErrorKind) code() string { return strings.ReplaceAll(k.Error(), " ", "_") }

// LogValue implements [slog.LogValuer] with a group of "path", "detail" and
// "kind", and where they apply "cause", "source", "record", and "line" and "column" or
// else "offset".
func (e *DecodingError) LogValue() slog.Value {
	p := e.problem()
	attrs := []slog.Attr{
		slog.String("path", e.Path.shortened().String()),
		slog.String("detail", p.Detail),
		slog.String("kind", p.Kind),
	}
	if p.Cause != "" {
		attrs = append(attrs, slog.String("cause", p.Cause))
	}
	if p.Source != "" {
		attrs = append(attrs, slog.String("source", p.Source))
	}
	if p.Record > 0 {
		attrs = append(attrs, slog.Int64("record", p.Record))
	}
	if p.Line > 0 {
		attrs = append(attrs, slog.Int64("line", p.Line), slog.Int64("column", p.Column))
	} else {
		attrs = append(attrs, slog.Int64("offset", p.Offset))
	}
	return slog.GroupValue(attrs...)
}

// MarshalJSON writes the faults as an array.
func (l List) MarshalJSON() ([]byte, error) {
	if l == nil {
		return []byte("null"), nil
	}
	entries := make([][]byte, len(l))
	for i, e := range l {
		if entries[i] = []byte("null"); e != nil {
			entries[i], _ = e.MarshalJSON() // it fails only for malformed JSON
		}
	}
	return slices.Concat([]byte("["), bytes.Join(entries, []byte(",")), []byte("]")), nil
}

// LogValue implements [slog.LogValuer] with one group for each fault, named
// "0", "1" and so on.
func (l List) LogValue() slog.Value {
	attrs := make([]slog.Attr, len(l))
	for i, e := range l {
		attrs[i] = slog.Attr{Key: strconv.Itoa(i), Value: e.LogValue()}
	}
	return slog.GroupValue(attrs...)
}

package errors

import (
	"encoding/json"
	"errors"
	"log/slog"
	"strconv"
	"strings"
)

// problem is the form of a fault as data. Its names are a stored format.
type problem struct {
	Pointer    string `json:"pointer"`
	Detail     string `json:"detail"`
	Kind       string `json:"kind"`
	Cause      string `json:"cause,omitzero"`
	Expected   string `json:"expected,omitzero"`
	Found      string `json:"found,omitzero"`
	Suggestion string `json:"suggestion,omitzero"`
	Rule       string `json:"rule,omitzero"`
	Limit      string `json:"limit,omitzero"`
	Source     string `json:"source,omitzero"`
	Record     int    `json:"record,omitzero"`
	Line       int    `json:"line,omitzero"`
	Column     int    `json:"column,omitzero"`
	Offset     int64  `json:"offset"`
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

func (e *DecodingError) problem() problem {
	p := problem{
		Pointer:    e.Path.shortened().Pointer(),
		Detail:     e.Message(),
		Kind:       e.Kind.code(),
		Expected:   e.Expected,
		Found:      e.Found,
		Suggestion: e.Suggestion,
		Rule:       e.Rule,
		Limit:      e.Limit,
		Source:     cut(e.Source, maxWholePath),
		Record:     e.Record,
		Line:       e.Position.Line,
		Column:     e.Position.Column,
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
func (e *DecodingError) MarshalJSON() ([]byte, error) { return json.Marshal(e.problem()) }

// UnmarshalJSON reads what [DecodingError.MarshalJSON] writes, for the client of a service. The
// fault has the same message, and errors.Is finds its kind and cause. A JSON Pointer does not tell
// an index from a key, so a step that is a number becomes an index.
func (e *DecodingError) UnmarshalJSON(data []byte) error {
	var p problem
	if err := json.Unmarshal(data, &p); err != nil {
		return err
	}
	*e = DecodingError{
		Kind: ErrDataCorrupted, Path: pathOfPointer(p.Pointer), Position: Position{p.Offset, p.Line, p.Column},
		Expected: p.Expected, Found: p.Found, Suggestion: p.Suggestion, Rule: p.Rule, Limit: p.Limit,
		Source: p.Source, Record: p.Record, Wording: p.Detail,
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
		attrs = append(attrs, slog.Int("record", p.Record))
	}
	if p.Line > 0 {
		attrs = append(attrs, slog.Int("line", p.Line), slog.Int("column", p.Column))
	} else {
		attrs = append(attrs, slog.Int64("offset", p.Offset))
	}
	return slog.GroupValue(attrs...)
}

// MarshalJSON writes the faults as an array.
func (l List) MarshalJSON() ([]byte, error) { return json.Marshal([]*DecodingError(l)) }

// LogValue implements [slog.LogValuer] with one group for each fault, named
// "0", "1" and so on.
func (l List) LogValue() slog.Value {
	attrs := make([]slog.Attr, len(l))
	for i, e := range l {
		attrs[i] = slog.Attr{Key: strconv.Itoa(i), Value: e.LogValue()}
	}
	return slog.GroupValue(attrs...)
}

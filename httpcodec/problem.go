package httpcodec

import (
	"cmp"
	"encoding/json"
	stderrors "errors"
	"fmt"
	"log/slog"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/model"
)

// A Problem is an error as RFC 9457 has it. A handler returns one to choose its answer, and a client
// decodes one from the body that [WriteError] has sent, with this library or with encoding/json.
type Problem struct {
	// Type is a URI for the kind of problem. Without one, the Status says it all.
	Type string `json:"type,omitempty"`
	// Title is the same for all problems of the Type. WriteError gives an empty one the status's text.
	Title  string `json:"title,omitempty"`
	Status int    `json:"status,omitempty"`
	// Detail explains this occurrence to the client, and Instance is a URI for it.
	Detail   string `json:"detail,omitempty"`
	Instance string `json:"instance,omitempty"`
	// Errors has the faults of the request.
	Errors codable.ErrorList `json:"errors,omitempty"`

	cause error // which is not for the client
}

// Error returns the status and the detail, or else one more line for each fault.
func (p *Problem) Error() string {
	text := fmt.Sprint(p.Status, " ", cmp.Or(p.Title, http.StatusText(p.Status)))
	switch {
	case p.Detail != "":
		return text + ": " + p.Detail
	case len(p.Errors) > 0:
		return text + "\n" + p.Errors.Error()
	}
	return text
}

// StatusCode returns the Status.
func (p *Problem) StatusCode() int { return p.Status }

// Unwrap returns the faults, so that errors.Is and [codable.Errors] find them.
func (p *Problem) Unwrap() []error {
	if p.cause != nil {
		return append(p.Errors.Unwrap(), p.cause)
	}
	return p.Errors.Unwrap()
}

// CodingSchema describes a Problem to package schema.
func (*Problem) CodingSchema() string { return problemSchema }

const problemSchema = `{"description": "An error, as RFC 9457 has it.", "type": "object", "properties": {
	"type": {"type": "string"}, "title": {"type": "string"}, "status": {"type": "integer"},
	"detail": {"type": "string"}, "instance": {"type": "string"},
	"errors": {"type": "array", "items": {"type": "object", "required": ["pointer", "detail"], "properties": {
		"source": {"type": "string", "description": "The part of the request: path, query, header, cookie or body."},
		"pointer": {"type": "string", "description": "A JSON Pointer to the value in that part."},
		"detail": {"type": "string"}, "kind": {"type": "string"}, "cause": {"type": "string"},
		"rule": {"type": "string"}, "limit": {"type": "string"}, "suggestion": {"type": "string"}}}}}}`

// WriteError answers with a [Problem], in JSON:
//
//   - An error that has a method StatusCode() int, or wraps one that has, gets that status. Below
//     500 the client also sees that error's message, but not what wraps it. A *Problem is sent as it is.
//   - The faults of decoding get status 400. All are listed, in words without Go's type names.
//   - Any other error gets status 500, and the client learns nothing about it.
//
// An error with a status of 500 or more is logged with package slog.
func WriteError(w http.ResponseWriter, r *http.Request, err error) {
	p := problemOf(err)
	if p.Status < 400 || p.Status > 599 {
		p = Problem{Status: http.StatusInternalServerError}
	}
	if p.Status >= 500 {
		slog.ErrorContext(r.Context(), "httpcodec: the request failed", "method", r.Method, "route", r.Pattern, "status", p.Status, "error", err)
	}
	p.Title, p.Errors = cmp.Or(p.Title, http.StatusText(p.Status)), slices.Clone(p.Errors)
	for i, e := range p.Errors {
		p.Errors[i] = forClient(e)
	}
	body, _ := json.Marshal(p)                                                  // it has only strings and numbers
	_ = answer{status: p.Status, mediaType: problemType, body: body}.send(w, r) // nobody is left to tell
}

type statusError interface {
	error
	StatusCode() int
}

func problemOf(err error) Problem {
	faults := faultsIn(err)
	withStatus, hasStatus := stderrors.AsType[statusError](err)
	switch p, isProblem := withStatus.(*Problem); {
	case isProblem && p != nil:
		return *p
	case isProblem:
	case hasStatus && withStatus.StatusCode() >= 500:
		return Problem{Status: withStatus.StatusCode()}
	case hasStatus && faults != nil:
		return Problem{Status: withStatus.StatusCode(), Errors: faults}
	case hasStatus:
		return Problem{Status: withStatus.StatusCode(), Detail: withStatus.Error()}
	case faults != nil:
		return Problem{Status: http.StatusBadRequest, Errors: faults}
	}
	return Problem{}
}

// faultsIn returns nil unless err has nothing but faults. Unlike errors.Split, it does not add the
// words that the program has wrapped them in, which are not meant for a client.
func faultsIn(err error) (faults errors.List) {
	switch err := err.(type) { //nolint:errorlint // it unwraps one layer at a time
	case *errors.DecodingError:
		if err != nil {
			return errors.List{err}
		}
	case interface{ Unwrap() error }:
		return faultsIn(err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, part := range err.Unwrap() {
			found := faultsIn(part)
			if found == nil {
				return nil
			}
			faults = append(faults, found...)
		}
	}
	return faults
}

var (
	goIntegers = regexp.MustCompile(`^(u?int(8|16|32|64|ptr)?|big\.Int)\b`)
	goFloats   = regexp.MustCompile(`\b(float32|float64|big\.Float|big\.Rat)$`)
)

// forClient returns a fault in words that need no knowledge of Go, or of this library.
func forClient(e *errors.DecodingError) *errors.DecodingError {
	shown := *e
	shown.Path = withoutPrefix(e.Path, model.Source(e.Source)) // for a body that was kept in a Value
	if e.Kind != errors.ErrKeyNotFound {
		shown.Expected = goFloats.ReplaceAllString(goIntegers.ReplaceAllString(e.Expected, "integer"), "number")
	}
	if shown.Expected == "bool" && e.Found != "" {
		shown.Expected = "true or false"
	}
	_, isFromJSON := stderrors.AsType[*json.UnmarshalTypeError](e.Err)
	_, isFromStrconv := stderrors.AsType[*strconv.NumError](e.Err)
	switch {
	case isFromJSON || isFromStrconv: // which a type's own method has passed on
		shown.Err = errors.ErrInvalidValue
	case e.Kind == errors.ErrKeyNotFound && e.Err == nil && e.Found == "" && e.Rule == "":
		shown.Err = errRequired
	case stderrors.Is(e.Err, errors.ErrRange):
		shown.Detail = goFloats.ReplaceAllString(goIntegers.ReplaceAllString(e.Detail, "the field"), "the field")
	case stderrors.Is(e.Err, errors.ErrLimit) && strings.Contains(e.Detail, "bytes of memory"):
		shown.Detail = "the request has too many values"
	}
	return &shown
}

var errRequired = stderrors.New("a value is required")

package secret

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/tree"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A Filter takes the secrets out of the faults of one value. A nil Filter changes nothing.
type Filter struct {
	top Place
	// depth is the number of steps in a fault's path that lead to the value.
	depth int
	// doc has the value as its node n. It is nil if the input could not be parsed, or there is none.
	doc *storage.Document
	n   int

	// These are made when the first message or line is searched.
	texts  *Texts
	tokens []token
	// publicLines has the verdict on each line so far, by its offset.
	publicLines map[int]bool
}

// NewFilter returns the Filter for a value of type t whose path has the given length. It returns
// nil if the type holds no secret.
func NewFilter(t *model.Type, depth int) *Filter {
	if !t.Secrets().Any() {
		return nil
	}
	return &Filter{top: Top(t.Place()), depth: depth}
}

// FilterFor is [NewFilter] for the top value of a document.
func FilterFor(s model.Place) *Filter {
	if top := Top(s); top.Holds || s.Declared() == nil || s.Declared().Secrets().Any() {
		return &Filter{top: top}
	}
	return nil
}

// SetData tells the Filter that the value is node n of doc. Without that, it cannot search a
// method's message for the secrets, and hides the whole message.
func (f *Filter) SetData(doc *storage.Document, n int) {
	if f != nil {
		f.doc, f.n = doc, n
	}
}

// SetTexts gives the secrets to search for, in place of those in the data.
func (f *Filter) SetTexts(texts *Texts) {
	if f != nil {
		f.texts = texts
	}
}

// Error is [Filter.Fault] for the error of a call. Anything but the library's own types is
// a programmer's mistake or the error of a reader or writer, and is returned as it is.
func (f *Filter) Error(err error) error {
	if f == nil {
		return err
	}
	switch err := err.(type) { //nolint:errorlint // one that is wrapped is not this call's
	case errors.List:
		list := make(errors.List, len(err))
		for i, fault := range err {
			list[i] = f.Fault(fault)
		}
		return list
	case *errors.DecodingError:
		return f.Fault(err)
	case *errors.EncodingError:
		fault := f.Fault(&errors.DecodingError{Path: err.Path, Err: err.Err, Detail: err.Detail})
		return &errors.EncodingError{Path: fault.Path, Err: fault.Err, Detail: fault.Detail}
	}
	return err
}

// Fault returns a copy of e that shows no secret.
func (f *Filter) Fault(e *errors.DecodingError) *errors.DecodingError {
	if f == nil {
		return e
	}
	shown := *e
	shown.Sensitive = e.Sensitive || !f.isLinePublic(e.Position)
	depth := min(f.depth, len(e.Path))
	path := e.Path[depth:]
	place, shownPath := f.top.Follow(path)
	value, isInData := f.valueAt(path)
	if isInData && place.isUnread && isCause(e, errors.ErrUnknownKey) && e.Suggestion == "" {
		// In {password: abc,def} the end of the secret has become a key, and in a
		// form's a.[tokens[abc] the key of a secret map is part of a longer one.
		if last := &shownPath[len(path)-1]; f.lacksValue(value) || strings.ContainsAny(last.Name, "[]") {
			last.Name = Mask
		}
	}
	shown.Source = maskInVariable(e.Source, path, shownPath)
	if isCause(e, errors.ErrSyntax) { // a wrong length or a lost quote makes a key out of any text
		shownPath = f.top.declaredPart(shownPath)
	}
	if !slices.Equal(path, shownPath) {
		shown.Path = slices.Concat(e.Path[:depth], shownPath)
	}
	// One piece of text in place of a struct with a secret, such as a connection string, may be that secret.
	isSecret := place.Secret || place.Holds && isInData && storage.KindNull < f.doc.Kind(value) && f.doc.Kind(value) < storage.KindArray
	// After bad syntax, what the path says of the place cannot be trusted.
	if isSecret && e.Rule == "" || f.top.Holds && isCause(e, errors.ErrSyntax) {
		shown.Detail = withoutInput(e.Detail)
	}
	if isSecret && f.suggestsFromSecret(e, path) {
		shown.Suggestion = ""
		if e.Kind == errors.ErrKeyNotFound {
			shown.Expected = ""
		}
	}
	if isSecret && isCause(e, errors.ErrInvalidValue) && (place.hasEnum() || strings.HasPrefix(e.Detail, "expected one of")) {
		shown.Detail = "not one of the allowed values"
	}
	if isSecret && (e.Rule == "oneof" || e.Rule == "eq") {
		shown.Detail, shown.Limit = "not one of the allowed values", ""
	}
	if !f.top.Holds || !hasUserText(e) {
		return &shown
	}
	return f.withoutUserText(&shown, isSecret, place.Holds)
}

// suggestsFromSecret is false if the suggestion is the key of a field, or a key beside a secret.
func (f *Filter) suggestsFromSecret(e *errors.DecodingError, path errors.Path) bool {
	if e.Kind != errors.ErrKeyNotFound || len(path) == 0 {
		return !isCause(e, errors.ErrUnknownKey)
	}
	object, _ := f.top.Follow(path[:len(path)-1])
	return object.Secret
}

// maxSearched bounds the time for searching a message. With more bytes of secrets than that,
// the message is hidden whole.
const maxSearched = 64 << 10

// secretTexts returns the secrets of the data, if they are known and few enough to search for.
func (f *Filter) secretTexts() (texts *Texts, ok bool) {
	if f.texts == nil && f.doc != nil {
		f.texts = new(Texts)
		f.texts.Collect(f.top, f.doc, f.n)
	}
	return f.texts, f.texts != nil && len(f.texts.joined) <= maxSearched
}

// withoutUserText hides what a method has said about a secret, and masks the secrets in what one
// has said about another value.
func (f *Filter) withoutUserText(e *errors.DecodingError, isSecret, holdsSecret bool) *errors.DecodingError {
	texts, canSearch := f.secretTexts()
	message := e.Message()
	switch {
	case isSecret && (e.Err == nil || isLibraryCause(e.Err)):
		message = withoutWrappers(e).Message()
	case isSecret || !canSearch && (holdsSecret || e.Kind != 0): // a hook, unlike an encoder, can blame any field
		message = "invalid value: the reason is not shown, as it may repeat a secret"
	case holdsSecret:
		message = texts.maskParts(texts.maskInMessage(message))
	case canSearch:
		message = texts.maskInMessage(message)
	}
	if message == e.Message() {
		return e
	}
	return Reword(e, message)
}

// Reword returns a fault with another message, in which errors.Is and errors.As find what they did in e.
func Reword(e *errors.DecodingError, message string) *errors.DecodingError {
	return &errors.DecodingError{
		Kind: e.Kind, Path: e.Path, Position: e.Position, Record: e.Record, Source: e.Source, Sensitive: e.Sensitive,
		Rule: e.Rule, Limit: e.Limit, Err: &reworded{message, e},
	}
}

// A reworded stands for the cause of a fault and for the errors that the fault was wrapped in.
type reworded struct {
	message  string
	original *errors.DecodingError
}

func (r *reworded) Error() string        { return r.message }
func (r *reworded) Unwrap() error        { return r.original.Err }
func (r *reworded) Is(target error) bool { return r.original.Is(target) }
func (r *reworded) As(target any) bool   { return r.original.As(target) }

// hasUserText reports whether a type's own code has written some of a fault's message.
func hasUserText(e *errors.DecodingError) bool {
	return e.Err != nil && !isLibraryCause(e.Err) || e.Message() != withoutWrappers(e).Message()
}

// withoutWrappers returns the fault without the words that a method put before it.
func withoutWrappers(e *errors.DecodingError) *errors.DecodingError {
	return &errors.DecodingError{
		Kind: e.Kind, Err: e.Err, Expected: e.Expected, Found: e.Found, Detail: e.Detail,
		Suggestion: e.Suggestion, Previous: e.Previous, Rule: e.Rule,
	}
}

func isLibraryCause(err error) bool {
	return slices.Contains([]error{
		errors.ErrSyntax, errors.ErrRange, errors.ErrInvalidValue, errors.ErrConstraint,
		errors.ErrDuplicateKey, errors.ErrUnknownKey, errors.ErrLimit, errors.ErrUnsupported,
	}, err)
}

func isCause(e *errors.DecodingError, cause error) bool {
	return e.Err == cause //nolint:errorlint // a wrapped one is from a type's code
}

// fromInput matches the two forms in which a Detail repeats input, such as a key or a YAML
// tag: in Go's quotes, and as an end tag of XML.
var fromInput = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|</[^>]*>`)

func withoutInput(detail string) string {
	return fromInput.ReplaceAllStringFunc(detail, func(part string) string {
		if !strings.ContainsFunc(part, isInWord) { // punctuation that was expected
			return part
		}
		return Mask
	})
}

// maskInVariable cuts the name of a variable, such as APP_TOKENS_ADA, at the first secret key of its path.
func maskInVariable(source string, path, shown errors.Path) string {
	for i, step := range path {
		if step == shown[i] {
			continue
		}
		for start := range len(source) - len(step.Name) {
			if source[start] == '_' && strings.EqualFold(source[start+1:][:len(step.Name)], step.Name) {
				return source[:start+1] + Mask
			}
		}
	}
	return source
}

// valueAt returns the node that a path leads to, if the data has one.
func (f *Filter) valueAt(path errors.Path) (n int, ok bool) {
	if f.doc == nil {
		return 0, false
	}
	n, left := tree.Walk(f.doc, f.n, path)
	return n, len(left) == 0
}

// lacksValue reports whether a key has nothing after it, or only the padding of base64.
func (f *Filter) lacksValue(n int) bool {
	kind := f.doc.Kind(n)
	text, _ := tree.Text(f.doc, n)
	return f.doc.IsBlank(n) || kind <= storage.KindNull || kind == storage.KindString && strings.Trim(text, "=") == ""
}

package httpcodec

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A pair is one value of a parameter.
type pair struct {
	*parameter
	// steps is what follows the name in a key of the query, such as [0] or .size.
	steps string
	text  string
	// isMalformed means that the text has a bad percent escape.
	isMalformed bool
}

// splitQuery gives each parameter its pairs. If the query stands in for the body, the pairs that
// the type reads become that. All others are dropped, so that they cannot fail the request.
func (r *request) splitQuery() {
	c := r.codec
	for raw := range strings.SplitSeq(r.URL.RawQuery, "&") {
		rawKey, rawText, _ := strings.Cut(raw, "=")
		key, keyIsValid := unescape(rawKey)
		if raw == "" || !keyIsValid {
			continue
		}
		name, steps := key, ""
		if i := strings.IndexAny(key, ".["); i > 0 && !c.knowsQueryKey(key) {
			name, steps = key[:i], key[i:]
		}
		text, isValid := unescape(rawText)
		if p := c.find(c.inQuery, name); p != nil {
			if reads(p.kind, steps) {
				r.pairs = append(r.pairs, pair{p, steps, text, !isValid})
			}
		} else if c.Set.Rules.QueryIsBody && c.readsMember(name, steps, isValid) {
			r.body.WriteString(raw)
			r.body.WriteByte('&')
		}
	}
}

func unescape(raw string) (text string, isValid bool) {
	text, err := url.QueryUnescape(raw)
	return text, err == nil && utf8.ValidString(text)
}

// knowsQueryKey reports whether a field has the whole key, dots and brackets too.
func (b *binding) knowsQueryKey(key string) bool {
	m, _ := b.Place().Member(key)
	return b.find(b.inQuery, key) != nil || m.Declared && b.Set.Rules.QueryIsBody
}

// reads reports whether a value of the kind reads a key with further steps. To a number page,
// page.size is another parameter.
func reads(kind model.DataKind, steps string) bool {
	return steps == "" || steps == "[]" || !kind.IsScalar()
}

// readsMember reports whether a pair of the query may be for a field without a source.
func (b *binding) readsMember(name, steps string, isValid bool) bool {
	if m, _ := b.Place().Member(name); m.Declared {
		return b.find(b.taken, name) == nil && reads(m.Place.Kind(), steps)
	}
	return b.isOpen && isValid
}

// writeParameter adds a parameter to the open object, if the request has it.
func (r *request) writeParameter(p *parameter, b *storage.Builder) {
	start := len(r.pairs)
	r.gather(p)
	pairs := r.pairs[start:]
	r.pairs = r.pairs[:start]
	switch {
	case len(pairs) == 0:
	case slices.ContainsFunc(pairs, func(each pair) bool { return each.isMalformed }):
		const detail = "the text is not UTF-8, or has a malformed percent escape"
		r.reject(&errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: errors.ErrSyntax, Detail: detail}, p.In, p.Steps)
	case !writePlain(p, pairs, b):
		r.writeAsForm(p, pairs, b)
	}
}

// gather appends the values of a parameter to the pairs.
func (r *request) gather(p *parameter) {
	if p.In == model.InQuery {
		for _, each := range r.pairs {
			if each.parameter == p {
				r.pairs = append(r.pairs, each)
			}
		}
		return
	}
	for _, name := range p.names {
		var one [1]string
		texts := r.lookUp(p.In, name, one[:0])
		if p.kind == model.ListData {
			texts = splitLists(texts)
		}
		for _, text := range texts {
			r.pairs = append(r.pairs, pair{p, "", text, !utf8.ValidString(text)})
		}
	}
}

// lookUp appends the texts that the path, the headers or the cookies have under a name.
func (r *request) lookUp(source model.Source, name string, texts []string) []string {
	switch {
	case source == model.InPath:
		// Only a wildcard for the rest of the path can match nothing.
		if text := r.PathValue(name); text != "" || strings.Contains(r.Pattern, "{"+name+"...}") {
			return append(texts, text)
		}
	case source == model.InCookie:
		// Of several with one name, a browser sends first the one that is meant for this path.
		if cookie, err := r.Cookie(name); err == nil {
			return append(texts, cookie.Value)
		}
	case r.Header[name] != nil:
		return r.Header[name]
	case name == "Host" && r.Host != "": // which net/http takes out of the headers
		return append(texts, r.Host)
	default:
		for key, lines := range r.Header { // a program may have put one there in another letter case
			if len(key) == len(name) && strings.EqualFold(key, name) {
				texts = append(texts, lines...)
			}
		}
	}
	return texts
}

// writePlain writes a parameter whose values need none of a form's rules, and reports whether it has.
func writePlain(p *parameter, pairs []pair, b *storage.Builder) bool {
	isSingle := len(pairs) == 1 && pairs[0].steps == ""
	needsRules := func(each pair) bool { // an element may have any of the separators that a tag can choose
		return each.steps != "" || each.text == "" || strings.ContainsAny(each.text, ", \t|")
	}
	switch text := pairs[0].text; {
	case isSingle && p.kind == model.TimeData:
		date, err := http.ParseTime(text)
		if err != nil || p.In != model.InHeader {
			return false
		}
		_ = b.Key(p.Key)
		_ = b.Time(date)
	case isSingle && p.kind.IsScalar():
		_ = b.Key(p.Key)
		_ = b.PlainText(text)
	case p.kind == model.ListData && p.Type.Place().Elem().Kind() != model.TimeData && !slices.ContainsFunc(pairs, needsRules):
		_ = b.Key(p.Key)
		_ = b.BeginArray()
		for _, each := range pairs {
			_ = b.PlainText(each.text)
		}
		_ = b.EndArray()
	default:
		return false
	}
	return true
}

// writeAsForm has the backend for forms make the parameter's value from its pairs.
func (r *request) writeAsForm(p *parameter, pairs []pair, b *storage.Builder) {
	name := "[" + strconv.Quote(p.Key) + "]" // a form's spelling for any key
	var form []byte
	for _, each := range pairs {
		form = fmt.Appendf(form, "%s=%s&", url.QueryEscape(name+each.steps), url.QueryEscape(each.text))
	}
	doc, err := r.parse(formcodec.Backend(), form, r.codec.Type, b)
	if err != nil {
		for _, fault := range codable.Errors(err) {
			fault.Path = fault.Path[min(1, len(fault.Path)):] // some have the key already
		}
		r.reject(err, p.In, p.Steps)
		return
	}
	for key, value := range doc.Members(0) {
		if string(doc.Text(key)) == p.Key {
			_ = b.Key(p.Key)
			_ = b.Copy(doc, value)
		}
	}
}

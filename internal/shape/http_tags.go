package shape

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/internal/lib/keys"
)

// This file has what tags mean in an HTTP request or response. See [Rules.Request].

// A RequestReader lays out the structs of a request. [Request] is the only one.
type RequestReader interface {
	collect(c *collector)
	readTag(c *collector, field GoField, t GoType, outer *Tag) (Tag, error)
}

// A Request has the type that an HTTP request is bound to.
type Request struct{ GoType reflect.Type }

// collect gathers the fields of a struct at any depth in the request.
func (r Request) collect(c *collector) {
	c.request = r.layout()
	c.collect(c.owner, &Placement{}, nil)
	c.separateParameters()
	if err := c.checkRequest(); err != nil {
		c.Mistakes = append(c.Mistakes, err)
	}
}

// A Source is the part of a request that a field is read from. A field without one is a member
// of the body.
type Source string

// The sources, as the option in= spells them.
const (
	InPath   Source = "path"
	InQuery  Source = "query"
	InHeader Source = "header"
	InCookie Source = "cookie"
	InBody   Source = "body" // the whole of it
)

// IsParameter reports whether the source is outside the body.
func (s Source) IsParameter() bool { return s != "" && s != InBody }

// Prefix starts the key of a field whose name alone would not tell it from a member of the body.
func (s Source) Prefix() string { return string(s) + ":" }

func parseSource(t *Tag, text string) error {
	if t.In = Source(text); !slices.Contains([]Source{InPath, InQuery, InHeader, InCookie, InBody}, t.In) {
		return fmt.Errorf("in takes path, query, header, cookie or body, not %q", text)
	}
	return nil
}

// sourceTags are those by which gin, echo and huma name a parameter. Of several, the first counts.
var sourceTags = []struct {
	name   string
	source Source
}{
	{"uri", InPath}, {"param", InPath}, {"path", InPath}, {"header", InHeader}, {"cookie", InCookie}, {"query", InQuery},
}

// IsFile reports whether t is a multipart.FileHeader. It goes by name, so as not to link that package.
func IsFile(t reflect.Type) bool { return t.Name() == "FileHeader" && t.PkgPath() == "mime/multipart" }

// HoldsFiles reports whether t is a file, a pointer to one, or a slice of those.
func HoldsFiles(t reflect.Type) bool {
	if t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	return IsFile(pointee(t))
}

func hasKeyIn(tags reflect.StructTag, tagName string) bool {
	key, _, _ := strings.Cut(tags.Get(tagName), ",")
	return key != "" && key != "-"
}

// A requestLayout is what the fields of a request's struct say about each other.
type requestLayout struct {
	// structs has the request's struct, and those that are embedded or inline in it.
	structs []GoType
	// formMeansQuery is set if some field is only for JSON. A form could then not be the body, so
	// a field with only a form tag is one that gin's ShouldBindQuery would bind.
	formMeansQuery bool
	// members counts the fields that no tag takes out of the body.
	members int
}

func (r Request) layout() (l requestLayout) {
	hasFiles := false
	if r.GoType.Kind() == reflect.Struct {
		l.structs = append(l.structs, reflected{r.GoType})
	}
	for i := 0; i < len(l.structs); i++ {
		for _, field := range l.structs[i].Fields() {
			tag, _ := ParseTag(field.Tag, AnyFormatRules) // its mistakes are found when the field is laid out
			source, _ := foreignSource(field.Tag)
			switch inner := indirect(field.Type); {
			case !field.IsVisible() || tag.In != "" && !field.Embedded && !tag.Inline || tag.In == InBody || source != "":
			case inner.Kind() == reflect.Struct && (tag.Inline || tag.Embed || field.Embedded && tag.Name == ""):
				if !slices.Contains(l.structs, inner) {
					l.structs = append(l.structs, inner)
				}
			case !tag.Skip || hasKeyIn(field.Tag, "form"):
				l.members++
				hasFiles = hasFiles || HoldsFiles(reflectType(field.Type))
				l.formMeansQuery = l.formMeansQuery || hasKeyIn(field.Tag, "json") && !hasKeyIn(field.Tag, "form") && !tag.ReadOnly
			}
		}
	}
	l.formMeansQuery = l.formMeansQuery && !hasFiles
	return l
}

// foreignSource returns the source that a framework's tag gives a field, and the name of that tag.
func foreignSource(tags reflect.StructTag) (source Source, tagName string) {
	// To echo, such a field is in the query only if the method has no body, as one without a source is here.
	isAlsoInBody := hasKeyIn(tags, "json") || hasKeyIn(tags, "form")
	for _, row := range sourceTags {
		if hasKeyIn(tags, row.name) && (row.source != InQuery || !isAlsoInBody) {
			return row.source, row.name
		}
	}
	return "", ""
}

// sourceOf returns where a field of the request's own struct is read from. If it takes another
// library's tag to say so, isForeign is set.
func (l *requestLayout) sourceOf(field GoField, outer Source) (source Source, isForeign bool) {
	own, _ := ParseTag(field.Tag, AnyFormatRules)
	foreign, _ := foreignSource(field.Tag)
	hasKey := hasKeyIn(field.Tag, "codable") || hasKeyIn(field.Tag, "json")
	isComposite := slices.Contains([]Kind{Object, Slice, Map}, KindOf(pointee(reflectType(field.Type))))
	switch {
	case own.In != "" || outer != "":
		return cmp.Or(own.In, outer), !field.HasCodableTag() && (foreign != "" || hasKeyIn(field.Tag, "form"))
	case foreign != "":
		return foreign, true
	case hasKeyIn(field.Tag, "form") && !hasKey && l.formMeansQuery:
		return InQuery, true
	case field.Name == "Body" && l.members == 1 && isComposite && !hasKey && !hasKeyIn(field.Tag, "form"): // as in huma
		return InBody, true
	}
	return "", false
}

// forParameter returns the rules for the tags of a parameter. They are the same whatever the body's format.
func (r Rules) forParameter(source Source, tags reflect.StructTag) Rules {
	r.Tag, r.ChosenTag, r.FallbackTags, r.Library = "", "", "", nil
	r.XML, r.JSONTagStandsIn, r.IgnoresJSONTag = nil, false, tags.Get("json") == "-"
	if source == InQuery && hasKeyIn(tags, "form") {
		r.Tag = "form"
	}
	for _, row := range slices.Backward(sourceTags) {
		if row.source == source && hasKeyIn(tags, row.name) {
			r.ChosenTag = row.name
		}
	}
	return r
}

// readTag is [collector.readTag] for a field of a request, at any depth.
func (r Request) readTag(c *collector, field GoField, t GoType, outer *Tag) (Tag, error) {
	rules, isOwn := c.rules, slices.Contains(c.request.structs, c.owner)
	source, isForeign := Source(""), false
	if isOwn {
		source, isForeign = c.request.sourceOf(field, outer.In)
	}
	isQueryMember := isOwn && source == "" && rules.QueryIsBody
	if source.IsParameter() {
		rules = rules.forParameter(source, field.Tag)
	} else if isQueryMember && (hasKeyIn(field.Tag, "form") || hasKeyIn(field.Tag, "query")) {
		rules, isForeign = rules.forParameter(InQuery, field.Tag), !field.HasCodableTag()
	}
	tag, err := readTag(field, rules)
	if source == InBody && field.Tag.Get("codable") != "-" {
		tag.Skip, tag.Name, tag.Tolerance = false, InBody.Prefix(), keys.Exact
	}
	if err != nil || tag.Skip {
		return tag, err
	}
	goType := reflectType(field.Type)
	misplaced, tagName := foreignSource(field.Tag)
	switch {
	case isOwn:
	case tag.In != "" || HoldsFiles(goType):
		return tag, fmt.Errorf("in= and files count only in the fields of %v itself, and of what is embedded or inline in it", r.GoType)
	case misplaced != "" && tag.Name == "":
		return tag, fmt.Errorf("its %s tag counts only in the fields of %v itself: embed %v there, or tag it inline", tagName, r.GoType, t)
	}
	if tag.In = source; HoldsFiles(goType) {
		_ = parseNonNull(&tag, "") // or a JSON body could satisfy required with a nil
	}
	if layout := field.Tag.Get("time_format"); layout != "" && (source.IsParameter() || rules.Tag == "form" || isQueryMember) { // as in gin
		tag.Value[optionFormat] = cmp.Or(tag.Value[optionFormat], layout)
	}
	if field.Tag.Get("time_location") != "" && field.Tag.Get("time_location") != "UTC" {
		return tag, errors.New("the tag time_location is not supported, as a time without a zone is in UTC: move it in a ValidateDecoded method")
	}
	if err := tag.readHumaTags(field.Tag, goType); err != nil {
		return tag, err
	}
	// The frameworks require only what is in the path. A bool is absent as an unticked checkbox is.
	isBesidePath := isQueryMember || source.IsParameter() && source != InPath
	if isBesidePath && !tag.Required && (isForeign || goType.Kind() == reflect.Bool) {
		tag.Optional = true
	}
	return tag, tag.checkCombination()
}

// humaOptions has the option that each of huma's tags stands for.
var humaOptions = [][2]string{
	{"minimum", "min"}, {"maximum", "max"}, {"exclusiveMinimum", "gt"}, {"exclusiveMaximum", "lt"},
	{"minLength", "minlen"}, {"maxLength", "maxlen"}, {"pattern", "pattern"},
	{"minItems", "minitems"}, {"maxItems", "maxitems"}, {"minProperties", "minitems"}, {"maxProperties", "maxitems"},
}

// readHumaTags takes the constraints, for each of which huma has a tag. The codable tag comes first.
func (t *Tag) readHumaTags(tags reflect.StructTag, goType reflect.Type) error {
	add := func(slot valueOption, text string) { t.Value[slot] = cmp.Or(t.Value[slot], text) }
	for _, row := range humaOptions {
		add(optionNamed(row[1]).slot, tags.Get(row[0]))
	}
	add(optionEnum, strings.ReplaceAll(tags.Get("enum"), ",", "|"))
	if format := tags.Get("format"); formats.Strings[format].Matches != nil && pointee(goType).Kind() == reflect.String {
		add(optionStringFormat, format)
	}
	if tags.Get("uniqueItems") == "true" {
		add(optionUnique, given)
	}
	if text, ok := tags.Lookup("default"); ok && !t.HasDefault && !t.Required {
		t.SetForeignDefault(text, ",")
	}
	if required := tags.Get("required"); required != "" && !t.HasDefault {
		t.Required, t.Optional = required == "true", required != "true"
	}
	for _, name := range []string{"multipleOf", "dependentRequired"} {
		if tags.Get(name) != "" {
			return fmt.Errorf("the tag %s is not supported: check the value in a ValidateDecoded method", name)
		}
	}
	return nil
}

// readHTTPMarks reads huma's tags for what concerns both requests and responses. It also finds readonly
// in the json tag, because to overlook it would let a client set the field.
func (t *Tag) readHTTPMarks(tags reflect.StructTag) {
	t.ReadOnly = t.ReadOnly || tags.Get("readOnly") == "true" || slices.Contains(strings.Split(tags.Get("json"), ",")[1:], "readonly")
	t.Deprecated = t.Deprecated || tags.Get("deprecated") == "true"
}

// separateParameters gives its source's prefix to each parameter whose name may be that of another
// value. The whole request is decoded as one object, in which the two would otherwise collide.
func (c *collector) separateParameters() {
	declared := slices.Clone(c.Fields)
	for i := range c.Fields {
		p := &c.Fields[i]
		collides := func(other Placement) bool {
			return other.Role == Shared || other.ID() != p.ID() && keys.Same([]byte(other.Key()), []byte(p.Key()), keys.AnySpelling)
		}
		if p.In.IsParameter() && slices.ContainsFunc(declared, collides) {
			p.Name = p.In.Prefix() + p.Key()
		}
	}
}

// checkRequest refuses a layout that cannot do what its tags say about a request.
func (c *collector) checkRequest() error {
	for _, p := range c.Fields {
		switch {
		case p.In != "" && !p.ReadOnly && (c.Tuple || !p.HasOwnKey()):
			return InField(c.owner, p.GoName, errors.New("in= needs a field with a key of its own: no path, rest or tuple, and no inline value that has methods"))
		case c.Tuple && p.ReadOnly:
			return InField(c.owner, p.GoName, errors.New("a tuple in a request cannot have a readonly field, as the others would move"))
		}
	}
	return nil
}

// setReadOnlyAside takes the readonly fields out of a request's layout. That comes last, so that
// such a field hides one with the same key in an embedded struct, as it does in the response.
func (l *Layout) setReadOnlyAside() {
	for _, p := range l.Fields {
		if p.ReadOnly && p.In == "" {
			l.ReadOnly = append(l.ReadOnly, p)
		}
	}
	isReadOnly := func(p Placement) bool { return p.ReadOnly }
	l.Fields, l.Flattened = slices.DeleteFunc(l.Fields, isReadOnly), slices.DeleteFunc(l.Flattened, isReadOnly)
}

// requestMistake refuses a method that would read a readonly field, as it knows nothing of that option.
func (r Rules) requestMistake(s *Shape) error {
	if r.Request == nil || !s.Methods.Has(JSONDecoding|ForeignDecode) || s.Methods.Has(DecodeFrom) || !searchForSecrets(s.GoType).hasReadOnly {
		return nil
	}
	return fmt.Errorf("%v holds a readonly field, which its own decoding method would let a request set: "+
		"use DecodeFrom in place of that method, or codable.ByStructure", s.GoType)
}

package httpcodec

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"mime/multipart"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/schema"
)

// OpenAPI returns the OpenAPI 3.1 document of the routes. Their keys are patterns of
// [http.ServeMux] with a method, such as "PUT /books/{id}". It is an error if the wildcards of a
// pattern differ from the path fields of its Endpoint.
//
// A type whose request and response differ has two schemas, such as Book and BookOutput, and a merge
// patch has a third, BookPatch. To add servers or security, use [codable.Value.Set].
func OpenAPI(title, version string, routes map[string]*Endpoint) (codable.Value, error) {
	d := describer{definitions: schema.NewDefinitions("#/components/schemas/")}
	doc := document{Version: "3.1.0", Info: info{title, version}, Paths: map[string]map[string]*operation{}}
	patterns, operations := slices.Sorted(maps.Keys(routes)), map[string]*operation{}
	// The requests come first, so that their types get the short names.
	for _, pattern := range patterns {
		rt, err := parsePattern(pattern)
		switch {
		case err != nil:
		case routes[pattern] == nil || routes[pattern].decoder == nil:
			err = errors.New("its Endpoint must be made by Handler")
		case doc.Paths[rt.path][rt.key()] != nil:
			err = errors.New("another pattern has the same method and path")
		default:
			operations[pattern], err = d.operation(rt, routes[pattern])
		}
		if err = cmp.Or(err, d.err); err != nil {
			return codable.Value{}, fmt.Errorf("httpcodec: OpenAPI: %q: %w", pattern, err)
		}
		if doc.Paths[rt.path] == nil {
			doc.Paths[rt.path] = map[string]*operation{}
		}
		doc.Paths[rt.path][rt.key()] = operations[pattern]
	}
	for _, pattern := range patterns {
		if operations[pattern].Responses = d.responses(routes[pattern]); d.err != nil {
			return codable.Value{}, fmt.Errorf("httpcodec: OpenAPI: %q: %w", pattern, d.err)
		}
	}
	doc.Components.Schemas = d.definitions.Value()
	v := codable.ValueOf(doc)
	return v, v.Err()
}

var describingFiles = schema.Custom[multipart.FileHeader](`{"type": "string", "format": "binary"}`)

// These are the objects of OpenAPI, as far as they are used.
type (
	document struct {
		Version    string                           `codable:"openapi"`
		Info       info                             `codable:"info"`
		Paths      map[string]map[string]*operation `codable:"paths"`
		Components struct {
			Schemas codable.Value `codable:"schemas"`
		} `codable:"components"`
	}
	info struct {
		Title   string `codable:"title"`
		Version string `codable:"version"`
	}
	operation struct {
		Summary    string             `codable:"summary,omitempty"`
		Tags       []string           `codable:"tags,omitempty"`
		Parameters []parameterObject  `codable:"parameters,omitempty"`
		Body       *message           `codable:"requestBody,omitempty"`
		Responses  map[string]message `codable:"responses"`
	}
	parameterObject struct {
		Name        string        `codable:"name"`
		In          model.Source  `codable:"in"`
		Description string        `codable:"description,omitempty"`
		Required    bool          `codable:"required,omitempty"`
		Deprecated  bool          `codable:"deprecated,omitempty"`
		Style       string        `codable:"style,omitempty"`
		Explode     *bool         `codable:"explode,omitempty"`
		Schema      codable.Value `codable:"schema"`
	}
	// A message is a request's body or a response.
	message struct {
		Description string             `codable:"description,omitempty"`
		Required    bool               `codable:"required,omitempty"`
		Content     map[string]content `codable:"content,omitempty"`
	}
	content struct {
		Schema codable.Value `codable:"schema"`
	}
)

// A route is a pattern in the terms of OpenAPI.
type route struct {
	method, path string
	wildcards    []string
}

func (rt route) key() string { return strings.ToLower(rt.method) }

var (
	patternParts = regexp.MustCompile(`^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|TRACE)[ \t]+[^/]*(/.*)$`)
	wildcard     = regexp.MustCompile(`\{([^{}]*)\}`)
)

func parsePattern(pattern string) (rt route, err error) {
	parts := patternParts.FindStringSubmatch(pattern)
	if parts == nil {
		return rt, errors.New(`a pattern needs a method that OpenAPI knows, and a path, as in "GET /books/{id}"`)
	}
	rt.method, rt.path = parts[1], strings.NewReplacer("{$}", "", "...}", "}").Replace(parts[2])
	for _, match := range wildcard.FindAllStringSubmatch(rt.path, -1) {
		rt.wildcards = append(rt.wildcards, match[1])
	}
	return rt, nil
}

// A describer makes the parts of one document.
type describer struct {
	definitions *schema.Definitions
	// err is the first error of a schema. Describing goes on after it, but its result is not used.
	err error
}

// like returns the option that makes package schema describe what a codec does.
func like(codec *model.Config) codable.Option {
	return option(func(c *model.Config) {
		c.Adopt(codec)
		model.Include(c, describingFiles)
	})
}

func (d *describer) schema(t reflect.Type, opts ...codable.Option) codable.Value {
	v, err := d.definitions.AddType(t, opts...)
	d.err = cmp.Or(d.err, err)
	return v
}

// fieldSchema returns the schema of one field's value.
func (d *describer) fieldSchema(c *codec, f *model.Field) codable.Value {
	return d.schema(c.GoType, like(c.config()), codable.BackendOption(f))
}

func (d *describer) operation(rt route, e *Endpoint) (*operation, error) {
	op := &operation{Summary: string(setting[summarySetting](e.config())), Tags: setting[tagsSetting](e.config())}
	c := e.decoder.codec(asJSON)
	if membersAreInQuery(rt.method) && c.whole == nil {
		c = e.decoder.codec(asQuery)
	}
	unbound := slices.Clone(rt.wildcards)
	for _, p := range c.parameters {
		switch i := slices.IndexFunc(p.names, func(name string) bool { return slices.Contains(unbound, name) }); {
		case p.In != model.InPath:
			op.Parameters = append(op.Parameters, d.parameter(c, p.Field, nameOf(p.Field), p.In, p.NeedsKey(&c.Set.Options)))
		case i >= 0:
			unbound = slices.DeleteFunc(unbound, func(name string) bool { return name == p.names[i] })
			op.Parameters = append(op.Parameters, d.parameter(c, p.Field, p.names[i], p.In, true))
		case !p.IsOptional: // an optional one may serve another pattern, which has the wildcard
			return nil, fmt.Errorf("field %s of %v is in the path, which has no {%s}", p.GoName, c.GoType, p.names[0])
		}
	}
	if len(unbound) > 0 {
		return nil, fmt.Errorf(`no field of %v reads {%s}: add one with the tag codable:"%[2]s,in=path"`, c.GoType, unbound[0])
	}
	if c.Set.Rules.QueryIsBody {
		op.Parameters = append(op.Parameters, d.queryMembers(c)...)
	} else {
		op.Body = d.requestBody(e.decoder)
	}
	return op, nil
}

func (d *describer) parameter(c *codec, f *model.Field, name string, in model.Source, isRequired bool) parameterObject {
	p := parameterObject{
		Name: name, In: in, Description: f.Description(), Required: isRequired, Deprecated: f.Deprecated, Schema: d.fieldSchema(c, f),
	}
	switch kind := f.Type.Place().Kind(); {
	case kind == model.StructData || kind == model.MapData || kind == model.UnionData:
		p.Style, p.Explode = "deepObject", new(true)
	case kind == model.ListData && in == model.InCookie:
		p.Explode = new(false)
	}
	return p
}

// queryMembers describes the fields without a source, for a method without a body.
func (d *describer) queryMembers(c *codec) (parameters []parameterObject) {
	for _, m := range c.Place().Members() {
		switch {
		case m.Field == nil: // a union's tag, or the first step of a path
			parameters = append(parameters, parameterObject{Name: m.Key, In: model.InQuery, Schema: codable.ValueOf(struct{}{})})
		case !m.Field.IsParameter:
			isRequired := !m.Optional && m.Field.NeedsKey(&c.Set.Options) && !c.config().Patch
			parameters = append(parameters, d.parameter(c, m.Field, m.Key, model.InQuery, isRequired))
		}
	}
	return parameters
}

func (d *describer) requestBody(dec *decoder) *message {
	body := &message{Content: map[string]content{}}
	for _, mediaType := range dec.mediaTypes() {
		c, _ := dec.codecForMediaType(mediaType) // Handler has looked for mistakes
		needsKey := func(f *model.Field) bool { return f.NeedsKey(&c.Set.Options) && f.Section == nil && !c.config().Patch }
		needsFile := func(f *model.Field) bool { return needsKey(f) && model.HoldsFiles(f.Type.GoType) }
		if mediaType != multipartType && slices.ContainsFunc(c.members, needsFile) {
			continue
		}
		var s codable.Value
		switch patched := patchedBy(c.whole); {
		case patched != nil:
			s = d.schema(patched, like(c.config()), codable.Patch())
		case c.whole != nil:
			s = d.fieldSchema(c, c.whole)
		default:
			s = d.schema(c.GoType, like(c.config()))
		}
		if body.Content[mediaType] = (content{s}); mediaType == jsonType && (c.config().Patch || patchedBy(c.whole) != nil) {
			body.Content[patchType] = content{s}
		}
		body.Required = body.Required || c.whole != nil && needsKey(c.whole) || slices.ContainsFunc(c.members, needsKey) || !c.TakesEmptyDocument()
	}
	if len(body.Content) == 0 {
		return nil
	}
	return body
}

func (d *describer) responses(e *Endpoint) map[string]message {
	success := message{Description: cmp.Or(http.StatusText(e.status), "Success"), Content: map[string]content{}}
	for i := 0; i < len(e.encoder.formats) && hasBody(e.status); i++ {
		success.Content[e.encoder.formats[i].mediaType] = content{d.schema(e.result, like(configOf(e.encoder.codecs[i])), schema.Output())}
	}
	problem := map[string]content{problemType: {d.schema(reflect.TypeFor[Problem](), schema.Output())}}
	responses := map[string]message{"default": {Description: "An error", Content: problem}}
	if c := e.decoder.codec(asJSON); c.parameters != nil || c.readsBody() {
		responses["400"] = message{Description: "The request has faults", Content: problem}
	}
	responses[strconv.Itoa(e.status)] = success
	return responses
}

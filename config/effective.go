package config

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/report"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// Explain is [Load] that also returns the effective configuration. A value that cannot be
// encoded is shown as its source has it.
func Explain[T any](sources ...Source) (T, Effective, error) {
	var v, zero T
	effective, err := newLoader(reflect.TypeFor[T](), sources).explain(&v)
	if err != nil {
		return zero, nil, err
	}
	return v, effective, nil
}

func (l *loader) explain(dst any) (Effective, error) {
	if err := l.load(dst); err != nil {
		return nil, err
	}
	codec := l.codec.With(codable.RedactSecrets(), codable.FloatFormat("nonfinite"))
	doc, err := storage.Build(&l.config.Settings, func(w storage.Writer) error {
		w.(*storage.Builder).KeepTags()
		return codec.Emit(w, dst)
	})
	e := explainer{secrets: l.findSecrets(), tree: &l.tree, config: l.config, budget: &l.budget}
	at := l.follow(l.config.Start)
	if path, encoding := slices.Clone(l.config.Start), configOf(codec); err == nil {
		e.explain(doc, 0, path, at.node)
	} else {
		e.explainByField(&encoding.Call, reflect.ValueOf(dst).Elem(), encoding.Scope().Of(l.goType, model.Encoding), path, at.node)
	}
	if l.budget.Left() < 0 {
		return nil, l.tooLarge("")
	}
	return e.effective, nil
}

// Effective is all the settings that a program runs with, in the order of their fields.
// It holds no secret.
type Effective []Setting

// A Setting is one value, and where it came from. A list of scalars from one source is one Setting.
type Setting struct {
	Path codable.Path
	// Value is JSON, or <secret>. It is <hidden> inside a type that has a method to decode
	// its unexported fields, and none to encode them.
	Value string
	// Source is the file, variable or flag. It is empty for a default or a zero value.
	Source string
	// Position is the place in a file.
	Position codable.Position
}

// String returns a table with a line for each setting. What could steer a terminal is escaped.
//
//	server.port  9000      APP_SERVER_PORT
//	db.password  <secret>  app.yaml:7
func (e Effective) String() string {
	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, s := range e {
		source := s.Source
		if source == "" {
			source = "default"
		} else if s.Position.Line > 0 {
			source = fmt.Sprintf("%s:%d", source, s.Position.Line)
		}
		_, _ = fmt.Fprintf(table, "%v\t%s\t%s\n", s.Path, report.Escape(s.Value), report.Escape(source)) // a strings.Builder never fails
	}
	_ = table.Flush()
	return b.String()
}

const hiddenMark = "<hidden>"

// An explainer walks the encoded settings beside the merged tree, which knows the origins.
type explainer struct {
	*secrets
	*tree
	config    *model.Config
	budget    *storage.Budget
	effective Effective
}

// explain adds value n, for which the tree has the given node, or nil.
func (e *explainer) explain(doc *storage.Document, n int, path errors.Path, merged *node) {
	// Each Setting has its own copy of its path, so deep ones take far more than their input.
	const settingBytes = 256
	switch {
	case !e.budget.Spend(settingBytes + stepBytes*int64(len(path))):
	case doc.Is(n, storage.KindObject) && doc.Len(n) == 0 && isObject(merged) && hasOwnKeys(shapeOf(merged)):
		// The type reads itself but cannot write itself, so which values are secrets is not known.
		for m := range e.Children(merged) {
			if isSet(m) {
				e.add(path.Key(m.Data.spelling), hiddenMark, m)
			}
		}
	case doc.Is(n, storage.KindObject) && (doc.Len(n) > 0 || isObject(merged) && e.hasPart(merged, isSet)):
		e.explainMembers(doc, n, path, merged)
	case doc.Is(n, storage.KindArray) && merged != nil && !isObject(merged) && merged.Len() == doc.Len(n) && !e.isPlainList(merged):
		for i, element := range doc.Elements(n) {
			e.explain(doc, element, path.Index(i), e.Element(merged, i))
		}
	default:
		e.add(path, e.text(doc, n), merged)
	}
}

// explainByField adds a value of which some part cannot be encoded.
func (e *explainer) explainByField(call *model.Call, v reflect.Value, t *model.Type, path errors.Path, merged *node) {
	if t.Kind == model.Pointer && !v.IsNil() {
		v, t = v.Elem(), t.Elem()
	}
	s := t.Struct()
	if s == nil || len(s.Fields) == 0 || t.In(model.Decoding).Place().Kind() != model.StructData || t.IsByUserCode() {
		e.explainAsGiven(target.Of(t.In(model.Decoding).Place().Target()), false, path, merged)
		return
	}
	for _, f := range s.Fields {
		field, ok := fieldIn(v, &f)
		if !ok {
			continue
		}
		fieldPath, part := append(slices.Clip(path), f.Steps...), merged
		for _, step := range f.Steps {
			part = e.partOf(part, step.Name)
		}
		if f.Secret {
			e.add(fieldPath, secret.Mask, part)
		} else if doc, err := encode.Document(call, f.Type, field.Addr().UnsafePointer()); err == nil {
			e.explain(doc, 0, fieldPath, part)
		} else {
			e.explainByField(call, field, f.Type, fieldPath, part)
		}
	}
}

func (t *tree) isPlainList(list *node) bool {
	return !t.hasPart(list, func(element *node) bool {
		return element.Data.kind >= storage.KindArray || element.Origin.layer != list.Origin.layer
	})
}

func (e *explainer) explainMembers(doc *storage.Document, n int, path errors.Path, merged *node) {
	// An option such as omitempty leaves out a false or a 0, which a layer may have set on
	// purpose. So the fields between those that were written are looked at too.
	var fields []target.Field
	if isObject(merged) && isSection(shapeOf(merged)) {
		fields = shapeOf(merged).Fields()
	}
	passFields := func(count int) {
		for _, f := range fields[:count] {
			if doc.Find(n, f.Key).First == 0 {
				e.explainAsGiven(f.Shape, secret.IsField(memberOf(f)), path.Key(f.Key), e.get(merged, f.Key))
			}
		}
		fields = fields[count:]
	}
	for key, value := range doc.Members(n) {
		name := string(doc.Text(key))
		passFields(1 + slices.IndexFunc(fields, func(f target.Field) bool { return f.Key == name }))
		e.explain(doc, value, path.Key(name), e.partOf(merged, name))
	}
	passFields(len(fields))
}

// explainAsGiven adds a value that was not encoded, if a layer has it.
func (e *explainer) explainAsGiven(s target.Shape, isSecret bool, path errors.Path, merged *node) {
	if merged == nil || merged.Origin.layer == nil {
		return
	}
	value := secret.Mask
	if declared := placeOf(s).Declared(); !isSecret && declared != nil && !declared.Secrets().Any() {
		doc, err := storage.Build(&e.config.Settings, func(w storage.Writer) error { return e.writeAs(merged, s, w.(*storage.Builder)) })
		if err != nil {
			return
		}
		value = e.text(doc, 0)
	}
	e.add(path, value, merged)
}

// writeAs writes a value of the tree, and gives the text of a variable its field's kind.
func (t *tree) writeAs(value *node, s target.Shape, b *storage.Builder) error {
	kind, isTyped := map[target.Kind]storage.Kind{target.Bool: storage.KindBool, target.Number: storage.KindNumber}[s.Kind()]
	if !isTyped || value.Data.kind >= storage.KindArray {
		return t.write(value, b)
	}
	doc, n := contentOf(value)
	scalar, err := doc.Scalar(n, kind)
	if err != nil {
		return err
	}
	return scalar.Emit(b)
}

// partOf returns the node that the member with a key was decoded from, or nil for a default.
func (t *tree) partOf(merged *node, key string) *node {
	if merged == nil {
		return nil
	}
	if !isObject(merged) { // a shorthand, or text that a type's own code took apart
		if f, ok := shorthandOf(shapeOf(merged)); ok && f.Key != key && isSection(shapeOf(merged)) {
			return nil
		}
		return &node{Origin: merged.Origin}
	}
	if part := t.part(merged, errors.CodingKey{Name: key}); isSet(part) {
		return part
	}
	if t := shapeOf(merged).Type(); t != nil && t.Kind() == reflect.Map && t.Key().Kind() != reflect.String {
		return &node{Origin: merged.Origin} // the key may be written otherwise than it was typed
	}
	return nil
}

func (e *explainer) text(doc *storage.Document, n int) string {
	// The text of each string is searched, as its escapes in JSON could conceal a secret.
	w := scrubbingWriter{new(jsonevents.Writer), &e.texts}
	if _, err := doc.Emit(n, w); err != nil {
		return "?"
	}
	if text := string(w.Text()); text != `"`+secret.Mask+`"` {
		return text
	}
	return secret.Mask
}

// A scrubbingWriter takes the secrets out of other values, such as a connection string
// into which the same variable was expanded.
type scrubbingWriter struct {
	*jsonevents.Writer
	texts *secret.Texts
}

func (w scrubbingWriter) Key(k string) error { return w.Writer.Key(secret.WithoutCredentials(k)) }

func (w scrubbingWriter) String(v string) error { return w.Writer.String(w.texts.MaskInValue(v)) }

func (e *explainer) add(path errors.Path, value string, merged *node) {
	setting := Setting{Path: slices.Clone(path), Value: value}
	for i, step := range path {
		setting.Path[i].Name = secret.WithoutCredentials(step.Name)
	}
	if merged != nil {
		// Of the layers that have a part in one value, the last is named.
		var last origin
		e.Walk(merged, func(part *node) {
			isLeaf := !e.hasPart(part, isSet) || !isObject(part) && e.isPlainList(part)
			if from := part.Origin; isLeaf && from.layer != nil && (last.layer == nil || from.layer.index > last.layer.index) {
				last = from
			}
		})
		setting.Source, setting.Position = last.source(), last.position()
	}
	e.effective = append(e.effective, setting)
}

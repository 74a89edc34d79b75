package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/splice"
	"github.com/gocodable/gocodable/storage/target"
)

// A differ finds the change to a text. Its methods take three views of one value: as it
// stands in the text, as the caller saw it before, and as the caller wants it after. The
// first two differ by unknown keys, defaults and spellings, which all must stay as they are.
// A nil result means that nothing changes. The first error sticks.
type differ struct {
	*editor
	// top is the top value of the text.
	top splice.Value
	// fileKeys counts the spellings of the first keys in the text, once they are needed.
	fileKeys *spellings
	err      error
}

func (d *differ) refuse(text splice.Value, reason string) *splice.Change {
	d.err = cmp.Or(d.err, refusal(text.Doc.Path(text.Node), reason))
	return nil
}

// note records the change to a child of c's container.
func note(c, inner *splice.Change) {
	if inner == nil {
		return
	}
	if c.Inner == nil {
		c.Inner = map[int]*splice.Change{}
	}
	c.Inner[inner.Old.Node] = inner
}

func orNil(c *splice.Change) *splice.Change {
	if len(c.Inner)+len(c.Added) == 0 {
		return nil
	}
	return c
}

// along is value for the value at a path below text. A zero after removes that value.
func (d *differ) along(path codable.Path, text splice.Value, s target.Shape, before, after splice.Value) *splice.Change {
	if len(path) == 0 {
		return d.value(text, s, before, after)
	}
	c, step := &splice.Change{Old: text}, path[0]
	members := members{editor: d.editor, text: text, shape: s}
	next := child(text, step)
	if !step.IsIndex {
		next = members.find(step.Name)
	}
	switch {
	case next.Doc == nil:
		return d.addPath(path, text, s, before, after)
	case len(path) > 1 || after.Doc != nil:
		note(c, d.along(path[1:], next, shapeAt(s, step), before, after))
	case step.IsIndex:
		note(c, &splice.Change{Old: next, Removed: true})
	default:
		members.remove(c, step.Name)
	}
	return orNil(c)
}

// shapeAt returns the shape at one step of the path of [codable.StartAt].
func shapeAt(s target.Shape, step codable.CodingKey) target.Shape {
	if fields := s.Fields(); step.IsIndex && len(fields) > 0 {
		return fields[len(fields)-1].Shape
	}
	field, _ := s.Member(step.Name)
	return field.Shape
}

// addPath adds a value at a path whose first step is missing from text.
func (d *differ) addPath(path codable.Path, text splice.Value, s target.Shape, before, after splice.Value) *splice.Change {
	kind := storage.KindObject
	if path[0].IsIndex {
		kind = storage.KindArray
	}
	if text.Kind() != kind && text.Kind() != storage.KindNull {
		return d.refuse(text, fmt.Sprintf("the path needs an %v here, and the value is of kind %v", kind, text.Kind()))
	}
	for i, length := 0, text.Len(); i < len(path); i, length = i+1, 0 {
		if s = shapeAt(s, path[i]); path[i].IsIndex && path[i].Index != length {
			at := slices.Concat(text.Doc.Path(text.Node), path[:i+1])
			d.err = &codable.EncodingError{Path: at, Err: codable.ErrRange, Detail: fmt.Sprintf("the list has a length of %d", length)}
			return nil
		}
	}
	parent := d.newValue(path, text, s, before, after)
	if text.Kind() == storage.KindNull {
		return &splice.Change{Old: text, New: parent}
	}
	return &splice.Change{Old: text, Added: []splice.Addition{{Value: parent.Last(), Before: text.Len()}}}
}

// value returns the change to a value that is in the text. Before is zero if its encoding left it out.
func (d *differ) value(text splice.Value, s target.Shape, before, after splice.Value) *splice.Change {
	kind := after.Kind()
	switch {
	case !d.fillsEmptyText && !after.IsContainer() && d.equal(after, before):
		return nil
	case s.IsJSONText() && text.Kind() == storage.KindString && before.Kind() == storage.KindString && kind == storage.KindString:
		return d.jsonText(text, s, before, after)
	case !after.IsContainer(), before.Doc != nil && (before.Kind() != kind || before.Doc.CustomTag(before.Node) != after.Doc.CustomTag(after.Node)):
	case text.Kind() == kind && kind == storage.KindObject:
		return d.object(text, s, before, after)
	case text.Kind() == kind && s.Kind() == target.Tuple:
		return d.tuple(text, s, before, after)
	case text.Kind() == kind:
		return d.array(text, s, before, after)
	case d.equal(after, before) && !d.fillsEmptyText:
		return nil
	case text.Kind() == storage.KindNull:
		return &splice.Change{Old: text, New: d.newValue(nil, d.top, s, before, after)}
	case before.Doc != nil && !d.lacksTypes:
		if long := d.longForm(text, s, before); long.Doc != nil {
			return d.shortForm(text, long, d.value(long, s, before, after))
		}
	}
	return &splice.Change{Old: text, New: d.newValue(nil, d.top, s, splice.Value{}, after)}
}

// jsonText returns the change to a string under format=json, whose JSON is edited as a text of its own.
func (d *differ) jsonText(text splice.Value, s target.Shape, before, after splice.Value) *splice.Change {
	inner, _ := newEditor(jsoncodec.Backend(), nil)
	defer inner.close()
	var states [3]state
	for i, v := range []splice.Value{text, before, after} {
		var err error
		if states[i], err = inner.parse(v.Doc.Text(v.Node)); err != nil { // such as text that lossy has dropped
			return &splice.Change{Old: text, New: after}
		}
	}
	inner.shape, inner.isTyped = s.For(s.Type()), true
	result, err := inner.step(states[2].text, state{states[0].data, states[0].text, states[1].text}, inner.parse)
	if err != nil {
		return d.refuse(text, "the JSON in the string cannot take the change")
	}
	return &splice.Change{Old: text, New: d.build(func(w storage.Writer) error { return w.String(string(result.data)) })}
}

// longForm returns the list or object that text is short for, under the tag options
// oneormany and shorthand, or else the zero Value.
func (d *differ) longForm(text splice.Value, s target.Shape, before splice.Value) splice.Value {
	fields := s.Fields()
	if i := slices.IndexFunc(fields, func(f target.Field) bool { return f.Shorthand }); i >= 0 {
		return d.newValue(codable.Path{}.Key(fields[i].Key), d.top, target.Shape{}, splice.Value{}, text)
	}
	if s.Kind() == target.List && before.Len() == 1 {
		return d.newValue(codable.Path{}.Index(0), d.top, target.Shape{}, splice.Value{}, text)
	}
	return splice.Value{}
}

// shortForm turns the change to the long form of text into one to text. The form stays
// short if it can.
func (d *differ) shortForm(text, long splice.Value, c *splice.Change) *splice.Change {
	if c == nil {
		return nil
	}
	if !c.Replaces() && !c.AddsOrRemoves() {
		return relocated(c.Of(long.Last()), text)
	}
	return &splice.Change{Old: text, New: d.build(c.Emit)}
}

// relocated returns c as a change to a value of which c.Old is a copy.
func relocated(c *splice.Change, to splice.Value) *splice.Change {
	moved := &splice.Change{Old: to, Removed: c.Removed, New: c.New}
	at := func(copied splice.Value) splice.Value { return to.At(to.Node + copied.Node - c.Old.Node) }
	for _, inner := range c.Inner {
		note(moved, relocated(inner, at(inner.Old)))
	}
	for _, a := range c.Added {
		if a.HasMoved {
			a.Value = at(a.Value)
		}
		moved.Added = append(moved.Added, a)
	}
	return moved
}

func (d *differ) object(text splice.Value, s target.Shape, before, after splice.Value) *splice.Change {
	s, contentKey, content := narrow(s, before, after)
	c, members := &splice.Change{Old: text}, members{editor: d.editor, text: text, shape: s}
	olds, news := cursor{object: before}, cursor{object: after}
	for _, value := range after.Children() {
		old := olds.find(value)
		if d.isAbsent(value) || same(old, value) && !d.fillsEmptyText {
			continue
		}
		field, _ := s.Member(value.Key())
		if content.Type() != nil && value.Key() == contentKey {
			field.Shape = content
		}
		if member := members.find(value.Key()); member.Doc != nil {
			note(c, d.value(member, field.Shape, old, value))
		} else if d.mustWrite(field, old, value) {
			c.Added = append(c.Added, splice.Addition{Value: d.newMember(text, s, old, value), Before: text.Len()})
		}
	}
	for _, old := range before.Children() {
		if !d.isAbsent(news.find(old)) || d.isAbsent(old) {
			continue
		}
		field, _ := s.Member(old.Key())
		if member := members.find(old.Key()); !mustStay(member, field.Shape, old) {
			members.remove(c, old.Key())
		} else if member.Kind() == storage.KindObject {
			note(c, d.object(member, field.Shape, old, splice.Value{}))
		} else {
			note(c, d.tuple(member, field.Shape, old, splice.Value{}))
		}
	}
	return orNil(c)
}

// mustStay reports whether a container that the encoding now leaves out is still needed for data
// that the type does not know. That goes for one on a key's path, and for a struct under omitzero
// that is zero without its keys.
func mustStay(text splice.Value, s target.Shape, before splice.Value) bool {
	if s.Kind() == target.Tuple && s.Type() == nil {
		return text.Kind() == storage.KindArray && !same(text, before)
	}
	isRequired := func(f target.Field) bool { return !f.Optional }
	return s.Kind() == target.Struct && !s.IsBehindPointer() && text.Kind() == storage.KindObject &&
		(s.Type() == nil || !slices.ContainsFunc(s.Fields(), isRequired)) && hasUnknownKeys(text, s)
}

// narrow puts the case that the text has in place of a union, whose cases may each read one key
// in another way. Under an adjacent tag, that is the shape of the content.
func narrow(s target.Shape, before, after splice.Value) (object target.Shape, contentKey string, content target.Shape) {
	union := model.PlaceOf(s.Target()).Union()
	if union == nil {
		return s, "", content
	}
	key := codable.CodingKey{Name: union.TagKey}
	tag := child(before, key)
	for _, each := range s.Cases() {
		switch {
		case tag.Doc == nil || each.Tag != tagText(tag):
		case union.Style == model.AdjacentTag:
			return s, union.ContentKey, each.Shape
		case union.Style == model.InternalTag && same(tag, child(after, key)):
			return each.Shape, "", content
		}
	}
	return s, "", content
}

func tagText(tag splice.Value) string {
	if truth, ok := tag.Doc.Bool(tag.Node); ok {
		return strconv.FormatBool(truth)
	} else if number, ok := tag.Doc.Int(tag.Node); ok {
		return strconv.FormatInt(number, 10)
	}
	return string(tag.Doc.Text(tag.Node))
}

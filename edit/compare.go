package edit

import (
	"bytes"
	"cmp"
	"iter"
	"maps"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/splice"
)

// child returns the element or member of v at a step, or the zero Value. Of several
// members with one key it returns the last, which is the one that counts.
func child(v splice.Value, step codable.CodingKey) splice.Value {
	if v.Kind() == storage.KindArray && step.IsIndex {
		if element, ok := v.Doc.Element(v.Node, step.Index); ok {
			return v.At(element)
		}
	} else if v.Kind() == storage.KindObject && !step.IsIndex {
		if key := v.Doc.Find(v.Node, step.Name).Last; key != 0 {
			return v.At(key + 1)
		}
	}
	return splice.Value{}
}

// descend is child for a whole path.
func descend(v splice.Value, path codable.Path) splice.Value {
	for _, step := range path {
		v = child(v, step)
	}
	return v
}

// A cursor finds the members of an object. It is quickest if they are asked for in order.
type cursor struct {
	object splice.Value
	passed int // the nodes of the members before the one that is expected next
}

// find returns the member that has the key of a member of another object, or the zero Value.
func (c *cursor) find(like splice.Value) splice.Value {
	if c.object.Kind() != storage.KindObject {
		return splice.Value{}
	}
	doc, key := c.object.Doc, c.object.Node+1+c.passed
	if key == doc.Next(c.object.Node) || !bytes.Equal(doc.Text(key), like.Doc.Text(like.Node-1)) {
		if key = doc.Find(c.object.Node, like.Key()).Last; key == 0 {
			return splice.Value{}
		}
	}
	c.passed = doc.Next(key+1) - c.object.Node - 1
	return c.object.At(key + 1)
}

// isAbsent reports whether the format leaves out a member with the value v.
func (e *editor) isAbsent(v splice.Value) bool {
	return v.Doc == nil || e.lacks&storage.LacksNull != 0 && v.Kind() == storage.KindNull
}

// isEmpty reports whether v holds nothing but objects.
func isEmpty(v splice.Value) bool {
	for _, member := range v.Children() {
		if !isEmpty(member) {
			return false
		}
	}
	return v.Doc.Is(v.Node, storage.KindObject)
}

// same is a quick test for equal values. It misses some.
func same(x, y splice.Value) bool {
	return x.Doc != nil && y.Doc != nil && (x == y || x.Doc.Same(x.Node, y.Doc, y.Node))
}

// equal reports whether the format writes want as it does got.
func (e *editor) equal(want, got splice.Value) bool {
	if same(want, got) {
		return true
	}
	if want.Doc != nil && got.Doc != nil {
		x, isInt := want.Doc.Int(want.Node)
		if y, ok := got.Doc.Int(got.Node); isInt && ok && x != y {
			return false // which saves writing want and reading it back
		}
	}
	_, differs := e.mismatch(&splice.Change{New: want}, got)
	return !differs
}

// mismatch compares got with the value that a change results in. It returns the path
// from there to the first difference.
func (e *editor) mismatch(c *splice.Change, got splice.Value) (path codable.Path, differs bool) {
	want, children := c.Old, c.Children()
	if c.Replaces() {
		want, children = c.New, (&splice.Change{Old: c.New}).Children()
	}
	switch {
	case c.Replaces() && same(want, got):
		return nil, false
	case got.Doc == nil || want.Doc.CustomTag(want.Node) != got.Doc.CustomTag(got.Node):
		return nil, true
	case !want.IsContainer():
		return nil, !equalScalars(want, got) && !equalScalars(e.readBack(want), got)
	case want.Kind() != got.Kind():
		return nil, true
	}
	return e.childMismatch(children, got)
}

func (e *editor) childMismatch(children iter.Seq2[splice.Value, *splice.Change], got splice.Value) (path codable.Path, differs bool) {
	isArray, members := got.Kind() == storage.KindArray, cursor{object: got}
	count, element := 0, got.Node+1
	for want, inner := range children {
		var other splice.Value
		if !isArray {
			if other = members.find(want); other.Doc == nil && inner == nil && e.isAbsent(want) {
				continue
			}
		} else if count < got.Len() {
			other, element = got.At(element), got.Doc.Next(element)
		}
		if count++; inner == nil && same(want, other) {
			continue
		}
		if path, differs = e.mismatch(cmp.Or(inner, &splice.Change{New: want}), other); differs && isArray {
			return slices.Concat(codable.Path{}.Index(count-1), path), true
		} else if differs {
			return slices.Concat(codable.Path{}.Key(want.Key()), path), true
		}
	}
	if isArray || count == got.Len() {
		return nil, count != got.Len()
	}
	wanted := map[string]bool{}
	for want := range children {
		wanted[want.Key()] = true
	}
	for _, member := range got.Children() {
		if !wanted[member.Key()] && !e.isAbsent(member) {
			return codable.Path{}.Key(member.Key()), true
		}
	}
	return nil, false
}

func equalScalars(x, y splice.Value) bool {
	if x.Kind() != y.Kind() || x.Kind() == storage.KindNull {
		return x.Kind() == y.Kind()
	}
	a, errA := x.Doc.Scalar(x.Node, storage.KindInvalid)
	b, errB := y.Doc.Scalar(y.Node, storage.KindInvalid)
	if errA != nil || errB != nil {
		return same(x, y)
	}
	_, offsetA := a.Time().Zone()
	_, offsetB := b.Time().Zone()
	// A date is not the time at which it starts.
	return a.Equal(b) && (x.Kind() != storage.KindTime || offsetA == offsetB && reflect.TypeOf(x.Doc.Box(x.Node)) == reflect.TypeOf(y.Doc.Box(y.Node)))
}

// readBack returns a scalar as it is read once the format has written it. To JSON a time
// is a string, and to a .env file so is a number.
func (e *editor) readBack(v splice.Value) splice.Value {
	if v.Kind() == storage.KindString && v.Doc.Box(v.Node) == nil || v.Kind() == storage.KindNull {
		return v
	}
	settings := e.settings
	settings.Own = nil // such as the choice of a document, which is about the file
	data, err := e.backend.Encode(nil, &settings, func(w storage.Writer) error {
		return cmp.Or(w.BeginObject(), w.Key("v"), v.Emit(w), w.EndObject())
	})
	doc, parseErr := storage.Build(&settings, func(w storage.Writer) error { return e.backend.Parse(data, w.(*storage.Builder)) })
	if err != nil || parseErr != nil {
		return v
	}
	return child(splice.Value{Doc: doc}, codable.CodingKey{Name: "v"})
}

// explain returns the refusal of a change whose result differs from the intended one at a
// path. The risk is the backend's guess at the cause.
func explain(c *splice.Change, risk string, differsAt codable.Path) error {
	// The fault is put down to the smallest value that holds all of the change.
	for len(c.Inner) == 1 && len(c.Added) == 0 {
		c = slices.Collect(maps.Values(c.Inner))[0]
	}
	reason := cmp.Or(risk, "the text here cannot take the change")
	if path := c.Path(); len(differsAt) > 0 && !slices.Equal(differsAt, path) {
		reason += ", and " + differsAt.String() + " would not have its intended value"
	}
	return refusal(c.Path(), reason)
}

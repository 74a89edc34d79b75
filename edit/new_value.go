package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/splice"
	"github.com/gocodable/gocodable/storage/target"
)

// build returns the value that fill writes. A Builder's first error sticks, so the
// functions in this file leave errors to the end.
func (d *differ) build(fill func(storage.Writer) error) splice.Value {
	doc, err := storage.Build(&d.settings, fill)
	d.err = cmp.Or(d.err, err)
	return splice.Value{Doc: doc}
}

// newValue returns after as it is to be written near a value of the text, inside the
// objects and lists of a path. Before is what is read while the text lacks the value.
func (d *differ) newValue(path codable.Path, near splice.Value, s target.Shape, before, after splice.Value) splice.Value {
	return d.build(func(w storage.Writer) error {
		for _, step := range path {
			if step.IsIndex {
				_ = w.BeginArray()
			} else {
				_, _ = w.BeginObject(), w.Key(step.Name)
			}
		}
		d.write(w, near, s, before, after)
		for _, step := range slices.Backward(path) {
			if step.IsIndex {
				_ = w.EndArray()
			} else {
				_ = w.EndObject()
			}
		}
		return nil
	})
}

// newMember is newValue for a member that is added to an object of the text, whose shape is s.
func (d *differ) newMember(object splice.Value, s target.Shape, before, after splice.Value) splice.Value {
	return d.build(func(w storage.Writer) error {
		_ = w.BeginObject()
		d.writeMember(w, object, s, before, after)
		return w.EndObject()
	}).Last()
}

// mustWrite reports whether a member that the text lacks has to be written.
func (d *differ) mustWrite(field target.Field, before, after splice.Value) bool {
	switch {
	case d.isAbsent(after):
		return false
	case !field.Declared || !field.Optional:
		return true
	case before.Doc == nil:
		return after.Kind() != storage.KindNull || field.NullDiffersFromAbsent()
	}
	return !d.equal(after, before)
}

func (d *differ) write(w storage.Writer, near splice.Value, s target.Shape, before, after splice.Value) {
	switch {
	case !after.IsContainer() || d.lacks&storage.LacksNull == 0 && (s.Kind() == target.Any || s.Kind() == target.Unknown || after.Doc.Tag(after.Node) != ""):
		d.err = cmp.Or(d.err, after.Emit(w))
	case after.Kind() == storage.KindArray:
		_ = w.BeginArray()
		for _, element := range after.Children() {
			d.write(w, near, s.Elem(), splice.Value{}, element)
		}
		_ = w.EndArray()
	default:
		if s.Kind() != target.Struct { // only a struct keeps the defaults of its other members
			before = splice.Value{}
		}
		olds := cursor{object: before}
		_ = w.BeginObject()
		for _, member := range after.Children() {
			field, _ := s.Member(member.Key())
			if old := olds.find(member); s.Kind() == target.Union && !d.isAbsent(member) || d.mustWrite(field, old, member) {
				d.writeMember(w, near, s, old, member)
			}
		}
		_ = w.EndObject()
	}
}

// writeMember writes a member of an object of shape s. A key that comes from a Go name is
// spelled like the keys of the text, if it is still read that way.
func (d *differ) writeMember(w storage.Writer, near splice.Value, s target.Shape, before, after splice.Value) {
	field, _ := s.Member(after.Key())
	key := after.Key()
	if field.GoName() != "" && !field.HasKeyFromTag() && !d.lacksTypes {
		key = d.respelled(key, near)
	}
	if read, _ := s.Member(key); key != after.Key() && read.Declared && read.Key == field.Key {
		_ = w.Key(key)
	} else {
		_ = after.EmitKey(w)
	}
	d.write(w, near, field.Shape, before, after)
}

// conventions are the usual ways to spell a key of several words.
var conventions = [...]func(string) string{keys.Snake, keys.Camel, keys.Kebab, pascal}

func pascal(key string) string {
	if strings.Contains(key, "_") {
		key = keys.Camel(key)
	}
	first := min(1, len(key))
	return strings.ToUpper(key[:first]) + key[first:]
}

// spellings counts the keys that follow each convention.
type spellings [len(conventions)]int

// count takes in the keys of an object and of the objects below it, down to a depth. It
// stops after limit of them, and returns what is left of the limit.
func (s *spellings) count(v splice.Value, depth, limit int) int {
	for _, child := range v.Children() {
		if limit--; limit < 0 {
			break
		}
		for i, convert := range conventions {
			if v.Kind() == storage.KindObject && convert(strings.ReplaceAll(child.Key(), "-", "_")) == child.Key() {
				s[i]++
			}
		}
		if depth > 1 {
			limit = s.count(child, depth-1, limit)
		}
	}
	return limit
}

// respelled returns a key in the convention of the keys near it. If those follow several,
// as single words do, the rest of the file decides, and then the key's own spelling.
func (d *differ) respelled(key string, near splice.Value) string {
	const siblingLimit, fileLimit = 16, 256
	if d.fileKeys == nil {
		d.fileKeys = new(spellings)
		d.fileKeys.count(d.top, fileLimit, fileLimit)
	}
	var siblings spellings
	siblings.count(near, 1, siblingLimit)
	best, bestScore := key, 0
	for i, convert := range conventions {
		spelled, score := convert(strings.ReplaceAll(key, "-", "_")), siblings[i]*fileLimit+d.fileKeys[i]
		if score > bestScore || score == bestScore && spelled == key {
			best, bestScore = spelled, score
		}
	}
	return best
}

package encode

import (
	"bytes"
	stderrors "errors"
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// encodeValue encodes a codable.Value.
func encodeValue(e *State, p mem.Ptr) error {
	switch v := mem.At[model.Datum](p); {
	case v.Err != nil:
		return &errors.EncodingError{Err: v.Err}
	case v.Doc == nil:
		return e.w.Null()
	default:
		if err := e.checkNullsWithin(v.Doc, v.Node); err != nil {
			return err
		}
		return e.document(v.Doc, v.Node)
	}
}

// document writes value n of doc.
func (e *State) document(doc *storage.Document, n int) error {
	if err := e.checkTag(doc, n); err != nil {
		return err
	}
	if doc.Kind(n) < storage.KindArray || doc.IsBlank(n) {
		return e.documentScalar(doc, n)
	}
	if tag := doc.Tag(n); tag != "" && e.host.w == nil && storage.KeepsTag(e.w, tag) {
		if err := e.w.(storage.TagWriter).Tag(tag); err != nil {
			return err
		}
	}
	if doc.Is(n, storage.KindObject) {
		return e.object(func(o object) error { return e.documentMembers(o, doc, n) })
	}
	return e.array(func() error {
		for i, element := range doc.Elements(n) {
			e.step().Index = i
			if err := e.document(doc, element); err != nil {
				return err
			}
		}
		return nil
	})
}

// checkTag refuses the tag of key or value n if the output would lose it. An object that is
// merged into another has no place for one in any format.
func (e *State) checkTag(doc *storage.Document, n int) error {
	tag := doc.CustomTag(n)
	if tag == "" || e.IgnoreTags || e.host.w == nil && storage.KeepsTag(e.w, tag) {
		return nil
	}
	const advice = "to drop it, use codable.IgnoreTags"
	if _, isLone := doc.Box(n).(storage.AnyBox); isLone { // the "tag" may be a password that lacks its quotes
		return storage.Unsupported("the output cannot keep the value's tag; %s", advice)
	}
	return storage.Unsupported("the output cannot keep the tag %.64q; %s", tag, advice)
}

func (e *State) documentScalar(doc *storage.Document, n int) error {
	if doc.Kind(n) == storage.KindNumber && e.FloatFormat != (formats.Float{}) {
		if v, err := doc.Scalar(n, storage.KindNumber); err == nil && !v.IsFinite() {
			f, _ := v.Float(64)
			return e.float(f, 64, &e.FloatFormat)
		}
	}
	_, err := doc.Emit(n, e.w)
	if err == nil || doc.Box(n) == nil {
		return err
	}
	// A Box may fail with any error, which needs wrapping to get a path.
	_, isEncodingError := stderrors.AsType[*errors.EncodingError](err)
	if faults, _ := errors.Split(err); isEncodingError || faults != nil {
		return err
	}
	return &errors.EncodingError{Err: err}
}

func (e *State) documentMembers(o object, doc *storage.Document, n int) error {
	order := make([]int, 0, doc.Len(n))
	for key := range doc.Members(n) {
		order = append(order, key)
	}
	if e.SortKeys {
		slices.SortFunc(order, func(a, b int) int { return bytes.Compare(doc.Text(a), doc.Text(b)) })
	}
	for _, key := range order {
		if err := e.documentMember(o, doc, key); err != nil {
			return err
		}
	}
	return nil
}

// documentMember writes a member with its key as it was typed. A document's own keys
// are distinct, so the key is checked only against those of an outer object.
func (e *State) documentMember(o object, doc *storage.Document, key int) error {
	name, value := string(doc.Text(key)), func() error { return e.document(doc, key+1) }
	e.step().Name = name
	if err := e.checkTag(doc, key); err != nil {
		return err
	}
	if o.merged {
		return e.member(o, name, doc.IsIntKey(key), value)
	}
	if err := doc.EmitKey(key, e.w); err != nil {
		return err
	}
	return value()
}

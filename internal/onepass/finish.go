package onepass

import (
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// Finish hands the engine the values that the pass has left for it, in the order of the input.
// The Document is the one that [Reader.Read] has written.
func (r *Reader) Finish(doc *storage.Document) { r.finish(doc, r.root, nil, 0, r.rootAt) }

// finish walks the Document and the target side by side. It reports whether decoding is to go on.
func (r *Reader) finish(doc *storage.Document, pl *Plan, in *model.Field, n int, p mem.Ptr) bool {
	switch {
	case pl.operation == leaveToEngine:
		return r.engine.DecodeNode(pl.Type, in, n, p)
	case doc.Is(n, storage.KindNull):
	case pl.operation == readPointer && mem.IsNil(p), pl.operation == readSlice && mem.At[mem.Slice](p).Len != doc.Len(n):
		// The user's code has run since the pass. To go on would write outside the value.
		r.engine.ReportOverwritten(pl.Type)
		return false
	case pl.operation == readPointer:
		return r.finish(doc, pl.elem, in, n, *mem.At[mem.Ptr](p))
	case pl.operation == readOptional:
		return r.finish(doc, pl.elem, in, n, p)
	case pl.operation == readObject:
		for key, end := n+1, doc.Next(n); key < end; key = doc.Next(key + 1) {
			i := pl.fieldsOf.Keys.Table.Find(doc.Text(key)).Field
			if f := &pl.fields[i]; !r.finish(doc, f.plan, &pl.fieldsOf.Fields[i], key+1, mem.Add(p, f.offset)) {
				return false
			}
		}
	default:
		if pl.operation == readSlice {
			p = mem.At[mem.Slice](p).Data
		}
		for i, element := 0, n+1; i < doc.Len(n); i, element = i+1, doc.Next(element) {
			if !r.finish(doc, pl.elem, in, element, pl.elem.memory.Element(p, i)) {
				return false
			}
		}
	}
	return true
}

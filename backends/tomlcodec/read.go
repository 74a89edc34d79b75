package tomlcodec

import (
	"bytes"
	"sync"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// A reader fills a tree from the parser's expressions. The parser checks only
// their syntax, so the rules on defining keys and tables are here.
type reader struct {
	tree
	parser unstable.Parser
	aside  unstable.Parser // for reading a piece of the source again
	source []byte
	b      *storage.Builder
	table  *node // of the latest header
	end    int   // an offset in the last line of the latest expression, or 0
}

var readers = sync.Pool{New: func() any { return new(reader) }}

func (backend) Parse(data []byte, b *storage.Builder) error {
	text, err := b.Text(data)
	if err != nil {
		return err
	}
	if err := checkLimits(text, b); err != nil {
		return err
	}
	r := readers.Get().(*reader)
	defer r.release()
	r.root = r.NewRoot()
	r.root.Data.form = headedTable
	r.parser.Reset(text)
	r.source, r.b, r.table, r.end = text, b, r.root, 0
	if err := r.read(); err != nil {
		return err
	}
	return r.emit(r.root, b)
}

func (r *reader) release() {
	const largest = 4 << 20
	if len(r.source) <= largest {
		r.parser.Reset(nil)
		r.aside.Reset(nil)
		r.reset()
		r.source, r.b, r.table = nil, nil, nil
		readers.Put(r)
	}
}

func (r *reader) read() (err error) {
	for err == nil && r.parser.NextExpression() {
		if e := r.parser.Expression(); e.Kind == unstable.KeyValue {
			r.end, err = r.keyValue(r.table, e)
		} else {
			r.end, err = r.header(e)
		}
		if err == nil {
			err = r.b.Spend(r.end, r.Growth())
		}
	}
	if err == nil && r.parser.Error() != nil {
		return r.explain(r.parser.Error())
	}
	return err
}

func startOf(n *unstable.Node) int { return int(n.Raw.Offset) }
func endOf(n *unstable.Node) int   { return int(n.Raw.Offset + n.Raw.Length) }

// header opens the table of [a.b] or [[a.b]], and returns where its key ends.
func (r *reader) header(e *unstable.Node) (end int, err error) {
	table, key := r.root, e.Child()
	for ; key.Next() != nil; key = key.Next() {
		switch n := r.Find(table, mem.View(key.Data)); {
		case n == nil:
			table = r.addMember(table, impliedTable, key)
		case n.Data.form == tableArray:
			table = r.Element(n, n.Len()-1)
		case n.Data.form.isTable() && n.Data.form != inlineTable:
			table = n
		default:
			return 0, r.redefined(n, key)
		}
	}
	n, at := r.Find(table, mem.View(key.Data)), startOf(key)
	switch isArray := e.Kind == unstable.ArrayTable; {
	case isArray && n == nil:
		r.table = r.addElement(r.addMember(table, tableArray, key), headedTable, at)
	case isArray && n.Data.form == tableArray:
		r.table = r.addElement(n, headedTable, at)
	case n == nil:
		r.table = r.addMember(table, headedTable, key)
	case !isArray && n.Data.form == impliedTable:
		r.table, n.Data.form = n, headedTable
		n.Origin, n.KeyOrigin = int32(at), int32(at)
	default:
		return 0, r.redefined(n, key)
	}
	return endOf(key), nil
}

// keyValue adds a.b = 1 to table, and returns where it ends.
func (r *reader) keyValue(table *node, e *unstable.Node) (end int, err error) {
	value := e.Value()
	key := value.Next()
	for ; key.Next() != nil; key = key.Next() {
		switch n := r.Find(table, mem.View(key.Data)); {
		case n == nil:
			table = r.addMember(table, dottedTable, key)
		case n.Data.form == dottedTable:
			table = n
		default:
			return 0, r.redefined(n, key)
		}
	}
	if n := r.Find(table, mem.View(key.Data)); n != nil {
		return 0, r.redefined(n, key)
	}
	return r.value(r.addMember(table, pending, key), value, endOf(key))
}

// value makes n the value v, which is the first after the given offset, and
// returns where it ends. The parser knows neither end of an array.
func (r *reader) value(n *node, v *unstable.Node, after int) (end int, err error) {
	if v.Kind != unstable.Array && v.Kind != unstable.InlineTable {
		n.Origin = int32(startOf(v))
		return endOf(v), r.scalar(n, v)
	}
	at := skipFiller(r.source, after)
	n.Data.form, n.Origin, end = inlineTable, int32(at), at+1
	if v.Kind == unstable.Array {
		n.Data.form = inlineArray
	}
	for child := v.Child(); child != nil && err == nil; child = child.Next() {
		if v.Kind == unstable.Array {
			end, err = r.value(r.addElement(n, pending, 0), child, end)
		} else {
			end, err = r.keyValue(n, child)
		}
		if err == nil {
			err = r.b.Spend(end, r.Growth())
		}
	}
	return skipFiller(r.source, end) + 1, err
}

// skipFiller returns the first offset from i that is not in space, a comment
// or a separator.
func skipFiller(text []byte, i int) int {
	for ; i < len(text); i++ {
		switch text[i] {
		case ' ', '\t', '\r', '\n', ',', '=':
		case '#':
			i = lineEnd(text, i)
		default:
			return i
		}
	}
	return len(text)
}

// lineEnd returns the offset of the first LF from i, or the end of text.
func lineEnd(text []byte, i int) int {
	if n := bytes.IndexByte(text[i:], '\n'); n >= 0 {
		return i + n
	}
	return len(text)
}

// fault returns the error for n, at the given offset.
func (r *reader) fault(n *node, offset int, cause error, detail string) *errors.DecodingError {
	return r.locate(n, r.b.Fault(offset, cause, detail))
}

// locate gives a fault the path of n.
func (r *reader) locate(n *node, fault *errors.DecodingError) *errors.DecodingError {
	fault.Path = append(fault.Path, r.path(n)...)
	return fault
}

var definitions = [timeValue + 1]string{
	impliedTable: "a header has made it a table",
	headedTable:  "it is a table with a header of its own",
	dottedTable:  "dotted keys have made it a table",
	inlineTable:  "it is an inline table, which is complete",
	tableArray:   "it is an array of tables",
	inlineArray:  "it is an array in brackets, which is complete",
}

// redefined returns the error for a key that may not define or extend n.
func (r *reader) redefined(n *node, key *unstable.Node) error {
	previous := r.b.Fault(int(n.KeyOrigin), nil, "").Position
	fault := r.fault(n, startOf(key), errors.ErrDuplicateKey, definitions[n.Data.form])
	fault.Previous = previous
	return fault
}

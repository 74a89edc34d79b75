// Package jsonindex turns JSON text into the nodes of a storage.Document, in one
// pass that also validates it. It says only where it stopped; explaining a
// refusal is left to a slower reader.
package jsonindex

import (
	"slices"
	"unsafe"

	"github.com/gocodable/gocodable/storage"
)

// A Verdict is why the pass ended.
type Verdict uint8

// The verdicts.
const (
	Accepted Verdict = iota
	Trailing         // a whole value, whose nodes the Builder has, and then more text
	Malformed
	TooDeep
	TooLong
	TooLarge // for the limit on memory
)

// A level is the innermost array or object that is open.
type level struct {
	node    int32
	length  int32 // so far
	closing byte  // the bracket, or 0 at the top
}

// An opening is what a container's node holds until the container ends and its real
// content is known. So the open containers need no stack of their own, which would
// take three registers from the loop and make it a twentieth slower.
type opening struct {
	offset int32
	parent level
}

// This fails to compile unless an opening has the size of a node.
var _ [unsafe.Sizeof(storage.Node{})]byte = [unsafe.Sizeof(opening{})]byte{}

func (p *Indexer) openingAt(node int32) *opening { return (*opening)(unsafe.Pointer(&p.nodes[node])) }

// An Indexer has one text, and the nodes that were made of it so far. It keeps in memory all
// that its loop needs less often than at every byte, so that the rest stays in registers.
type Indexer struct {
	text
	level
	source, buffer []byte
	nodes          []storage.Node
	// Count is the number of nodes, and Depth that of the containers around the next value.
	Count, Depth        int
	MaxDepth, MaxDigits int
	maxNodes            int
}

// Pass gives b the nodes of source, and returns the offset at which it stopped.
// Checking UTF-8 is left to the caller.
func Pass(source []byte, b *storage.Builder) (verdict Verdict, at int) {
	var p Indexer
	buffer, nodes := b.Lend(BufferSize(len(source)))
	p.Begin(source, buffer, nodes, b.Settings())
	if verdict, at = p.Value(0); verdict == Accepted {
		if b.Adopt(p.Nodes()); at < len(source) {
			verdict = Trailing
		}
	}
	return verdict, at
}

// Begin starts on a text, with a buffer of its [BufferSize]. It reports whether the text is ASCII,
// which spares the caller the check of UTF-8.
func (p *Indexer) Begin(source, buffer []byte, nodes []storage.Node, settings *storage.Settings) (isASCII bool) {
	p.source, p.buffer, p.nodes = source, buffer, nodes[:cap(nodes)]
	p.level, p.Count, p.Depth = level{}, 0, 0
	p.MaxDepth, p.MaxDigits = settings.MaxDepth, settings.MaxDigits
	budget := settings.Budget(len(source))
	p.maxNodes = budget.Nodes()
	return p.fill(buffer, source)
}

// Nodes returns the nodes so far.
func (p *Indexer) Nodes() []storage.Node { return p.nodes[:p.Count] }

// Append adds a node for what stands at offset i, and returns its number.
func (p *Indexer) Append(node storage.Node, i int) int {
	if p.Count == len(p.nodes) {
		p.grow(p.Count, i+1)
	}
	p.nodes[p.Count] = node
	p.Count++
	return p.Count - 1
}

// Span returns a part of the text, with room after it. A string with escapes is only there once it has been read.
func (p *Indexer) Span(start, end int) []byte { return p.buffer[start:end] }

// String reads the string whose quote is at start. It returns the size of its content, which then
// follows that quote, and the offset after it, or -1.
func (p *Indexer) String(start int) (size, end int) {
	stop := p.NextStop(start + 1)
	if p.ByteAt(stop) == '"' {
		return stop - start - 1, stop + 1
	}
	return p.EscapedString(start, stop)
}

// Value adds the nodes of the value at offset i. It returns the offset after that and the space
// that follows it, or where it stopped.
func (p *Indexer) Value(i int) (Verdict, int) {
	var (
		count       = p.Count // the nodes so far
		start, size int
		c           byte
		node        storage.Node
	)

value:
	if count+2 > len(p.nodes) { // for this value, and a key after it
		if count > p.maxNodes {
			return TooLarge, i
		}
		p.grow(count, i)
	}
	if c = p.ByteAt(i); c <= ' ' {
		i = p.NextMark(i)
		c = p.ByteAt(i)
	}
	switch start = i; {
	case c == '"':
		if i = p.NextStop(i + 1); p.ByteAt(i) == '"' {
			size, i = i-start-1, i+1
		} else if size, i = p.EscapedString(start, i); i < 0 {
			return Malformed, start
		}
		node = storage.StringNode(start, start+1, size)
	case c <= '9':
		if node, i = p.Number(i); i < 0 {
			return Malformed, start
		}
		if i-start > p.MaxDigits {
			return TooLong, start
		}
	case c|0x20 == '{': // or '['
		if p.Depth >= p.MaxDepth {
			return TooDeep, i
		}
		if i++; p.ByteAt(i) <= ' ' {
			i = p.NextMark(i)
		}
		if closing := c + 2; p.ByteAt(i) != closing {
			*p.openingAt(int32(count)) = opening{int32(start), p.level}
			p.level = level{node: int32(count), closing: closing}
			p.Depth++
			if count++; c == '{' {
				goto key
			}
			goto value
		}
		node, i = storage.ContainerNode(start, kindOf(c == '{'), 0, 1), i+1
	case uint32(p.WordAt(i)) == 'n'|'u'<<8|'l'<<16|'l'<<24:
		node, i = storage.NullNode(i), i+4
	case uint32(p.WordAt(i)) == 't'|'r'<<8|'u'<<16|'e'<<24:
		node, i = storage.BoolNode(i, true), i+4
	case c == 'f' && uint32(p.WordAt(i+1)) == 'a'|'l'<<8|'s'<<16|'e'<<24:
		node, i = storage.BoolNode(i, false), i+5
	default:
		return Malformed, i
	}
	p.nodes[count] = node
	count++

afterValue:
	p.length++
	if c = p.ByteAt(i); c <= ' ' {
		i = p.NextMark(i)
		c = p.ByteAt(i)
	}
	switch {
	case c == ',' && p.closing == '}':
		i++
		goto key
	case c == ',' && p.closing == ']':
		i++
		goto value
	case p.closing == 0:
		p.Count = count
		return Accepted, i
	case c != p.closing:
		return Malformed, i
	default:
		closed := *p.openingAt(p.node)
		p.nodes[p.node] = storage.ContainerNode(int(closed.offset), kindOf(c == '}'), int(p.length), count-int(p.node))
		p.level, i = closed.parent, i+1
		p.Depth--
		goto afterValue
	}

key:
	if p.ByteAt(i) != '"' {
		if i = p.NextMark(i); p.ByteAt(i) != '"' {
			return Malformed, i
		}
	}
	start = i
	if i = p.NextStop(i + 1); uint16(p.WordAt(i)) == '"'|':'<<8 {
		size, i = i-start-1, i+2
	} else if size, i = p.Key(start); i < 0 { // it has escapes, or space before its colon
		return Malformed, start
	}
	p.nodes[count] = storage.StringNode(start, start+1, size)
	if count++; p.ByteAt(i) == ' ' {
		i++
	}
	goto value
}

// Key reads the key whose quote should be at start, and its colon. It returns the size of the
// key, as [Indexer.String] does, and the offset of the value, or -1.
func (p *Indexer) Key(start int) (size, value int) {
	if p.ByteAt(start) != '"' {
		return 0, -1
	}
	size, end := p.String(start)
	if end < 0 {
		return 0, -1
	}
	if end = p.SkipSpace(end); p.ByteAt(end) != ':' {
		return 0, -1
	}
	return size, p.SkipSpace(end + 1)
}

func kindOf(isObject bool) storage.Kind {
	if isObject {
		return storage.KindObject
	}
	return storage.KindArray
}

// grow makes room for as many nodes as the text so far suggests, so that a large
// document is not copied again and again.
func (p *Indexer) grow(count, done int) {
	size := len(p.source)
	more := size/64 + 16
	if count > 0 {
		more = int(float64(count)*float64(size-done)/float64(done)*1.1) + 16
		more = min(max(more, count/4), 8*count+1024)
	}
	p.nodes = slices.Grow(p.nodes[:count], min(more, max(p.maxNodes-count, count/4, 16)))
	p.nodes = p.nodes[:cap(p.nodes)]
}

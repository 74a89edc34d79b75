// Package index turns JSON text into the nodes of a storage.Document, in one
// pass that also validates it. It says only where it stopped; explaining a
// refusal is left to a slower reader.
package index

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

func (p *pass) openingAt(node int32) *opening { return (*opening)(unsafe.Pointer(&p.nodes[node])) }

// A pass keeps in memory all that its loop needs less often than at every byte,
// so that the rest stays in registers.
type pass struct {
	text
	level
	source, buffer      []byte
	nodes               []storage.Node
	depth               int
	maxDepth, maxDigits int
}

// Pass gives b the nodes of source, and returns the offset at which it stopped.
// Checking UTF-8 is left to the caller.
func Pass(source []byte, b *storage.Builder) (verdict Verdict, at int) {
	buffer, nodes := b.Lend(bufferSize(len(source)))
	var p pass
	p.source, p.buffer, p.nodes = source, buffer, nodes[:cap(nodes)]
	p.maxDepth, p.maxDigits = b.Settings().MaxDepth, b.Settings().MaxDigits
	p.fill(buffer, source)
	if verdict, at = p.run(); verdict == Accepted {
		if b.Adopt(p.nodes); at < len(source) {
			verdict = Trailing
		}
	}
	return verdict, at
}

// run reads one value, and the space after it.
func (p *pass) run() (Verdict, int) {
	var (
		i, count int // the next byte, and the nodes so far
		start    int
		c        byte
		node     storage.Node
	)

value:
	if count+2 > len(p.nodes) { // for this value, and a key after it
		p.grow(count, i)
	}
	if c = p.byteAt(i); c <= ' ' {
		i = p.nextMark(i)
		c = p.byteAt(i)
	}
	switch start = i; {
	case c == '"':
		if i = p.nextStop(i + 1); p.byteAt(i) == '"' {
			node, i = storage.StringNode(start, start+1, i-start-1), i+1
		} else if node, i = p.escapedString(start, i); i < 0 {
			return Malformed, start
		}
	case c <= '9':
		if node, i = p.number(i); i < 0 {
			return Malformed, start
		}
		if i-start > p.maxDigits {
			return TooLong, start
		}
	case c|0x20 == '{': // or '['
		if p.depth >= p.maxDepth {
			return TooDeep, i
		}
		if i++; p.byteAt(i) <= ' ' {
			i = p.nextMark(i)
		}
		if closing := c + 2; p.byteAt(i) != closing {
			*p.openingAt(int32(count)) = opening{int32(start), p.level}
			p.level = level{node: int32(count), closing: closing}
			p.depth++
			if count++; c == '{' {
				goto key
			}
			goto value
		}
		node, i = storage.ContainerNode(start, kindOf(c == '{'), 0, 1), i+1
	case uint32(p.wordAt(i)) == 'n'|'u'<<8|'l'<<16|'l'<<24:
		node, i = storage.NullNode(i), i+4
	case uint32(p.wordAt(i)) == 't'|'r'<<8|'u'<<16|'e'<<24:
		node, i = storage.BoolNode(i, true), i+4
	case c == 'f' && uint32(p.wordAt(i+1)) == 'a'|'l'<<8|'s'<<16|'e'<<24:
		node, i = storage.BoolNode(i, false), i+5
	default:
		return Malformed, i
	}
	p.nodes[count] = node
	count++

afterValue:
	p.length++
	if c = p.byteAt(i); c <= ' ' {
		i = p.nextMark(i)
		c = p.byteAt(i)
	}
	switch {
	case c == ',' && p.closing == '}':
		i++
		goto key
	case c == ',' && p.closing == ']':
		i++
		goto value
	case p.depth == 0:
		p.nodes = p.nodes[:count]
		return Accepted, i
	case c != p.closing:
		return Malformed, i
	default:
		closed := *p.openingAt(p.node)
		p.nodes[p.node] = storage.ContainerNode(int(closed.offset), kindOf(c == '}'), int(p.length), count-int(p.node))
		p.level, i = closed.parent, i+1
		p.depth--
		goto afterValue
	}

key:
	if p.byteAt(i) != '"' {
		if i = p.nextMark(i); p.byteAt(i) != '"' {
			return Malformed, i
		}
	}
	start = i
	if i = p.nextStop(i + 1); uint16(p.wordAt(i)) == '"'|':'<<8 {
		node, i = storage.StringNode(start, start+1, i-start-1), i+2
	} else if node, i = p.unusualKey(start, i); i < 0 {
		return Malformed, start
	}
	p.nodes[count] = node
	if count++; p.byteAt(i) == ' ' {
		i++
	}
	goto value
}

// unusualKey is escapedString for a key, which may have no escapes but space
// before its colon. It returns the offset after the colon.
func (p *pass) unusualKey(start, i int) (storage.Node, int) {
	node, end := storage.StringNode(start, start+1, i-start-1), i+1
	if p.byteAt(i) != '"' {
		if node, end = p.escapedString(start, i); end < 0 {
			return node, -1
		}
	}
	if end = p.nextMark(end); p.byteAt(end) != ':' {
		return node, -1
	}
	return node, end + 1
}

func kindOf(isObject bool) storage.Kind {
	if isObject {
		return storage.KindObject
	}
	return storage.KindArray
}

// grow makes room for as many nodes as the text so far suggests, so that a large
// document is not copied again and again.
func (p *pass) grow(count, done int) {
	size := len(p.source)
	more := size/64 + 16
	if count > 0 {
		more = int(float64(count)*float64(size-done)/float64(done)*1.1) + 16
		more = min(max(more, count/4), 8*count+1024)
	}
	p.nodes = slices.Grow(p.nodes[:count], more)
	p.nodes = p.nodes[:cap(p.nodes)]
}

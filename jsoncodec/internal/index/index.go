// Package index turns JSON text into the nodes of a storage.Document, in one
// pass that also validates it. It says only where it stopped; explaining a
// refusal is left to a slower reader.
package index

import (
	"slices"

	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/storage"
)

// A Verdict is why the pass ended.
type Verdict uint8

// The verdicts.
const (
	Accepted Verdict = iota
	Malformed
	TooDeep
	TooLong
)

// A container is an array or object that is open, as its child must remember it.
type container struct {
	node, offset, length int32
	isObject             bool
}

// Pass gives b the nodes of source, which is valid UTF-8, or returns the offset
// at which it had to stop.
func Pass(source []byte, b *storage.Builder) (verdict Verdict, at int) {
	buffer, nodes := b.Lend(bufferSize(len(source)))
	t := newText(buffer, source)
	nodes = nodes[:cap(nodes)]
	var room [32]container
	var (
		open     = room[:0]
		i, count int // the next byte, and the nodes so far
		length   int // of the innermost container so far
		inObject bool
		c        byte
		start    int
	)

value:
	if i, c = t.next(i); count+2 > len(nodes) {
		nodes = grow(nodes, count, i, len(source))
	}
	start = i
	switch c {
	case '"':
		if i = t.stringStop(i + 1); t.byteAt(i) == '"' {
			nodes[count], i = storage.StringNode(start, start+1, i-start-1), i+1
		} else if nodes[count], i = t.escapedString(buffer, source, start, i); i < 0 {
			return Malformed, start
		}
	case '{', '[':
		if len(open) >= b.Settings().MaxDepth {
			return TooDeep, i
		}
		if i, c = t.next(i + 1); c == t.byteAt(start)+2 { // the closing bracket
			nodes[count], i = storage.ContainerNode(start, kindOf(c == '}'), 0, 1), i+1
			break
		}
		open = append(open, container{int32(count), int32(start), int32(length), inObject})
		if count, length, inObject = count+1, 0, t.byteAt(start) == '{'; inObject {
			goto key
		}
		goto value
	case 't':
		if uint32(t.wordAt(i)) != 't'|'r'<<8|'u'<<16|'e'<<24 {
			return Malformed, i
		}
		nodes[count], i = storage.BoolNode(i, true), i+4
	case 'f':
		if uint32(t.wordAt(i+1)) != 'a'|'l'<<8|'s'<<16|'e'<<24 {
			return Malformed, i
		}
		nodes[count], i = storage.BoolNode(i, false), i+5
	case 'n':
		if uint32(t.wordAt(i)) != 'n'|'u'<<8|'l'<<16|'l'<<24 {
			return Malformed, i
		}
		nodes[count], i = storage.NullNode(i), i+4
	default:
		if nodes[count], i = t.number(i); i < 0 {
			return Malformed, start
		}
		if i-start > b.Settings().MaxDigits {
			return TooLong, start
		}
	}
	count++

afterValue:
	length++
	if i, c = t.next(i); c == ',' && len(open) > 0 {
		if i++; inObject {
			goto key
		}
		goto value
	}
	if len(open) == 0 {
		if b.Adopt(nodes[:count]); i < len(source) {
			return Malformed, i
		}
		return Accepted, i
	}
	if inObject && c != '}' || !inObject && c != ']' {
		return Malformed, i
	}
	{
		closed := open[len(open)-1]
		nodes[closed.node] = storage.ContainerNode(int(closed.offset), kindOf(inObject), length, count-int(closed.node))
		open, length, inObject, i = open[:len(open)-1], int(closed.length), closed.isObject, i+1
	}
	goto afterValue

key:
	// The check before each value leaves room for the key that may follow it.
	if i, c = t.next(i); c != '"' {
		return Malformed, i
	}
	start = i
	if i = t.stringStop(i + 1); t.byteAt(i) == '"' {
		nodes[count], i = storage.StringNode(start, start+1, i-start-1), i+1
	} else if nodes[count], i = t.escapedString(buffer, source, start, i); i < 0 {
		return Malformed, start
	}
	if i, c = t.next(i); c != ':' {
		return Malformed, i
	}
	i, count = i+1, count+1
	goto value
}

func kindOf(isObject bool) storage.Kind {
	if isObject {
		return storage.KindObject
	}
	return storage.KindArray
}

// grow makes room for as many nodes as the text so far suggests, so that a large
// document is not copied again and again.
func grow(nodes []storage.Node, count, done, size int) []storage.Node {
	more := size/64 + 16
	if count > 0 {
		more = int(float64(count)*float64(size-done)/float64(done)*1.1) + 16
		more = min(max(more, count/4), 8*count+1024)
	}
	nodes = slices.Grow(nodes[:count], more)
	return nodes[:cap(nodes)]
}

// escapedString reads the string at start, in which i is the first backslash or
// a byte that may not be there. It returns the offset after it, or -1. The
// content is never longer than its spelling, and so replaces it in the buffer.
func (t text) escapedString(buffer, source []byte, start, i int) (storage.Node, int) {
	for ; t.byteAt(i) == '\\' && i+1 < len(source); i = t.stringStop(i + 2) {
	}
	if t.byteAt(i) != '"' {
		return storage.Node{}, -1
	}
	content, err := jsontext.AppendUnquote(buffer[start:start:i+1], source[start:i+1])
	if err != nil {
		return storage.Node{}, -1
	}
	return storage.StringNode(start, start, len(content)), i + 1
}

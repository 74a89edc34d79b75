package jsonevents

import "github.com/gocodable/gocodable/storage"

// RawText returns value n as it was written, for UnmarshalJSON and json.RawMessage.
// The Document must have JSON as its
// source, and scan is the RawJSON method of its backend.
//
// Only the value's last descendant is scanned, since the Document knows where
// that starts, and nothing but space and closing brackets can follow it. A
// scan of the whole value takes up to twice as long as parsing it.
func RawText(doc *storage.Document, n int, scan func(text []byte) []byte) []byte {
	last, brackets := n, 0
	for end := doc.Next(n); last+1 < end; brackets++ {
		// Go down to the last child. A key counts as a child without descendants.
		for last++; doc.Next(last) < end; {
			last = doc.Next(last)
		}
	}
	source, start := doc.Source(n)
	_, end := doc.Source(last)
	for end += len(scan(source[end:])); brackets > 0; end++ {
		if source[end] == ']' || source[end] == '}' {
			brackets--
		}
	}
	return source[start:end]
}

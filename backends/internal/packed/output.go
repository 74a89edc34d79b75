// Package packed holds what the backends for binary formats share.
package packed

import "slices"

// An Output collects a document in a format that puts a container's length
// before its content. A Writer learns that length only at the end, so Output
// leaves one byte for each head, and makes room for all the longer ones in a
// single pass.
type Output struct {
	// Data is the document so far. The Writer appends to it.
	Data []byte

	open []container
	long []container // those that have ended, with a head of more than a byte
}

// A container has its head at an offset of Data.
type container struct {
	at     int
	length int
	head   []byte
}

// Count counts a value in its container. Keys do not count.
func (o *Output) Count() {
	if n := len(o.open); n > 0 {
		o.open[n-1].length++
	}
}

// BeginObject implements storage.Writer.
func (o *Output) BeginObject() error { return o.BeginArray() }

// BeginArray implements storage.Writer.
func (o *Output) BeginArray() error {
	o.Count()
	o.open = append(o.open, container{at: len(o.Data)})
	o.Data = append(o.Data, 0)
	return nil
}

// End gives the innermost container the head that appendHead makes of its length.
func (o *Output) End(appendHead func(dst []byte, length int) []byte) {
	c := o.open[len(o.open)-1]
	o.open = o.open[:len(o.open)-1]
	// A head of one byte lands in its place, and a longer one in a new slice.
	if c.head = appendHead(o.Data[c.at:c.at:c.at+1], c.length); len(c.head) > 1 {
		o.long = append(o.long, c)
	}
}

// Finish returns the document, once every container has ended.
func (o *Output) Finish() []byte {
	slices.SortFunc(o.long, func(a, b container) int { return b.at - a.at })
	shift, end := 0, len(o.Data)
	for _, c := range o.long {
		shift += len(c.head) - 1
	}
	data := append(o.Data, make([]byte, shift)...)
	for _, c := range o.long {
		copy(data[c.at+1+shift:], data[c.at+1:end])
		shift -= len(c.head) - 1
		copy(data[c.at+shift:], c.head)
		end = c.at
	}
	return data
}

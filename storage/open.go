package storage

import "slices"

// LeaveOpen is for input that is still arriving, which the backend has written as if it
// ended here. It marks the top value as open, and with it the last value at each level
// below, until there are count of them. An open null stands for input in which no value
// has begun.
func (b *Builder) LeaveOpen(count int) {
	d := &b.doc
	for n := 0; len(d.open) < count; n = d.lastChild(n) {
		d.open = append(d.open, n)
	}
}

func (d *Document) lastChild(n int) (last int) {
	for child, end := n+1, d.Next(n); child < end; child = d.Next(child) {
		last = child
	}
	return last
}

// IsOpen reports whether more input could add to value n. See [Builder.LeaveOpen].
// Only the engine uses it.
func (d *Document) IsOpen(n int) bool {
	// The open values all reach to the end, and the closed ones that do lie inside them.
	return len(d.open) > 0 && n <= d.open[len(d.open)-1] && d.Next(n) == len(d.nodes)
}

// DropOpen cuts open value n, which is not the top one, off the finished Document,
// along with its key.
// Only the engine uses it.
func (b *Builder) DropOpen(n int) {
	d := &b.doc
	d.open = d.open[:slices.Index(d.open, n)]
	parent, end := d.open[len(d.open)-1], n
	if d.Is(parent, KindObject) {
		end--
	}
	for _, container := range d.open {
		length := d.Len(container)
		if container == parent {
			length--
		}
		d.nodes[container].bits = pair(end-container, length)
	}
	d.nodes = d.nodes[:end]
	d.resetTables()
}

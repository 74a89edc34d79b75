package storage

import "github.com/gocodable/gocodable/errors"

// A Target stands for the Go type that a call decodes into, or encodes from. A
// backend whose format has no types opens it with target.Of, from the package
// of that name below this one. The zero Target stands for an unknown type.
//
// Only the engine uses its fields.
type Target struct {
	// Model holds the description of the type, under the options of the call.
	Model any
	// Call holds the options that concern the call as a whole.
	Call any
	// Start is the path from the top of the input or output to the value of that type.
	Start errors.Path
	// Depth is the length of the path to the Document's top value.
	Depth int
}

// A TargetWriter is a [Writer] that needs to know the type of the value, as for
// the header above an empty list.
type TargetWriter interface {
	// SetTarget is called once, before the value is sent.
	SetTarget(t Target)
}

// SetTarget implements [TargetWriter]. The engine also calls it before it has a
// backend parse. Once the Document has begun, the value is only a part of it, and
// the call changes nothing.
// Only the engine uses it.
func (b *Builder) SetTarget(t Target) {
	if len(b.doc.nodes) == 0 {
		b.doc.target = t
	}
}

// Target returns the type that the value being parsed is for. A stream calls
// [Builder.SetOrigin] first.
func (b *Builder) Target() Target { return b.doc.Target() }

// Target returns the type that the Document was parsed for, or was encoded from.
func (d *Document) Target() Target {
	t := d.target
	t.Depth = len(d.origin.Path)
	return t
}

package typegen

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// A Node is a value in a document. Unlike a codable.Value, it can repeat a key.
type Node struct {
	// Key is its key, if it is a member of an object.
	Key string
	// Kind is KindArray, KindObject, or KindInvalid for any scalar.
	Kind codable.Kind
	// Children are the elements or members.
	Children []*Node

	intKey bool
	scalar any
}

func array(elements ...*Node) *Node { return &Node{Kind: codable.KindArray, Children: elements} }
func object(members ...*Node) *Node { return &Node{Kind: codable.KindObject, Children: members} }
func scalar(v any) *Node            { return &Node{scalar: v} }

// as returns n as the member with a key.
func (n *Node) as(key string) *Node {
	n.Key, n.intKey = key, false
	return n
}

// replace gives n the value of other. It keeps its key.
func (n *Node) replace(other *Node) {
	n.Kind, n.Children, n.scalar = other.Kind, other.Children, other.scalar
}

func (n *Node) clone() *Node {
	clone := *n
	clone.Children = slices.Clone(n.Children)
	for i, child := range clone.Children {
		clone.Children[i] = child.clone()
	}
	return &clone
}

// all returns n and every node inside it.
func (n *Node) all() []*Node {
	nodes := []*Node{n}
	for _, child := range n.Children {
		nodes = append(nodes, child.all()...)
	}
	return nodes
}

// DocumentOf returns the document that codec makes of v.
func DocumentOf(codec *codable.Codec, v any) (*Node, error) {
	r := recorder{open: []*Node{array()}}
	if err := codec.Emit(&r, v); err != nil {
		return nil, err
	}
	return r.open[0].Children[0], nil
}

// A recorder is a storage.Writer that builds Nodes.
type recorder struct {
	open   []*Node
	key    string
	intKey bool
}

func (r *recorder) add(n *Node) error {
	parent := r.open[len(r.open)-1]
	n.Key, n.intKey, r.key, r.intKey = r.key, r.intKey, "", false
	parent.Children = append(parent.Children, n)
	if n.Kind != codable.KindInvalid {
		r.open = append(r.open, n)
	}
	return nil
}

func (r *recorder) end() error {
	r.open = r.open[:len(r.open)-1]
	return nil
}

func (r *recorder) setKey(key string, isInt bool) error {
	r.key, r.intKey = key, isInt
	return nil
}

func (r *recorder) Null() error                  { return r.add(scalar(nil)) }
func (r *recorder) Bool(v bool) error            { return r.add(scalar(v)) }
func (r *recorder) Int(v int64) error            { return r.add(scalar(v)) }
func (r *recorder) Uint(v uint64) error          { return r.add(scalar(v)) }
func (r *recorder) Float(v float64, _ int) error { return r.add(scalar(v)) }
func (r *recorder) Number(literal string) error  { return r.add(scalar(json.Number(literal))) }
func (r *recorder) String(v string) error        { return r.add(scalar(v)) }
func (r *recorder) Bytes(v []byte) error         { return r.add(scalar(slices.Clone(v))) }
func (r *recorder) Time(v time.Time) error       { return r.add(scalar(v)) }
func (r *recorder) BeginArray() error            { return r.add(array()) }
func (r *recorder) BeginObject() error           { return r.add(object()) }
func (r *recorder) EndArray() error              { return r.end() }
func (r *recorder) EndObject() error             { return r.end() }
func (r *recorder) Key(name string) error        { return r.setKey(name, false) }
func (r *recorder) IntKey(decimal string) error  { return r.setKey(decimal, true) }

// Write returns the document in the backend's format. It goes round the engine,
// which would refuse a repeated key.
func Write(backend codable.Backend, document *Node) ([]byte, error) {
	settings, err := codable.New(backend).Settings()
	if err != nil {
		return nil, err
	}
	return backend.(codable.EncodingBackend).Encode(nil, &settings, document.emit)
}

func (n *Node) emit(w storage.Writer) error {
	switch n.Kind {
	case codable.KindArray:
		return errors.Join(w.BeginArray(), n.emitChildren(w), w.EndArray())
	case codable.KindObject:
		return errors.Join(w.BeginObject(), n.emitChildren(w), w.EndObject())
	}
	switch v := n.scalar.(type) {
	case nil:
		return w.Null()
	case bool:
		return w.Bool(v)
	case int64:
		return w.Int(v)
	case uint64:
		return w.Uint(v)
	case float64:
		return w.Float(v, 64)
	case json.Number:
		return w.Number(string(v))
	case string:
		return w.String(v)
	case []byte:
		return w.Bytes(v)
	case time.Time:
		return w.Time(v)
	}
	return fmt.Errorf("typegen: %T is not a scalar of a document", n.scalar)
}

func (n *Node) emitChildren(w storage.Writer) (err error) {
	for _, child := range n.Children {
		if n.Kind == codable.KindObject && child.intKey {
			err = errors.Join(err, w.IntKey(child.Key))
		} else if n.Kind == codable.KindObject {
			err = errors.Join(err, w.Key(child.Key))
		}
		err = errors.Join(err, child.emit(w))
	}
	return err
}

// IsNull reports whether n is a null.
func (n *Node) IsNull() bool { return isScalar(n) && n.scalar == nil }

package typegen

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
)

// A damage changes one node of a document. The result may still be good input.
type damage struct {
	Features
	fits  func(*Node) bool
	apply func(*Scenario, *Node)
}

var damages = []damage{
	{0, anyNode, func(s *Scenario, n *Node) { n.replace(s.strayValue()) }},
	{0, isScalar, func(s *Scenario, n *Node) { n.replace(s.strayValue()) }},
	{0, anyNode, func(_ *Scenario, n *Node) { n.replace(scalar(nil)) }},
	{0, anyNode, func(_ *Scenario, n *Node) { n.replace(array(n.clone())) }},
	{0, isScalar, func(_ *Scenario, n *Node) { n.replace(scalar(fmt.Sprint(n.scalar))) }},
	{0, hasChildren, func(s *Scenario, n *Node) { n.replace(oneOf(s, n.Children...)) }},
	{0, hasChildren, func(_ *Scenario, n *Node) { n.Children = nil }},
	{0, hasChildren, dropChild},
	{0, hasMembers, dropChild},
	{0, isArray, func(s *Scenario, n *Node) { s.insert(n, s.strayValue()) }},
	{0, isObject, func(s *Scenario, n *Node) { s.insert(n, s.strayValue().as("stray"+s.newName())) }},
	{0, hasMembers, func(s *Scenario, n *Node) { s.respell(oneOf(s, n.Children...)) }},
	{RepeatedKeys, hasMembers, func(s *Scenario, n *Node) { s.insert(n, oneOf(s, n.Children...).clone()) }},
	{RepeatedKeys, hasMembers, func(s *Scenario, n *Node) { s.insert(n, s.strayValue().as(oneOf(s, n.Children...).Key)) }},
	{RepeatedKeys, hasMembers, func(s *Scenario, n *Node) { s.insert(n, s.respell(oneOf(s, n.Children...).clone())) }},
}

func anyNode(*Node) bool       { return true }
func isScalar(n *Node) bool    { return n.Kind == codable.KindInvalid }
func isArray(n *Node) bool     { return n.Kind == codable.KindArray }
func isObject(n *Node) bool    { return n.Kind == codable.KindObject }
func hasChildren(n *Node) bool { return len(n.Children) > 0 }
func hasMembers(n *Node) bool  { return isObject(n) && hasChildren(n) }

// Damage returns a copy of the document with up to three changes, and most often one.
func (s *Scenario) Damage(document *Node) *Node {
	document = document.clone()
	for range oneOf(s, 1, 1, 1, 2, 3) {
		d := oneOf(s, allowed(damages, s.features)...)
		if nodes := slices.DeleteFunc(document.all(), func(n *Node) bool { return !d.fits(n) }); len(nodes) > 0 {
			d.apply(s, oneOf(s, nodes...))
		}
	}
	return document
}

// Shuffle returns a copy of the document with the members of each object in a random order.
func (s *Scenario) Shuffle(document *Node) *Node {
	document = document.clone()
	for _, n := range document.all() {
		if members := n.Children; isObject(n) {
			s.random.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		}
	}
	return document
}

// strayValue returns a value that is right for some types and wrong for most.
func (s *Scenario) strayValue() *Node {
	if s.oneIn(4) {
		return oneOf(s, array(), object(), array(scalar(int64(1)), scalar("x")), object(scalar(int64(1)).as("radius")))
	}
	return scalar(oneOf[any](s, true, int64(0), int64(-1), int64(300), 2.5, json.Number("1e40"), "", "x", "7", "stop", "1s", []byte{1}, leapDay))
}

func dropChild(s *Scenario, n *Node) {
	i := s.random.IntN(len(n.Children))
	n.Children = slices.Delete(n.Children, i, i+1)
}

func (s *Scenario) insert(parent, child *Node) {
	parent.Children = slices.Insert(parent.Children, s.random.IntN(len(parent.Children)+1), child)
}

// respell gives a member a key that is its field's alias, a loose match or a misspelling.
func (s *Scenario) respell(member *Node) *Node {
	key := member.Key
	return member.as(oneOf(s, aliasPrefix+strings.ToLower(key), strings.ToUpper(key), strings.ToLower(key), key+"x"))
}

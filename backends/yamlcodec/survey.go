package yamlcodec

import (
	"bytes"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// nodeWeight is what a key or value weighs beside the bytes of its text.
const nodeWeight = 32

// allowance returns the weight that aliases, or tag prefixes, may add to a
// document of the given size.
func allowance(size int) int64 { return 32<<20 + 8*int64(size) }

// A survey readies the parser's nodes for the walker, in one pass that follows
// no alias. It gives each node its offset and real text, and refuses cycles and
// aliases that add too much before anything is expanded.
type survey struct {
	source   *source
	standIns *standIns // nil if the text needs none
	b        *storage.Builder
	weights  map[*yaml.Node]int64 // of the anchored nodes that have ended
	spare    int64                // what aliases may still add
}

// offsetOf returns where a surveyed node stands. The survey keeps that in place
// of the column.
func offsetOf(n *yaml.Node) int { return n.Column }

// visit surveys n, and returns its weight with all aliases expanded.
func (s *survey) visit(n *yaml.Node) (weight int64, err error) {
	n.Column = s.source.offset(n.Line, n.Column)
	if n.Kind == yaml.AliasNode {
		return s.alias(n)
	}
	if s.standIns != nil {
		n.Value = s.standIns.restore(n.Value, n.Style&yaml.DoubleQuotedStyle != 0)
		if isPlain(n) && strings.Contains(n.Value, byteOrderMark) {
			return 0, s.b.Fault(offsetOf(n), codable.ErrSyntax, "a byte-order mark stands inside the document")
		}
	}
	if isPlain(n) && startsWithFalseSpace(n.Value) && s.source.startsLine(offsetOf(n)) {
		return 0, s.b.Fault(offsetOf(n), codable.ErrSyntax, falseIndent)
	}
	weight = nodeWeight + int64(len(n.Value))
	for _, child := range n.Content {
		w, err := s.visit(child)
		if err != nil {
			return 0, err
		}
		weight += w
	}
	if n.Anchor != "" {
		// The parser takes the colon of such a name for the end of an empty key.
		if n.Kind == yaml.ScalarNode && bytes.HasPrefix(s.source.from(offsetOf(n)), []byte("&"+n.Anchor+":")) {
			return 0, s.b.Fault(offsetOf(n), codable.ErrSyntax, "an anchor's name cannot end with a colon")
		}
		if s.weights == nil {
			s.weights = map[*yaml.Node]int64{}
		}
		s.weights[n] = weight
	}
	return weight, nil
}

func (s *survey) alias(n *yaml.Node) (weight int64, err error) {
	weight, ended := s.weights[n.Alias]
	if !ended {
		return 0, s.b.Fault(offsetOf(n), codable.ErrLimit, "an alias stands inside its own anchor, and so expands without end")
	}
	if s.spare -= weight; s.spare < 0 {
		return 0, s.b.Fault(offsetOf(n), codable.ErrLimit, "aliases expand the document too far")
	}
	return weight, nil
}

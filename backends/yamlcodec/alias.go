package yamlcodec

import (
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/yaml/syntax"
	"github.com/gocodable/gocodable/storage"
)

// An expansion is the size of a node with all its aliases expanded.
type expansion struct{ nodes, text int64 }

// An anchor is a node that aliases can refer to.
type anchor struct {
	node int
	size expansion // zero until the node has ended
}

// A linker points each alias at its anchor, in one pass that follows no alias. So
// it refuses cycles, and aliases that add too much, before anything is expanded.
type linker struct {
	doc     *syntax.Document
	b       *storage.Builder
	anchors map[string]*anchor
	added   int64 // the nodes that aliases stand for
}

// link links the aliases in node n, and returns its size.
func (l *linker) link(n int) (size expansion, err error) {
	var named *anchor
	if name := l.doc.Property(n, syntax.Anchor); name != "" {
		named = &anchor{node: n}
		l.anchors[name] = named
	}
	content := l.doc.Content(n)
	size = expansion{nodes: 1, text: int64(len(l.doc.Property(n, syntax.Tag)))}
	switch e := &l.doc.Events[content]; e.Kind {
	case syntax.Alias:
		return l.alias(e)
	case syntax.Sequence, syntax.Mapping:
		for child, end := content+1, l.doc.Next(content); child < end; child = l.doc.Next(child) {
			part, err := l.link(child)
			if err != nil {
				return size, err
			}
			size.nodes, size.text = size.nodes+part.nodes, size.text+part.text
		}
	default:
		size.text += int64(len(l.doc.Text(*e)))
	}
	if named != nil {
		named.size = size
	}
	return size, nil
}

func (l *linker) alias(e *syntax.Event) (size expansion, err error) {
	target := l.anchors[l.doc.Text(*e)]
	switch {
	case target == nil && l.doc.EndsText(*e):
		return size, l.b.CutOff(e.Offset(), unknownAnchor)
	case target == nil:
		return size, l.b.Fault(e.Offset(), codable.ErrSyntax, unknownAnchor)
	case target.size.nodes == 0:
		return size, l.b.Fault(e.Offset(), codable.ErrLimit, "an alias stands inside its own anchor, and so expands without end")
	}
	// The Builder will count the nodes, but not the text, which is copied only into the result.
	if l.added += target.size.nodes; !l.b.Budget().Spend(target.size.text) || l.added > int64(l.b.Budget().Nodes()) {
		return size, l.b.Fault(e.Offset(), codable.ErrLimit, "with its aliases expanded, "+l.b.Budget().Exceeded())
	}
	e.Link(target.node)
	return target.size, nil
}

const unknownAnchor = "an alias has no anchor before it; quote a string that starts with *"

package xmlcodec

import (
	"fmt"
	"strings"

	"github.com/gocodable/gocodable/codable"
)

// maxSpaceLength bounds a namespace's URI. One declaration serves any number of names,
// and each of them costs time in proportion to its length.
const maxSpaceLength = 1000

var spaceTooLong = fmt.Sprintf("a namespace is longer than %d bytes", maxSpaceLength)

// namespaces are the declarations that are in scope.
type namespaces struct {
	byPrefix map[string]binding
	// hidden has for each declaration what its prefix meant before.
	hidden []binding
}

type binding struct {
	prefix, space string
	at            int32 // the offset of the declaration
}

func (n *namespaces) count() int { return len(n.hidden) }

func (n *namespaces) push(b binding) {
	if n.byPrefix == nil {
		n.byPrefix = map[string]binding{}
	}
	before := n.byPrefix[b.prefix]
	before.prefix = b.prefix
	n.hidden, n.byPrefix[b.prefix] = append(n.hidden, before), b
}

func (n *namespaces) popTo(count int) {
	for last := len(n.hidden) - 1; last >= count; last-- {
		n.byPrefix[n.hidden[last].prefix], n.hidden = n.hidden[last], n.hidden[:last]
	}
}

// declare brings a into scope, if it is a declaration.
func (p *parser) declare(a *attribute) error {
	if !a.isDeclaration() {
		return nil
	}
	prefix := ""
	if a.prefix != "" {
		prefix = a.local
	}
	switch {
	case len(a.value) > maxSpaceLength:
		return p.b.Fault(int(a.valueAt), codable.ErrLimit, spaceTooLong)
	case prefix != "" && a.value == "" && p.needsDeclarations:
		return p.malformed(int(a.at), "a prefix needs a namespace that is not empty")
	case prefix == "xmlns" || (prefix == "xml") != (a.value == xmlSpace):
		return p.malformed(int(a.at), "the prefixes xml and xmlns and their namespaces are reserved")
	}
	p.namespaces.push(binding{prefix, a.value, a.at})
	return nil
}

// resolve gives n the namespace of its prefix, and returns the offset of that declaration.
func (p *parser) resolve(n *name, at int) (declaredAt int32, err error) {
	bound := p.namespaces.byPrefix[n.prefix]
	switch n.space = bound.space; {
	case strings.Contains(n.local, ":"):
		err = p.malformed(at, "a colon in a name must stand between a prefix and the rest")
	case n.prefix == "xml":
		n.space = xmlSpace
	case n.prefix == "" || bound.at != 0:
	case p.needsDeclarations:
		err = p.malformed(at, fmt.Sprintf("the prefix %.40q is not declared: add an xmlns attribute for it", n.prefix))
	case n.prefix == "xsi" && !p.likeEncodingXML: // or xsi:nil would be passed over
		n.space = instanceSpace
	default:
		n.space = n.prefix
	}
	return bound.at, err
}

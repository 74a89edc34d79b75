package typegen

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/gocodable/gocodable/codable"
)

// A Change is a copy of a document in which one scalar has another value.
type Change struct {
	Document *Node
	// Path leads to the scalar, and Value is what it has become.
	Path  codable.Path
	Value any
}

// Changes returns a Change for each scalar of the document. The new value is of the old one's
// kind, so that it is often good input. A null becomes a number.
func Changes(document *Node) (changes []Change) {
	var visit func(n *Node, path codable.Path)
	visit = func(n *Node, path codable.Path) {
		for i, child := range n.Children {
			if isArray(n) {
				visit(child, path.Index(i))
			} else {
				visit(child, path.Key(child.Key))
			}
		}
		if old := n.scalar; isScalar(n) {
			n.scalar = otherThan(old)
			changes = append(changes, Change{document.clone(), path, n.scalar})
			n.scalar = old
		}
	}
	visit(document, nil)
	return changes
}

func otherThan(scalar any) any {
	switch v := scalar.(type) {
	case bool:
		return !v
	case int64:
		return v/2 + 41
	case uint64:
		return v/2 + 41
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return 41.5
		}
		return v/2 + 41
	case json.Number:
		return json.Number("4" + strings.TrimPrefix(string(v), "-"))
	case string:
		return "z" + v
	case []byte:
		return append(slices.Clone(v), 41)
	case time.Time:
		return v.AddDate(-1, 0, 0)
	}
	return int64(41)
}

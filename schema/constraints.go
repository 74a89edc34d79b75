package schema

import (
	"encoding/json"
	"math/big"
	"time"

	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// withConstraints adds the constraints of a tag. They concern the Go value, so they can be
// keywords only if the data is that value as it stands. The others go into the description.
func (s scope) withConstraints(n node, t *model.Type, isByStructure bool) node {
	if s.output {
		return n
	}
	for i := range t.Constraints {
		c := &t.Constraints[i]
		if t.IsBytes && isByStructure { // their schema has its length already
			continue
		}
		if !isByStructure || !s.addKeyword(&n, t, c) {
			n.describe(capitalized(check.Message(t, c)) + ".")
		}
	}
	return n
}

// addKeyword reports whether JSON Schema has a keyword for the constraint.
func (s scope) addKeyword(n *node, t *model.Type, c *model.Constraint) bool {
	isMap := t.Kind == model.Map
	switch {
	case c.Bound != nil:
		bound := s.bound(t, c)
		if bound != "" {
			n.addBound(c.Rule, bound)
		}
		return bound != ""
	case t.Quoted, isMap && (c.Rule == "unique" || s.patching):
		return false
	case c.Rule == "minlen":
		n.MinLength = c.Count
	case c.Rule == "maxlen":
		n.MaxLength = &c.Count
	case c.Rule == "pattern":
		n.Pattern = c.Limit
	case c.Rule == "format":
		n.Format = c.Limit
	case c.Rule == "unique":
		n.UniqueItems = true
	case c.Rule == "minitems" && isMap:
		n.MinProperties = c.Count
	case c.Rule == "maxitems" && isMap:
		n.MaxProperties = &c.Count
	case t.Kind == model.Array: // whose length is fixed
	case c.Rule == "minitems":
		n.MinItems = c.Count
	case c.Rule == "maxitems":
		n.MaxItems = &c.Count
	default:
		return false
	}
	return true
}

// bound returns a limit as it would stand in the data, or "" if that is not as a number.
func (s scope) bound(t *model.Type, c *model.Constraint) json.Number {
	switch format, unit := t.TimeFormat, time.Duration(*t.DurationFormat); {
	case t.Kind == model.Time && format.Kind() == storage.KindNumber:
		return timeAsNumber(format, c.Time())
	case t.Kind == model.Duration && unit != 0:
		return decimal(new(big.Rat).Quo(c.Bound, big.NewRat(int64(unit), 1)))
	case t.Kind == model.Time || t.Kind == model.Duration:
		return ""
	}
	return decimal(c.Bound)
}

// addBound keeps only the tighter of a tag's limit and the range of the Go type.
func (n *node) addBound(rule string, bound json.Number) {
	inclusive, exclusive, inward := &n.Minimum, &n.ExclusiveMinimum, 1
	if rule == "max" || rule == "lt" {
		inclusive, exclusive, inward = &n.Maximum, &n.ExclusiveMaximum, -1
	}
	switch {
	case *inclusive != "" && compare(*inclusive, bound) == inward:
	case rule == "min" || rule == "max":
		*inclusive = bound
	default:
		*inclusive, *exclusive = "", bound
	}
}

func compare(a, b json.Number) int {
	x, _ := new(big.Rat).SetString(string(a))
	y, _ := new(big.Rat).SetString(string(b))
	return x.Cmp(y)
}

// limits returns the counts of two constraints. The second is nil if there is no upper limit.
func limits(t *model.Type, lowerRule, upperRule string) (least int, most *int) {
	for _, c := range t.Constraints {
		switch c.Rule {
		case lowerRule:
			least = c.Count
		case upperRule:
			most = &c.Count
		}
	}
	return least, most
}

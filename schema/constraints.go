package schema

import (
	"encoding/json"
	"math/big"
	"strings"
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
		switch {
		case t.IsBytes && isByStructure && isLength(c) && c.Skips == model.SkipNothing: // their schema has its length already
		case c.Values != nil && s.secret:
		case t.ChecksText && hasStandardFormat(c) && c.Skips == model.SkipNothing && n.Format == "":
			n.Format = c.SchemaFormat
		case !isByStructure || t.IsBytes || !s.addConstraint(&n, t, c):
			if sentence := capitalized(check.Message(t, c)) + "."; !strings.HasSuffix(n.Description, sentence) { // len=5 is two bounds
				n.describe(sentence)
			}
		}
	}
	return n
}

func isLength(c *model.Constraint) bool {
	return !c.IsNamed && (c.Rule == "minlen" || c.Rule == "maxlen")
}

func hasStandardFormat(c *model.Constraint) bool {
	return c.SchemaFormat != "" && c.SchemaFormat != "ip" && c.SchemaFormat != "cidr"
}

// zeros has the data of the zero value, which omitempty in a validate tag excuses and required refuses.
var zeros = map[model.Kind]literal{model.String: `""`, model.Bool: "false", model.Int: "0", model.Uint: "0", model.Float: "0"}

// addConstraint is addKeyword that also knows the constraints which take a combination of schemas.
// A portable schema cannot have those.
func (s scope) addConstraint(n *node, t *model.Type, c *model.Constraint) bool {
	always := *c
	always.Skips = model.SkipNothing
	// A nil that is excused is a null in the data, of which no keyword for a list or an object speaks.
	excusesZero := always.RefusesZeroOf(&t.Shape) && !c.RefusesZeroOf(&t.Shape) && (!t.CanBeNil() || c.Skips == model.SkipEmpty)
	if !excusesZero && !c.IsNegated && c.AnyOf == nil && (c.Rule != "required" || t.Kind == model.String) && !c.IsNamed {
		return s.addKeyword(n, t, c)
	}
	zero := node{Const: zeros[t.Kind]}
	if s.portable || s.coercing || t.Quoted || zero.Const == "" || c.IsNamed {
		return false
	}
	var choices []node
	for _, all := range c.AnyOf {
		var choice node
		for i := range all {
			if !s.addConstraint(&choice, t, &all[i]) {
				return false
			}
		}
		choices = append(choices, choice)
	}
	var condition node
	switch {
	case c.AnyOf != nil:
		condition = anyOf(choices...)
	case c.Rule == "required":
		condition = not(zero)
	case !s.addKeyword(&condition, t, c):
		return false
	case c.IsNegated:
		condition = not(condition)
	}
	if excusesZero {
		condition = anyOf(condition, zero)
	}
	*n = both(*n, condition)
	return true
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
	case c.Rule == "required":
		n.MinLength = max(n.MinLength, 1)
	case c.Rule == "minlen" && t.Kind == model.String:
		n.MinLength = max(n.MinLength, c.Count)
	case c.Rule == "maxlen" && t.Kind == model.String:
		n.MaxLength = atMost(n.MaxLength, c.Count)
	case c.Pattern != nil && n.Pattern == "":
		n.Pattern = c.Pattern.String()
	case c.SchemaFormat == "ip" && !s.portable:
		*n = both(*n, anyOf(node{Format: "ipv4"}, node{Format: "ipv6"}))
	case hasStandardFormat(c) && n.Format == "":
		n.Format = c.SchemaFormat
	case c.Values != nil && t.Kind == model.String:
		*n = both(*n, node{Enum: stringLiterals(c.Values)})
	case c.Values != nil && zeros[t.Kind] != "" && !s.coercing:
		values := among(ofType(zeros[t.Kind].jsonType()), c.Values).Enum
		if len(values) != len(c.Values) { // such as 0x10
			return false
		}
		*n = both(*n, node{Enum: values})
	case c.Test != nil || c.Matches != nil || !isMap && t.Kind != model.Slice && t.Kind != model.Array:
		return false
	case c.Rule == "unique":
		n.UniqueItems = true
	case c.Rule == "minitems" && isMap:
		n.MinProperties = max(n.MinProperties, c.Count)
	case c.Rule == "maxitems" && isMap:
		n.MaxProperties = atMost(n.MaxProperties, c.Count)
	case t.Kind == model.Array: // whose length is fixed
	case c.Rule == "minitems":
		n.MinItems = max(n.MinItems, c.Count)
	case c.Rule == "maxitems":
		n.MaxItems = atMost(n.MaxItems, c.Count)
	default:
		return false
	}
	return true
}

func atMost(earlier *int, count int) *int {
	if earlier != nil && *earlier < count {
		return earlier
	}
	return &count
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
	case *inclusive != "" && compare(*inclusive, bound) == inward, *exclusive != "" && compare(*exclusive, bound) != -inward:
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
		switch {
		case c.Skips != model.SkipNothing:
		case c.Rule == lowerRule:
			least = max(least, c.Count)
		case c.Rule == upperRule:
			most = atMost(most, c.Count)
		}
	}
	return least, most
}

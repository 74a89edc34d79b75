package schema

import "github.com/gocodable/gocodable/codable"

// Two definitions are equal if they have the same text apart from their references, and those
// lead to equal definitions. References may lead in circles, so a pair counts as equal unless
// a pair with different texts can be reached from it.

// An outline is a definition's schema as text, with its references taken out.
type outline struct {
	text       string
	references []*definition
}

func (def *definition) outlined() *outline {
	if def.outline == nil {
		def.outline = new(outline)
		takeOut := codable.EncodeFunc(func(e codable.Encoder, r reference) error {
			if r.target != nil {
				def.outline.references = append(def.outline.references, r.target)
			}
			return e.SingleValue().Encode(r.uri)
		})
		def.outline.text = codable.ValueOf(def.schema, takeOut).String()
	}
	return def.outline
}

type pair struct{ a, b *definition }

// comparisons tells of each pair that has been compared whether it is equal. So many types
// that refer to each other are walked once, and not once for each of them.
type comparisons map[pair]bool

func (known comparisons) areEqual(first pair) bool {
	var unequal []pair
	referrers := map[pair][]pair{}
	for pending := []pair{first}; len(pending) > 0; pending = pending[1:] {
		p := pending[0]
		isEqual, isKnown := known[p]
		if !isKnown {
			a, b := p.a.outlined(), p.b.outlined()
			isEqual = p.a.goType == p.b.goType && a.text == b.text && len(a.references) == len(b.references)
			known[p] = isEqual
			for i := 0; isEqual && i < len(a.references); i++ {
				inner := pair{a.references[i], b.references[i]}
				pending, referrers[inner] = append(pending, inner), append(referrers[inner], p)
			}
		}
		if !isEqual {
			unequal = append(unequal, p)
		}
	}
	for ; len(unequal) > 0; unequal = unequal[1:] {
		for _, referrer := range referrers[unequal[0]] {
			known[referrer], unequal = false, append(unequal, referrer)
		}
		delete(referrers, unequal[0])
	}
	return known[first]
}

package shape

import (
	"fmt"
	"reflect"
	"strings"
)

// A RuleFinder tells whether the options have a codable.Rule with the name, and whether one of
// those takes values of type t.
type RuleFinder func(name string, t reflect.Type) (isKnown, fits bool)

// parseRule keeps a line for each rule, as the option may be given several times.
func parseRule(t *Tag, text string) error {
	t.Value[optionRule] = strings.TrimPrefix(t.Value[optionRule]+"\n"+text, "\n")
	return nil
}

// applyNamedRules gives s the rules that take its type. The others go on towards its elements.
func (d *describer) applyNamedRules(s *Shape, passed *ValueOptions) error {
	var forElements []string
	for text := range strings.SplitSeq(s.TagOptions[optionRule], "\n") {
		name, argument, _ := strings.Cut(text, ":")
		switch isKnown, fits := d.findRule(name, s.GoType); {
		case !isKnown:
			return fmt.Errorf("no option gives the rule %q: add codable.Rule(%[1]q, ...) to the call or to the type's CodingOptions", name)
		case fits && !toContent(s):
			s.Constraints = append(s.Constraints, Constraint{Rule: name, Limit: argument, IsNamed: true})
			s.CallsRules = true
		case toWrappedContent(s) || toElements(s):
			forElements = append(forElements, text)
		default:
			return fmt.Errorf("no codable.Rule named %q takes %v", name, s.GoType)
		}
	}
	passed[optionRule] = strings.Join(forElements, "\n")
	s.UnwrappedOptions[optionRule] = passed[optionRule]
	return nil
}

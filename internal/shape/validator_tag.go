package shape

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// This file reads the tags of go-playground/validator. Such a tag is a list of rules in which the
// order counts: omitempty excuses a zero value from the rules after it, and those after dive are for
// the elements. The rules about one value travel as a value option, and become Constraints of the
// Shape that they reach. Those that name other fields become Relations of the struct.

// A ValidatorReader reads such tags. [ValidatorTags] is the only one.
type ValidatorReader interface {
	ParseTag(tags reflect.StructTag) (ValidatorTag, error)
	NewRelation(t reflect.Type, layout *Layout, nameOf FieldNamer, i int, rule Constraint) (Relation, error)
	applyRules(d *describer, s *Shape, passed *ValueOptions) error
}

// ValidatorTags is the [Rules.Validator] of codable.ValidatorTags.
type ValidatorTags struct{}

// A ValidatorTag is what the validate and binding tags of one field say.
type ValidatorTag struct {
	// rules has a line for each of the two tags, without the Relations.
	rules string
	// Relations have their Rule, Limit and Skips. See [ValidatorTags.NewRelation].
	Relations []Constraint
	// Dives is how many levels of collections the rules go into. Structs that lie deeper are not checked.
	Dives int
	// SkipsFields means that the fields of a struct in this field are not checked.
	SkipsFields bool
}

var validatorTagNames = []string{"validate", "binding"}

// HasValidatorTag reports whether the field has a tag for validator.
func HasValidatorTag(tags reflect.StructTag) bool {
	return slices.ContainsFunc(validatorTagNames, func(name string) bool { return tags.Get(name) != "" })
}

// ParseTag sorts the rules. What is wrong with one shows when it reaches its Shape.
func (ValidatorTags) ParseTag(tags reflect.StructTag) (t ValidatorTag, err error) {
	var lists []string
	for _, name := range validatorTagNames {
		if err := checkTagSyntax(tags, name); err != nil {
			return t, err
		}
		if rules := t.readList(tags.Get(name)); rules != nil {
			lists = append(lists, strings.Join(rules, ","))
		}
	}
	t.rules = strings.Join(lists, "\n")
	return t, nil
}

// readList returns the rules of one tag that concern a value alone.
func (t *ValidatorTag) readList(text string) (rules []string) {
	dives, skips := 0, SkipNothing
	for rule := range strings.SplitSeq(text, ",") {
		name, limit := cutRule(rule)
		switch {
		case text == "":
		case text == "-" || rule == "structonly" || rule == "nostructlevel":
			t.SkipsFields = true
		case dives == 0 && isRelation(name) && !strings.Contains(rule, "|"):
			t.Relations = append(t.Relations, Constraint{Rule: name, Limit: limit, Skips: skips})
		default:
			if rules, skips = append(rules, rule), max(skips, skipRules[rule]); rule == "dive" {
				dives++
			}
		}
	}
	t.Dives = max(t.Dives, dives)
	return rules
}

var unescapeLimit = strings.NewReplacer("0x2C", ",", "0x7C", "|")

func cutRule(rule string) (name, limit string) {
	name, limit, _ = strings.Cut(rule, "=")
	return name, unescapeLimit.Replace(limit)
}

var skipRules = map[string]Skip{"omitnil": SkipNil, "omitempty": SkipZero, "omitzero": SkipEmpty}

// ExcusesZeroStruct reports whether s is a struct whose fields are not checked if all are zero.
func (s *Shape) ExcusesZeroStruct() bool {
	first, _, _ := strings.Cut(s.TagOptions[optionValidator], ",")
	return first != "" && s.Kind == Object && skipRules[first] >= SkipZero
}

// WithValidatorTag returns the options with the rules of a tag.
func (o ValueOptions) WithValidatorTag(t ValidatorTag) ValueOptions {
	o[optionValidator] = t.rules
	return o
}

// HasValidatorTag reports whether the options have such rules.
func (o ValueOptions) HasValidatorTag() bool { return o[optionValidator] != "" }

// A ZeroVerdict is what the rules of a validate tag make of the zero value. validator sees only the
// Go value, so this decides whether the key may be absent.
type ZeroVerdict uint8

// The verdicts.
const (
	ZeroPasses  ZeroVerdict = iota
	ZeroUnknown             // only the user's code can tell
	ZeroRefused
)

// applyRules gives s the rules that concern it, and adds the others to the passed options.
func (ValidatorTags) applyRules(d *describer, s *Shape, passed *ValueOptions) error {
	var forElements, unwrapped []string
	constraints := len(s.Constraints)
	for list := range strings.SplitSeq(s.TagOptions[optionValidator], "\n") {
		own, inner := strings.Split(list, ","), []string(nil)
		dive := slices.Index(own, "dive")
		if dive >= 0 {
			own, inner = own[:dive], own[dive:]
		}
		if toContent(s) || s.Kind == Interface {
			own = s.applyNilRules(own, list)
		}
		if toContent(s) {
			forElements = append(forElements, strings.Join(slices.Concat(own, inner), ","))
			continue
		}
		if err := d.addValidatorRules(s, own); err != nil {
			return err
		}
		if dive >= 0 {
			rules, err := d.dive(s, inner[1:])
			if err != nil {
				return err
			}
			forElements, unwrapped = append(forElements, rules), append(unwrapped, strings.TrimSuffix("dive,"+rules, ","))
		}
	}
	passed[optionValidator] = strings.Join(slices.DeleteFunc(forElements, func(list string) bool { return list == "" }), "\n")
	if len(s.Constraints) > constraints {
		s.UnwrappedOptions[optionValidator] = strings.Join(unwrapped, "\n")
	}
	return nil
}

// applyNilRules returns the rules for what a pointer, an Optional or an interface holds. A nil
// breaks any rule that it is not excused from. Behind a pointer even a zero counts as a value.
func (s *Shape) applyNilRules(rules []string, list string) []string {
	if first, _, _ := strings.Cut(list, ","); skipRules[first] == SkipNothing {
		s.ValidatorZero = ZeroRefused
	}
	if s.Kind == Optional && !s.IsSQLNull {
		return rules
	}
	return slices.DeleteFunc(rules, func(rule string) bool { return rule == "required" || rule == "omitempty" || rule == "omitnil" })
}

func (d *describer) addValidatorRules(s *Shape, rules []string) error {
	skips := SkipNothing
	for _, rule := range rules {
		if skipRules[rule] != SkipNothing {
			skips = max(skips, skipRules[rule])
			continue
		}
		if rule == "required" && s.CanBeNil() { // only a null or an absent key breaks it
			if skips == SkipNothing {
				s.ValidatorZero = ZeroRefused
			}
			continue
		}
		constraints, err := d.validatorAlternatives(s, rule)
		if err != nil {
			return fmt.Errorf("the rule %q of the validate tag: %w", rule, err)
		}
		for _, c := range constraints {
			c.Skips = skips
			if s.Constraints = append(s.Constraints, c); !c.RefusesZeroOf(s) {
				continue
			}
			if s.CallsRules || s.ChecksText { // which may have taken part in that answer
				s.ValidatorZero = max(s.ValidatorZero, ZeroUnknown)
			} else {
				s.ValidatorZero = ZeroRefused
			}
		}
	}
	return nil
}

// validatorAlternatives reads a rule such as ip|hostname.
func (d *describer) validatorAlternatives(s *Shape, rule string) ([]Constraint, error) {
	either := Constraint{Rule: rule}
	for alternative := range strings.SplitSeq(rule, "|") {
		name, limit := cutRule(alternative)
		constraints, err := d.validatorRule(s, name, limit)
		if err != nil || alternative == rule {
			return constraints, err
		}
		either.AnyOf = append(either.AnyOf, constraints)
	}
	return []Constraint{either}, nil
}

// dive takes the rules for the keys of a map, and returns those for the elements of s.
func (d *describer) dive(s *Shape, rules []string) (forElements string, err error) {
	if !isCollection(s) {
		return "", fmt.Errorf("dive in the validate tag is for slices, arrays and maps, not %v", s.GoType)
	}
	if len(rules) > 0 && rules[0] == "keys" {
		end := slices.Index(rules, "endkeys")
		if end < 2 || s.Kind != Map {
			return "", fmt.Errorf("keys in the validate tag needs a map, and rules that end with endkeys")
		}
		s.KeyOptions[optionValidator] = strings.TrimPrefix(s.KeyOptions[optionValidator]+"\n"+strings.Join(rules[1:end], ","), "\n")
		key := d.describe(s.GoType.Key(), s.KeyOptions)
		if key.OptionErr != nil {
			return "", key.OptionErr
		}
		s.Constraints = append(s.Constraints, Constraint{Rule: "keys", Limit: strings.Join(rules[1:end], ",")})
		s.CallsRules, rules = s.CallsRules || key.CallsRules, rules[end+1:]
	}
	forElements = strings.Join(rules, ",")
	element := d.describe(s.GoType.Elem(), ValueOptions{optionValidator: forElements})
	s.refusesNilElements = s.refusesNilElements || element.TakesNull() && element.ValidatorZero == ZeroRefused
	return forElements, nil
}

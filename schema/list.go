package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/internal/model"
)

// element returns the schema of an element of a list, which is a new value even under Patch.
func (s scope) element(list *model.Type) node {
	s.patching = false
	if list.Lossy && s.isLenient() {
		return orAnything(s.value(list.Elem()))
	}
	if list.HasNonNullElements() && !s.output {
		return s.nonNull(list.Elem())
	}
	if list.Kind == model.Slice && s.Rules.DropsNullElements && s.isLenient() {
		return orNull(s.content(list.Elem()))
	}
	return s.value(list.Elem())
}

func (s scope) slice(t *model.Type) node {
	element := s.element(t)
	n := node{Types: types{typeArray}, Items: element.orNil()}
	if least, most := limits(t, "minitems", "maxitems"); !t.OneOrMany || !s.isLenient() || least > 1 || most != nil && *most < 1 {
		return n
	}
	return anyOf(n, without(element, typeArray, typeNull))
}

func (s scope) array(t *model.Type) node {
	const maxSpelledOut = 8
	element, length := s.element(t), t.GoType.Len()
	switch {
	case !s.ArraysOfAnyLength || !s.isLenient():
		return node{Types: types{typeArray}, Items: element.orNil(), MinItems: length, MaxItems: &length}
	case length <= maxSpelledOut: // the elements after these are not looked at
		return node{Types: types{typeArray}, PrefixItems: slices.Repeat([]node{element}, length)}
	}
	return node{Types: types{typeArray}, Items: element.orNil()}
}

func (s scope) bytes(t *model.Type) node {
	var least int
	var most *int
	if t.Kind == model.Array {
		least, most = t.GoType.Len(), new(t.GoType.Len())
	} else if !s.output {
		least, most = limits(t, "minlen", "maxlen")
	}
	inText := s.bytesInText(*t.BytesFormat, least, most)
	isWrittenAsText := t.HasFormatTag() || t.Kind == model.Slice && (!s.BytesAsLists || s.BytesFormat != "")
	if s.portable || s.output && isWrittenAsText {
		return inText
	}
	var asList node
	if t.Kind == model.Array {
		asList = s.array(t)
	} else {
		asList = node{Types: types{typeArray}, Items: s.element(t).orNil(), MinItems: least, MaxItems: most}
	}
	if s.output {
		return asList
	}
	return anyOf(inText, asList)
}

// bytesInText returns the schema of a string that holds from least to most bytes.
func (s scope) bytesInText(format formats.Bytes, least int, most *int) node {
	n := ofType(typeString)
	if s.portable {
		n.describe("Bytes in " + format.String() + ".")
		n.describe(countSentence(least, most, "byte"))
		return n
	}
	if format == "hex" {
		n.ContentEncoding, n.Pattern, n.MinLength = "base16", "^([0-9a-fA-F]{2})*$", 2*least
		if most != nil {
			n.MaxLength = new(2 * *most)
		}
		return n
	}
	digit := "[A-Za-z0-9+/]"
	if format == "base64url" {
		digit = "[A-Za-z0-9_-]"
	}
	// Go's regular expressions count only up to 1000, so longer bytes are limited by the length of
	// their text. That is not exact, since the padding is optional.
	const maxCounted = 750
	if n.ContentEncoding = format.String(); least > maxCounted || most != nil && *most > maxCounted {
		if n.MinLength = (4*least + 2) / 3; most != nil {
			n.MaxLength = new((*most + 2) / 3 * 4)
		}
		least, most = 0, nil
	}
	n.Pattern = base64Pattern(digit, least, most)
	return n
}

// base64Pattern matches from least to most bytes. Each three bytes are a group of four
// digits, and one or two more bytes are an ending.
func base64Pattern(digit string, least int, most *int) string {
	group, endings := "("+digit+"{4})", []string{"", digit + "{2}(==)?", digit + "{3}=?"}
	if least == 0 && most == nil {
		return "^" + group + "*(" + strings.Join(endings[1:], "|") + ")?$"
	}
	var choices []string
	for extra, ending := range endings {
		switch fewest := (max(least-extra, 0) + 2) / 3; {
		case most == nil:
			choices = append(choices, fmt.Sprintf("%s{%d,}%s", group, fewest, ending))
		case 3*fewest+extra <= *most:
			choices = append(choices, fmt.Sprintf("%s{%d,%d}%s", group, fewest, (*most-extra)/3, ending))
		}
	}
	return "^(" + strings.Join(choices, "|") + ")$"
}

// entries returns what a map's keys and values are.
func (s scope) entries(t *model.Type) rest {
	switch {
	case s.portable:
		s.fail(fmt.Errorf("a portable schema cannot describe %v, as its objects have fixed keys; use a list of structs", t.GoType))
		return rest{}
	case t.Key().Coding == model.NoKeyCoding:
		s.fail(t.KeyError())
		return rest{}
	case t.Lossy && s.isLenient():
		return rest{values: orAnything(s.value(t.Elem()))}
	case s.patching: // a null removes the entry
		return rest{keys: s.keys(t.Key()), values: orNull(s.value(t.Elem()))}
	case t.HasNonNullElements() && !s.output:
		return rest{keys: s.keys(t.Key()), values: s.nonNull(t.Elem())}
	}
	return rest{keys: s.keys(t.Key()), values: s.value(t.Elem())}
}

func (s scope) keys(key *model.MapKey) node {
	switch {
	case key.Coding == model.KeyAsInteger && key.Kind == model.Uint:
		return node{Pattern: "^[0-9]+$"}
	case key.Coding == model.KeyAsInteger:
		return node{Pattern: "^[+-]?[0-9]+$"}
	case key.Coding == model.KeyByOwnMethod && s.isWorthNaming(key.Type): // which may be an enum
		var texts []literal
		for _, v := range s.coded(key.Type).Enum {
			if v.jsonType() != typeString {
				v = stringLiteral(string(v))
			}
			if !slices.Contains(texts, v) {
				texts = append(texts, v)
			}
		}
		return node{Enum: texts}
	}
	return node{}
}

package shape

import (
	stderrors "errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/formats"
)

// A tagOption is one row of the table of the codable tag's options.
//
// A field option, such as optional, is about the field's place in its struct.
// Its row has only parse. A value option, such as enum, is about the value
// itself. It is kept in a slot of the [ValueOptions], and travels from the
// field's type towards its elements until it finds the Shape that it applies to.
type tagOption struct {
	name     string
	argument argument
	// parse stores the option in the Tag. If it is nil, the text goes into slot.
	parse func(t *Tag, text string) error

	slot valueOption
	// passes reports whether the option goes on through s, to s.Elem.
	passes func(s *Shape) bool
	// fits reports whether the option applies to the Shape at which it stops.
	fits func(s *Shape) bool
	// needs completes the message for a Shape that the option does not fit. If it
	// is empty, such a Shape ignores the option.
	needs string
	// apply records the option in the Shape.
	apply func(s *Shape, name, text string) error
	// wraps means that the option goes around the type's coding. See [Shape.UnwrappedOptions].
	wraps bool
}

// An argument is what may follow an option's name, after an equals sign.
type argument uint8

const (
	noArgument argument = iota
	textArgument
	emptyOrTextArgument
	optionalArgument
)

// ValueOptions holds the text of each value option that a tag gives. It is
// comparable, because each combination has its own Shape.
type ValueOptions [valueOptionCount]string

// given is the text of an option that takes no argument.
const given = "given"

// bytesAsText is the format that an xml tag gives to bytes. No codable tag spells it.
const bytesAsText = "\x00text"

type valueOption uint8

// The slots of ValueOptions. Options are applied in this order, so the limit of
// a constraint can be read in the field's format.
const (
	notValueOption valueOption = iota
	optionFormat
	optionJSONText
	optionString
	optionEnum
	optionLossy
	optionOneOrMany
	optionStringFormat
	optionMin
	optionMax
	optionGreater
	optionLess
	optionMinLength
	optionMaxLength
	optionPattern
	optionMinItems
	optionMaxItems
	optionUnique
	optionNonNull
	// These hold several rules, each of which travels by itself.
	optionRule
	optionValidator
	valueOptionCount
)

var tagOptions = []tagOption{
	flag("optional", func(t *Tag) { t.Optional = true }),
	flag("required", func(t *Tag) { t.Required = true }),
	{
		name: "nonnull", parse: parseNonNull, slot: optionNonNull, passes: toScalarsAndBytes, fits: anyShape,
		apply: func(*Shape, string, string) error { return nil }, // it concerns the collections that it passes
	},
	flag("omitempty", func(t *Tag) { t.OmitEmpty = true }),
	flag("omitzero", func(t *Tag) { t.OmitZero = true }),
	flag("inline", func(t *Tag) { t.Inline = true }),
	flag("tuple", func(t *Tag) { t.Tuple = true }),
	flag("shorthand", func(t *Tag) { t.Shorthand = true }),
	flag("coerce", func(t *Tag) { t.Coerce = true }),
	flag("secret", func(t *Tag) { t.Secret = true }),
	flag("readonly", func(t *Tag) { t.ReadOnly = true }),
	flag("deprecated", func(t *Tag) { t.Deprecated = true }),
	{name: "in", argument: textArgument, parse: parseSource},
	{name: "default", argument: emptyOrTextArgument, parse: parseDefault},
	{name: "alias", argument: textArgument, parse: parseAliases},
	{name: "path", argument: textArgument, parse: parsePath},
	{name: "rule", argument: textArgument, parse: parseRule},
	{name: "rest", argument: optionalArgument, parse: parseRest},

	{
		name: "format", argument: textArgument, parse: parseFormat, slot: optionFormat, passes: toScalarsAndBytes,
		fits: takesFormat, needs: "is for times, durations, bytes and floats without methods", apply: applyFormat,
	},
	{
		name: "format=json", slot: optionJSONText, passes: toContent, fits: anyShape, wraps: true,
		apply: func(s *Shape, _, _ string) error { s.JSONText = true; return nil },
	},
	{
		name: "string", slot: optionString, passes: toContent, fits: isQuotable, wraps: true,
		apply: func(s *Shape, _, _ string) error { s.Quoted = true; return nil },
	},
	{name: "enum", argument: textArgument, slot: optionEnum, passes: toElements, fits: anyShape, wraps: true, apply: applyEnum},
	{
		name: "lossy", slot: optionLossy, passes: toContent, fits: dropsElements,
		apply: func(s *Shape, _, _ string) error { s.Lossy = true; return nil },
	},
	{
		name: "oneormany", slot: optionOneOrMany, passes: toSlice, fits: isPlainSlice, needs: "needs a slice without methods",
		apply: func(s *Shape, _, _ string) error { s.OneOrMany = true; return nil },
	},

	elementConstraint("format", optionStringFormat, isText, "strings", readFormat),
	elementConstraint("min", optionMin, isOrderedOrDecimal, "numbers, durations and times", readBound),
	elementConstraint("max", optionMax, isOrderedOrDecimal, "numbers, durations and times", readBound),
	elementConstraint("gt", optionGreater, isOrderedOrDecimal, "numbers, durations and times", readBound),
	elementConstraint("lt", optionLess, isOrderedOrDecimal, "numbers, durations and times", readBound),
	elementConstraint("minlen", optionMinLength, hasLengthOrText, "strings and bytes", readCount),
	elementConstraint("maxlen", optionMaxLength, hasLengthOrText, "strings and bytes", readCount),
	elementConstraint("pattern", optionPattern, isText, "strings", readPattern),
	collectionConstraint("minitems", optionMinItems, textArgument, readCount),
	collectionConstraint("maxitems", optionMaxItems, textArgument, readCount),
	collectionConstraint("unique", optionUnique, noArgument, readNothing),
}

func flag(name string, set func(*Tag)) tagOption {
	return tagOption{name: name, parse: func(t *Tag, _ string) error { set(t); return nil }}
}

func elementConstraint(name string, slot valueOption, fits func(*Shape) bool, kinds string, read limitReader) tagOption {
	return tagOption{
		name: name, argument: textArgument, slot: slot, passes: toScalarsAndBytes,
		fits: fits, needs: "is for " + kinds, apply: read.addConstraint, wraps: true,
	}
}

func collectionConstraint(name string, slot valueOption, argument argument, read limitReader) tagOption {
	return tagOption{
		name: name, argument: argument, slot: slot, passes: toWrappedContent,
		fits: isCollection, needs: "is for slices, arrays and maps", apply: read.addConstraint, wraps: true,
	}
}

// How far a value option travels.

// toContent passes through pointers and Optionals.
func toContent(s *Shape) bool { return s.Kind == Pointer || s.Kind == Optional }

// toWrappedContent also passes to the one field that a struct embeds.
func toWrappedContent(s *Shape) bool {
	return toContent(s) || s.Kind == Wrapper && !s.HasCodingMethods()
}

// toElements also passes through collections, unless methods code them.
func toElements(s *Shape) bool { return toContent(s) || hasCount(s) && !s.HasCodingMethods() }

func toScalarsAndBytes(s *Shape) bool { return toWrappedContent(s) || toElements(s) && !s.IsBytes }

func toSlice(s *Shape) bool { return toElements(s) && s.Kind != Slice }

// What a value option applies to.

func anyShape(*Shape) bool       { return true }
func isString(s *Shape) bool     { return s.Kind == String }
func hasLength(s *Shape) bool    { return s.Kind == String || s.IsBytes || IsFile(s.GoType) }
func isPlainSlice(s *Shape) bool { return s.Kind == Slice && !s.HasCodingMethods() }

// These also take a type such as a UUID or a decimal, and note that its text is to be checked.

func isText(s *Shape) bool             { return s.takesText(isString) }
func hasLengthOrText(s *Shape) bool    { return s.takesText(hasLength) }
func isOrderedOrDecimal(s *Shape) bool { return s.takesNumber(isOrdered) }

func hasCount(s *Shape) bool     { return s.Kind == Slice || s.Kind == Array || s.Kind == Map }
func isCollection(s *Shape) bool { return hasCount(s) && !s.IsBytes }

func isOrdered(s *Shape) bool {
	return slices.Contains([]Kind{Int, Uint, Float, Number, BigInt, BigFloat, BigRat, Time, Duration}, s.Kind)
}

func takesFormat(s *Shape) bool {
	return !s.HasCodingMethods() && (s.Kind == Time || s.Kind == Duration || s.Kind == Float || s.IsBytes)
}

// isQuotable follows encoding/json, which ignores the string option elsewhere.
func isQuotable(s *Shape) bool {
	return !s.HasCodingMethods() && slices.Contains([]Kind{Bool, Int, Uint, Float, String, Number, Duration}, s.Kind)
}

// dropsElements is false where lossy drops the value as a whole.
func dropsElements(s *Shape) bool {
	return !s.Methods.Has(Decoding) && (s.Kind == Map || s.Kind == Slice && !holdsBytes(s.GoType))
}

// Parsing and applying.

func parseDefault(t *Tag, text string) error {
	t.HasDefault, t.Default = true, text
	return nil
}

// parseNonNull sets an option of the field, and one that goes on to its elements.
func parseNonNull(t *Tag, _ string) error {
	t.NonNull, t.Value[optionNonNull] = true, given
	return nil
}

// HasNonNullElements reports whether s is a collection that the nonnull option has reached, or
// whose validate tag refuses a nil element.
func (s *Shape) HasNonNullElements() bool {
	return s.TagOptions[optionNonNull] != "" && isCollection(s) || s.refusesNilElements
}

func parseAliases(t *Tag, text string) error {
	if t.Aliases = strings.Split(text, "|"); slices.Contains(t.Aliases, "") {
		return stderrors.New("an alias is empty")
	}
	return nil
}

func parsePath(t *Tag, text string) (err error) {
	if t.Path, err = errors.ParsePath(text); err == nil && t.Path[0].IsIndex {
		return stderrors.New("a path must start with a key")
	}
	return err
}

func parseRest(t *Tag, prefix string) error {
	t.Rest, t.RestPrefix = true, prefix
	return nil
}

// parseFormat sorts out the three options that are all spelled format=.
func parseFormat(t *Tag, name string) error {
	switch {
	case name == "json":
		t.Value[optionJSONText] = given
	case formats.Strings[name].Matches != nil:
		t.Value[optionStringFormat] = name
	default:
		t.Value[optionFormat] = name
	}
	return nil
}

func applyFormat(s *Shape, _, name string) (err error) {
	if name == bytesAsText {
		s.BytesFormat = new(formats.BytesAsText)
		return nil
	}
	switch s.Kind {
	case Time:
		s.TimeFormat, err = address(formats.ParseTime(name))
	case Duration:
		s.DurationFormat, err = address(formats.ParseDuration(name))
	case Float:
		s.FloatFormat, err = address(formats.ParseFloat(name))
	default:
		s.BytesFormat, err = address(formats.ParseBytes(name))
	}
	return err
}

func address[T any](v T, err error) (*T, error) { return &v, err }

func applyEnum(s *Shape, _, values string) error {
	if s.Enum = strings.Split(values, "|"); s.Quoted && s.Kind == String {
		return stderrors.New("a string cannot have both the string and the enum option")
	}
	return nil
}

// splitOptions sorts the options that have reached s. It returns the rows of
// those that apply to s itself, and the options that go on to its elements.
func splitOptions(s *Shape, options ValueOptions) (own []*tagOption, passed ValueOptions, err error) {
	for i := range tagOptions {
		switch row := &tagOptions[i]; {
		case options[row.slot] == "":
		case row.passes(s):
			passed[row.slot] = options[row.slot]
		case row.fits(s):
			own = append(own, row)
		case row.slot == optionFormat && s.Kind == String && !s.HasCodingMethods():
			err = fmt.Errorf("format for a string is json, %s, not %q", strings.Join(slices.Sorted(maps.Keys(formats.Strings)), ", "), options[row.slot])
		case row.needs != "":
			err = fmt.Errorf("%s %s, not %v", row.name, row.needs, s.GoType)
		}
	}
	return own, passed, err
}

// WithoutLeniency returns the options without lossy and string, for a value that
// a person has typed: it is not quoted, and must not be dropped in silence.
func (o ValueOptions) WithoutLeniency() ValueOptions {
	o[optionLossy], o[optionString] = "", ""
	return o
}

// WithOneOrMany returns the options with the oneormany option turned on or off.
func (o ValueOptions) WithOneOrMany(on bool) ValueOptions {
	if o[optionOneOrMany] = ""; on {
		o[optionOneOrMany] = given
	}
	return o
}

// HasOneOrMany reports whether the options have oneormany.
func (o ValueOptions) HasOneOrMany() bool { return o[optionOneOrMany] != "" }

// HasFormatTag reports whether a tag gives the value its format.
func (s *Shape) HasFormatTag() bool { return s.TagOptions[optionFormat] != "" }

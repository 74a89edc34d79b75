package foreign

import (
	"cmp"
	"reflect"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage/policy"
)

// A Library describes how another library codes Go types. A zero field leaves this library's rule.
//
// Some rules are common to all: every key may be absent and may differ in case, the JSON methods
// do not count, a method of an embedded field codes the whole struct, a null is written even if
// it reads back as something else, and mistakes in other tags than codable are passed over.
type Library struct {
	// Methods are those of the format.
	Methods *Methods
	// StandardMethods is a Bind for methods such as MarshalBinary, where the library calls them
	// otherwise than this one. They rank after the Methods.
	StandardMethods func(t reflect.Type) Coding
	// IgnoresTextMethods and IgnoresBinaryMethods leave those to StandardMethods alone.
	IgnoresTextMethods, IgnoresBinaryMethods bool

	Types  policy.Types
	Values policy.Values
	// Options are applied too.
	Options []codable.Option
	// KeyOf names the fields without a tag, and Indent is one level of indentation. Each yields
	// to the caller's own option.
	KeyOf  func(goName string) string
	Indent string

	// AdjustTag adds what only the library reads in the tags of a field of struct owner.
	AdjustTag func(tag *Tag, field reflect.StructField, owner reflect.Type)
	// IsEmpty is the test of omitempty.
	IsEmpty func(Value) bool
	// Retyping chooses the Go types of what an any gets.
	Retyping *Retyping
}

// Option returns the option that follows the library. Call it once and keep the result, since
// what is known of a type is cached for each.
func (l Library) Option() codable.Option {
	code, ignored := l.forEngine(), model.JSONDecoding|model.JSONEncoding
	if l.IgnoresTextMethods {
		ignored |= model.UnmarshalText | model.TextEncoding
	}
	if l.IgnoresBinaryMethods {
		ignored |= model.Binary
	}
	naming := &model.Naming{KeyOf: l.KeyOf}
	options := append([]codable.Option{Policies(l.Types, l.Values)}, l.Options...)
	if l.Methods != nil {
		options = append(options, l.Methods.Option())
	}
	return option(func(c *model.Config) {
		c.AllowMissing, c.LosesNulls = true, true
		c.Rules.OverlooksForeignMistakes, c.Rules.WritesOpaqueStructs, c.Rules.PromotesFormatMethods = true, true, true
		c.Rules.Library = code
		c.Rules.IgnoredMethods |= ignored
		c.Tolerance, c.Indent = min(c.Tolerance, keys.AnyCase), cmp.Or(c.Indent, l.Indent)
		if c.Naming == nil && l.KeyOf != nil {
			c.Naming = naming
		}
		model.Include(c, options...)
	})
}

func (l Library) forEngine() *model.Library {
	code := new(model.Library)
	if l.StandardMethods != nil {
		code.Methods = func(t reflect.Type) model.ForeignCoding { return l.StandardMethods(t).forEngine(t) }
	}
	if l.AdjustTag != nil {
		code.AdjustTag = l.adjustTag
	}
	if l.IsEmpty != nil {
		code.IsEmpty = func(t any, p mem.Ptr) bool { return l.IsEmpty(valueAt(t.(*model.Type), p)) }
	}
	if l.Retyping != nil {
		code.Retype = l.Retyping.apply
	}
	return code
}

// Policies returns the option that turns on the rules which are true, for a backend's Defaults.
func Policies(types policy.Types, values policy.Values) codable.Option {
	return option(func(c *model.Config) {
		c.Rules.Types, c.Values = either(c.Rules.Types, types), either(c.Values, values)
		if types.XMLTags {
			c.Rules.XML = model.XMLTags{}
		}
	})
}

// either returns the rules that are on in a or in b.
func either[Rules policy.Types | policy.Values](a, b Rules) Rules {
	if a == *new(Rules) {
		return b
	}
	sum, more := reflect.ValueOf(new(a)).Elem(), reflect.ValueOf(b)
	for i := range sum.NumField() {
		sum.Field(i).SetBool(sum.Field(i).Bool() || more.Field(i).Bool())
	}
	return sum.Interface().(Rules)
}

// A Tag is the part of a field's tags that a [Library] can adjust.
type Tag struct {
	// Name is the key, or is empty if the tags give none. A path in the tag takes its place.
	Name                string
	Aliases             []string
	OmitEmpty, OmitZero bool
	// NeverWritten marks a field that is only read.
	NeverWritten bool
	// Tuple, on a field that only marks its struct, makes that struct a list.
	Tuple bool
}

func (l Library) adjustTag(t *model.Tag, field reflect.StructField, owner reflect.Type) {
	tag := Tag{t.Name, t.Aliases, t.OmitEmpty, t.OmitZero, t.NeverWritten, t.Tuple}
	l.AdjustTag(&tag, field, owner)
	t.Aliases, t.OmitEmpty, t.OmitZero, t.NeverWritten, t.Tuple = tag.Aliases, tag.OmitEmpty, tag.OmitZero, tag.NeverWritten, tag.Tuple
	if t.Path == nil {
		t.Name = tag.Name
	}
}

// IsBuiltin reports whether this library's own coding of t comes before its methods and
// fields, as for a time.Time, a big.Int or a url.URL.
func IsBuiltin(t reflect.Type) bool { return model.IsBuiltin(t) }

package model

import "slices"

// A Coder is who turns a value into data, or data into a value.
type Coder uint8

// The coders, from the last in rank to the first.
const (
	ByStructure Coder = iota
	ByBinaryMethod
	ByTextMethod
	// ByTextOrJSONMethod reads a string by UnmarshalText, and any other value by a JSON method.
	// It serves a type that has both, outside JSON.
	ByTextOrJSONMethod
	ByJSONMethod
	// ByFormatMethod is a method for the format, such as MarshalYAML.
	ByFormatMethod
	// ByOwnMethod is DecodeFrom or EncodeTo.
	ByOwnMethod
	// ByBox writes a backend's storage.Box.
	ByBox
	ByUnion
	ByFunc
)

func (d Direction) methods() Methods {
	if d == Decoding {
		return DecodingMethods
	}
	return EncodingMethods | Box
}

func (t *Type) chooseCoder() {
	const standard = JSONDecoding | JSONEncoding | UnmarshalText | TextEncoding | Binary
	t.Method, t.StandardMethod = t.firstInRank(t.Methods), t.firstInRank(t.Methods&standard)
	overrides := t.Set.overridesFor(t.GoType, Purpose(t.Direction))
	switch latest := len(overrides) - 1 - t.replaced; {
	case latest < 0:
		t.Coder = t.Method
	case overrides[latest].union != nil:
		t.Coder, t.Union = ByUnion, overrides[latest].union
	default:
		t.Coder, t.Func, t.FuncType = ByFunc, overrides[latest].ref, overrides[latest].goType
	}
}

func (t *Type) firstInRank(methods Methods) Coder {
	has := (methods & t.Direction.methods()).Has
	hasJSON, hasText := has(JSONDecoding|JSONEncoding), has(UnmarshalText|TextEncoding)
	switch {
	case has(Box):
		return ByBox
	case has(DecodeFrom | EncodeTo):
		return ByOwnMethod
	case has(ForeignDecode | ForeignEncode):
		return ByFormatMethod
	case hasJSON && (!hasText || t.Set.IsJSON):
		return ByJSONMethod
	case hasJSON && t.Direction == Decoding:
		return ByTextOrJSONMethod
	case hasText:
		return ByTextMethod
	case has(Binary):
		return ByBinaryMethod
	}
	return ByStructure
}

// DecodesItself reports whether a method reads the type, unless the options replace it.
func (t *Type) DecodesItself() bool { return t.Methods.Has(DecodingMethods) }

// IsByUserCode reports whether a method or a function codes the type.
func (t *Type) IsByUserCode() bool { return t.Coder != ByStructure && t.Coder != ByUnion }

// MethodErr returns the mistake of a format's method that is to code the type, but cannot be called.
func (t *Type) MethodErr() error {
	switch {
	case t.Method != ByFormatMethod:
		return nil
	case t.Direction == Decoding:
		return t.Foreign.DecodeErr
	}
	return t.Foreign.EncodeErr
}

// A Hook is a ValidateDecoded method, or a function that an option gives in its place.
type Hook struct {
	// Embedded is the flattened struct that the hook is for, or nil for the value as a whole.
	Embedded *Field
	// Type is that of the hook's receiver.
	Type *Type
	// Func names the function, unless the hook is the method.
	Func     FuncRef
	IsMethod bool
}

// Hooks returns what checks a value once it has been read, in the order of the calls: from the
// innermost flattened struct outwards, and for each type its method before its functions.
func (t *Type) Hooks() []Hook {
	return *t.hooks.get(func() *[]Hook {
		var hooks []Hook
		if t.replaced > 0 {
			return &hooks
		}
		if s := t.Struct(); s != nil {
			for i := len(s.Flattened) - 1; i >= 0; i-- {
				hooks = s.Flattened[i].Type.Bare().appendOwnHooks(hooks, &s.Flattened[i])
			}
		}
		hooks = t.appendOwnHooks(hooks, nil)
		return &hooks
	})
}

func (t *Type) appendOwnHooks(hooks []Hook, embedded *Field) []Hook {
	if t.Methods.Has(ValidateDecoded) {
		hooks = append(hooks, Hook{Embedded: embedded, Type: t, IsMethod: true})
	}
	for _, o := range t.Set.overridesFor(t.GoType, ForValidating) {
		hooks = append(hooks, Hook{Embedded: embedded, Type: t, Func: o.ref})
	}
	return hooks
}

// HasTagChecks reports whether a tag puts a constraint or an enum on the value or a part of it.
func (t *Type) HasTagChecks() bool {
	return *t.hasTagChecks.get(func() *bool { return new(t.findsTagChecks(map[visit]bool{})) })
}

func (t *Type) findsTagChecks(seen map[visit]bool) bool {
	if t == nil || t.OptionErr != nil || seen[visit{goType: t.GoType, options: t.TagOptions}] {
		return false
	}
	seen[visit{goType: t.GoType, options: t.TagOptions}] = true
	if t.Constraints != nil || t.Enum != nil || t.HasNonNullElements() || t.Relations() != nil || t.Elem().findsTagChecks(seen) {
		return true
	}
	inField := func(f Field) bool { return f.NonNull || f.Type.findsTagChecks(seen) }
	s := t.Struct()
	return s != nil && (s.TaggedUnexported != nil || slices.ContainsFunc(s.Fields, inField))
}

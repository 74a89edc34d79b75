package shape

// Rules are the choices, made by a backend or a dialect, that change what shape
// a type has. They must stay comparable, as they are part of a cache's key.
type Rules struct {
	// Tag is the name of the backend's own struct tag, such as "yaml".
	Tag string
	// ChosenTag is the name of a tag that comes before the backend's own, or empty.
	ChosenTag string
	// FallbackTags, if set, are the tags that are read after the backend's own, in place
	// of the json tag. Spaces part them. A "-" in one of them leaves a field out only if
	// none of them, nor the KeepingTag, gives the field a key.
	FallbackTags, KeepingTag string
	// ReadsEnvTags heeds the defaults and requirements of the env tags in another format too.
	ReadsEnvTags bool
	// IgnoresJSONv2Options leaves embed and case: in a json tag unread, as Go 1.26 does.
	IgnoresJSONv2Options bool
	// IgnoresTextForms codes the types that have a [TextForm] only by their structure.
	IgnoresTextForms bool
	// QuotesOnlyNearScalars limits the string option to a scalar or one unnamed
	// pointer to a scalar, as encoding/json does.
	QuotesOnlyNearScalars bool

	// OverlooksForeignMistakes passes over what another library would, in its own tags and
	// methods: an option of the codable tag, bad syntax, a wrong signature or receiver.
	OverlooksForeignMistakes bool
	// WritesOpaqueStructs writes a struct that has only unexported fields as an empty object.
	WritesOpaqueStructs bool

	// IgnoresJSONTag leaves the json tag unread, unless it is the backend's own.
	IgnoresJSONTag bool
	// JSONTagStandsIn reads the json tag of a field that lacks the backend's own as
	// if it were that one, and ignores it otherwise.
	JSONTagStandsIn bool
	// IgnoresStringOption heeds the string option only in the codable tag.
	IgnoresStringOption bool
	// WritesWholeTuples writes every field of a tuple, whatever its tag would leave out.
	WritesWholeTuples bool
	// NilElementsAsZero writes a nil pointer in a list or map as the zero value of what it points to.
	NilElementsAsZero bool
	// NestsEmbedded gives an embedded struct a key, unless a tag makes it inline.
	NestsEmbedded bool
	// MakesInlinePointers gives a nil pointer to a flattened struct a value, even if the
	// data has none of that struct's keys.
	MakesInlinePointers bool
	// DropsNullElements leaves a null out of a slice whose elements cannot hold one.
	DropsNullElements bool
	// AnyKeys allows maps whose keys have type any, and are strings or integers.
	AnyKeys bool
	// FloatKeys allows maps whose keys are floats.
	FloatKeys bool
	// XMLTags reads the xml tag and the field XMLName as encoding/xml does. See xml_keys.go.
	XMLTags bool
	// IgnoredMethods are never called, though they would be by default.
	IgnoredMethods Methods
	// RedactsSecrets writes a mask in place of each secret.
	RedactsSecrets bool
	// ByStructure has the types whose coding methods are not called.
	ByStructure TypeSet
	// OwnOptions tells which types say that of themselves. It is nil for the generator.
	OwnOptions OwnOptions
	// FormatMethods finds the methods that types have for the backend's format, or is nil.
	FormatMethods FormatMethods
	// PromotesFormatMethods lets such a method of an embedded field code the whole struct, as
	// other libraries do. Otherwise it codes only that field, so that the others are not lost.
	PromotesFormatMethods bool
	// Library is the code of a dialect, or nil.
	Library *Library
}

// JSONRules are the rules without a backend, and those of JSON.
var JSONRules = Rules{Tag: "json"}

// AnyFormatRules are the [JSONRules], but keep a field with a codable key that only JSON leaves out.
var AnyFormatRules = Rules{}

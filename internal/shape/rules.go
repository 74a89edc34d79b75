package shape

import (
	"github.com/gocodable/gocodable/storage/policy"
)

// Rules are the choices, made by a backend or a dialect, that change what shape
// a type has. They must stay comparable, as they are part of a cache's key.
type Rules struct {
	// Types has the rules that any backend can turn on.
	policy.Types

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
	// EnvDialect is the library whose rules for variables are followed, or nil.
	EnvDialect *EnvDialect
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

	// FloatKeys allows maps whose keys are floats.
	FloatKeys bool
	// IgnoredMethods are never called, though they would be by default.
	IgnoredMethods Methods
	// RedactsSecrets writes a mask in place of each secret.
	RedactsSecrets bool
	// Validator, XML and Request are nil unless those tags are read. Each is an interface that only
	// its option fills, so that other programs do not link the code.
	Validator ValidatorReader
	XML       XMLReader
	// Under a Request, the fields of its type have their sources, and readonly fields are left out
	// at any depth.
	Request RequestReader
	// QueryIsBody means that the request has no body, and its query has the members instead.
	QueryIsBody bool
	// IsResponse leaves out each secret field that is not readonly. It goes with RedactsSecrets,
	// for the secrets that are no fields or that methods write.
	IsResponse bool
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

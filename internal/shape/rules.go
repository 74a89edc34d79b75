package shape

// Rules are the choices, made by a backend or a dialect, that change what shape
// a type has. Each distinct Rules has its own [Set].
type Rules struct {
	// Tag is the name of the backend's own struct tag, such as "yaml".
	Tag string
	// QuotesOnlyNearScalars limits the string option to a scalar or one unnamed
	// pointer to a scalar, as encoding/json does.
	QuotesOnlyNearScalars bool
	// IgnoredMethods are never called, though they would be by default.
	IgnoredMethods Methods
}

// JSONRules are the rules without a backend, and those of JSON.
var JSONRules = Rules{Tag: "json"}

package codable

// A Customized type carries its own options, so that its users need not know them: the
// [Union] of one of its fields, a key strategy, formats, functions or strictness.
//
// The options hold for the type and everything inside it, in both directions, and come
// after those of the call. An option about the call as a whole, such as a limit,
// [FailFast], [Patch] or [Indent], is a programmer's mistake here.
//
// CodingOptions is called on a zero value, and its result is kept.
type Customized interface {
	CodingOptions() []Option
}

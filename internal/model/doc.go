// Package model says what the data of a Go type looks like under a Codec's options, in one
// direction: who codes it, its keys as they lie in the data, the cases of its union, what an
// absent key and a null mean, and whether it holds a secret. The decoder, the encoder and
// every tool read this one description, and none of them works it out again.
//
// Options come to a [Config]. Those that concern types choose a [Set], which makes and keeps
// the [Type] of each Go type. A Type never changes. Its parts are resolved when they are first
// asked for, so types may hold each other.
//
//	config.go, policies.go    the sum of a call's options
//	set.go                    the cache of Types for one choice of options
//	overrides.go, union.go    the functions and unions that options give to types
//	own_options.go            entering a type's CodingOptions
//	type.go, coder.go         one type, and who codes it
//	struct.go, field.go       a struct's fields, and what becomes of each
//	place.go, members.go      the data alone: its kinds and the keys of its objects
//	validator.go              the tags of go-playground/validator in a struct
//	declarations.go           the mistakes in a type
//	names.go                  the names of package shape that a Type shows
package model

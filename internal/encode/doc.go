// Package encode is the engine that sends Go values to a storage.Writer.
//
// It compiles each model.Shape into a plan, which is a function for that type,
// and runs the plan with a [State]. The first error ends the call.
//
// Hand-written code sees the same State through an [Output], which package codable
// presents as an Encoder and its containers.
//
// To read the package, start with state.go and plan.go. Every array and object is
// opened and closed in brackets.go, and every key is written in keys.go, which
// together keep the output well formed. prepared.go and output_known.go are shortcuts
// past those checks, for keys that are known beforehand. For JSON, json_plan.go flattens
// the plans of structs and lists into steps, which json_loop.go runs.
package encode

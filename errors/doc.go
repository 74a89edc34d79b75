// Package errors holds what goes wrong in decoding and encoding, and where.
//
// A [Path] says which value is meant and a [Position] where it stood in the
// input. A [DecodingError] joins the two with what was wrong, a [List] is all
// the faults of one call, and an [EncodingError] is the one fault that ends an
// encoding.
//
// Package codable has an alias for each of these, so programs need not import
// this package. Backends do.
package errors

// Package jsonv2 calls MarshalJSONTo and UnmarshalJSONFrom, the methods of
// encoding/json/v2. That package exists from Go 1.27. In a build without it no
// type can have those methods, and [Available] is false.
package jsonv2

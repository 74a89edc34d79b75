// Package typegen makes random types, values, options and damaged documents for
// property tests. It uses only the library's public API, and all that it makes
// follows from a seed.
//
//	s := typegen.New(seed, typegen.All)
//	codec := s.Codec(jsoncodec.Backend())
//	document, err := typegen.DocumentOf(codec, s.Value())
//	data, err := typegen.Write(jsoncodec.Backend(), s.Damage(document))
//	outcome := typegen.Decode(codec, data, s.Target())
//
// What it draws from is in five tables, whose rows each name the [Features] that
// they need. A new feature of the library gets a bit in Features, and its rows:
//
//	leaves      types.go    types that are not put together at random
//	tagOptions  tags.go     options of the codable tag, and the types that they fit
//	callOptions options.go  options of a call
//	damages     damage.go   ways to spoil a document
//	layers      nesting.go  ways to put one value inside another
//
// Package reflect cannot make a type with methods, a generic type or an
// interface. So those are written out in catalog.go, and the types in proxy.go
// put a random struct behind hand-written methods.
package typegen

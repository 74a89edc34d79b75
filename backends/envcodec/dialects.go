package envcodec

import (
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/envvars"
)

// LikeCaarlos0 reads variables as github.com/caarlos0/env does:
//
//   - The env tag is the whole name, and a field without one is not read. Only envPrefix adds to
//     the names in a struct. A list of structs is read from PREFIX_0_NAME and so on.
//   - A name must match in letter case. A variable may be missing, unless it is tagged required or
//     notEmpty, and an empty one counts as missing.
//   - A list or map is cut at its separators and is never JSON, so spaces and quotes stay in its
//     elements. The content of a file keeps its last line ending.
//
// Where that library would pass over something, this one does not. A nil pointer to a struct gets a value
// once one of its variables is set. A gap in a list, a repeated key, a required number that is
// empty, and a reference to a variable that is not set are faults. The word unset, and an
// envDefault that names a file or a variable, remain mistakes.
//
// In package config, give it to config.Options; files keep their keys. Nothing can be written under it.
func LikeCaarlos0() codable.Option { return codable.Option(envvars.Like(envvars.Caarlos0)) }

// LikeEnvconfig reads variables as github.com/kelseyhightower/envconfig does:
//
//   - A name is the [Prefix] and the names of the Go fields, in upper case. The tags envconfig,
//     split_words, default, required and ignored are heeded. The name in an envconfig tag also
//     serves without any prefix.
//   - A variable may be missing, unless it is required. A pointer to a nested struct is never left nil.
//   - The methods Decode(string), Set(string), UnmarshalText and UnmarshalBinary are called, in that
//     order of rank. A pointer to a type with one of them stays nil until its variable is set.
//   - An integer is spelled as in Go, so 010 is eight. A []byte gets the bytes of the text. A list
//     or map is cut at its commas and is never JSON.
//
// In package config, give it to config.Options; files keep their keys. Nothing can be written under it.
func LikeEnvconfig() codable.Option { return codable.Option(envvars.Like(envvars.Envconfig)) }

// Package config loads a program's settings from layers of files, environment variables
// and flags, and says which layer is wrong.
//
//	settings, err := config.Load[Settings](
//		config.File("app.yaml"),
//		config.OptionalFile("local.toml"),
//		config.Env("APP_"),
//		config.Flags(flag.CommandLine),
//	)
//	if err != nil {
//		log.Fatal(config.Report(err))
//	}
//
// The type is an ordinary one of package codable, with its defaults, constraints and
// hooks. [Explain] also tells where each value came from. [DefineFlags] and [Sample] make
// flags and a commented file from the type. [Watch] reloads when a file changes. There is no
// global state.
//
// # Merging
//
// A later source wins, and [Defaults] is the lowest. The layers are merged by field, whatever the spelling of their keys,
// and the result is decoded once. So a value that a later layer replaces is never checked.
//
//   - Structs and maps merge, and the keys of a map keep their case.
//   - Lists and scalars are replaced, also by false, 0 and "".
//   - A union that changes its case is replaced. An untagged one is, unless one of its
//     cases has all the keys of both layers.
//   - A null takes back what earlier layers gave: a field returns to its default, and an
//     entry leaves its map. With nothing to take back, it is nil for a type that can be nil.
//   - A YAML key with nothing after it changes nothing. Neither does an empty variable,
//     unless it is for a string or a list.
//
// A key comes from the field's codable tag, or else from the tag of the file's format. A
// field that has neither goes by its json, yaml, toml or mapstructure tag, so a type that
// was written for one format serves them all. A value goes to the type's method for the
// format of its file, such as UnmarshalTOML, and otherwise to its UnmarshalYAML, from any layer.
//
// # Faults
//
// The faults of all layers come in one error, and [codable.Errors] lists them. The Source
// of each is its file, variable or flag. An unknown key is a fault, or under
// [codable.WarnUnknownKeys] a warning; $schema at the top is neither. A variable with the prefix is
// an unknown key if it resembles a setting's. Any other may be for another program, and is a
// warning. Warnings go to [log/slog], unless [Options] gives a [codable.OnWarning].
//
// # Secrets
//
// The value of a field that is tagged secret is in no message, report, effective
// configuration, flag default or sample.
package config

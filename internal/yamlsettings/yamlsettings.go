// Package yamlsettings holds the settings of the YAML backend that other packages
// of this module can ask for, and that have no public option. Give one to
// codable.BackendOption.
package yamlsettings

// RejectPlaceholders makes an unquoted {{ name }} a fault for every target. By the
// grammar it is a mapping, so without this setting an any accepts it.
type RejectPlaceholders struct{}

// EmptyValuesAreBlank writes a value that was left out, as after "server:", with
// storage.Builder.Blank. It can then be told from a null that was typed.
type EmptyValuesAreBlank struct{}

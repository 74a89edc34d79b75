// Package envvars fits environment variables to a Go type, for the environment
// backend and for layered configuration.
//
//	variable.go  a variable, and those of a process
//	dotenv.go    reading and writing the syntax of a .env file
//	names.go     the names that a type's fields have as variables
//	env_tag.go   what the words of an env tag ask for, such as reading a file
//	files.go     values that are given as files
//	arrange.go   arranging variables as the type nests, with [Arrange]
//	parts.go     the variables for one element of a list, or inside one entry of a map
//	dialects.go  the rules of other libraries
//	missing.go   what to say about a variable that is missing
//	tree.go      writing the result as a Document, and finding the variable of a path
package envvars

import "strings"

// A Variable is one assignment.
type Variable struct {
	Name, Value string
	// NameAt and ValueAt are offsets in a .env file. They are 0 without a file.
	NameAt, ValueAt int
	// IsLiteral marks a value in single quotes, and EscapedDollars has the offset in Value of
	// each \$ in double quotes. Such a dollar sign starts no reference to a variable.
	IsLiteral      bool
	EscapedDollars []int
}

// FromEnviron returns the variables in a list such as that of os.Environ.
func FromEnviron(environ []string) []Variable {
	variables := make([]Variable, 0, len(environ))
	for _, entry := range environ {
		// Windows has entries without a name, such as "=C:=C:\".
		if name, value, ok := strings.Cut(entry, "="); ok && name != "" {
			variables = append(variables, Variable{Name: name, Value: value})
		}
	}
	return variables
}

// MayBeBase64 reports whether the variable may be the last line of a secret that has slipped
// out of its value. The line abc== reads as the name abc with = for its value.
func (v Variable) MayBeBase64() bool {
	return strings.Trim(v.Value, "=") == "" && !strings.Contains(v.Name, "_")
}

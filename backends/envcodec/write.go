package envcodec

import (
	stderrors "errors"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/envvars"
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/internal/textvalue"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/plaintext"
	"github.com/gocodable/gocodable/storage/target"
)

func (backend) Encode(dst []byte, settings *storage.Settings, emit func(storage.Writer) error) ([]byte, error) {
	variables, err := flatten(settings, toFile, emit)
	if err != nil {
		return nil, err
	}
	for _, v := range variables {
		dst = append(dst, v.Name+"="+envvars.Quote(v.Value)+"\n"...)
	}
	return dst, nil
}

// A destination is where variables are written to.
type destination uint8

const (
	toProcess destination = iota
	toFile
)

// flatten returns the variables of the value that emit writes.
func flatten(settings *storage.Settings, to destination, emit func(storage.Writer) error) (variables []envvars.Variable, err error) {
	err = plaintext.Format{
		Write: func(doc *storage.Document) error {
			variables, err = variablesOf(doc, prefixIn(settings), to)
			return err
		},
		Parse: func(b *storage.Builder) error { return build(variables, envvars.Rules{Prefix: prefixIn(settings)}, b) },
	}.Encode(settings, emit)
	return variables, err
}

func variablesOf(doc *storage.Document, prefix string, to destination) ([]envvars.Variable, error) {
	if !doc.Is(0, storage.KindObject) {
		return nil, storage.Unsupported("environment variables are the members of an object")
	}
	root := target.Of(doc.Target())
	names, err := envvars.Names(root, prefix)
	if err != nil {
		return nil, err
	}
	f := flattener{doc: doc, to: to, declared: envvars.InUpperCase(names)}
	err = f.members(0, root, prefix)
	return f.variables, err
}

type flattener struct {
	doc       *storage.Document
	to        destination
	variables []envvars.Variable
	// declared has the names of the type's fields, in upper case.
	declared map[string]bool
}

// members adds a variable for each member of object n.
func (f *flattener) members(n int, s target.Shape, prefix string) (err error) {
	for key, value := range f.doc.Members(n) {
		text := string(f.doc.Text(key))
		field := fieldOf(s, text)
		name := prefix + text
		switch {
		case field.Declared:
			name = prefix + envvars.NameOf(field)
		case f.declared[strings.ToUpper(name)]:
			return plaintext.Unsupported(f.doc, key, "the key has the name of a field's variable")
		case plaintext.IsNull(f.doc, value) && s.Kind() != target.Unknown:
			return plaintext.Unsupported(f.doc, value, "a variable cannot be null")
		case field.Shape.Kind().IsScalar() && f.doc.Kind(value) >= storage.KindArray: // a method has written the key
			return plaintext.Unsupported(f.doc, value, "the variable would be read as one value, for the rest field")
		}
		if text == "" || !envvars.IsName(name) {
			return plaintext.Unsupported(f.doc, key, "a variable's name has only letters, digits and the characters _ . -")
		}
		switch {
		case !plaintext.IsNull(f.doc, value):
			err = f.member(value, field, prefix, name)
		case envvars.TagOf(field).Init:
			err = plaintext.Unsupported(f.doc, value, `a nil pointer would be read back with a value, as its env tag has "init"`)
		default:
			err = plaintext.CheckLeftOut(f.doc, value, s, field)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// fieldOf returns the field that has written a key. In a plain struct, a key that only
// resembles a field's is one of a rest field.
func fieldOf(s target.Shape, key string) target.Field {
	field, _ := s.Member(key)
	field.Declared = field.Declared && (field.Key == key || s.Kind() != target.Struct)
	return field
}

func (f *flattener) member(n int, field target.Field, prefix, name string) error {
	if field.Declared && f.hasOnlyFields(n, field.Shape) {
		before := len(f.variables)
		if err := f.members(n, field.Shape, prefix+envvars.PrefixOf(field, envvars.NameOf(field))); err != nil || len(f.variables) > before {
			return err
		}
		// Without any variable the object would be absent, so it is written as JSON.
	}
	value, err := f.value(n, field)
	f.variables = append(f.variables, envvars.Variable{Name: name, Value: value})
	return err
}

// value is text for a field, and refuses what would not be read back.
func (f *flattener) value(n int, field target.Field) (string, error) {
	tag := envvars.TagOf(field)
	value, err := f.text(n, field.Shape, envvars.SeparatorsOf(field))
	switch {
	case err != nil:
	case tag.Dialect != nil:
		err = plaintext.Unsupported(f.doc, n, "LikeCaarlos0 and LikeEnvconfig only read variables, as their libraries do")
	case strings.Contains(value, "\x00"):
		err = plaintext.Unsupported(f.doc, n, "a variable cannot hold the character NUL")
	case f.to == toFile && !envvars.IsPortable(value):
		err = plaintext.Unsupported(f.doc, n, "a shell and Docker Compose have no common form for a carriage return, or for a backtick in a value that needs double quotes")
	case tag.File && value != "":
		err = plaintext.Unsupported(f.doc, n, `the value would be read back as a path, as its env tag has "file"`)
	case tag.Expand && strings.Contains(value, "$"):
		err = plaintext.Unsupported(f.doc, n, `a $ would be read back as a variable, as the env tag has "expand"`)
	case tag.NotEmpty && value == "":
		err = plaintext.Unsupported(f.doc, n, `the value is empty, and its env tag has "notEmpty"`)
	case value == "" && !f.doc.Is(n, storage.KindArray):
		err = plaintext.CheckEmpty(f.doc, n, field)
	}
	return value, err
}

// hasOnlyFields reports whether n is an object all of whose members have names in the type.
func (f *flattener) hasOnlyFields(n int, s target.Shape) bool {
	if !f.doc.Is(n, storage.KindObject) || !envvars.HasParts(s) {
		return false
	}
	for key := range f.doc.Members(n) {
		if !fieldOf(s, string(f.doc.Text(key))).Declared {
			return false
		}
	}
	return true
}

// text returns value n as the text of one variable.
func (f *flattener) text(n int, s target.Shape, between textvalue.Separators) (string, error) {
	if f.doc.Kind(n) < storage.KindArray {
		text, err := plaintext.Of(f.doc, n)
		if err == nil && textvalue.IsJSON(s, text) {
			err = plaintext.Unsupported(f.doc, n, "the string would be read as JSON")
		}
		return text, err
	}
	if list, ok := f.asList(n, s, between); ok {
		return list, nil
	}
	var w jsonevents.Writer
	at, err := f.doc.Emit(n, &w)
	if e, ok := stderrors.AsType[*errors.EncodingError](err); ok {
		return "", &errors.EncodingError{Path: f.doc.Path(at), Err: e.Err, Detail: e.Detail}
	} else if err != nil {
		return "", err
	}
	return string(w.Text()), nil
}

// asList returns n as a list with the separator, if that is read back as the same list.
func (f *flattener) asList(n int, s target.Shape, between textvalue.Separators) (list string, ok bool) {
	// Elements without a type would all come back as strings.
	if !f.doc.Is(n, storage.KindArray) || s.Kind() != target.List || !s.Elem().Kind().IsScalar() {
		return "", false
	}
	var elements []string
	for _, element := range f.doc.Elements(n) {
		text, err := plaintext.Of(f.doc, element)
		if err != nil || !between.CanList(text) {
			return "", false
		}
		elements = append(elements, text)
	}
	return strings.Join(elements, between.Elements), true
}

package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/types"
	"slices"
	"strings"
	"unicode"

	"github.com/gocodable/gocodable/internal/lib/wording"
	"github.com/gocodable/gocodable/internal/shape"
)

// A file is all that the template needs to know.
type file struct {
	Builds []string // the build constraints of the types' files
	// Errors, Runtime and Codable are the names of the imports, or empty if unused.
	Errors, Runtime, Codable string
	Subjects                 []*subject

	*source
	request request
	goTypes typeSet
	taken   map[string]bool // the names given out
	notes   []string
}

// A subject is a type that gets methods. With neither Constants nor Lines, it
// is a struct that the engine codes as a whole.
type subject struct {
	Name             string
	Receiver         string // its name, with blanks for type parameters
	Decodes, Encodes bool   // the methods to write

	Constants  []string // of an enum
	Lines      []line   // of a struct
	Unexported []string // the fields among the lines that need asking for
	List       string   // the variable that holds Constants or Unexported

	Documents bool          // the method for -docs is to be written
	Docs      []description // what that returns

	named *types.Named
	typ   *goType // the same type, for package shape
}

func (s *subject) layOut(rules shape.Rules) (*shape.Layout, error) {
	return shape.LayOut(s.typ, rules, shape.Variant{Unexported: s.Unexported})
}

func describe(p *source, r request) (*file, error) {
	f := &file{source: p, request: r, taken: map[string]bool{}}
	var failures []error
	for i, name := range r.types {
		if !slices.Contains(r.types[:i], name) {
			failures = append(failures, f.add(name))
		}
	}
	if err := cmp.Or(errors.Join(failures...), f.checkEnumUses()); err != nil {
		return nil, err
	}
	for _, s := range f.Subjects {
		if s.HasMethods() && f.Codable == "" {
			f.Runtime, f.Codable = f.freeName("runtime"), f.freeName("codable")
		}
		if s.HasMethods() && s.Lines != nil && f.Errors == "" {
			f.Errors = f.freeName("errors")
		}
	}
	return f, nil
}

func (f *file) add(name string) error {
	obj, ok := f.scope().Lookup(name).(*types.TypeName)
	if !ok {
		return f.noSuchType(name)
	}
	named, ok := obj.Type().(*types.Named)
	if !ok {
		return f.at(obj, "%s is an alias: name the type that it stands for, in that type's package", name)
	}
	s := &subject{Name: name, Receiver: name, named: named, typ: f.goTypes.of(named)}
	if n := named.TypeParams().Len(); n > 0 {
		s.Receiver += "[" + strings.Repeat("_, ", n-1) + "_]"
	}
	if build := f.buildLine(obj); build != "" && !slices.Contains(f.Builds, build) {
		f.Builds = append(f.Builds, build)
	}
	if f.Subjects = append(f.Subjects, s); f.request.docs {
		return f.describeDocs(s)
	}
	var decodeErr, encodeErr, err error
	s.Decodes, decodeErr = f.needsMethod(s, "DecodeFrom", shape.Decoding)
	s.Encodes, encodeErr = f.needsMethod(s, "EncodeTo", shape.Encoding)
	if st, ok := named.Underlying().(*types.Struct); ok {
		err = f.describeStruct(s, st)
	} else {
		err = f.describeEnum(s)
	}
	if member := ownMember(named, "CodingGenerated"); member != nil && s.HasMethods() {
		err = f.at(member, "%s is to get a method CodingGenerated: delete or rename this one", name)
	}
	return cmp.Or(decodeErr, encodeErr, err)
}

func (f *file) noSuchType(name string) error {
	err := fmt.Errorf("package %s has no type %s", f.Name, name)
	if near := wording.Closest(name, slices.Values(f.scope().Names())); near != "" {
		return fmt.Errorf("%w; did you mean %s?", err, near)
	}
	return err
}

// needsMethod reports whether the named method is to be written. It is not if the type
// has any of the methods for that direction, as the new one would outrank them.
func (f *file) needsMethod(s *subject, name string, direction shape.Methods) (bool, error) {
	switch existing := ownMember(s.named, name).(type) {
	case *types.Var:
		return false, f.at(existing, "%s cannot have both a field and a method %s", s.Name, name)
	case *types.Func:
		if f.generated[f.fileOf(existing)] {
			return false, f.at(existing, "%s is generated here already: delete this file, or name it with -output", s.Name)
		}
		return false, nil
	}
	for method := range s.named.Methods() {
		// A binary method is often there for another purpose, such as gob.
		if shape.MethodNamed(method.Name()).Has(direction &^ shape.Binary) {
			f.notes = append(f.notes, f.at(method, "%s keeps its %s, and gets no %s", s.Name, method.Name(), name).Error())
			return false, nil
		}
	}
	return true, nil
}

// HasMethods reports whether the subject gets a coding method.
func (s *subject) HasMethods() bool { return s.Decodes || s.Encodes }

// declare returns a free unexported name, such as animalKeyLegs.
func (f *file) declare(s *subject, suffix string) string {
	name := []rune(s.Name)
	// The last capital of an initialism starts the next word: httpServer.
	for i := 0; i < len(name) && unicode.IsUpper(name[i]); i++ {
		if i == 0 || i+1 == len(name) || !unicode.IsLower(name[i+1]) {
			name[i] = unicode.ToLower(name[i])
		}
	}
	return f.freeName(string(name) + suffix)
}

func (f *file) freeName(name string) string {
	for f.taken[name] || f.scope().Lookup(name) != nil {
		name += "_"
	}
	f.taken[name] = true
	return name
}

package main

import (
	"cmp"
	"go/ast"
	"go/doc/comment"
	"go/token"
	"go/types"
	"reflect"
	"strings"
)

// A description is the doc comment of a field, or of the type if Field is empty.
type description struct{ Field, Text string }

// describeDocs gathers the comments for the method that -docs writes.
func (f *file) describeDocs(s *subject) (err error) {
	obj := s.named.Obj()
	switch s.named.Underlying().(type) {
	case *types.Interface, *types.Pointer:
		return f.at(obj, "%s cannot have methods; describe the fields that have this type instead", s.Name)
	}
	if s.Documents, err = f.needsMethod(s, "CodingDocs", 0); !s.Documents {
		return err
	}
	comments := f.comments()
	own := comments[obj.Pos()]
	for _, c := range f.constantsOf(s) {
		if text := comments[c.Pos()]; text != "" {
			own += "\n- " + c.Val().ExactString() + ": " + strings.ReplaceAll(text, "\n\n", " ")
		}
	}
	if own != "" {
		s.Docs = append(s.Docs, description{"", strings.TrimSpace(own)})
	}
	if st, ok := s.named.Underlying().(*types.Struct); ok {
		for i := range st.NumFields() {
			field := st.Field(i)
			if text := comments[field.Pos()]; text != "" && field.Name() != "_" && !isNeverCoded(reflect.StructTag(st.Tag(i))) {
				s.Docs = append(s.Docs, description{field.Name(), text})
			}
		}
	}
	return nil
}

// comments returns the comment of each type, constant and field, by the position of its name.
func (p *source) comments() map[token.Pos]string {
	comments := map[token.Pos]string{}
	add := func(group *ast.CommentGroup, names ...*ast.Ident) {
		for _, name := range names {
			comments[name.Pos()] = p.plainText(group)
		}
	}
	for _, file := range p.Syntax {
		var outer *ast.CommentGroup // that of a declaration without parentheses
		for node := range ast.Preorder(file) {
			switch n := node.(type) {
			case *ast.GenDecl:
				if outer = n.Doc; n.Lparen.IsValid() {
					outer = nil
				}
			case *ast.TypeSpec:
				add(cmp.Or(n.Doc, outer, n.Comment), n.Name)
			case *ast.ValueSpec:
				add(cmp.Or(n.Doc, outer, n.Comment), n.Names...)
			case *ast.Field:
				add(cmp.Or(n.Doc, n.Comment), p.namesOf(n)...)
			}
		}
	}
	return comments
}

// namesOf returns the names that a field declares. That of an embedded field is within its type.
func (p *source) namesOf(field *ast.Field) []*ast.Ident {
	if field.Names != nil {
		return field.Names
	}
	for node := range ast.Preorder(field.Type) {
		if name, ok := node.(*ast.Ident); ok && p.TypesInfo.Defs[name] != nil {
			return []*ast.Ident{name}
		}
	}
	return nil
}

// plainText returns a comment as go doc prints it, but with each paragraph on one line.
func (p *source) plainText(group *ast.CommentGroup) string {
	parser := comment.Parser{LookupSym: func(receiver, name string) bool { return p.scope().Lookup(cmp.Or(receiver, name)) != nil }}
	printer := comment.Printer{TextWidth: -1}
	return strings.TrimSpace(string(printer.Text(parser.Parse(group.Text()))))
}

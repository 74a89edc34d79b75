package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A source is the user's package, as it is without the output.
type source struct {
	*packages.Package
	dir string // as the user wrote it
	// generated holds the names of the generator's own files.
	generated map[string]bool
}

// load passes over type errors, since the package may call the very methods
// that are still to be written.
func load(r request) (*source, error) {
	dir, err := filepath.Abs(r.dir)
	if err != nil {
		return nil, err
	}
	p := &source{dir: r.dir, generated: map[string]bool{}}
	hidden, err := p.findOutputs(dir)
	if err != nil {
		return nil, err
	}
	overlay, err := writeOverlay(append(hidden, filepath.Join(dir, filepath.Base(r.output))))
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.Remove(overlay) }()

	flags := []string{"-overlay=" + overlay}
	if r.tags != "" { // or those in GOFLAGS hold
		flags = append(flags, "-tags="+r.tags)
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax, Dir: dir, BuildFlags: flags}, ".")
	if err != nil {
		return nil, err
	}
	if len(loaded) != 1 {
		return nil, fmt.Errorf("%s holds no Go package", r.dir)
	}
	p.Package = loaded[0]
	var failures []error
	for _, e := range p.Errors {
		if e.Kind == packages.ParseError {
			failures = append(failures, e)
		} else if len(p.Syntax) == 0 {
			failures = append(failures, errors.New(e.Msg))
		}
	}
	return p, errors.Join(failures...)
}

// findOutputs notes the generator's files in dir, and returns the broken ones.
func (p *source) findOutputs(dir string) (broken []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if filepath.Ext(path) != ".go" {
			continue
		}
		// The go command explains a file that cannot be read.
		if code, _ := os.ReadFile(path); isGenerated(code) {
			p.generated[entry.Name()] = true
			if _, err := parser.ParseFile(token.NewFileSet(), path, code, parser.SkipObjectResolution); err != nil {
				broken = append(broken, path)
			}
		}
	}
	return broken, err
}

// writeOverlay returns a file that has the go command overlook the paths.
// Config.Overlay cannot hide a file, and has every import checked from source.
func writeOverlay(hidden []string) (path string, err error) {
	replace := map[string]string{}
	for _, path := range hidden {
		replace[path] = ""
	}
	file, err := os.CreateTemp("", "codablegen-*.json")
	if err != nil {
		return "", err
	}
	return file.Name(), errors.Join(json.NewEncoder(file).Encode(map[string]any{"Replace": replace}), file.Close())
}

// fileOf returns the name, without its folder, of the file that declares obj.
func (p *source) fileOf(obj types.Object) string {
	return filepath.Base(p.Fset.Position(obj.Pos()).Filename)
}

// at returns a message that starts with the file and line of obj.
func (p *source) at(obj types.Object, format string, args ...any) error {
	position := p.Fset.Position(obj.Pos())
	return fmt.Errorf("%s:%d: %w", filepath.Join(p.dir, p.fileOf(obj)), position.Line, fmt.Errorf(format, args...))
}

// buildLine returns the expression in the go:build line of the file that
// declares obj, if it has one.
func (p *source) buildLine(obj types.Object) string {
	for _, file := range p.Syntax {
		if obj.Pos() < file.FileStart || obj.Pos() > file.FileEnd {
			continue
		}
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if expression, ok := strings.CutPrefix(comment.Text, "//go:build "); ok && comment.Pos() < file.Package {
					return strings.TrimSpace(expression)
				}
			}
		}
	}
	return ""
}

// structs returns every struct type that the package spells out.
func (p *source) structs() (all []*types.Struct) {
	for _, file := range p.Syntax {
		for node := range ast.Preorder(file) {
			if literal, ok := node.(*ast.StructType); ok {
				if st, ok := p.TypesInfo.TypeOf(literal).(*types.Struct); ok {
					all = append(all, st)
				}
			}
		}
	}
	return all
}

// constantBlocks returns the package's constants, by their declarations.
func (p *source) constantBlocks() (blocks [][]*types.Const) {
	for _, file := range p.Syntax {
		for _, decl := range file.Decls {
			decl, ok := decl.(*ast.GenDecl)
			if !ok || decl.Tok != token.CONST {
				continue
			}
			var block []*types.Const
			for _, spec := range decl.Specs {
				for _, name := range spec.(*ast.ValueSpec).Names {
					if c, ok := p.TypesInfo.Defs[name].(*types.Const); ok {
						block = append(block, c)
					}
				}
			}
			blocks = append(blocks, block)
		}
	}
	return blocks
}

func (p *source) scope() *types.Scope { return p.Types.Scope() }

package config

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"golang.org/x/text/transform"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/envvars"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A layer is what one file, set of variables, flag or assignment says.
type layer struct {
	kind layerKind
	name string
	// index is the layer's place among all.
	index int

	// view is the type under the tags of the layer's format.
	view
	// methods are those of that format alone, or nil.
	methods model.FormatMethods

	// budget is that of the whole call.
	budget *storage.Budget

	// doc is nil if the layer could not be read.
	doc *storage.Document
	// isIncomplete means that a part of the layer could not be read.
	isIncomplete bool
	// appends marks a repeated flag, whose list goes on from the one before.
	appends bool
	// hidesUnknownKey marks an assignment whose key may be a part of a secret.
	hidesUnknownKey bool
	// text is the content of a file, in which positions count.
	text []byte
	// faults and warnings are those that were found before the merge.
	faults, warnings errors.List

	// The fields below are for variables.
	// givenPrefix may lack the underscore that the prefix of the tree ends with.
	givenPrefix string
	variables   []envvars.Variable
	tree        *envvars.Tree
	// unexpanded says why the references in a variable of a .env file could not be expanded.
	unexpanded map[string]error
	// lastPosition is the last result of positionAt.
	lastPosition errors.Position
}

type layerKind uint8

const (
	fileLayer layerKind = iota
	envLayer
	dotEnvLayer
	// An assignmentLayer is one flag, or one argument of Set.
	assignmentLayer
	defaultsLayer
)

func (y *layer) hasVariables() bool { return y.kind == envLayer || y.kind == dotEnvLayer }

// fail records a fault about the layer as a whole.
func (y *layer) fail(err error) {
	y.faults = append(y.faults, &errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: err})
}

// build has fill write the layer's document from size bytes of input.
func (y *layer) build(size int, fill func(*storage.Builder) error) {
	if size > y.config.MaxSize {
		y.fail(fmt.Errorf("%w: the input is larger than %d bytes", errors.ErrLimit, y.config.MaxSize))
		return
	}
	b := new(storage.Builder)
	y.budget.AddInput(size)
	left := y.budget.Left()
	b.Reset(&y.config.Settings, size)
	b.SpendFrom(y.budget)
	b.SetTarget(y.target)
	fillErr := fill(b)
	doc, err := b.Finish()
	if err == nil && (fillErr == nil || doc.IsBlank(0)) { // a file of comments is fine in any format
		y.doc = doc
		return
	}
	faults, _ := errors.Split(cmp.Or(fillErr, err))
	if y.faults = append(y.faults, faults...); faults == nil {
		y.fail(fmt.Errorf("%w: %w", errors.ErrSyntax, cmp.Or(fillErr, err)))
	}
	// A fault such as that of a TagFunc leaves a whole document, which may have more faults.
	endsParsing := func(f *errors.DecodingError) bool { return isCause(f, errors.ErrSyntax) || isCause(f, errors.ErrLimit) }
	if err == nil && !slices.ContainsFunc(y.faults, endsParsing) {
		y.doc = doc
	} else { // the other layers are not to be blamed for what this one took
		y.budget.Spend(y.budget.Left() - left)
	}
}

// keepText keeps the content of a file for reports.
func (y *layer) keepText(data []byte) { y.text, _, _ = transform.Bytes(storage.TextDecoder(), data) }

func (l *loader) parseFile(file *layer, backend codable.Backend, data []byte) {
	file.keepText(data)
	file.build(len(data), func(b *storage.Builder) error {
		// An empty file sets nothing, even in JSON, which has no empty document.
		if backend.Name() == "json" && len(bytes.TrimSpace(file.text)) == 0 {
			return b.Blank()
		}
		return backend.Parse(data, b)
	})
}

// An origin is a key or value in a layer. The zero origin stands for a default.
type origin struct {
	layer *layer
	n     int
}

// source returns the name of the file, variable or flag.
func (o origin) source() string {
	switch {
	case o.layer == nil:
		return ""
	case o.layer.kind == envLayer:
		return cmp.Or(o.layer.tree.Shown(o.variable()), o.layer.name)
	}
	return o.layer.name
}

func (o origin) variable() string { return o.layer.tree.Source(o.layer.doc.Path(o.n)) }

// position returns the place in a file. Other layers have none.
func (o origin) position() errors.Position {
	if o.layer == nil || o.layer.text == nil {
		return errors.Position{}
	}
	return o.layer.doc.Position(o.n)
}

// About what a fault takes until it is reported, and each step of its path.
const faultBytes, stepBytes = 1000, 64

func (o origin) fault(cause error, detail string) *errors.DecodingError {
	o.layer.budget.Spend(faultBytes + stepBytes*int64(o.layer.doc.Depth(o.n)))
	return &errors.DecodingError{
		Kind: errors.ErrDataCorrupted, Err: cause, Detail: detail,
		Path: o.layer.doc.Path(o.n), Position: o.position(), Source: o.source(),
	}
}

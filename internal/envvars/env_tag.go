package envvars

import (
	stderrors "errors"
	"fmt"
	"os"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/textvalue"
	"github.com/gocodable/gocodable/storage/target"
)

// TagOf returns what the tags of a field say about its variable.
func TagOf(f target.Field) model.EnvTag {
	if !f.Declared {
		return model.EnvTag{}
	}
	if declared := declarationOf(f); declared != nil {
		return declared.Env
	}
	return model.EnvTag{}
}

// declarationOf returns the Go field, or nil.
func declarationOf(f target.Field) *model.Field { return model.MemberOf(f.Target()).Field }

// SeparatorsOf returns what stands between the elements or entries in a field's variable.
func SeparatorsOf(f target.Field) textvalue.Separators { return textvalue.SeparatorsOf(TagOf(f)) }

// hasOwnVariable is false for a field to which a dialect gives none, as it does to a nested struct.
func hasOwnVariable(f target.Field) bool { return TagOf(f).Dialect == nil || TagOf(f).Name != "" }

// checkTag returns an error for a tag that does not fit the field's type.
func checkTag(f target.Field, holdsItself bool) error {
	switch tag := TagOf(f); {
	case tag.Prefix != "" && tag.Dialect == nil && !HasParts(f.Shape) && f.Shape.Kind() != target.List:
		return stderrors.New("envPrefix needs a struct, a union, a map or a list")
	case tag.Init && f.Shape.Kind() != target.Struct && f.StructTag().Get("env") != "":
		return stderrors.New(`the env tag's "init" needs a pointer to a struct that is read by its fields`)
	case tag.Init && holdsItself:
		return stderrors.New(`the env tag's "init" would never end in a type that holds itself`)
	}
	return nil
}

// NeedsObject reports whether field f of outer is a struct that is to be read from an empty
// object when nothing sets it. A fault then names each value that is missing in it.
func NeedsObject(outer target.Shape, f target.Field) bool {
	switch {
	case f.Shape.Kind() != target.Struct:
		return false
	case f.Shape.Nullable():
		return TagOf(f).Init && isOwnField(outer, f)
	case !f.Optional:
		return true
	}
	// AllowMissing has made the struct optional, which must not excuse its required fields.
	return isOwnField(outer, f) && !declarationOf(f).MayBeAbsent && slices.ContainsFunc(f.Shape.Fields(), func(inner target.Field) bool {
		return !inner.Optional || NeedsObject(f.Shape, inner)
	})
}

// isOwnField reports whether every value of outer has f, which is so unless f lies behind an
// embedded pointer or in one case of a union.
func isOwnField(outer target.Shape, f target.Field) bool {
	declared := declarationOf(f)
	return declared != nil && declared.Section == nil && declared.Owner == outer.Type()
}

// countsAsUnset reports whether an empty variable is none, under notEmpty or a dialect. A string
// without a default keeps it, so that its constraint can say what is wrong.
func (a *arranger) countsAsUnset(f target.Field) bool {
	t := f.Shape.Type()
	if a.dialect != nil && a.dialect.EmptyIsUnset { // an empty variable still satisfies "required"
		return f.Optional || TagOf(f).NotEmpty || a.rules.Partial
	}
	return TagOf(f).NotEmpty && (declarationOf(f).HasDefault || t == nil || t.Kind() != reflect.String)
}

// resolve gives n the value that its variable stands for, under the words expand and file.
func (a *arranger) resolve(n *node, f target.Field) {
	v, tag := *n.Origin, TagOf(f)
	if n.Origin = &v; tag.Expand {
		v.Value, n.Data.err = a.expand(v.Value, 0)
	}
	if tag.File && v.Value != "" && n.Data.err == nil {
		n.Data.content, n.Data.err = a.readFile(v)
		if v.Value = textOfFile(n.Data.content); tag.Dialect != nil {
			v.Value = string(n.Data.content)
		}
	}
}

const maxExpansionDepth = 16

// expand replaces $NAME and ${NAME}, also in the values that it puts in, as caarlos0/env does.
func (a *arranger) expand(text string, depth int) (expanded string, err error) {
	if a.values == nil {
		a.values = map[string]string{}
		for _, v := range a.variables {
			a.values[v.Name] = v.Value
		}
	}
	expanded = os.Expand(text, func(name string) string {
		value, isSet := a.values[name]
		const referenceBytes = 64 // so that references to empty variables cannot go on for long either
		switch {
		case err != nil:
		case !isSet: // the name is not shown, as it may be a part of a secret that has a $
			err = fmt.Errorf("%w: it refers to a variable that is not set", errors.ErrInvalidValue)
		case depth == maxExpansionDepth || !a.budget.Spend(referenceBytes+ExpansionCost(value)):
			err = fmt.Errorf("%w: the variables expand too far, or refer to themselves", errors.ErrLimit)
		default:
			value, err = a.expand(value, depth+1)
			return value
		}
		return ""
	})
	return expanded, err
}

// ExpansionCost returns the memory for one reference to a variable, since a small text can name
// a large variable many times. The text that it goes into leaves garbage as it grows.
func ExpansionCost(value string) int64 { return 3 * int64(len(value)) }

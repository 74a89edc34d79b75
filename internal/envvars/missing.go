package envvars

import (
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage/target"
)

// Missing returns the variable for the last of some fields, each of which lies in the one before,
// or "" if it has none. The remark names a variable that is set and was probably meant for the
// field, or is empty.
func (t *Tree) Missing(fields []target.Field) (name, remark string) {
	if len(fields) == 0 || slices.ContainsFunc(fields, func(f target.Field) bool { return !f.Declared }) {
		return "", ""
	}
	last, name := fields[len(fields)-1], t.Prefix
	for _, f := range fields[:len(fields)-1] {
		name += PrefixOf(f, NameOf(f))
	}
	name += NameOf(last)
	isUnread := func(other string) bool {
		return !slices.Contains(t.Names, other) && slices.ContainsFunc(t.given, func(v Variable) bool { return v.Name == other })
	}
	if bare := name[len(t.Prefix):]; isUnread(bare) {
		remark = bare + " is set, but lacks the prefix " + t.Prefix
	}
	for _, theirs := range slices.Concat(namesIn(Envconfig, t.Prefix, fields), namesIn(Caarlos0, t.Prefix, fields)) {
		if theirs != name && TagOf(last).Dialect == nil && isUnread(theirs) {
			remark = theirs + " is set, but is not read under that name"
		}
	}
	return name, remark
}

// namesIn returns the variables that a dialect would read for the last of the fields.
func namesIn(dialect *model.EnvDialect, prefix string, fields []target.Field) (names []string) {
	for _, f := range fields {
		declared := declarationOf(f)
		if declared == nil {
			return nil
		}
		tag := model.Tag{Env: model.EnvTag{Prefix: f.StructTag().Get("envPrefix")}}
		dialect.NameVariable(&tag, declared.Owner.FieldByIndex(declared.Index))
		if names = nil; tag.Env.Name != "" {
			names = []string{tag.Env.BareName, prefix + tag.Env.Name}
		}
		prefix += tag.Env.Prefix
	}
	return names
}

// nearMiss returns the remark of [Tree.Missing] for a path.
func (t *Tree) nearMiss(path errors.Path) string {
	fields, s := make([]target.Field, len(path)), t.root.Data.shape
	for i, step := range path {
		fields[i], _ = s.Member(step.Name)
		s = fields[i].Shape
	}
	_, remark := t.Missing(fields)
	return remark
}

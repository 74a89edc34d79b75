package config

import (
	"cmp"
	"fmt"

	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/envvars"
	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// Env is the variables of the process whose names start with the prefix, such as "APP_" or "APP".
// Names and values are as in package [envcodec], so APP_DB_MAX_IDLE sets DB.MaxIdle.
//
// A field can also be given as a file, as Docker and Kubernetes mount them:
// APP_PASSWORD_FILE has the path, and the file has the value of APP_PASSWORD. Line
// endings at its end are dropped, but a []byte gets the file as it is.
func Env(prefix string) Source {
	return Source{read: func(l *loader) {
		y := l.add(l.newLayer(envLayer, "environment", envcodec.Backend()))
		y.givenPrefix, y.variables = prefix, l.environ
		y.build(0, func(b *storage.Builder) error { return l.writeVariables(y, b) })
	}}
}

// DotEnv is [Env] for the variables in a .env file. The file may be missing, as it usually
// is outside development. The environment of the process is not changed.
func DotEnv(path, prefix string) Source {
	return Source{backend: envcodec.Backend(), prefix: prefix, read: func(l *loader) {
		y := l.newLayer(dotEnvLayer, path, envcodec.Backend())
		data, ok := l.readFile(y, openFile(path), true)
		if !ok {
			return
		}
		y.givenPrefix = prefix
		y.keepText(data)
		y.build(len(data), func(b *storage.Builder) (err error) {
			if y.variables, err = envvars.ParseDotEnv(data, b); err != nil {
				return err
			}
			if l.expander != nil {
				l.expander.expandVariables(y)
			}
			return l.writeVariables(y, b)
		})
	}}
}

// WithEnviron gives [Env] and [Expand] other variables than those of the process, as in a
// test. The entries have the form NAME=value. It is an option, and no layer of its own.
func WithEnviron(environ ...string) Source {
	variables := envvars.FromEnviron(environ)
	return Source{configure: func(l *loader) { l.environ = variables }}
}

func (l *loader) writeVariables(y *layer, b *storage.Builder) error {
	y.prefix = envvars.FullPrefix(y.shape, y.givenPrefix)
	names, err := envvars.Names(y.shape, y.prefix)
	err = cmp.Or(y.check(l.goType), err) // the env tags may have mistakes of their own
	if err == nil {
		y.tree, err = envvars.Arrange(y.withMountedFiles(), y.target, &y.config.Settings, envvars.Rules{Prefix: y.givenPrefix, Shared: y.kind == envLayer, Partial: true})
	}
	if err != nil {
		l.mistake = err
		return err
	}
	l.reportUnread(y, names)
	return y.tree.Write(b)
}

func (y *layer) faultInVariable(name string, offset int, cause error, detail string) *errors.DecodingError {
	fault := &errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: cause, Detail: detail, Source: name}
	if y.kind == dotEnvLayer {
		fault.Source, fault.Position = y.name, y.positionAt(offset)
	}
	return fault
}

// positionAt goes on from its last answer, as it is mostly asked in the order of the file.
func (y *layer) positionAt(offset int) errors.Position {
	if y.lastPosition.Line == 0 || int64(offset) < y.lastPosition.Offset {
		y.lastPosition = errors.Position{Line: 1, Column: 1}
	}
	start := int(y.lastPosition.Offset)
	y.lastPosition = storage.Advance(y.lastPosition, y.text[start:], offset-start)
	return y.lastPosition
}

const fileSuffix = "_FILE"

// A mountedFile is the file that a variable names.
type mountedFile struct {
	variable string
	content  []byte
}

// withMountedFiles returns the variables with the content of each mounted file in place of its path.
func (y *layer) withMountedFiles() []envvars.Variable {
	isSet := map[string]bool{}
	for _, v := range y.variables {
		isSet[keys.Fold(v.Name)] = v.Value != ""
	}
	var variables []envvars.Variable
	for _, v := range y.variables {
		field, ok := y.fieldOfFile(v.Name)
		switch {
		case !ok:
			if v.Value != "" || !isSet[keys.Fold(v.Name)+fileSuffix] || !y.takesFile(v.Name) {
				variables = append(variables, v)
			}
		case v.Value == "":
		case isSet[keys.Fold(field.Variable)]:
			detail := fmt.Sprintf("%s and %s are both set", field.Variable, v.Name)
			y.faults = append(y.faults, y.faultInVariable(v.Name, v.NameAt, errors.ErrDuplicateKey, detail))
		default:
			if text, ok := y.mount(v, field); ok {
				v.Name, v.Value = field.Variable, text
				variables = append(variables, v)
			}
		}
	}
	return variables
}

func (y *layer) takesFile(name string) bool {
	_, ok := y.fieldOfFile(name + fileSuffix)
	return ok
}

// fieldOfFile returns the field that a variable names the file of. Unless it is a secret, that is
// a field with one value: APP_LOG_FILE is not for a struct Log, and FILE may end the key of a map.
func (y *layer) fieldOfFile(variable string) (field envvars.Name, ok bool) {
	name, ok := cutFileSuffix(variable)
	if !ok {
		return field, false
	}
	if own, ok := y.targetOf(variable); ok && own.Declared {
		return field, false
	}
	found, ok := y.targetOf(name)
	takesFile := found.isSecret || found.Declared && !envvars.HasParts(found.Shape)
	return envvars.Name{Variable: name, Field: found.Field}, ok && takesFile && !envvars.TagOf(found.Field).File
}

func cutFileSuffix(variable string) (name string, ok bool) {
	if cut := len(variable) - len(fileSuffix); cut > 0 && keys.EqualFold(variable[cut:], fileSuffix) {
		return variable[:cut], true
	}
	return variable, false
}

// mount reads the file that v names, and returns the text that the field's variable is to have.
func (y *layer) mount(v envvars.Variable, field envvars.Name) (text string, ok bool) {
	content, err := envvars.ReadFile(v, y.config.MaxSize)
	if err != nil {
		y.faults = append(y.faults, y.faultInVariable(v.Name, v.NameAt, cmp.Or(y.unexpanded[v.Name], err), ""))
		y.isIncomplete = true
		return "", false
	}
	if y.mounted == nil {
		y.mounted = map[string]mountedFile{}
	}
	y.mounted[field.Variable] = mountedFile{v.Name, content}
	if field.Field.Shape.Kind() == target.Bytes {
		return v.Name, true // any text will do, as merger.scalar takes the content in its place
	}
	return envvars.TextOfFile(content), true
}

package config

import (
	"cmp"

	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/envvars"
	"github.com/gocodable/gocodable/storage"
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
		for _, v := range l.environ {
			l.budget.AddInput(len(v.Name) + len(v.Value))
		}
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
	err := y.check(l.goType) // the env tags may have mistakes of their own
	if err == nil {
		y.tree, err = envvars.Arrange(y.variables, b, envvars.Rules{
			Prefix: y.givenPrefix, Shared: y.kind == envLayer, Partial: true, Files: true,
			ReadFile: func(path string, limit int) ([]byte, error) { return l.read(openFile(path), limit) },
		})
	}
	if err != nil {
		l.mistake = err
		return err
	}
	for _, file := range y.tree.FileFaults {
		y.faults = append(y.faults, y.faultInVariable(file.Name, file.NameAt, cmp.Or(y.unexpanded[file.Name], file.Err), ""))
		y.isIncomplete = true
	}
	l.reportUnread(y)
	return y.tree.Write(b)
}

func (y *layer) faultInVariable(name string, offset int, cause error, detail string) *errors.DecodingError {
	y.budget.Spend(faultBytes)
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

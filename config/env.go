package config

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/transform"

	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/envvars"
	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/internal/suggest"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// Env is the variables of the process whose names start with the prefix, such as "APP_".
// Names and values are as in package [envcodec], so APP_DB_MAX_IDLE sets DB.MaxIdle.
//
// A secret field can also be given as a file, as Docker and Kubernetes mount them:
// APP_PASSWORD_FILE has the path, and the file has the value of APP_PASSWORD. Line
// endings at its end are dropped, but a []byte gets the file as it is.
func Env(prefix string) Source {
	return Source{read: func(l *loader) {
		y := l.add(l.newLayer(envLayer, "environment", envcodec.Backend()))
		y.prefix, y.variables = prefix, l.environ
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
		y.prefix = prefix
		y.keepText(data)
		y.build(len(data), func(b *storage.Builder) (err error) {
			if y.variables, err = envvars.ParseDotEnv(data, b); err != nil {
				return err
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
	names, err := envvars.Names(y.shape, y.prefix)
	if err == nil {
		y.tree, err = envvars.Arrange(y.withMountedFiles(), y.target, envvars.Rules{Prefix: y.prefix, Shared: y.kind == envLayer, Partial: true})
	}
	if err != nil {
		l.mistake = err
		return err
	}
	for _, v := range y.tree.Unread() {
		if y.prefix == "" && v.MayBeBase64() {
			v.Name = ""
		}
		y.warnOfVariable(v.Name, v.NameAt, names)
	}
	return y.tree.Write(b)
}

func (y *layer) warnOfVariable(name string, offset int, known []envvars.Name) {
	warning := y.faultInVariable(name, offset, errors.ErrUnknownKey, strings.TrimSpace("no setting has the variable "+name))
	if len(name) > len(y.prefix) {
		// The prefix is left out, or it would make any two short names look alike.
		suffixes := make([]string, len(known))
		for i, n := range known {
			suffixes[i] = n.Variable[len(y.prefix):]
		}
		if suffix := suggest.Closest(name[len(y.prefix):], slices.Values(suffixes)); suffix != "" {
			warning.Suggestion = y.prefix + suffix
		}
	}
	y.warnings = append(y.warnings, warning)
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

// withMountedFiles returns the variables with the content of each secret's file in place of its path.
func (y *layer) withMountedFiles() []envvars.Variable {
	isSet := map[string]bool{}
	for _, v := range y.variables {
		isSet[keys.Fold(v.Name)] = v.Value != ""
	}
	var variables []envvars.Variable
	for _, v := range y.variables {
		secret, ok := y.secretOfFile(v.Name)
		switch {
		case !ok:
			if v.Value != "" || !isSet[keys.Fold(v.Name)+fileSuffix] || !y.isSecretVariable(v.Name) {
				variables = append(variables, v)
			}
		case v.Value == "":
		case isSet[keys.Fold(secret.Variable)]:
			detail := fmt.Sprintf("%s and %s are both set", secret.Variable, v.Name)
			y.faults = append(y.faults, y.faultInVariable(v.Name, v.NameAt, errors.ErrDuplicateKey, detail))
		default:
			if text, ok := y.mount(v, secret); ok {
				v.Name, v.Value = secret.Variable, text
				variables = append(variables, v)
			}
		}
	}
	return variables
}

func (y *layer) isSecretVariable(name string) bool {
	_, ok := y.secretOfFile(name + fileSuffix)
	return ok
}

// secretOfFile returns the secret that a variable names the file of.
func (y *layer) secretOfFile(variable string) (secret envvars.Name, ok bool) {
	cut := len(variable) - len(fileSuffix)
	if cut <= 0 || !keys.EqualFold(variable[cut:], fileSuffix) {
		return secret, false
	}
	if own, ok := y.targetOf(variable); ok && own.Declared {
		return secret, false
	}
	found, ok := y.targetOf(variable[:cut])
	return envvars.Name{Variable: variable[:cut], Field: found.Field}, ok && found.isSecret
}

// mount reads the file that v names, and returns the text that the secret's variable is to have.
func (y *layer) mount(v envvars.Variable, secret envvars.Name) (text string, ok bool) {
	content, err := openFile(v.Value).read(y.config.MaxSize)
	if err == nil && len(content) > y.config.MaxSize {
		err = fmt.Errorf("%w: it is larger than %d bytes", errors.ErrLimit, y.config.MaxSize)
	}
	if err != nil {
		// The path is not shown, in case the secret itself was put there.
		y.faults = append(y.faults, y.faultInVariable(v.Name, v.NameAt, unreadable("cannot read the file that "+v.Name+" names", err), ""))
		y.isIncomplete = true
		return "", false
	}
	if y.mounted == nil {
		y.mounted = map[string]mountedFile{}
	}
	y.mounted[secret.Variable] = mountedFile{v.Name, content}
	if secret.Field.Shape.Kind() == target.Bytes {
		return v.Name, true // any text will do, as merger.scalar takes the content in its place
	}
	decoded, _, _ := transform.Bytes(storage.TextDecoder(), content)
	return strings.TrimRight(string(decoded), "\r\n"), true
}

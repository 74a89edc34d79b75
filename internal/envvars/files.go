package envvars

import (
	stderrors "errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/transform"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// FileSuffix ends the name of a variable that has the path of a file, as Docker and Kubernetes
// mount them. The file has the value of the variable without the suffix.
const FileSuffix = "_FILE"

// CutFileSuffix returns a name without [FileSuffix], in any letter case.
func CutFileSuffix(variable string) (name string, ok bool) {
	if cut := len(variable) - len(FileSuffix); cut > 0 && keys.EqualFold(variable[cut:], FileSuffix) {
		return variable[:cut], true
	}
	return variable, false
}

// A FileFault says why a variable with the [FileSuffix] gave no value.
type FileFault struct {
	Variable
	Err error
}

// takesFile reports whether a member of an object can be given as a file. Unless it is a secret,
// it must be a field with one value: LOG_FILE is not for a struct Log, and FILE may end the key of a map.
func (a *arranger) takesFile(object *node, f target.Field) bool {
	return a.rules.Files && !TagOf(f).File && hasOwnVariable(f) && (isSecret(object, f) || f.Declared && !HasParts(f.Shape))
}

func isSecret(object *node, f target.Field) bool {
	return object.Data.isSecret || secret.IsField(model.MemberOf(f.Target()))
}

// addFiles adds the file for the variable name of a field, unless that variable is another field's own.
func (a *arranger) addFiles(object *node, key, name string, f target.Field) {
	for _, i := range a.find(name + FileSuffix) {
		if !a.isPlaced[i] && !a.declared[strings.ToUpper(name+FileSuffix)] && a.takesFile(object, f) {
			a.addFile(object, key, name, f, i)
		}
	}
}

// addFile adds the file that variable i names, in the place of the variable name.
func (a *arranger) addFile(object *node, key, name string, f target.Field, i int) {
	v := &a.variables[i]
	if a.isPlaced[i] = true; v.Value == "" {
		return
	}
	content, err := a.readFile(*v)
	for _, direct := range a.find(name) {
		if a.variables[direct].Value != "" {
			err = fmt.Errorf("%w: %s and %s are both set", errors.ErrDuplicateKey, a.variables[direct].Name, v.Name)
		}
	}
	if err != nil {
		a.FileFaults = append(a.FileFaults, FileFault{*v, err})
		return
	}

	v.Value = textOfFile(content)
	switch known := a.nodes.Find(object, key); {
	case known != nil && known.Data.object != nil && a.hasVariables(known):
		a.addToParts(object, known, f, []int{i})
		return
	case known != nil:
		known.Origin = nil // its variable is empty
	}
	a.addValue(object, key, f, i).Data.content = content
}

// readFile returns the content of the file whose path v holds. The error does not show the path,
// in case a secret itself was put there.
func (a *arranger) readFile(v Variable) (content []byte, err error) {
	var file *os.File
	limit := a.maxSize
	if a.rules.ReadFile != nil {
		content, err = a.rules.ReadFile(v.Value, limit)
	} else if file, err = os.Open(v.Value); err == nil {
		defer file.Close() //nolint:errcheck // it was only read
		content, err = io.ReadAll(io.LimitReader(file, int64(limit)+1))
	}
	if pathErr, ok := stderrors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if len(content) > limit {
		err = fmt.Errorf("%w: it is larger than %d bytes", errors.ErrLimit, limit)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the file that %s names: %w", v.Name, err)
	}
	return content, nil
}

// textOfFile returns the value that a file holds, without the line ending that editors add.
func textOfFile(content []byte) string {
	decoded, _, _ := transform.Bytes(storage.TextDecoder(), content)
	return strings.TrimRight(string(decoded), "\r\n")
}

package yamlcodec

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/foreign"
)

// takesNode reports whether a method has the form func(*yaml.Node) error.
func takesNode(method reflect.Method) bool {
	signature := method.Type // its first argument is the receiver
	return signature.NumIn() == 2 && signature.In(1).Kind() == reflect.Pointer && isNode(signature.In(1).Elem()) &&
		signature.NumOut() == 1 && signature.Out(0) == reflect.TypeFor[error]()
}

// nodeMethodDecoder returns the decoder that calls an UnmarshalYAML with a *yaml.Node.
func nodeMethodDecoder(method reflect.Method) func(*foreign.Input, any) error {
	return func(f *foreign.Input, dst any) error {
		filler, node := newNodeFiller(f), reflect.New(method.Type.In(1).Elem())
		if err := filler.fill(node.Elem()); err != nil {
			return err
		}
		result := method.Func.Call([]reflect.Value{reflect.ValueOf(dst), node})[0]
		if err, failed := result.Interface().(error); failed {
			return filler.located(err)
		}
		// The method has left the fields to go-yaml, which knows nothing of constraints.
		return f.Validate(dst)
	}
}

// located turns the list of complaints that Node.Decode returns into faults at the
// values that they are about. Any other error stays as it is.
func (nf *nodeFiller) located(err error) error {
	complaints := complaintsIn(err)
	if complaints == nil {
		return err
	}
	var faults []error
	for _, c := range complaints[:min(len(complaints), storage.MaxFaults+1)] {
		faults = append(faults, nf.faultFor(c))
	}
	return errors.Join(faults...)
}

// A complaint is one entry of a yaml.TypeError, or in v4 of a yaml.LoadErrors.
type complaint struct {
	line    int
	message string
}

var (
	lineAndMessage = regexp.MustCompile(`(?s)^line (\d+): (.*)$`)
	// The value is cut short with "..." if it is long, and is absent for a collection.
	mismatchMessage  = regexp.MustCompile("(?s)^cannot (?:unmarshal|construct) (\\S+)(?: `(.*?)(?:\\.\\.\\.)?`)? into (.*)$")
	duplicateMessage = regexp.MustCompile(`^mapping key (".*") already defined`)
)

func complaintsIn(err error) (complaints []complaint) {
	for ; err != nil; err = errors.Unwrap(err) {
		list := fieldOf(reflect.ValueOf(err), "Errors")
		if list.Kind() != reflect.Slice || !strings.Contains(reflect.Indirect(reflect.ValueOf(err)).Type().PkgPath(), "yaml") {
			continue
		}
		for _, entry := range list.Seq2() {
			complaints = append(complaints, complaintOf(entry))
		}
		break
	}
	return complaints
}

func complaintOf(entry reflect.Value) complaint {
	line, message := fieldOf(fieldOf(entry, "Mark"), "Line"), fieldOf(entry, "Message")
	if line.CanInt() && message.Kind() == reflect.String {
		return complaint{int(line.Int()), message.String()}
	}
	c := complaint{message: fmt.Sprint(entry)}
	if m := lineAndMessage.FindStringSubmatch(c.message); m != nil {
		c.line, _ = strconv.Atoi(m[1]) // a line that is out of range matches no value
		c.message = m[2]
	}
	return c
}

// fieldOf returns a field of a struct or of a pointer to one, or the zero Value.
func fieldOf(v reflect.Value, name string) reflect.Value {
	if v = reflect.Indirect(v); v.Kind() != reflect.Struct {
		return reflect.Value{}
	}
	return v.FieldByName(name)
}

// faultFor words a mismatch anew, because go-yaml's message quotes the value.
func (nf *nodeFiller) faultFor(c complaint) error {
	if m := mismatchMessage.FindStringSubmatch(c.message); m != nil {
		n := nf.take(c.line, func(made madeNode) bool {
			return !made.isKey && made.tag == m[1] && strings.HasPrefix(made.value, m[2])
		})
		fault := &codable.DecodingError{Kind: codable.ErrTypeMismatch, Expected: m[3], Found: nf.doc.Kind(n).String()}
		return nf.frame.FaultAt(n, fault)
	}
	if m := duplicateMessage.FindStringSubmatch(c.message); m != nil {
		n := nf.take(c.line, func(made madeNode) bool { return made.isKey && strconv.Quote(made.value) == m[1] })
		return nf.frame.FaultAt(n, &codable.DecodingError{Kind: codable.ErrDataCorrupted, Err: codable.ErrDuplicateKey})
	}
	n := nf.take(c.line, func(made madeNode) bool { return !made.isKey })
	return nf.frame.FaultAt(n, &codable.DecodingError{Kind: codable.ErrDataCorrupted, Err: errors.New(c.message)})
}

// take returns the first node on the line that fits and has not been taken, or
// without one the whole value.
func (nf *nodeFiller) take(line int, fits func(madeNode) bool) (n int) {
	for i := range nf.made {
		if made := &nf.made[i]; made.line == line && fits(*made) {
			made.line = -1
			return made.n
		}
	}
	_, n = nf.frame.Place()
	return n
}

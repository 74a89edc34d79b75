package encode

import (
	"fmt"
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/lib/tree"
	"github.com/gocodable/gocodable/storage"
)

// member writes a key, and has value write its value.
func (e *State) member(o object, name string, isInt bool, value func() error) error {
	e.step().Name = name
	if o.merged {
		if isWritten, err := e.isWrittenByHost(name, value); isWritten || err != nil {
			return err
		}
	}
	if err := e.key(o, name, isInt); err != nil {
		return err
	}
	return value()
}

func (e *State) key(o object, name string, isInt bool) error {
	if o.checksKeys {
		if err := e.keyLog().add(name); err != nil {
			return err
		}
	}
	switch {
	case isInt:
		return e.w.IntKey(name)
	case !e.isText(name):
		return storage.ErrInvalidUTF8
	}
	return e.w.Key(name)
}

// isWrittenByHost reports whether a member of a merged value is one that the object
// around it has too. It is then left out, provided that the two agree.
func (e *State) isWrittenByHost(name string, value func() error) (bool, error) {
	log := e.keyLog()
	// A union's case may have a field for the union's own tag.
	for _, tag := range log.unionTags {
		if tag.key == name {
			doc, err := e.record(value)
			if err == nil && !tag.agreesWith(doc) {
				err = &errors.EncodingError{Err: errors.ErrDuplicateKey, Detail: fmt.Sprintf("the union's tag is %q, and the value has another", tag.Tag)}
			}
			return true, err
		}
	}
	// An embedded value may have a key of its outer struct. Decoding gives both the same member.
	for _, outer := range log.outerStructs {
		if f, p := outer.writtenField(name); p != nil {
			return true, e.checkAgreement(f, p, value)
		}
	}
	return false, nil
}

func (e *State) checkAgreement(f *field, p mem.Ptr, value func() error) error {
	outer, err := e.capture(f.plan, p)
	if err != nil {
		return err
	}
	inner, err := e.record(value)
	if err == nil && !tree.Equal(tree.Node{Doc: outer}, tree.Node{Doc: inner}) {
		err = &errors.EncodingError{Err: errors.ErrDuplicateKey, Detail: "field " + f.GoName + " and an embedded or inline value differ in it"}
	}
	return err
}

// A keyLog is the keys that one object has so far.
type keyLog struct {
	// The first keys are in a list, with a filter that spares most keys the search.
	// Any further ones are in a map.
	first  []string
	filter [8]uint64
	others map[string]bool

	// checkRestKey is set while the entries of a rest field are written.
	checkRestKey func(name string) error
	unionTags    []unionTag
	// outerStructs has the structs whose shared fields are being written.
	outerStructs []structValue
}

// keyLog returns that of the innermost object.
func (e *State) keyLog() *keyLog {
	if depth := len(e.path); len(e.keyLogs) < depth {
		e.keyLogs = slices.Grow(e.keyLogs, depth-len(e.keyLogs))[:depth]
	}
	return &e.keyLogs[len(e.path)-1]
}

func (l *keyLog) add(name string) error {
	const maxListed = 128
	if l.checkRestKey != nil {
		if err := l.checkRestKey(name); err != nil {
			return err
		}
	}
	hash := keys.QuickHash(name)
	word, bit := &l.filter[hash/64%8], uint64(1)<<(hash%64)
	if *word&bit != 0 && slices.Contains(l.first, name) || l.others != nil && l.others[name] {
		return &errors.EncodingError{Err: errors.ErrDuplicateKey}
	}
	*word |= bit
	switch {
	case len(l.first) < maxListed:
		l.first = append(l.first, name)
	case l.others == nil:
		l.others = map[string]bool{name: true}
	default:
		l.others[name] = true
	}
	return nil
}

func (l *keyLog) reset() {
	clear(l.first)
	*l = keyLog{first: l.first[:0], unionTags: l.unionTags[:0]}
}

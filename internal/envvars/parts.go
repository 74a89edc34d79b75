package envvars

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/textvalue"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// addElements adds the elements of a list that have variables of their own, such as PORTS_0 and
// REPLICAS_1_HOST. The assignments are those to the whole list.
func (a *arranger) addElements(object *node, key, prefix string, f target.Field, assignments []int) {
	var indexes []int
	for _, e := range a.from(a.fold(prefix)) {
		rest, ok := strings.CutPrefix(e.folded, a.fold(prefix))
		if !ok {
			break
		}
		if i, ok := indexAtStart(rest); ok && !a.declared[strings.ToUpper(e.name)] {
			indexes = append(indexes, i)
		}
	}
	if indexes == nil {
		return
	}
	list := a.addObject(object, key, prefix, f)
	if list.Data.isTooDeep = list.Data.depth > a.maxDepth || !a.budget.Spend(objectBytes+int64(len(prefix))); list.Data.isTooDeep {
		return
	}
	list.Data.isList = true
	slices.Sort(indexes)
	for _, i := range slices.Compact(indexes) {
		a.addField(list, strconv.Itoa(i), strconv.Itoa(i), target.Field{Shape: f.Shape.Elem()})
	}
	if assignments != nil && a.hasVariables(list) {
		list.Origin = &a.variables[assignments[0]]
		list.Data.err = fmt.Errorf("%w: the list is set both as a whole and by its elements", errors.ErrDuplicateKey)
	}
}

// indexAtStart returns the 1 of 1_HOST.
func indexAtStart(name string) (i int, ok bool) {
	digits, _, _ := strings.Cut(name, separator)
	i, err := strconv.Atoi(digits)
	return i, err == nil && i >= 0 && strconv.Itoa(i) == digits
}

// writeElements writes a list as an array. In a partial Tree it is an object whose keys are the
// indexes, since other sources may have the other elements.
func (t *Tree) writeElements(list *node, b *storage.Builder) error {
	begin, end := b.BeginArray, b.EndArray
	if t.isPartial {
		begin, end = b.BeginObject, b.EndObject
	}
	_ = begin() // a Builder's first error sticks
	count := 0
	for element := range t.nodes.Children(list) {
		switch {
		case element.Data.isDropped:
			continue
		case t.isPartial:
			_ = b.IntKey(element.Key)
		case element.Key != strconv.Itoa(count):
			fault := b.Fault(0, errors.ErrRange, "no variable sets element "+strconv.Itoa(count))
			fault.Source = list.Data.prefix + element.Key + "*"
			return fault
		}
		if err := t.write(element, b); err != nil {
			return err
		}
		count++
	}
	return end()
}

// maxSplitName is the longest name that is searched for the key of a map.
const maxSplitName = 1024

// openEntry adds the entry of a map inside which a variable lies, as DB_MAIN_HOST does in MAIN, and
// reports whether there is a new one. A secret map has none, since the names in it would show its keys.
func (a *arranger) openEntry(e entry) bool {
	for end := min(len(e.folded)-1, a.longestPrefix); end >= len(a.rules.Prefix) && len(e.name) <= maxSplitName; end-- {
		object := a.objects[e.folded[:end]]
		if object == nil || object.Data.shape.Kind() != target.Map || object.Data.isSecret || object.Data.isTooDeep {
			continue
		}
		element := object.Data.shape.Elem()
		key := a.keyOfEntry(e.name[end:], element, a.variables[e.index].Value)
		if claim := (typeAtPrefix{nil, e.folded[:end+len(key)]}); key != "" && !a.filled[claim] {
			a.filled[claim] = true
			a.addField(object, key, key, target.Field{Shape: element})
			return true
		}
	}
	return false
}

// keyOfEntry returns the shortest start of name after which it names a part of s. It returns "" if
// there is none, or if the value is all of an s.
func (a *arranger) keyOfEntry(name string, s target.Shape, value string) string {
	if !hasPartsInEntry(s) || isWholeEntry(s, value) {
		return ""
	}
	fields := s.Fields()
	for i := 1; i < len(name)-1; i++ {
		if name[i:i+1] != separator {
			continue
		}
		rest := a.fold(name[i+1:])
		_, isIndex := indexAtStart(rest)
		isPart := s.Kind() == target.Map || s.Kind() == target.List && isIndex
		a.eachName(fields, func(_, own string, f target.Field) {
			isInside := (HasParts(f.Shape) || f.Shape.Kind() == target.List) && strings.HasPrefix(rest, a.fold(PrefixOf(f, own)))
			isPart = isPart || isInside || rest == a.fold(own) || a.rules.Files && rest == a.fold(own)+FileSuffix
		})
		if isPart {
			return name[:i]
		}
	}
	return ""
}

// hasPartsInEntry is false for a type that is usually one text, such as a URL or a list of
// strings. The underscores in LINKS_api_host then belong to the key.
func hasPartsInEntry(s target.Shape) bool {
	if s.Kind() == target.List {
		s = s.Elem()
	}
	return HasParts(s) && model.PlaceOf(s.Target()).Content().TextForm == nil
}

func isWholeEntry(s target.Shape, value string) bool {
	members := jsonMembers(value)
	for key := range members {
		if _, ok := s.Member(key); !ok {
			return false
		}
	}
	isEntries := s.Kind() == target.Map && !HasParts(s.Elem()) && textvalue.Usual.HasOnlyEntries(value)
	return members != nil || isEntries || s.Kind() == target.List && textvalue.IsJSON(s, value)
}

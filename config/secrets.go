package config

import (
	"regexp"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/storage"
)

// secrets applies the rule of package secret to what is particular to layers: a secret may
// stand in any of them, and a message may name a variable that ends in a secret key.
type secrets struct {
	// merged is the document of the merged layers, or nil.
	merged *storage.Document
	texts  secret.Texts
	// filters are kept, since each may have indexed a whole document.
	filters map[filterKey]*secret.Filter
}

func (l *loader) findSecrets() *secrets {
	s, top := &secrets{filters: map[filterKey]*secret.Filter{}}, secret.Top(placeOf(l.shape))
	if !top.Holds {
		return s
	}
	s.merged, _ = storage.Build(&l.config.Settings, func(w storage.Writer) error { return l.writeAll(w.(*storage.Builder)) })
	if s.merged != nil { // decoding has reported why not
		s.texts.Collect(top, s.merged, 0)
	}
	for _, y := range l.layers {
		if y.doc != nil && y.kind == fileLayer { // YAML may have put an overridden secret elsewhere too
			s.texts.Collect(secret.Top(placeOf(y.shape)), y.doc, 0)
		}
	}
	return s
}

type filterKey struct {
	layer *layer
	// top tells a path in the merged view from one in the layer's own.
	top *model.Type
}

// filterFor returns the filter for the document in which a fault's path counts.
func (s *secrets) filterFor(found finding) *secret.Filter {
	key, doc := filterKey{found.layer, placeOf(found.shape).Nearest()}, s.merged
	if y := found.layer; y != nil && y.kind == fileLayer {
		doc = y.doc
	}
	if s.filters[key] == nil {
		s.filters[key] = secret.FilterFor(placeOf(found.shape))
		s.filters[key].SetData(doc, 0)
		s.filters[key].SetTexts(&s.texts)
	}
	return s.filters[key]
}

// hideIn returns a fault without secrets.
func (s *secrets) hideIn(found finding) *errors.DecodingError {
	filter, y := s.filterFor(found), found.layer
	if filter == nil {
		return found.DecodingError
	}
	fault := filter.Fault(found.DecodingError)
	if y != nil && y.hidesUnknownKey && isCause(fault, errors.ErrUnknownKey) && len(fault.Path) > 0 {
		last := len(fault.Path) - 1
		fault.Path = fault.Path[:last].Key(secret.Mask)
	}
	if message := y.hideVariablesIn(fault.Message()); message != fault.Message() && !found.isMissing {
		return secret.Reword(fault, message)
	}
	return fault
}

// hideVariablesIn masks the keys of secret maps in the variables that a message names.
func (y *layer) hideVariablesIn(message string) string {
	if y == nil || !y.hasVariables() {
		return message
	}
	return variableName.ReplaceAllStringFunc(message, y.tree.Shown)
}

var variableName = regexp.MustCompile(`[\pL\w]+(?:[.-][\pL\w]+)*`)

// expansionFault returns the fault of a value whose variables could not be expanded. That names
// the variable, which in a secret such as pa${ss}word is a part of the secret.
func expansionFault(n *node) *errors.DecodingError {
	text, fault := string(n.Origin.layer.doc.Text(n.Origin.n)), *faultOf(n)
	place, _ := secret.Top(placeOf(n.Origin.layer.shape)).Follow(fault.Path)
	if isOneReference := strings.HasPrefix(text, "${") && strings.HasSuffix(text, "}"); place.Holds && !isOneReference {
		fault.Detail = "a variable in the value cannot be expanded; write $${ for the text ${"
	}
	return &fault
}

package config

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/redact"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/internal/suggest"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// secrets knows which keys and values of the layers must not be shown.
type secrets struct {
	*loader
	// mayExist is false if the type can hold no secret, so that everything may be shown.
	mayExist bool
	// classes has an entry for each node of each layer's document.
	classes map[*layer][]nodeClass
	// texts has the values of the secret fields. They are hidden wherever else they turn
	// up, as through a YAML alias or in the message of a hook.
	texts    map[string]bool
	replacer *strings.Replacer
	// visible is made for a file when the first of its lines is shown. See excerpt.go.
	visible map[*layer][]visibility
}

// A nodeClass says whether a node of a document may be shown.
type nodeClass uint8

const (
	containerNode nodeClass = iota
	publicKey
	publicValue
	hiddenNode
)

// minSecretText keeps a secret such as "1" from being found in every message and value.
const minSecretText = 4

func (l *loader) findSecrets() *secrets {
	s := &secrets{
		loader: l, mayExist: shape.MayPrintSecret(l.goType),
		classes: map[*layer][]nodeClass{}, texts: map[string]bool{}, visible: map[*layer][]visibility{},
	}
	for _, y := range l.layers {
		if y.doc != nil && s.mayExist {
			s.classes[y] = make([]nodeClass, y.doc.Next(0))
			s.classify(origin{y, 0}, y.shape, public)
		}
		for _, file := range y.mounted {
			s.texts[strings.TrimSpace(string(file.content))] = true
		}
	}
	// Of two secrets that start alike, the longer must be tried first.
	var pairs []string
	for _, text := range slices.SortedFunc(maps.Keys(s.texts), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		if len(text) >= minSecretText {
			pairs = append(pairs, text, redact.Mask)
		}
	}
	s.replacer = strings.NewReplacer(pairs...)
	return s
}

// A secrecy says how sure it is that a value is a secret.
type secrecy uint8

const (
	public secrecy = iota
	// suspect is a value that no field is known to read, as under a misspelt "pasword".
	suspect
	secret
)

func secrecyOf(f target.Field, outer secrecy) secrecy {
	_, declared, _ := descriptionOf(f.Shape)
	if f.Secret || declared != nil && declared.Bare().Secret {
		return secret
	}
	return outer
}

// classify goes through a value of a layer, whose type is t.
func (s *secrets) classify(value origin, t target.Shape, level secrecy) {
	doc := value.layer.doc
	switch {
	case doc.IsBlank(value.n):
	case doc.Is(value.n, storage.KindObject):
		s.classifyMembers(value, t, level)
	case doc.Is(value.n, storage.KindArray):
		for i, element := range doc.Elements(value.n) {
			f := elementOf(t, i)
			s.classify(origin{value.layer, element}, f.Shape, secrecyOf(f, level))
		}
	default:
		s.classifyScalar(value, t, level)
	}
}

func (s *secrets) classifyMembers(object origin, t target.Shape, level secrecy) {
	y := object.layer
	lineOfSecret := 0
	for key, value := range y.doc.Members(object.n) {
		name := string(y.doc.Text(key))
		f, isKnown := fieldFor(t, name)
		if y.kind == assignmentLayer && y.doc.IsIntKey(key) {
			f, isKnown = elementOf(t, 0), true
		}
		inner := secrecyOf(f, level)
		if !isKnown && !isMisspeltPublicKey(name, t) {
			inner = max(inner, suspect)
		} else if !isKnown {
			f, _ = t.Member(closestKey(name, t))
		}
		// In YAML's {password: abc,def} the end of the secret has become a key.
		isSplitOff := !isKnown && y.doc.IsBlank(value) && lineOfSecret > 0 && y.doc.Position(key).Line == lineOfSecret
		if s.classes[y][key] = publicKey; isSplitOff || !f.Declared && inner == secret && closestKey(name, t) == "" {
			s.classes[y][key] = hiddenNode
		}
		if inner == secret {
			lineOfSecret = y.doc.Position(value).Line
		}
		s.classify(origin{y, value}, f.Shape, inner)
	}
}

// isMisspeltPublicKey reports whether an unknown key resembles a field's, and no secret one's.
func isMisspeltPublicKey(key string, t target.Shape) bool {
	return closestKey(key, t) != "" && !slices.ContainsFunc(t.Fields(), func(f target.Field) bool {
		return secrecyOf(f, public) == secret && suggest.Closest(key, slices.Values(append([]string{f.Key, f.GoName()}, f.Aliases...))) != ""
	})
}

func (s *secrets) classifyScalar(value origin, t target.Shape, level secrecy) {
	doc := value.layer.doc
	if f, ok := shorthandOf(t); ok {
		t, level = f.Shape, secrecyOf(f, level)
	}
	scalar, _ := doc.Scalar(value.n, storage.KindString)
	text := string(scalar.Text())
	if scalar.Kind() == storage.KindNumber {
		text = scalar.Literal()
	}
	_, declared, content := descriptionOf(t)
	switch {
	case level == secret:
		s.addText(value.layer, text)
	case content != nil && content.Kind == shape.URL:
		if strings.Contains(text, "@") {
			level = suspect
		}
	case declared == nil || holdsSecret(t) || t.UnderlyingKind() == target.Struct && t.Kind() == target.Unknown:
		level = suspect // such as a connection string in place of a struct with a password
	}
	if s.classes[value.layer][value.n] = publicValue; level != public && !doc.Is(value.n, storage.KindNull) {
		s.classes[value.layer][value.n] = hiddenNode
	}
}

func (s *secrets) addText(y *layer, text string) {
	if s.expander != nil && y.kind == fileLayer && strings.Contains(text, "${") {
		var expanded strings.Builder
		if _, err := s.expander.expand(&expanded, text, 0); err == nil {
			s.texts[expanded.String()] = true
		} else if !strings.HasPrefix(text, "${") || !strings.HasSuffix(text, "}") {
			// What looks like a variable may be a part of the secret, and the fault names it.
			for _, after := range strings.Split(text, "${")[1:] {
				name, _, _ := strings.Cut(after, "}")
				s.texts[name] = true
			}
		}
	}
	s.texts[text] = true
	s.texts[strings.TrimSpace(text)] = true
}

// quotedTag finds a YAML tag in a message. In password: !abc def, it is a part of the secret.
var quotedTag = regexp.MustCompile(`\btag (handle )?"?!|^the tag ".*" is unknown`)

// hideVariablesIn masks the keys of secret maps in the variables that a message names.
func (y *layer) hideVariablesIn(message string) string {
	if y == nil || !y.hasVariables() {
		return message
	}
	if y.variableNames == nil {
		y.variableNames = map[string]bool{}
		for _, v := range y.variables {
			y.variableNames[v.Name] = true
		}
	}
	return variableName.ReplaceAllStringFunc(message, func(word string) string {
		if !y.variableNames[word] && !y.variableNames[word+fileSuffix] {
			return word
		}
		return y.hideInVariable(word)
	})
}

var variableName = regexp.MustCompile(`[\pL\w]+(?:[.-][\pL\w]+)*`)

// hideIn returns a fault without secrets. The library's own messages hold no value, but a
// hook's may, and a path may lead through the keys of a secret map.
func (s *secrets) hideIn(found finding) *errors.DecodingError {
	if !s.mayExist {
		return found.DecodingError
	}
	fault := *found.DecodingError
	path, level := hideInPath(fault.Path, found.shape)
	fault.Path = path
	if found.isMissing {
		return &fault
	}
	if level == secret {
		fault.Suggestion = "" // it would tell what the value is like
	}
	if isCause(&fault, errors.ErrUnknownKey) && len(fault.Path) > 0 && s.hidesKeyOf(found) {
		fault.Path[len(fault.Path)-1].Name = redact.Mask
	}
	if y := found.layer; y != nil && quotedTag.MatchString(fault.Detail) && (level == secret || y.doc == nil || s.hidesOffset(y, int(fault.Position.Offset))) {
		fault.Detail = "the value starts with a tag that is unknown or does not fit; quote a string that starts with !"
	}
	message := fault.Message()
	hidden := s.replacer.Replace(found.layer.hideVariablesIn(message))
	isFromUser := fault.Err != nil && fault.Detail == "" && !isCause(&fault, errors.ErrUnknownKey) && !isCause(&fault, errors.ErrDuplicateKey)
	if isFromUser && len(s.texts) > 0 {
		hidden = redact.Values(&reworded{message: hidden}, maps.Keys(s.texts)).Error()
		hidden = s.hideShortSecrets(hidden)
	}
	if hidden == message {
		return &fault
	}
	return &errors.DecodingError{
		Kind: fault.Kind, Path: fault.Path, Position: fault.Position, Source: fault.Source, Rule: fault.Rule, Limit: fault.Limit,
		Err: &reworded{hidden, fault.Err},
	}
}

// hidesKeyOf reports whether an unknown key may be a part of a secret.
func (s *secrets) hidesKeyOf(found finding) bool {
	y := found.layer
	return y != nil && y.hidesUnknownKey || found.Position.Line > 0 && s.hidesOffset(y, int(found.Position.Offset))
}

// hideShortSecrets masks the secrets that are too short for the replacer, wherever they are
// not a part of a longer word or number.
func (s *secrets) hideShortSecrets(message string) string {
	isInWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	secretAt := func(start int) (length int) {
		if before, _ := utf8.DecodeLastRuneInString(message[:start]); isInWord(before) {
			return 0
		}
		for end := min(start+minSecretText-1, len(message)); end > start; end-- {
			after, _ := utf8.DecodeRuneInString(message[end:])
			if text := message[start:end]; s.texts[text] && !isInWord(after) && strings.TrimSpace(text) != "" {
				return end - start
			}
		}
		return 0
	}
	var b strings.Builder
	for i := 0; i < len(message); {
		length := secretAt(i)
		if length > 0 {
			b.WriteString(redact.Mask)
		} else {
			b.WriteByte(message[i])
		}
		i += max(length, 1)
	}
	return b.String()
}

// hideInPath masks the keys inside a secret that are not those of fields. It also returns
// the secrecy of the value that the path leads to.
func hideInPath(path errors.Path, t target.Shape) (errors.Path, secrecy) {
	path, level := slices.Clone(path), public
	for i, step := range path {
		f := elementOf(t, step.Index)
		if !step.IsIndex {
			f, _ = fieldFor(t, step.Name)
		}
		if level = secrecyOf(f, level); level == secret && !step.IsIndex && !f.Declared && closestKey(step.Name, t) == "" {
			path[i].Name = redact.Mask
		}
		t = f.Shape
	}
	return path, level
}

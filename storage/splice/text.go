package splice

import (
	"cmp"
	stderrors "errors"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

// A Text is the text of a file, and the replacements that are to be made in it. All
// offsets count in the Source, which never changes. The first error sticks.
type Text struct {
	// Source is UTF-8 without a byte-order mark. Unless it is empty, it ends with a line
	// break, even if the file does not.
	Source   string
	Settings *storage.Settings
	// LacksFinalBreak means that the file ends before the Source's last line break.
	LacksFinalBreak bool
	// Cautious asks for the spellings that depend least on their surroundings, because
	// an attempt without it did not read back.
	Cautious bool
	// SlashComments is for the backend to set. Comments are then // and /* */, and not #.
	SlashComments bool
	// Risk is for the backend to set. It explains the refusal if the result does not read back.
	Risk string

	replacements []replacement
	step         string // once Step has found it
	err          error
}

type replacement struct {
	start, end int
	text       string
	// order keeps the texts for one offset as they came, since a stable sort is much slower.
	order int
	// joins means that the line is left unfinished, and the next one continues it.
	joins bool
}

// Replace puts text in place of the bytes from start to end. Each "\n" in it becomes the
// file's line break. Texts for the same offset keep their order, and ranges may overlap.
func (t *Text) Replace(start, end int, text string) {
	if strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\n", t.lineBreakNear(start))
	}
	t.replacements = append(t.replacements, replacement{start: start, end: end, text: text})
}

// Insert puts text at an offset, as [Text.Replace] does.
func (t *Text) Insert(at int, text string) { t.Replace(at, at, text) }

func (t *Text) lineBreakNear(at int) string {
	if t.Source == "" {
		return "\n"
	}
	at = t.NextLine(max(at-1, 0))
	if strings.HasSuffix(t.Source[:at], "\r\n") {
		return "\r\n"
	}
	return t.Source[at-1 : at]
}

// Refuse fails the edit with [errors.ErrUnsupported]. The reason must quote no value.
func (t *Text) Refuse(path errors.Path, reason string) {
	t.Fail(path, storage.Unsupported("%s", reason))
}

// Fail fails the edit because of the value at path, unless err is nil.
func (t *Text) Fail(path errors.Path, err error) {
	if t.err != nil || err == nil {
		return
	}
	failure := errors.EncodingError{Err: err}
	if cause, ok := stderrors.AsType[*errors.EncodingError](err); ok {
		failure = *cause
	}
	failure.Path = path
	t.err = &failure
}

// FailAt is [Text.Fail] for v, which is a part of the new value or of an addition of c.
func (t *Text) FailAt(c *Change, v Value, err error) {
	if err == nil {
		return
	}
	steps := v.Doc.Path(v.Node)
	for _, a := range c.Added {
		if a.Doc == v.Doc && len(steps) > 0 && steps[0].IsIndex {
			steps[0].Index = a.Before
		}
	}
	t.Fail(append(c.Path(), steps...), err)
}

// Apply returns the text with all its replacements.
func (t *Text) Apply() ([]byte, error) {
	if t.err != nil {
		return nil, t.err
	}
	for i := range t.replacements {
		t.replacements[i].order = i
	}
	slices.SortFunc(t.replacements, func(a, b replacement) int { return cmp.Or(a.start-b.start, a.order-b.order) })
	out, copied, joins := make([]byte, 0, len(t.Source)+len(t.Source)/16), 0, false
	write := func(text string) {
		if joins && text != "" {
			if joins, text = false, t.continuation(text); isBreak(text[0]) {
				out = trimBlanks(out)
			}
		}
		out = append(out, text...)
	}
	for _, r := range t.replacements {
		write(t.Source[copied:max(copied, r.start)])
		write(r.text)
		copied, joins = max(copied, r.end), joins || r.joins
	}
	write(t.Source[copied:])
	return out, nil
}

// continuation returns lines as they follow an unfinished line. A comment or an empty
// line must stay a line of its own.
func (t *Text) continuation(lines string) string {
	rest := strings.TrimLeft(lines, " ")
	if rest == "" || rest[0] == '#' || isBreak(rest[0]) {
		return t.lineBreakNear(0) + lines
	}
	return rest
}

func trimBlanks(text []byte) []byte {
	for len(text) > 0 && isBlank(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

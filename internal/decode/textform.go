package decode

import (
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// withTextForm reads a type such as net.IPNet from its usual text, and gives any
// other value to the decoder of its structure.
func (pl *plan) withTextForm(byStructure decodeFunc) decodeFunc {
	parse := func(s *State, n int, p mem.Ptr) {
		if text, ok := s.text(n, "string"); ok && !pl.TextForm.Parse(string(text), p) {
			s.corrupt(n, errors.ErrInvalidValue, "expected "+pl.TextForm.Expected)
		}
	}
	// A struct without exported fields would take any object, and drop all that is in it.
	hasNoFields := func() bool { return pl.Kind == model.Object && len(pl.Struct().Fields) == 0 }
	return func(s *State, n int, p mem.Ptr) {
		switch isText := s.canBeText(n); {
		case pl.Kind == model.Pointer && (!isText || pl.Elem().Coder == model.ByFunc):
			byStructure(s, n, p)
		case pl.TextForm.Claims != nil && (!s.doc.Is(n, storage.KindString) || !pl.TextForm.Claims(string(s.doc.Text(n)))):
			byStructure(s, n, p)
		case isText && pl.IsBytes: // the structure is text too, such as base64
			s.decodeByEither(parse, byStructure, n, p)
		case isText, hasNoFields() && !s.isStructureOf(pl, n):
			parse(s, n, p)
		default:
			byStructure(s, n, p)
		}
	}
}

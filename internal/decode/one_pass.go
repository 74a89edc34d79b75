package decode

import (
	"fmt"
	"math"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/onepass"
	"github.com/gocodable/gocodable/storage"
)

// JSON is first tried by package onepass. This file joins that to a call.

// A onePass is the attempt of one call.
type onePass struct {
	onepass.Reader
	s *State
	// target is the plan of the value at p.
	target *plan
	p      mem.Ptr
}

// A plainJSONBackend is one whose Parse begins by giving all its input to storage.Builder.OfferJSON.
type plainJSONBackend interface{ OffersAllInput() }

// Unmarshal decodes data, which the Config's backend parses, into dst.
func Unmarshal(c *model.Config, data []byte, dst any) error {
	length, wasTried := ReadAlone(c, data, false, dst)
	if length > 0 {
		return nil
	}
	return Load(c, len(data), func(b *storage.Builder) error {
		if wasTried {
			b.SetJSONReader(nil)
		}
		return c.Backend.Parse(data, b)
	}, dst)
}

// ReadAlone tries [onepass.ReadAlone], if the input is plain JSON and an earlier call has found that
// the type of dst needs no State. If the length is 0, nothing has changed.
func ReadAlone(c *model.Config, text []byte, mayGoOn bool, dst any) (length int, wasTried bool) {
	if _, isJSON := c.Backend.(plainJSONBackend); isJSON && c.Err() == nil && !c.Patch && c.Start == nil && len(text) <= c.MaxSize {
		if pl, p := plansFor(c.Scope().Set).forPointee(dst); pl != nil && pl.onePassAlone.Load() != nil {
			return onepass.ReadAlone(pl.onePassAlone.Load(), p, text, mayGoOn, &c.Call), true
		}
	}
	return 0, false
}

// offerOnePass lets the backend hand over its text, if that is JSON.
func (s *State) offerOnePass(target *plan, p mem.Ptr) {
	if !s.Patch {
		s.onePass.s, s.onePass.target, s.onePass.p = s, target, p
		s.builder.SetJSONReader(&s.onePass)
	}
}

// ReadJSON implements storage.JSONReader.
func (o *onePass) ReadJSON(text []byte, mayGoOn bool, b *storage.Builder) (length int) {
	pl := o.target.onePassPlan()
	if s := o.s; pl == nil || s.Start != nil && len(s.Start) > b.Target().Depth { // a stream may have gone all the way itself
		return 0
	}
	if !pl.NeedsEngine && o.target.onePassAlone.Load() == nil {
		o.target.onePassAlone.Store(pl)
	}
	return o.Read(pl, o.p, text, mayGoOn, b, o, &o.s.arena, o.s.budget)
}

// finish decodes the values that the pass has left. The size is that of the source, or -1.
func (o *onePass) finish(size int) {
	s := o.s
	if !o.LeftValues() {
		return
	}
	if doc, err := s.builder.Finish(); s.abortIf(asList(err, err)) {
		defer s.closeFrames() // as in run
		s.doc, s.root.isReached = doc, true
		if size < 0 {
			s.budget.AddInput(doc.InputSize())
		}
		o.Finish(doc)
	}
}

func (o *onePass) reset() {
	if o.p = nil; o.HasRead() {
		o.Reset()
	}
}

var endlessBudget = (&storage.Settings{MaxMemory: math.MaxInt}).Budget(0)

// ApplyDefault implements onepass.Engine. The call's budget is set aside meanwhile: a pass that
// fails must have spent nothing, and there is no document yet in which to report the limit.
func (o *onePass) ApplyDefault(fields *model.Struct, i int, p mem.Ptr) (bytes int) {
	budget, before := o.s.budget, *o.s.budget
	*budget = endlessBudget
	o.s.applyDefault(&structPlanOf(fields).fields[i], p)
	bytes, *budget = int(endlessBudget.Left()-budget.Left()), before
	return bytes
}

// ReportOverwritten implements onepass.Engine.
func (o *onePass) ReportOverwritten(t *model.Type) {
	o.s.abort(fmt.Errorf("codable: the code that decodes one value has changed a %v elsewhere in the target; do that in ValidateDecoded", t))
}

// DecodeNode implements onepass.Engine.
func (o *onePass) DecodeNode(t *model.Type, in *model.Field, n int, p mem.Ptr) bool {
	s := o.s
	if pl := planOf(t); t.Set == s.Set {
		s.decode(pl, n, p)
	} else {
		s.within(pl, func(pl *plan) { s.decode(pl, n, p) })
	}
	if s.halted && in != nil {
		s.nameUnboundField(&field{Field: in})
	}
	return !s.halted
}

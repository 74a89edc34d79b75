package plistcodec

import "github.com/gocodable/gocodable/codable"

// unitWeight is what the Builder spends for a key or value. Each time that an object is
// referred to it weighs that, and twice its text.
const unitWeight = 32

// A scale weighs a file as if nothing in it were shared. It visits each object
// once, so a few references that stand for gigabytes cost no time or memory.
type scale struct {
	*binaryReader
	weights []int64 // of each object, or 0 if unknown
	limit   int64
	stopped bool // at a bad reference, of which there may be millions
}

func (r *binaryReader) checkExpansion() error {
	s := scale{binaryReader: r, weights: make([]int64, r.Objects), limit: r.B.Budget().Left()}
	if s.weigh(r.Top, r.B.Settings().MaxDepth) > s.limit {
		return r.B.Fault(int(entry(r.table, int(r.Top), r.OffsetSize)), codable.ErrLimit, "with its references expanded, "+r.B.Budget().Exceeded())
	}
	return nil
}

// weigh gives up past the limit. It also does at a fault, a cycle or too deep a
// level: reading ends there, and has the path for the error.
func (s *scale) weigh(ref uint64, levels int) (weight int64) {
	if ref < s.Objects && s.weights[ref] != 0 {
		return s.weights[ref]
	}
	at, marker, err := s.seek(ref, 0)
	if err != nil {
		s.stopped = true
		return unitWeight
	}
	s.weights[ref], weight = unitWeight, unitWeight
	switch marker &^ longSize {
	case markData, markASCII, markUTF16:
		content, _ := s.content(at, marker)
		weight += 2 * int64(len(content))
	case markArray, markSet, markDict:
		refs, _ := s.content(at, marker)
		for i := 0; levels > 0 && !s.stopped && weight <= s.limit && i < len(refs)/int(s.RefSize); i++ {
			weight += s.weigh(s.child(marker, refs, i), levels-1)
		}
	}
	s.weights[ref] = weight
	return weight
}

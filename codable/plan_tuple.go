package codable

import "github.com/gocodable/gocodable/internal/mem"

func (sp *structPlan) decodeTuple(s *decoding, n int, p mem.Ptr) {
	if !s.doc.Is(n, KindArray) {
		s.mismatch(n, "array")
		return
	}
	m := sp.matchElements(s, n, p)
	for i := 0; i < len(sp.fields) && !s.halted; i++ {
		m.decodeElement(s, i)
	}
	s.slots = s.slots[:m.slots]
}

func (sp *structPlan) matchElements(s *decoding, n int, p mem.Ptr) matching {
	m := s.newMatching(sp, sp.keys, n, p)
	for i, element := range s.doc.Elements(n) {
		if i == len(sp.fields) {
			break
		}
		m.slot(s, i).value = int32(element)
		s.progress++
	}
	return m
}

// decodeElement is decodeField for a tuple, whose first field answers for its length.
func (m *matching) decodeElement(s *decoding, i int) {
	if length := s.doc.Len(int(m.node)); i == 0 && length > len(m.fields) {
		s.wrongLength(int(m.node), "at most "+count(len(m.fields), "element"), length)
	}
	m.decodeField(s, i)
}

func (sp *structPlan) encodeTuple(e *encoding, p mem.Ptr) error {
	err := e.beginArray()
	for i := 0; i < len(sp.fields) && err == nil; i++ {
		err = sp.encodeElement(e, i, p)
	}
	if err != nil {
		return err
	}
	return e.endArray()
}

// encodeElement can leave a field out only at the end. Elsewhere it holds its place.
func (sp *structPlan) encodeElement(e *encoding, i int, base mem.Ptr) error {
	e.path[len(e.path)-1].Index = i
	if p := sp.fields[i].written(base); p != nil {
		return e.encode(sp.fields[i].plan, p)
	}
	for later := i + 1; later < len(sp.fields); later++ {
		if sp.fields[later].written(base) != nil {
			return e.w.Null()
		}
	}
	return nil
}

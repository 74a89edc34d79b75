package edit

import (
	"hash/maphash"
	"math"
	"math/bits"

	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/splice"
)

// A digest has the hashes of the element of a list at an index. They only guide the alignment,
// so a collision does no harm to the data.
type digest struct {
	index    int
	whole    uint64
	children []childDigest
}

type childDigest struct {
	hash uint64
	kind storage.Kind
}

// digestUnmatched returns the digests of the elements that have no match.
func digestUnmatched(elements []splice.Value, matches []int) (digests []digest) {
	for i, element := range elements {
		if matches[i] == unmatched {
			children := make([]childDigest, element.Len())
			digests = append(digests, digest{i, hash(element, children), children})
		}
	}
	return digests
}

var seed = maphash.MakeSeed()

// hash is the same for equal values. It fills in children, unless that is nil.
func hash(v splice.Value, children []childDigest) uint64 {
	kind := v.Kind()
	if !v.IsContainer() {
		return mix(scalarHash(v) + uint64(kind))
	}
	sum := uint64(kind)
	for i, child := range v.Children() {
		h := hash(child, nil)
		if kind == storage.KindArray { // order counts only there
			sum = mix(sum + h)
		} else {
			h = mix(h + maphash.Bytes(seed, v.Doc.Text(child.Node-1)))
			sum += h
		}
		if children != nil {
			children[i] = childDigest{h, child.Kind()}
		}
	}
	return sum
}

func scalarHash(v splice.Value) uint64 {
	if v.Doc.Is(v.Node, storage.KindString) {
		return maphash.Bytes(seed, v.Doc.Text(v.Node))
	}
	scalar, _ := v.Doc.Scalar(v.Node, storage.KindInvalid)
	switch scalar.Kind() {
	case storage.KindNumber:
		if whole, ok := scalar.Int(); ok { // which may have more digits than a float
			return uint64(whole)
		}
		number, _ := scalar.Float(64)
		return math.Float64bits(number)
	case storage.KindTime:
		return uint64(scalar.Time().UnixNano())
	case storage.KindBool:
		return maphash.Comparable(seed, scalar.Bool())
	}
	return maphash.Bytes(seed, scalar.Text())
}

// mix spreads each bit of x over the result.
func mix(x uint64) uint64 {
	const goldenRatio = 0x9E3779B97F4A7C15
	high, low := bits.Mul64(x^goldenRatio>>1, goldenRatio)
	return high ^ low
}

package check

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

func compileBound(t *model.Type, c *model.Constraint) func(p mem.Ptr) bool {
	rule, compare := c.Comparison(), comparer(t, c)
	allowed := [...]bool{rule.Below, rule.Equal, rule.Above, model.Unordered + 1: false}
	switch limit := c.Bound.Num(); { // the two commonest types are spared a call, and reflection
	case t.GoType.Size() != 8:
	case t.Kind == model.Int && c.Bound.IsInt() && limit.IsInt64():
		small := limit.Int64()
		return func(p mem.Ptr) bool { return allowed[cmp.Compare(*mem.At[int64](p), small)+1] }
	case t.Kind == model.Float:
		nearest, _ := c.Bound.Float64()
		return func(p mem.Ptr) bool {
			v := *mem.At[float64](p)
			return v < nearest && rule.Below || v == nearest && rule.Equal || v > nearest && rule.Above
		}
	}
	return func(p mem.Ptr) bool { return allowed[compare(p)+1] }
}

// comparer returns a function that compares a value with the limit: -1, 0, 1 or [model.Unordered].
func comparer(t *model.Type, c *model.Constraint) func(p mem.Ptr) int {
	bound, memory := c.Bound, mem.TypeOf(t.GoType)
	switch t.Kind {
	case model.Int, model.Duration:
		if limit := bound.Num(); bound.IsInt() && limit.IsInt64() {
			small := limit.Int64()
			return func(p mem.Ptr) int { return cmp.Compare(memory.Value(p).Int(), small) }
		}
		return func(p mem.Ptr) int { return new(big.Rat).SetInt64(memory.Value(p).Int()).Cmp(bound) }
	case model.Uint:
		if limit := bound.Num(); bound.IsInt() && limit.IsUint64() {
			small := limit.Uint64()
			return func(p mem.Ptr) int { return cmp.Compare(memory.Value(p).Uint(), small) }
		}
		return func(p mem.Ptr) int { return new(big.Rat).SetUint64(memory.Value(p).Uint()).Cmp(bound) }
	case model.Float:
		return floatComparer(memory, bound)
	case model.Time:
		limit := c.Time()
		return func(p mem.Ptr) int { return mem.At[time.Time](p).Compare(limit) }
	case model.BigInt:
		return func(p mem.Ptr) int { return new(big.Rat).SetInt(mem.At[big.Int](p)).Cmp(bound) }
	case model.BigRat:
		return func(p mem.Ptr) int { return mem.At[big.Rat](p).Cmp(bound) }
	case model.BigFloat:
		return func(p mem.Ptr) int {
			v := mem.At[big.Float](p)
			return v.Cmp(new(big.Float).SetPrec(v.Prec()).SetMode(v.Mode()).SetRat(bound))
		}
	}
	return func(p mem.Ptr) int { return compareLiterals(cmp.Or(*mem.At[string](p), "0"), c.Limit) }
}

// floatComparer rounds the limit as the value was rounded when it was read. The
// float nearest to 0.1 is slightly above it, and must still meet max=0.1.
func floatComparer(memory mem.Type, bound *big.Rat) func(p mem.Ptr) int {
	limit, _ := bound.Float64()
	if memory.Size() == 4 {
		narrow, _ := bound.Float32()
		limit = float64(narrow)
	}
	return func(p mem.Ptr) int {
		v := memory.Value(p).Float()
		if math.IsNaN(v) {
			return model.Unordered
		}
		return cmp.Compare(v, limit)
	}
}

// compareLiterals compares two numbers in JSON's syntax without writing them out,
// since one such as 1e999999999 would not fit in memory.
func compareLiterals(a, b string) int {
	if _, ok := storage.NumberScalar(a); !ok {
		return model.Unordered
	}
	return parseLiteral(a).compare(parseLiteral(b))
}

func (x scientific) compare(y scientific) int {
	if x.sign != y.sign {
		return cmp.Compare(x.sign, y.sign)
	}
	return x.sign * cmp.Or(cmp.Compare(x.exponent, y.exponent), strings.Compare(x.digits, y.digits))
}

// A scientific is the number sign × 0.digits × 10^exponent, with no zeros at either
// end of the digits. So equal numbers have equal scientifics.
type scientific struct {
	sign     int
	digits   string
	exponent int64
}

func parseLiteral(literal string) scientific {
	mantissa, power, _ := strings.Cut(strings.ToLower(literal), "e")
	mantissa, negative := strings.CutPrefix(mantissa, "-")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	if digits == "" {
		return scientific{}
	}
	// ParseInt gives 0 for no exponent, and the nearest bound for one that is too large.
	exponent, _ := strconv.ParseInt(power, 10, 62)
	number := scientific{1, strings.TrimRight(digits, "0"), exponent + int64(len(digits)-len(fraction))}
	if negative {
		number.sign = -1
	}
	return number
}

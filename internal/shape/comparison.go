package shape

// A Comparison says which results of comparing a value with its limit are allowed.
type Comparison struct {
	Below, Equal, Above bool
	// OfNumbers follows "must be" or "must have" in a message, and OfTimes follows "must".
	OfNumbers, OfTimes string
}

// Unordered is the result of comparing NaN, which meets no bound.
const Unordered = 2

// Allows takes the result of a comparison: -1, 0, 1 or [Unordered].
func (c Comparison) Allows(order int) bool {
	return order == -1 && c.Below || order == 0 && c.Equal || order == 1 && c.Above
}

var (
	atLeast     = Comparison{Equal: true, Above: true, OfNumbers: "at least", OfTimes: "not be before"}
	atMost      = Comparison{Equal: true, Below: true, OfNumbers: "at most", OfTimes: "not be after"}
	greaterThan = Comparison{Above: true, OfNumbers: "greater than", OfTimes: "be after"}
	lessThan    = Comparison{Below: true, OfNumbers: "less than", OfTimes: "be before"}
)

// Comparison returns that of a bound, a limit on a length, or a rule such as gtfield. It is zero
// for any other constraint.
func (c *Constraint) Comparison() Comparison {
	switch c.Rule {
	case "min", "minlen", "minitems", "gtefield":
		return atLeast
	case "max", "maxlen", "maxitems", "ltefield":
		return atMost
	case "gt", "gtfield":
		return greaterThan
	case "lt", "ltfield":
		return lessThan
	case "eqfield":
		return Comparison{Equal: true, OfTimes: "equal"}
	case "nefield":
		return Comparison{Below: true, Above: true, OfTimes: "differ from"}
	}
	return Comparison{}
}

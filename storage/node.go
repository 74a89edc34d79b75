package storage

// A form is how a node holds its value. Its high half is the node's Kind.
type form uint8

const (
	formNull         = form(KindNull) << 4
	formBool         = form(KindBool) << 4   // bits is 0 or 1
	formInt          = form(KindNumber) << 4 // bits is an int64
	formUint         = formInt + 1           // bits is a uint64 above MaxInt64
	formDecimal      = formInt + 2           // bits over 10^aux; see auxNegative
	formFloat        = formInt + 3           // bits is a float64, aux its original width
	formLiteral      = formInt + 4           // a span of text in JSON's number syntax
	formScaled       = formInt + 5           // bits times 10^exponent, and its text stands at its offset; see auxNegative
	formString       = form(KindString) << 4 // a span of text; see auxIntKey
	formBytes        = form(KindBytes) << 4  // a span of text
	formTime         = form(KindTime) << 4   // bits is an index into refs
	formArray        = form(KindArray) << 4  // bits is the extent and the length
	formObject       = form(KindObject) << 4 // as an array; see auxBlank
	formBox     form = 1                     // bits is an index into refs, aux the Kind

	formUnresolved form = 2 // a span of text that only its Resolver can read, aux the Kind
)

const (
	auxNegative = 0x80 // the sign of a decimal
	auxIntKey   = 1    // a key that its format holds as an integer
	auxOmitted  = 1    // a null that is not written out
	auxBlank    = 1    // an object that stands for an empty document
)

// A Node is one scalar, key, array or object of a [Document], in 16 bytes and
// without pointers. Backends leave nodes to the [Builder], unless they use
// [Builder.Lend].
type Node struct {
	head uint64 // the form, aux, an exponent or the number of a note, and in the high half the source offset
	bits uint64
}

func newNode(f form, aux uint8, offset int, bits uint64) Node {
	return Node{uint64(f) | uint64(aux)<<8 | uint64(offset)<<32, bits}
}

func pair(low, high int) uint64 { return uint64(low) | uint64(high)<<32 }

func (n Node) form() form    { return form(n.head) }
func (n Node) aux() uint8    { return uint8(n.head >> 8) }
func (n Node) exponent() int { return int(int16(n.head >> 16)) }
func (n Node) offset() int   { return int(n.head >> 32) }
func (n Node) low() int      { return int(uint32(n.bits)) }
func (n Node) high() int     { return int(n.bits >> 32) }

func (n Node) kind() Kind {
	if n.form() < formNull {
		return Kind(n.aux())
	}
	return Kind(n.form() >> 4)
}

func (n Node) hasText() bool {
	return n.form() == formString || n.form() == formBytes || n.form() == formLiteral || n.form() == formUnresolved
}

// noteNumber returns which note of the Document the node has, from 1, or 0. A
// scaled number has its exponent in those bits, and never has a note.
func (n Node) noteNumber() int {
	if n.form() == formScaled {
		return 0
	}
	return int(uint16(n.head >> 16))
}

func (n Node) withNote(number int) Node {
	n.head = n.head&^(maxNotes<<16) | uint64(number)<<16
	return n
}

func (n Node) hasRef() bool { return n.form() == formTime || n.form() == formBox }

// NullNode returns a null that stands at offset.
func NullNode(offset int) Node { return newNode(formNull, 0, offset, 0) }

// BoolNode returns a bool that stands at offset.
func BoolNode(offset int, v bool) Node {
	if v {
		return newNode(formBool, 0, offset, 1)
	}
	return newNode(formBool, 0, offset, 0)
}

// IntNode returns an integer that stands at offset.
func IntNode(offset int, v int64) Node { return newNode(formInt, 0, offset, uint64(v)) }

// MaxScale is the most decimal places that a [DecimalNode] holds.
const MaxScale = 27

// DecimalNode returns the number that is written as digits with a decimal
// point before the last scale of them, for a scale from 1 to [MaxScale].
func DecimalNode(offset int, negative bool, digits uint64, scale int) Node {
	if negative {
		scale |= auxNegative
	}
	return newNode(formDecimal, uint8(scale), offset, digits)
}

// ScaledNode returns the number at offset of the text, which is written with an
// exponent and is digits times 10 to the given power.
func ScaledNode(offset int, negative bool, digits uint64, exponent int16) Node {
	n := newNode(formScaled, 0, offset, digits)
	if n.head |= uint64(uint16(exponent)) << 16; negative {
		n.head |= auxNegative << 8
	}
	return n
}

// NumberNode returns the number, in JSON's syntax, that is size bytes of the
// text from offset.
func NumberNode(offset, size int) Node { return newNode(formLiteral, 0, offset, pair(offset, size)) }

// StringNode returns a string or key that stands at offset, and whose content
// is size bytes of the text from start.
func StringNode(offset, start, size int) Node {
	return newNode(formString, 0, offset, pair(start, size))
}

// ContainerNode returns an array or object of length elements or members,
// which takes up extent nodes, itself included.
func ContainerNode(offset int, kind Kind, length, extent int) Node {
	return newNode(form(kind)<<4, 0, offset, pair(extent, length))
}

package storage

// A Kind is what a value is, in terms that all formats share.
type Kind uint8

// The kinds of value.
const (
	KindInvalid Kind = iota
	KindNull
	KindBool
	KindNumber
	KindString
	KindBytes
	KindTime
	KindArray
	KindObject
)

var kindNames = [...]string{"invalid", "null", "bool", "number", "string", "bytes", "time", "array", "object"}

// String returns the kind's name, as error messages give it.
func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		k = KindInvalid
	}
	return kindNames[k]
}

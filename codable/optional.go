package codable

import (
	"encoding/json"
	"fmt"

	"github.com/gocodable/gocodable/internal/model"
)

// An Optional tells the three states of a member apart: absent, null, or a
// value. The zero Optional is absent, and is left out when encoded.
type Optional[T any] struct {
	value    T // first, so that it has the Optional's address
	presence model.Presence
}

// Some returns an Optional that holds v.
func Some[T any](v T) Optional[T] { return Optional[T]{v, model.Present} }

// Null returns an Optional that is present, and null.
func Null[T any]() Optional[T] { return Optional[T]{presence: model.Null} }

// Get returns the value, and whether there is one.
func (o Optional[T]) Get() (v T, ok bool) { return o.value, o.presence == model.Present }

// Or returns the value, or else fallback.
func (o Optional[T]) Or(fallback T) T {
	if o.presence != model.Present {
		return fallback
	}
	return o.value
}

// IsPresent reports whether the member was there, with a value or a null.
func (o Optional[T]) IsPresent() bool { return o.presence != model.Absent }

// IsNull reports whether the member was there, and null.
func (o Optional[T]) IsNull() bool { return o.presence == model.Null }

// String returns "absent", "null" or the value as fmt prints it.
func (o Optional[T]) String() string {
	if o.presence == model.Present {
		return fmt.Sprint(o.value)
	}
	return [...]string{model.Absent: "absent", model.Null: "null"}[o.presence]
}

// MarshalJSON serves encoding/json, which needs omitzero to leave an absent
// Optional out.
func (o Optional[T]) MarshalJSON() ([]byte, error) {
	if o.presence != model.Present {
		return []byte("null"), nil
	}
	return json.Marshal(o.value)
}

// UnmarshalJSON serves encoding/json.
func (o *Optional[T]) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		*o = Null[T]()
		return nil
	}
	o.presence = model.Present
	return json.Unmarshal(data, &o.value)
}

// ValidatorValue serves go-playground/validator, which applies a field's rules to the
// result. That is the value, or nil if there is none.
func (o Optional[T]) ValidatorValue() any {
	if o.presence != model.Present {
		return nil
	}
	return o.value
}

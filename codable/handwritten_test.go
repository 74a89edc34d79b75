package codable_test

import (
	"errors"
	"testing"
	"time"

	"github.com/gocodable/gocodable/codable"
)

// account lists its fields by hand, and leaves their options to the tags.
type account struct {
	UserID int
	Host   string         `codable:"host,alias=addr,default=localhost"`
	Wait   time.Duration  `json:"wait,omitempty" codable:",format=s"`
	City   string         `codable:",path=home.city,omitempty"`
	Rest   map[string]int `codable:",rest"`
	pin    int            `codable:"pin,coerce,omitempty"`
}

func (a *account) eachField(do func(key string, field any) error) error {
	return errors.Join(do("UserID", &a.UserID), do("host", &a.Host), do("wait", &a.Wait), do("City", &a.City), do("pin", &a.pin), do("Rest", &a.Rest))
}

func (a *account) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(a, "pin")
	if err != nil {
		return err
	}
	return a.eachField(c.Decode)
}

func (a *account) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(a, "pin")
	if err != nil {
		return err
	}
	return a.eachField(c.Encode)
}

func TestKeyedBy(t *testing.T) {
	full := account{1, "h", time.Minute, "Rome", map[string]int{"x": 2}, 7}
	ruleRun(t,
		codes("every option", `{"UserID":1,"host":"h","wait":60,"home":{"city":"Rome"},"pin":7,"x":2}`, full, strict),
		codes("a key strategy, and omitted fields", `{"user_id":1,"host":""}`, account{UserID: 1}, codable.SnakeCaseKeys()),
		reads("loose keys, an alias and coerce", `{"userId":1,"addr":"a","pin":"7"}`, account{UserID: 1, Host: "a", pin: 7}),
		reads("a default", `{"UserID":1}`, account{UserID: 1, Host: "localhost"}),
		refuses[account]("every fault", `^{"host":"",^"addr":"","home":{"city":^1},"x":^""}`,
			faults(ruleMissing("UserID"), repeated("addr"), ruleMismatch("home.city"), ruleMismatch("x"))),
		refuses[account]("no object", `^[]`, faults(ruleMismatch(""))),
		cannotWrite("a field's key in the rest", account{Rest: map[string]int{"wait": 1}}, "wait", codable.ErrDuplicateKey),
	)
}

type (
	suit     string
	priority uint8
)

func (s *suit) DecodeFrom(d codable.Decoder) error {
	return codable.DecodeEnum(d, s, "hearts", "spades")
}
func (s suit) EncodeTo(e codable.Encoder) error { return codable.EncodeEnum(e, s, "hearts", "spades") }

func (p *priority) DecodeFrom(d codable.Decoder) error { return codable.DecodeEnum(d, p, 1, 2) }
func (p priority) EncodeTo(e codable.Encoder) error    { return codable.EncodeEnum(e, p, 1, 2) }
func (p priority) String() string                      { return "not for the wire" }

func TestEnumMethods(t *testing.T) {
	type card struct {
		Suit suit `codable:"suit,lossy,default=hearts"`
	}
	ruleRun(t,
		codes("strings", `["spades"]`, []suit{"spades"}),
		codes("small integers are not bytes", `[2,1]`, []priority{2, 1}),
		reads("coerced", `"2"`, priority(2), coercing),
		warns("lossy, with a default", `{"suit":^"clubs"}`, card{"hearts"}, faults(invalid("suit"))),
		says[suit]("a near miss", `"heart"`, `invalid value: expected one of "hearts", "spades"; did you mean "hearts"?`),
		says[priority]("numbers as they are sent", `3`, `invalid value: expected one of 1, 2`),
		refuses[[]priority]("other faults", `[^"1",^256,^null]`, faults(ruleMismatch("[0]"), outOfRange("[1]"), ruleNoValue("[2]"))),
		cannotWrite("a value outside it", []suit{"hearts", ""}, "[1]", codable.ErrInvalidValue),
	)
}

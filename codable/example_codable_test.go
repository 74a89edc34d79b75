package codable_test

import (
	"errors"
	"fmt"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type Money struct {
	cents    int64
	currency string
}

func (m *Money) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode("cents", &m.cents),
		c.Decode("currency", &m.currency),
	)
}

func (m Money) EncodeTo(e codable.Encoder) error {
	c, err := e.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode("cents", m.cents),
		c.Encode("currency", m.currency),
	)
}

func ExampleCodable() {
	data, _ := jsoncodec.Marshal(Money{250, "EUR"})
	fmt.Println(string(data))
	fmt.Println(jsoncodec.Decode[Money](data))

	_, err := jsoncodec.Decode[Money]([]byte(`{"cents": "250"}`))
	fmt.Println(err)
	// Output:
	// {"cents":250,"currency":"EUR"}
	// {250 EUR} <nil>
	// currency: key not found (line 1, column 1)
	// cents: expected int64, found string (line 1, column 11)
}

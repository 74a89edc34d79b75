package msgpackcodec_test

import (
	"fmt"

	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/codable"
)

func Example() {
	type Job struct {
		Name  string `msgpack:"name"`
		Tries int    `msgpack:"tries"`
	}
	data, err := msgpackcodec.Marshal(Job{Name: "mail", Tries: 3})
	fmt.Printf("%q %v\n", data, err)
	fmt.Println(msgpackcodec.Decode[Job](data))

	_, err = msgpackcodec.Decode[map[string]string](data)
	fmt.Println(err)
	// Output:
	// "\x82\xa4name\xa4mail\xa5tries\x03" <nil>
	// {mail 3} <nil>
	// tries: expected string, found number (offset 17)
}

// A Token travels as extension 9.
type Token []byte

func (t *Token) DecodeFrom(d codable.Decoder) error {
	var ext msgpackcodec.Extension
	if err := d.SingleValue().Decode(&ext); err != nil {
		return err
	}
	if ext.Type != 9 {
		return d.Errorf("expected extension 9")
	}
	*t = ext.Data
	return nil
}

func (t Token) EncodeTo(e codable.Encoder) error {
	return e.SingleValue().Encode(msgpackcodec.Extension{Type: 9, Data: t})
}

func ExampleExtension() {
	data, err := msgpackcodec.Marshal(Token{0xc0, 0x2a})
	fmt.Printf("% x %v\n", data, err)

	token, err := msgpackcodec.Decode[Token](data)
	fmt.Printf("% x %v\n", token, err)
	// Output:
	// d5 09 c0 2a <nil>
	// c0 2a <nil>
}

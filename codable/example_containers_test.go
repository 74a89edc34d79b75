package codable_test

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// A Hashtag has its # only in the data.
type Hashtag string

func (h *Hashtag) DecodeFrom(d codable.Decoder) error {
	var text string
	if err := d.SingleValue().Decode(&text); err != nil {
		return err
	}
	name, ok := strings.CutPrefix(text, "#")
	if !ok {
		return d.Errorf("a hashtag starts with #")
	}
	*h = Hashtag(name)
	return nil
}

func (h Hashtag) EncodeTo(e codable.Encoder) error { return e.SingleValue().Encode("#" + string(h)) }

func ExampleDecodable() {
	fmt.Println(jsoncodec.Decode[[]Hashtag]([]byte(`["#go"]`)))
	_, err := jsoncodec.Decode[[]Hashtag]([]byte(`["go"]`))
	fmt.Println(err)
	// Output:
	// [go] <nil>
	// [0]: a hashtag starts with # (line 1, column 2)
}

func ExampleEncodable() {
	_ = jsoncodec.Write(os.Stdout, []Hashtag{"go"})
	// Output: ["#go"]
}

func ExampleKeyedContainer() {
	type Page struct{ Size, Number int }
	pages := codable.DecodeFunc(func(d codable.Decoder, p *Page) error {
		c, err := d.Keyed()
		if err != nil {
			return err
		}
		fmt.Println(c.Keys(), c.Contains("number"))
		p.Number = 1
		return errors.Join(c.Decode("size", &p.Size), c.DecodeIfPresent("number", &p.Number))
	})
	fmt.Println(jsoncodec.Decode[Page]([]byte(`{"size": 20, "sort": "name"}`), pages))
	// Output:
	// [size sort] false
	// {20 1} <nil>
}

func ExampleGet() {
	type Celsius float64
	fromKelvin := codable.DecodeFunc(func(d codable.Decoder, t *Celsius) error {
		c, err := d.Keyed()
		if err != nil {
			return err
		}
		kelvin, err := codable.Get[float64](c, "kelvin")
		*t = Celsius(kelvin - 273.15)
		return err
	})
	t, _ := jsoncodec.Decode[Celsius]([]byte(`{"kelvin": 300}`), fromKelvin)
	fmt.Printf("%.2f\n", t)
	// Output: 26.85
}

// A single value can be read more than once, to try one type and then another.
func ExampleSingleValueContainer() {
	type Quota int
	quotas := codable.DecodeFunc(func(d codable.Decoder, q *Quota) error {
		c := d.SingleValue()
		var word string
		if c.IsNull() || c.Decode(&word) == nil && word == "unlimited" {
			*q = -1
			return nil
		}
		return c.Decode((*int)(q))
	})
	fmt.Println(jsoncodec.Decode[[]Quota]([]byte(`[5, "unlimited", null]`), quotas))
	// Output: [5 -1 -1] <nil>
}

func ExampleKeyedEncodingContainer() {
	type Link struct {
		URL   string
		Title *string
	}
	links := codable.EncodeFunc(func(e codable.Encoder, l Link) error {
		c, err := e.Keyed()
		if err != nil {
			return err
		}
		return errors.Join(c.Encode("href", l.URL), c.EncodeIfPresent("title", l.Title))
	})
	_ = jsoncodec.Write(os.Stdout, Link{URL: "/home"}, links)
	// Output: {"href":"/home"}
}

func ExampleUnkeyedEncodingContainer() {
	pairs := codable.EncodeFunc(func(e codable.Encoder, z complex128) error {
		c, err := e.Unkeyed()
		if err != nil {
			return err
		}
		return errors.Join(c.Encode(real(z)), c.Encode(imag(z)))
	})
	_ = jsoncodec.Write(os.Stdout, 1+2i, pairs)
	// Output: [1,2]
}

func ExampleSingleValueEncodingContainer() {
	emptyIsNull := codable.EncodeFunc(func(e codable.Encoder, text string) error {
		if text == "" {
			return e.SingleValue().Encode(nil)
		}
		return e.SingleValue().Encode(text)
	})
	_ = jsoncodec.Write(os.Stdout, []string{"a", ""}, emptyIsNull)
	// Output: ["a",null]
}

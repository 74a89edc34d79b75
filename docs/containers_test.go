package docs_test

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type Person struct {
	Name  string
	Age   int
	Email *string
}

func (p *Person) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode("name", &p.Name),
		c.Decode("age", &p.Age),
		c.DecodeIfPresent("email", &p.Email),
	)
}

func (p Person) EncodeTo(e codable.Encoder) error {
	c, err := e.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode("name", p.Name),
		c.Encode("age", p.Age),
		c.EncodeIfPresent("email", p.Email),
	)
}

func Example_keyed() {
	p, _ := jsoncodec.Decode[Person]([]byte(`{"age": 36, "name": "Ada"}`))
	data, _ := jsoncodec.Marshal(p)
	fmt.Println(string(data))
	// Output: {"name":"Ada","age":36}
}

type Point struct{ X, Y float64 }

func (p *Point) DecodeFrom(d codable.Decoder) error {
	switch d.Kind() {
	case codable.KindObject:
		return codable.DecodeFields(d, p)
	case codable.KindArray:
		c, err := d.Unkeyed()
		if err != nil {
			return err
		}
		if c.Len() > 2 {
			return d.Errorf("a point has two coordinates")
		}
		return errors.Join(c.Decode(&p.X), c.Decode(&p.Y))
	}
	return d.Mismatch(codable.KindObject, codable.KindArray)
}

func Example_shapes() {
	fmt.Println(jsoncodec.Decode[[]Point]([]byte(`[{"x": 1, "y": 2}, [3, 4]]`)))
	_, err := jsoncodec.Decode[[]Point]([]byte(`[[1], true]`))
	fmt.Println(err)
	// Output:
	// [{1 2} {3 4}] <nil>
	// [0][1]: value not found: the array has 1 element (line 1, column 2)
	// [1]: expected object or array, found bool (line 1, column 7)
}

type Range struct{ Low, High int }

func (r *Range) DecodeFrom(d codable.Decoder) error {
	if err := codable.DecodeFields(d, r); err != nil {
		return err
	}
	if r.Low > r.High {
		return d.Errorf("low is above high")
	}
	return nil
}

func Example_checks() {
	_, err := jsoncodec.Decode[map[string]Range]([]byte(`{"ports": {"low": 90, "high": 80}}`))
	fmt.Println(err)
	// Output: ports: low is above high (line 1, column 11)
}

type Route []Point

func (r Route) EncodeTo(e codable.Encoder) error {
	c, err := e.Keyed()
	if err != nil {
		return err
	}
	return c.NestedUnkeyed("points", func(points codable.UnkeyedEncodingContainer) error {
		for _, p := range r {
			if err := points.Encode([2]float64{p.X, p.Y}); err != nil {
				return err
			}
		}
		return nil
	})
}

func Example_nestedEncoding() {
	data, _ := jsoncodec.Marshal(Route{{1, 2}, {3, 4}})
	fmt.Println(string(data))
	// Output: {"points":[[1,2],[3,4]]}
}

type ID string

func (id *ID) DecodeFrom(d codable.Decoder) error {
	var number int64
	if d.SingleValue().Decode(&number) == nil {
		*id = ID(strconv.FormatInt(number, 10))
		return nil
	}
	return d.SingleValue().Decode((*string)(id))
}

func Example_trying() {
	fmt.Println(jsoncodec.Decode[[]ID]([]byte(`[7, "a7"]`)))
	// Output: [7 a7] <nil>
}

func Example_unknownKeys() {
	_, err := jsoncodec.Decode[Person]([]byte(`{"name": "Ada", "age": "36", "emial": ""}`), codable.RejectUnknownKeys())
	fmt.Println(err)
	// Output:
	// age: expected int, found string (line 1, column 24)
	// emial: unknown key; did you mean "email"? (line 1, column 30)
}

// A nullSpy records whether its DecodeFrom was called.
type nullSpy struct{ Called bool }

func (s *nullSpy) DecodeFrom(codable.Decoder) error {
	s.Called = true
	return nil
}

func Example_nullTable() {
	type Fields struct {
		Plain    nullSpy
		Pointer  *nullSpy
		Optional nullSpy `codable:",optional"`
	}
	fmt.Println(jsoncodec.Decode[Fields]([]byte(`{"plain": null, "pointer": null, "optional": null}`)))
	// Output: {{true} <nil> {false}} <nil>
}

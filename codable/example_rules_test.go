package codable_test

import (
	"fmt"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func ExampleRule() {
	type Order struct {
		SKUs []string `codable:"skus,rule=prefix:KTL-"`
	}
	prefix := codable.Rule("prefix", func(sku, prefix string) error {
		if !strings.HasPrefix(sku, prefix) {
			return fmt.Errorf("must start with %s", prefix)
		}
		return nil
	})
	_, err := jsoncodec.Decode[Order]([]byte(`{"skus": ["KTL-1", "PAN-2"]}`), prefix)
	fmt.Println(err)
	// Output:
	// skus[1]: must start with KTL- (line 1, column 20)
}

func ExampleMessages() {
	type Signup struct {
		Name string `codable:"name"`
		Age  int    `codable:"age,min=18"`
	}
	norwegian := codable.Messages(func(e *codable.DecodingError) string {
		if e.Rule == "min" {
			return "må være minst " + e.Limit
		}
		return ""
	})
	_, err := jsoncodec.Decode[Signup]([]byte(`{"age": 17}`), norwegian)
	fmt.Println(err)
	// Output:
	// name: key not found (line 1, column 1)
	// age: må være minst 18 (line 1, column 9)
}

func ExampleValidatorTags() {
	type Payment struct {
		Method string   `json:"method" validate:"required,oneof=card invoice"`
		Card   string   `json:"card" validate:"required_if=Method card"`
		Copies []string `json:"copies" validate:"max=3,dive,email"`
	}
	_, err := jsoncodec.Decode[Payment]([]byte(`{"method": "card", "copies": ["ada"]}`), codable.ValidatorTags())
	fmt.Println(err)
	// Output:
	// card: is required if method is card (line 1, column 1)
	// copies[0]: must be an email address (line 1, column 31)
}

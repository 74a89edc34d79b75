package main

import (
	"github.com/gocodable/gocodable/bench/corpus"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func init() {
	register(suite{
		name: "validator-tags", order: 4,
		about: "JSON into structs that have only validate tags: our speed and allocated bytes under ValidatorTags as " +
			"multiples of those of goccy followed by go-playground/validator.",
		run: func(h *harness) (*table, error) {
			inputs, err := validatedInputs()
			if err != nil {
				return nil, err
			}
			t := newMatchupTable()
			return t, h.each(inputs, func(in corpus.Input) error {
				ops, err := decoding.ops(in, oursWithValidatorTags, goccyAndValidator)
				if err != nil {
					return err
				}
				return h.addMatchupRow(t, in.Name, ops)
			})
		},
	})
}

var oursWithValidatorTags = library{
	name:      "gocodable",
	unmarshal: codable.New(jsoncodec.Backend(), codable.ValidatorTags()).Unmarshal,
}

type validatedSignup struct {
	Email string   `json:"email" validate:"required,email"`
	Name  string   `json:"name"  validate:"required,max=80"`
	Age   int      `json:"age"   validate:"omitempty,gte=18,lte=130"`
	Plan  string   `json:"plan"  validate:"required,oneof=free team business"`
	Tags  []string `json:"tags"  validate:"omitempty,max=5,dive,required,max=20"`
	News  bool     `json:"news"`
}

type validatedOrder struct {
	Number  int64           `json:"number"  validate:"required"`
	Comment string          `json:"comment" validate:"omitempty,max=500"`
	Lines   []validatedLine `json:"lines"   validate:"required,min=1,max=500,dive"`
}

type validatedLine struct {
	SKU      string  `json:"sku"      validate:"required,min=3,max=20"`
	Title    string  `json:"title"`
	Quantity int     `json:"quantity" validate:"required,min=1,max=999"`
	Cents    int64   `json:"cents"    validate:"gte=0"`
	Discount float64 `json:"discount" validate:"omitempty,gt=0,lte=1"`
	Gift     bool    `json:"gift"`
}

// A validatedPayment has rules between its fields.
type validatedPayment struct {
	Method string `json:"method" validate:"required,oneof=card invoice"`
	Card   string `json:"card"   validate:"required_if=Method card,omitempty,len=16"`
	Email  string `json:"email"  validate:"required_without=Card,omitempty,email"`
	Cents  int64  `json:"cents"  validate:"required,gt=0"`
	Tax    int64  `json:"tax"    validate:"gte=0,ltfield=Cents"`
}

// validatedInputs has the documents of the constraints suite, and one more.
func validatedInputs() ([]corpus.Input, error) {
	same, err := constrainedInputs()
	if err != nil {
		return nil, err
	}
	const payment = `{"method":"card","card":"4000000000000002","email":"first.last@example.com","cents":12900,"tax":2580}`
	return []corpus.Input{
		corpus.NewInput[validatedSignup](same[0].Name, same[0].Data),
		corpus.NewInput[validatedOrder](same[1].Name, same[1].Data),
		corpus.NewInput[validatedOrder](same[2].Name, same[2].Data),
		corpus.NewInput[validatedPayment]("payment", []byte(payment)),
	}, nil
}

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/go-playground/validator/v10"
	gojson "github.com/goccy/go-json"

	"github.com/gocodable/gocodable/bench/corpus"
)

func init() {
	register(suite{
		name: "constraints", order: 4,
		about: "JSON into structs with constraints: our speed and allocated bytes as multiples of those of goccy " +
			"followed by go-playground/validator, on the same rules.",
		run: func(h *harness) (*table, error) {
			inputs, err := constrainedInputs()
			if err != nil {
				return nil, err
			}
			t := newMatchupTable()
			return t, h.each(inputs, func(in corpus.Input) error {
				ops, err := decoding.ops(in, ours, goccyAndValidator)
				if err != nil {
					return err
				}
				return h.addMatchupRow(t, in.Name, ops)
			})
		},
	})
}

var playground = validator.New(validator.WithRequiredStructEnabled())

var goccyAndValidator = library{
	name: "goccy and validator",
	unmarshal: func(data []byte, dst any) error {
		if err := gojson.Unmarshal(data, dst); err != nil {
			return err
		}
		return playground.Struct(dst)
	},
}

// A checkedSignup is the body of a small request, with a rule on nearly every field.
type checkedSignup struct {
	Email string   `json:"email" codable:"email,format=email"                validate:"email"`
	Name  string   `json:"name"  codable:"name,minlen=1,maxlen=80"           validate:"min=1,max=80"`
	Age   int      `json:"age"   codable:"age,min=18,max=130"                validate:"min=18,max=130"`
	Plan  string   `json:"plan"  codable:"plan,enum=free|team|business"      validate:"oneof=free team business"`
	Tags  []string `json:"tags"  codable:"tags,maxitems=5,maxlen=20"         validate:"max=5,dive,max=20"`
	News  bool     `json:"news"`
}

// A checkedOrder has only bounds and lengths, which are the cheapest rules for both.
type checkedOrder struct {
	Number  int64         `json:"number"  codable:"number,min=1"                  validate:"min=1"`
	Comment string        `json:"comment" codable:"comment,maxlen=500"            validate:"max=500"`
	Lines   []checkedLine `json:"lines"   codable:"lines,minitems=1,maxitems=500" validate:"min=1,max=500,dive"`
}

type checkedLine struct {
	SKU      string  `json:"sku"      codable:"sku,minlen=3,maxlen=20"  validate:"min=3,max=20"`
	Title    string  `json:"title"`
	Quantity int     `json:"quantity" codable:"quantity,min=1,max=999"  validate:"min=1,max=999"`
	Cents    int64   `json:"cents"    codable:"cents,min=0"             validate:"min=0"`
	Discount float64 `json:"discount" codable:"discount,min=0,max=1"    validate:"min=0,max=1"`
	Gift     bool    `json:"gift"`
}

func constrainedInputs() ([]corpus.Input, error) {
	random := rand.New(rand.NewPCG(1, 2))
	order := func(lines int) (o checkedOrder) {
		o.Number, o.Comment = 1+random.Int64N(1e9), "Please leave the parcel at the side door."
		for range lines {
			o.Lines = append(o.Lines, checkedLine{
				SKU: fmt.Sprintf("KTL-%04d", random.IntN(1e4)), Title: "Stainless steel kettle, 1.7 l",
				Quantity: 1 + random.IntN(20), Cents: random.Int64N(1e5), Discount: float64(random.IntN(50)) / 100,
			})
		}
		return o
	}
	signup, err1 := json.Marshal(checkedSignup{Email: "first.last@example.com", Name: "First Last", Age: 34, Plan: "team", Tags: []string{"beta", "referral"}})
	small, err2 := json.Marshal(order(3))
	large, err3 := json.Marshal(order(300))
	return []corpus.Input{
		corpus.NewInput[checkedSignup]("signup", signup),
		corpus.NewInput[checkedOrder]("order_of_3", small),
		corpus.NewInput[checkedOrder]("order_of_300", large),
	}, errors.Join(err1, err2, err3)
}

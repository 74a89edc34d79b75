package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"

	"github.com/go-playground/form/v4"

	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/bench/compare"
	"github.com/gocodable/gocodable/bench/corpus"
)

var formDecoder, formEncoder = form.NewDecoder(), form.NewEncoder()

func init() {
	peer := library{"go-playground/form", unmarshalForm, marshalForm}
	matchup{
		name: "form", order: 8,
		decodes: "Forms into structs", encodes: "Structs into forms",
		ours: oursFor(formcodec.Backend()), peer: peer, reference: peer,
		inputs: formInputs,
	}.register()
	register(suite{
		name: "form-values", order: 8,
		about: "Parsed url.Values into structs: our speed and allocated bytes as multiples of those of go-playground/form.",
		run:   runFormValues,
	})
}

func unmarshalForm(data []byte, dst any) error {
	values, err := url.ParseQuery(string(data))
	if err != nil {
		return err
	}
	return formDecoder.Decode(dst, values)
}

func marshalForm(v any) ([]byte, error) {
	values, err := formEncoder.Encode(v)
	return []byte(values.Encode()), err
}

func runFormValues(h *harness) (*table, error) {
	inputs, err := formInputs()
	if err != nil {
		return nil, err
	}
	t := newMatchupTable()
	return t, h.each(inputs, func(in corpus.Input) error {
		want, got := in.New(), in.New()
		if err := json.Unmarshal(in.Data, want); err != nil {
			return err
		}
		values, err := formEncoder.Encode(want)
		if err != nil {
			return err
		}
		if err := errors.Join(formcodec.UnmarshalValues(values, got), compare.Values(want, got)); err != nil {
			return err
		}
		return h.addMatchupRow(t, in.Name, []op{
			func() error { return formcodec.UnmarshalValues(values, in.New()) },
			func() error { return formDecoder.Decode(in.New(), values) },
		})
	})
}

type (
	searchQuery struct {
		Query   string   `form:"q"`
		Tags    []string `form:"tag"`
		Page    int      `form:"page"`
		Size    int      `form:"size"`
		InStock bool     `form:"in_stock"`
	}
	formAddress struct {
		Street, City, Zip, Country string
	}
	signupForm struct {
		Name, Email, Password, Phone string
		Age                          int
		Newsletter, Terms            bool
		Address                      formAddress
	}
	formLine struct {
		SKU      string
		Quantity int
		Price    float64
	}
	checkoutForm struct {
		Customer          string
		Billing, Shipping formAddress
		Lines             []formLine
		Notes             map[string]string
	}
)

// formInputs returns a query string, a flat form, and one with rows.
func formInputs() ([]corpus.Input, error) {
	address := formAddress{"12 Rue de l'Église", "Lyon", "69001", "FR"}
	checkout := checkoutForm{"c_81723", address, address, nil, map[string]string{"gift": "yes", "door": "B 14"}}
	for i := range 10 {
		checkout.Lines = append(checkout.Lines, formLine{fmt.Sprint("SKU-", 1000+37*i), 1 + i%3, 4.25 * float64(i+1)})
	}
	search, searchErr := inputOf("search", searchQuery{"wool socks", []string{"winter", "sale"}, 2, 50, true})
	signup, signupErr := inputOf("signup", signupForm{"Zoë Martin", "zoe@example.com", "correct horse", "+33 1 23 45", 29, true, true, address})
	rows, rowsErr := inputOf("checkout", checkout)
	return []corpus.Input{search, signup, rows}, errors.Join(searchErr, signupErr, rowsErr)
}

func inputOf[T any](name string, v T) (corpus.Input, error) {
	data, err := json.Marshal(v)
	return corpus.NewInput[T](name, data), err
}

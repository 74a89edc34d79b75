package csvcodec_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gocodable/gocodable/backends/csvcodec"
)

func ExampleDecode() {
	type Sale struct {
		ItemName string
		Price    float64
		Sold     time.Time
	}
	export := "Sales in March;;\n\nItem Name;Price;Sold\nTea;3,50;4 March 2021\n"
	fmt.Println(csvcodec.Decode[[]Sale]([]byte(export)))

	_, err := csvcodec.Decode[[]Sale]([]byte(export + "Urn;80;03/04/2021\n"))
	fmt.Println(err)
	// Output:
	// [{Tea 3.5 2021-03-04 00:00:00 +0000 UTC}] <nil>
	// [1].Sold: invalid value: ambiguous date: the day or the month may come first; write the year first, as in 2021-12-25 (line 5, column 8)
}

func ExampleStream() {
	type Stock struct {
		SKU string
		Qty uint8
	}
	r := strings.NewReader("sku,qty\n007,12\n008,300\n009,010\n")
	for stock, err := range csvcodec.Stream[Stock](r) {
		fmt.Println(stock, err)
	}
	// Output:
	// {007 12} <nil>
	// { 0} record 2: qty: out of range: uint8 holds 0 to 255 (line 3, column 5)
	// {009 10} <nil>
}

func ExampleWriteRows() {
	type Entry struct {
		Note   string  `csv:"note"`
		Amount float64 `csv:"amount"`
	}
	entries := slices.Values([]Entry{{"Tea, loose", -3.5}, {"=SUM(A1:A9)", 12}})
	if err := csvcodec.WriteRows(os.Stdout, entries); err != nil {
		fmt.Println(err)
	}
	// Output:
	// note,amount
	// "Tea, loose",-3.5
	// '=SUM(A1:A9),12
}

package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/jszwec/csvutil"

	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/bench/corpus"
)

func init() {
	peer := library{"csvutil", csvutil.Unmarshal, csvutil.Marshal}
	m := matchup{
		name: "csv", order: 6,
		decodes: "CSV into structs", encodes: "Structs into CSV",
		ours: oursFor(csvcodec.Backend()), peer: peer, reference: peer,
		inputs: csvInputs,
	}
	m.register()
	m.registerSuite("csv-quoted", "CSV with every cell quoted, into structs", decodingLike(library{peer.name, peer.unmarshal, marshalAllQuoted}))
	register(suite{
		name:  "csv-stream",
		order: 111,
		about: "One pass over a generated CSV stream of 1 GB. Peak is as for longstream.",
		run:   runCSVStream,
	})
	strains = append(strains,
		csvStrain("csv_wide_header", func(n int) string { return string(oneLine("%s", "c%d", n)) + strings.Repeat("\n1", n) }),
		csvStrain("csv_cr_only", func(n int) string { return "a,b" + strings.Repeat("\r1,\"x\ry\"", n) }),
		csvStrain("csv_long_cell", func(n int) string { return "a\n\"" + strings.Repeat("line \"\"\n", n) + "\"" }),
	)
}

// csvStreamSize is shortened by the tests.
var csvStreamSize = 1_000_000_000

type csvOrder struct {
	ID       int64     `csv:"id"`
	Customer string    `csv:"customer"`
	Email    string    `csv:"email"`
	Product  string    `csv:"product"`
	Quantity int       `csv:"quantity"`
	Price    float64   `csv:"price"`
	Discount *float64  `csv:"discount"`
	Paid     bool      `csv:"paid"`
	Placed   time.Time `csv:"placed"`
}

type csvReading struct {
	Sensor      uint16  `csv:"sensor"`
	Second      int64   `csv:"second"`
	Temperature float64 `csv:"temperature"`
	Pressure    float64 `csv:"pressure"`
	Humidity    float32 `csv:"humidity"`
}

// csvOrders returns orders of which about a quarter need quotes.
func csvOrders(count int) []csvOrder {
	random := rand.New(rand.NewPCG(1, 2))
	names := []string{"Zoë Müller", "Li Lei", "Amara Okafor", "John Smith"}
	products := []string{"Green tea", "Desk lamp", "USB cable", "Nuts, salted"}
	orders := make([]csvOrder, count)
	for i := range orders {
		orders[i] = csvOrder{
			ID: int64(100_000 + i), Customer: names[random.IntN(len(names))], Email: fmt.Sprintf("user%d@example.com", random.IntN(9999)),
			Product: products[random.IntN(len(products))], Quantity: 1 + random.IntN(20), Price: float64(random.IntN(50_000)) / 100,
			Paid: random.IntN(2) == 0, Placed: time.Unix(1_700_000_000+random.Int64N(1e7), 0).UTC(),
		}
		if random.IntN(3) == 0 {
			orders[i].Discount = new(0.15)
		}
	}
	return orders
}

func csvInputs() ([]corpus.Input, error) {
	const rows = 10_000
	random := rand.New(rand.NewPCG(3, 4))
	readings := make([]csvReading, rows)
	for i := range readings {
		readings[i] = csvReading{
			uint16(random.IntN(500)), int64(1_700_000_000 + i), float64(random.IntN(60_000)-20_000) / 1000,
			float64(90_000+random.IntN(20_000)) / 100, float32(random.IntN(1000)) / 10,
		}
	}
	// The harness takes every input as JSON, and has the peer write it in its own format.
	numbers, numbersErr := json.Marshal(readings)
	orders, ordersErr := json.Marshal(csvOrders(rows))
	return []corpus.Input{
		corpus.NewInput[[]csvReading]("sensor_events", numbers),
		corpus.NewInput[[]csvOrder]("orders", orders),
	}, errors.Join(numbersErr, ordersErr)
}

// marshalAllQuoted writes rows whose cells hold no quote, as many exports do.
func marshalAllQuoted(rows any) (quoted []byte, err error) {
	data, err := csvutil.Marshal(rows)
	if err != nil {
		return nil, err
	}
	records, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	for _, record := range records {
		quoted = fmt.Appendf(quoted, "\"%s\"\r\n", strings.Join(record, `","`))
	}
	return quoted, err
}

func runCSVStream(*harness) (*table, error) {
	data, err := csvutil.Marshal(csvOrders(1))
	if err != nil {
		return nil, err
	}
	header, row, _ := strings.Cut(strings.TrimSpace(string(data)), "\n")
	c := streamCase{
		layout: layout{start: header + "\n", comma: "\n"}, record: []byte(row),
		ours: func(r io.Reader) (any, int, error) { return drain(csvcodec.Stream[csvOrder](r)) },
	}
	t := newLongStreamTable()
	return t, c.addLongStreamRow(t, "orders", csvStreamSize)
}

// csvStrain decodes a file of the given size into maps, and streams it.
func csvStrain(name string, file func(size int) string) strain {
	return strain{name, 100_000, func(size int) op {
		data := []byte(file(size))
		return func() error {
			rows, err := csvcodec.Decode[[]map[string]string](data)
			_, count, streamErr := drain(csvcodec.Stream[map[string]string](bytes.NewReader(data)))
			return errors.Join(err, streamErr, expectCount("rows", count, len(rows)))
		}
	}}
}

// Geojson reads a GeoJSON file (RFC 7946) through nested unions, and prints
// what it holds, or where it is wrong.
//
//	go run ./examples/geojson [-strict] examples/geojson/testdata/park.geojson
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/gocodable/gocodable/codable"
)

func main() {
	strict := flag.Bool("strict", false, "refuse polygons whose rings are not closed")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: geojson [-strict] FILE")
		os.Exit(2)
	}
	object, err := load(flag.Arg(0), *strict)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Println(summarize(object))
}

func load(name string, strict bool) (Object, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	c := codec
	if strict {
		c = c.With(closedRings)
	}
	object, err := codable.Decode[Object](c, data)
	if err != nil {
		return nil, errors.New(codable.Report(err, name, data))
	}
	return object, nil
}

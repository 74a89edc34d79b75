package main

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"strings"
	"time"

	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/bench/corpus"
)

func init() {
	peer := library{"encoding/xml", xml.Unmarshal, xml.Marshal}
	matchup{
		name: "xml", order: 7,
		decodes: "XML into structs", encodes: "Structs into XML",
		ours: oursFor(xmlcodec.Backend()), peer: peer, reference: peer,
		inputs: xmlInputs,
	}.register()
	register(suite{
		name:  "xml-linear",
		order: 122,
		about: "XML that invites quadratic work, with 10,000 parts and with 100,000. Linear growth is 10x.",
		run:   runXMLLinear,
	})
}

type (
	xmlPayment struct {
		ID     string `xml:"id,attr"`
		Amount struct {
			Currency string  `xml:"currency,attr"`
			Value    float64 `xml:",chardata"`
		} `xml:"amount"`
		Payee string `xml:"payee"`
		Final bool   `xml:"final"`
	}
	xmlArtifact struct {
		Group   string `xml:"groupId"`
		Name    string `xml:"artifactId"`
		Version string `xml:"version"`
		Scope   string `xml:"scope,omitempty"`
	}
	xmlProject struct {
		Parent       xmlArtifact   `xml:"parent"`
		Dependencies []xmlArtifact `xml:"dependencies>dependency"`
	}
	xmlEntry struct {
		Title      string    `xml:"title"`
		Updated    time.Time `xml:"updated"`
		Creator    string    `xml:"http://purl.org/dc/elements/1.1/ creator"`
		Categories []string  `xml:"category"`
		Summary    string    `xml:"summary"`
	}
	xmlFeed struct {
		Entries []xmlEntry `xml:"entry"`
	}
	xmlNode struct {
		ID      int64   `xml:"id,attr"`
		Lat     float64 `xml:"lat,attr"`
		Lon     float64 `xml:"lon,attr"`
		User    string  `xml:"user,attr"`
		Visible bool    `xml:"visible,attr"`
	}
	xmlMap struct {
		Nodes []xmlNode `xml:"node"`
	}
)

// xmlInputs holds each value as JSON, which the matchup translates.
func xmlInputs() (inputs []corpus.Input, err error) {
	payment := xmlPayment{ID: "pay-20394", Payee: "Smith & Sons", Final: true}
	payment.Amount.Currency, payment.Amount.Value = "EUR", 129.95
	project := xmlProject{Parent: xmlArtifact{"org.example", "parent", "2.2.5", ""}}
	for i := range 12 {
		project.Dependencies = append(project.Dependencies, xmlArtifact{"org.example.boot", fmt.Sprint("starter-", i), "1.4.0", "runtime"})
	}
	var feed xmlFeed
	var nodes xmlMap
	for i := range 2000 {
		feed.Entries = append(feed.Entries, xmlEntry{
			fmt.Sprint("Notes on release ", i), time.Unix(1_700_000_000+int64(i)*3600, 0).UTC(), "The editors", []string{"go", "releases"},
			strings.Repeat("<p>What has changed, and why the café’s menu & prices did too.</p>", 1+i%4),
		})
		nodes.Nodes = append(nodes.Nodes, xmlNode{298_884_269 + int64(i), 54.09 + float64(i)/1024, 12.25 - float64(i)/512, fmt.Sprint("user", i%90), i%7 > 0})
	}
	values := []any{payment, project, feed, nodes}
	inputs = []corpus.Input{
		corpus.NewInput[xmlPayment]("message", nil), corpus.NewInput[xmlProject]("build_file", nil),
		corpus.NewInput[xmlFeed]("feed", nil), corpus.NewInput[xmlMap]("attributes", nil),
	}
	for i := 0; i < len(inputs) && err == nil; i++ {
		inputs[i].Data, err = json.Marshal(values[i])
	}
	return inputs, err
}

func runXMLLinear(h *harness) (*table, error) {
	// The data of each input is a document, with the format of its repeated part between bars.
	inputs := []corpus.Input{
		corpus.NewInput[map[string]int]("names", []byte(`<r>|<k%06[1]d>1</k%06[1]d>|</r>`)),
		corpus.NewInput[map[string]int]("attributes", []byte(`<r| k%06d="1"|/>`)),
		corpus.NewInput[struct{ A, B []int }]("interleaved", []byte(`<r>|<a>%06d</a><b>1</b>|</r>`)),
		corpus.NewInput[any]("prefixes", []byte(`<r| xmlns:p%06[1]d="u%06[1]d" p%06[1]d:k%06[1]d="1"|/>`)),
		corpus.NewInput[any]("namespaces", []byte(`<r><a/>|<a xmlns="u%06d"/>|</r>`)),
		corpus.NewInput[string]("text_pieces", []byte(`<r>|a<!--%06d--><![CDATA[b]]>|</r>`)),
	}
	t := newTable(amount("ms at 10,000"), amount("ms at 100,000"), ratio("Time growth"))
	return t, h.each(inputs, func(in corpus.Input) error {
		parts := strings.Split(string(in.Data), "|")
		decode := func(n int) op {
			data := []byte(parts[0])
			for i := range n {
				data = fmt.Appendf(data, parts[1], i)
			}
			data = append(data, parts[2]...)
			return func() error { return xmlcodec.Unmarshal(data, in.New()) }
		}
		times, err := h.race(decode(100_000), decode(10_000))
		if err != nil {
			return err
		}
		t.add(in.Name, 1e3*times[1].median(), 1e3*times[0].median(), times[0].over(times[1]).median())
		return nil
	})
}

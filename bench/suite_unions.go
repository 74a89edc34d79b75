package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"

	gojson "github.com/goccy/go-json"

	"github.com/gocodable/gocodable/bench/corpus"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func init() {
	register(suite{
		name:  "unions",
		order: 50,
		about: "A list of tagged unions: a declared Union against the usual two-pass UnmarshalJSON on goccy.",
		run:   runUnions,
	})
}

type event interface{ isEvent() }

type click struct {
	X      int    `json:"x"`
	Y      int    `json:"y"`
	Target string `json:"target"`
}

type pageView struct {
	URL      string  `json:"url"`
	Referrer *string `json:"referrer"`
	Seconds  float64 `json:"seconds"`
}

type purchase struct {
	OrderID  int64    `json:"order_id"`
	Cents    int64    `json:"cents"`
	Currency string   `json:"currency"`
	SKUs     []string `json:"skus"`
}

func (click) isEvent()    {}
func (pageView) isEvent() {}
func (purchase) isEvent() {}

// twoPass reads an event the usual way: once for its tag, then again in full.
type twoPass struct{ event }

func (t *twoPass) UnmarshalJSON(data []byte) error {
	var head struct {
		Type string `json:"type"`
	}
	err := gojson.Unmarshal(data, &head)
	if err != nil {
		return err
	}
	switch head.Type {
	case "click":
		t.event, err = secondPass[click](data)
	case "page_view":
		t.event, err = secondPass[pageView](data)
	case "purchase":
		t.event, err = secondPass[purchase](data)
	default:
		err = fmt.Errorf("unknown event type %q", head.Type)
	}
	return err
}

func secondPass[T event](data []byte) (event, error) {
	var v T
	err := gojson.Unmarshal(data, &v)
	return v, err
}

var eventCodec = codable.New(jsoncodec.Backend(), codable.Union[event](codable.InternalTag("type"),
	codable.Case[click]("click"), codable.Case[pageView]("page_view"), codable.Case[purchase]("purchase")))

func runUnions(h *harness) (*table, error) {
	t := newTable(whole("MB/s"), ratio("vs two-pass goccy"))
	return t, h.each([]corpus.Input{eventsTagLast()}, func(in corpus.Input) error {
		if err := checkEvents(in.Data); err != nil {
			return err
		}
		times, err := h.race(
			func() error { return eventCodec.Unmarshal(in.Data, in.NewOurs()) },
			func() error { return gojson.Unmarshal(in.Data, in.New()) },
		)
		if err != nil {
			return err
		}
		t.add(in.Name, throughput(in, times[0]), times[1].over(times[0]).median())
		return nil
	})
}

// checkEvents compares types too, since choosing them is the work measured.
func checkEvents(data []byte) error {
	var wrapped []twoPass
	var want, got []event
	if err := errors.Join(gojson.Unmarshal(data, &wrapped), eventCodec.Unmarshal(data, &got)); err != nil {
		return err
	}
	for _, w := range wrapped {
		want = append(want, w.event)
	}
	if !reflect.DeepEqual(want, got) {
		return errors.New("gocodable and goccy decode different events")
	}
	return nil
}

func eventsTagLast() corpus.Input {
	formats := []string{
		`{"x":%d,"y":%d,"target":"button#add-to-cart","type":"click"}`,
		`{"url":"https://example.com/products/%d","referrer":null,"seconds":%d.25,"type":"page_view"}`,
		`{"order_id":90000%d,"cents":%d,"currency":"EUR","skus":["KTL-1042","FLT-0100"],"type":"purchase"}`,
	}
	random := rand.New(rand.NewPCG(1, 2))
	events := make([]string, 3000)
	for i := range events {
		events[i] = fmt.Sprintf(formats[random.IntN(len(formats))], random.IntN(2000), random.IntN(2000))
	}
	data := []byte("[" + strings.Join(events, ",") + "]")
	return corpus.WithTwin[[]event](corpus.NewInput[[]twoPass]("events_tag_last", data))
}

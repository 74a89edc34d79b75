package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	gojson "github.com/goccy/go-json"

	"github.com/gocodable/gocodable/bench/compare"
	"github.com/gocodable/gocodable/bench/corpus"
	"github.com/gocodable/gocodable/jsoncodec"
)

func init() {
	register(suite{
		name:  "stream",
		order: 100,
		about: "Streams of 32 MB, as JSON Lines, indented records or one array, against goccy's Decoder.",
		run:   runStream,
	})
	register(suite{
		name:  "longstream",
		order: 110,
		about: "One pass over a generated stream of 2 GB. Peak is the most heap in use, garbage included, over that at the start.",
		run:   runLongStream,
	})
}

// The sizes of the two suites' streams. The tests shorten them.
var shortStream, longStream = 32_000_000, 2_000_000_000

// A layout is a way to put records in a stream.
type layout struct {
	name              string
	indent            string
	start, comma, end string
}

var (
	asLines    = layout{name: "lines", comma: "\n", end: "\n"}
	asIndented = layout{name: "indented", indent: "  ", comma: "\n", end: "\n"}
	asArray    = layout{name: "array", start: "[", comma: ",", end: "]"}
)

// A streamCase is a stream of copies of one record.
type streamCase struct {
	layout
	record []byte
	// Both decode all records, and return the last and their number.
	ours, goccy func(io.Reader) (last any, count int, err error)
}

func newStreamCase[T any](in corpus.Input, l layout) (streamCase, error) {
	var record bytes.Buffer
	err := json.Compact(&record, in.Data)
	if l.indent != "" {
		record.Reset()
		err = json.Indent(&record, bytes.TrimSpace(in.Data), "", l.indent)
	}
	open := jsoncodec.Stream[T]
	if l == asArray {
		open = jsoncodec.Elements[T]
	}
	return streamCase{
		layout: l, record: record.Bytes(),
		ours:  func(r io.Reader) (any, int, error) { return drain(open(r)) },
		goccy: func(r io.Reader) (any, int, error) { return drain(goccyStream[T](r, l == asArray)) },
	}, err
}

func goccyStream[T any](r io.Reader, inArray bool) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		dec := gojson.NewDecoder(r)
		var err error
		if inArray {
			_, err = dec.Token()
		}
		for !inArray || dec.More() {
			var v T
			if err == nil {
				err = dec.Decode(&v)
			}
			if errors.Is(err, io.EOF) || !yield(v, err) {
				return
			}
		}
	}
}

func drain[T any](records iter.Seq2[T, error]) (any, int, error) {
	var last T
	count := 0
	for record, err := range records {
		if err != nil {
			return nil, 0, err
		}
		last, count = record, count+1
	}
	return last, count, nil
}

// eachStream calls f for the messages and the twitter file in each layout.
func (h *harness) eachStream(layouts []layout, f func(name string, c streamCase) error) error {
	inputs, err := corpus.All()
	if err != nil {
		return err
	}
	makers := map[string]func(corpus.Input, layout) (streamCase, error){
		"api_150B":       newStreamCase[corpus.Session],
		"api_2KB":        newStreamCase[corpus.Order],
		"twitter_status": newStreamCase[corpus.Twitter],
	}
	inputs = slices.DeleteFunc(inputs, func(in corpus.Input) bool { return makers[in.Name] == nil })
	for _, l := range layouts {
		for _, in := range inputs {
			name := in.Name + "_" + l.name
			if !h.filter.MatchString(name) {
				continue
			}
			c, err := makers[in.Name](in, l)
			if err == nil {
				err = f(name, c)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return nil
}

// generate returns a stream of at least size bytes, and its number of records.
// It calls tick after each megabyte or so.
func (c streamCase) generate(size int, tick func()) (io.Reader, int) {
	unit := append([]byte(c.comma), c.record...)
	perBlock := 1<<20/len(unit) + 1
	block := bytes.Repeat(unit, perBlock)
	blocks := size/len(block) + 1
	parts := []io.Reader{bytes.NewReader(append([]byte(c.start), c.record...))}
	for range blocks {
		parts = append(parts, bytes.NewReader(block), ticker(tick))
	}
	return io.MultiReader(append(parts, bytes.NewReader([]byte(c.end)))...), 1 + blocks*perBlock
}

// A ticker is an empty reader that tells when it is reached.
type ticker func()

func (t ticker) Read([]byte) (int, error) {
	t()
	return 0, io.EOF
}

func runStream(h *harness) (*table, error) {
	t := newTable(whole("MB/s"), ratio("vs goccy"))
	return t, h.eachStream([]layout{asLines, asIndented, asArray}, func(name string, c streamCase) error {
		r, records := c.generate(shortStream, func() {})
		data, err := io.ReadAll(r)
		if err != nil {
			return err
		}
		var got, want any
		reading := func(read func(io.Reader) (any, int, error), last *any) op {
			return func() (err error) {
				var count int
				*last, count, err = read(bytes.NewReader(data))
				return checkCount(count, records, err)
			}
		}
		times, err := h.race(reading(c.ours, &got), reading(c.goccy, &want))
		if err != nil {
			return err
		}
		t.add(name, megabytes(len(data))/times[0].median(), times[1].over(times[0]).median())
		return compare.Values(want, got)
	})
}

func checkCount(got, want int, err error) error {
	if err == nil && got != want {
		return fmt.Errorf("read %d records of %d", got, want)
	}
	return err
}

func runLongStream(h *harness) (*table, error) {
	t := newLongStreamTable()
	return t, h.eachStream([]layout{asLines, asArray}, func(name string, c streamCase) error {
		return c.addLongStreamRow(t, name, longStream)
	})
}

func newLongStreamTable() *table {
	return newTable(whole("Stream MB"), whole("MB/s"), amount("Peak MB"))
}

// addLongStreamRow measures one pass over a generated stream of the given size.
func (c streamCase) addLongStreamRow(t *table, name string, size int) error {
	var stats runtime.MemStats
	var peak uint64
	r, records := c.generate(size, func() {
		runtime.ReadMemStats(&stats)
		peak = max(peak, stats.HeapAlloc)
	})
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	base := stats.HeapAlloc
	// A program without the live heap collects after 4 MB, and so must this.
	defer debug.SetGCPercent(debug.SetGCPercent(int(max(1, 100*(4<<20)/base))))
	start := time.Now()
	_, count, err := c.ours(r)
	read := megabytes(records * (len(c.record) + len(c.comma)))
	t.add(name, read, read/time.Since(start).Seconds(), megabytes(float64(max(peak, base)-base)))
	return checkCount(count, records, err)
}

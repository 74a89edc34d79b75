package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/storage"
)

func init() {
	register(suite{
		name:  "linear",
		order: 95,
		about: "Inputs that invite quadratic work, at a tenth of their size and in full. Linear growth is 10x, and quadratic 100x.",
		run:   runLinear,
	})
}

// A strain makes an op of a given size, which checks its own result.
type strain struct {
	name string
	size int // at 10x
	op   func(size int) op
}

var strains = []strain{
	{"env_variables", 100_000, envVariables},
	{"form_indexes", 100_000, formRows},
	{"keys_by_hand", 100_000, keysByHand},
	{"lossy_drops", 100_000, lossyDrops},
	{"nested_unions_fit", 1000, func(size int) op { return nestedUnions(size, "1", 0) }},
	{"nested_unions_fail", 1000, func(size int) op { return nestedUnions(size, "true", 1) }},
	{"suggest_missing", 100_000, func(size int) op { return longKeys(size, 0) }},
	{"suggest_unknown", 100_000, func(size int) op { return longKeys(size, size, codable.WarnUnknownKeys()) }},
	{"value_fields", 100_000, valueFields},
}

func runLinear(h *harness) (*table, error) {
	t := newTable(whole("Size at 10x"), amount("ms at 1x"), amount("ms at 10x"), ratio("Time growth"),
		amount("Peak MB at 1x"), amount("Peak MB at 10x"), ratio("Peak growth"))
	for _, s := range strains {
		if !h.filter.MatchString(s.name) {
			continue
		}
		ops := []op{s.op(s.size), s.op(s.size / 10)}
		times, err := h.race(ops...)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.name, err)
		}
		peaks, err := heapUses(peakHeapUse, ops)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.name, err)
		}
		t.add(s.name, float64(s.size), 1e3*times[1].median(), 1e3*times[0].median(), times[0].over(times[1]).median(),
			megabytes(peaks[1].bytes), megabytes(peaks[0].bytes), peaks[0].bytes/peaks[1].bytes)
	}
	return t, nil
}

// oneLine returns n items, each the format with its number, inside outer.
func oneLine(outer, item string, n int) []byte {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(item, i)
	}
	return fmt.Appendf(nil, outer, strings.Join(items, ","))
}

func expectCount(what string, got, want int) error {
	if got != want {
		return fmt.Errorf("got %d %s, want %d", got, what, want)
	}
	return nil
}

// A tally reads its keys from last to first, the worst order for a search.
type tally int

func (t *tally) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	keys := c.Keys()
	for i := len(keys) - 1; i >= 0; i-- {
		n, err := codable.Get[int](c, keys[i])
		if err != nil {
			return err
		}
		*t += tally(n)
	}
	return nil
}

func keysByHand(size int) op {
	data := oneLine("{%s}", `"key%06d":1`, size)
	return func() error {
		sum, err := jsoncodec.Decode[tally](data, codable.RejectUnknownKeys())
		return errors.Join(err, expectCount("keys", int(sum), size))
	}
}

func lossyDrops(size int) op {
	type list struct {
		Items []int `codable:"items,lossy"`
	}
	data := oneLine(`{"items":[%s]}`, `"é%06d"`, size)
	return func() error {
		warnings := 0
		_, err := jsoncodec.Decode[list](data, countingWarnings(&warnings))
		return errors.Join(err, expectCount("warnings", warnings, size))
	}
}

// Each level of a nest fits the first case until its last key, so that trying
// the cases afresh would take exponential time.
type (
	nest     any
	nestText struct {
		Inner nest   `json:"inner"`
		Mark  string `json:"mark"`
	}
	nestNumber struct {
		Inner nest `json:"inner"`
		Mark  int  `json:"mark"`
	}
)

func nestedUnions(depth int, core string, faults int) op {
	codec := codable.New(jsoncodec.Backend(), codable.Union[nest](codable.Untagged(),
		codable.Case[nestText](""), codable.Case[nestNumber](""), codable.Case[int]("")))
	data := []byte(strings.Repeat(`{"inner":`, depth) + core + strings.Repeat(`,"mark":1}`, depth))
	return func() error {
		_, err := codable.Decode[nest](codec, data)
		if faults == 0 {
			return err
		}
		return expectCount("mismatches", countKind(err, codable.ErrTypeMismatch), faults)
	}
}

func countKind(err error, kind codable.ErrorKind) (n int) {
	for _, e := range codable.Errors(err) {
		if e.Kind == kind {
			n++
		}
	}
	return n
}

const longKey = "a_key_that_is_about_as_long_as_one_that_is_still_compared_%06d"

// A seeker asks for keys that are not there, and that resemble all those that are.
type seeker struct{}

const sought = 50

func (*seeker) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	faults := make([]error, sought)
	for i := range faults {
		faults[i] = c.Decode("A"+fmt.Sprintf(longKey, i)[2:], new(int))
	}
	return errors.Join(faults...)
}

func longKeys(size, unknown int, opts ...codable.Option) op {
	codec := codable.New(jsoncodec.Backend(), opts...)
	data := oneLine("{%s}", `"`+longKey+`":1`, size)
	return func() error {
		warnings := 0
		_, err := codable.Decode[seeker](codec.With(countingWarnings(&warnings)), data)
		return errors.Join(expectCount("missing keys", countKind(err, codable.ErrKeyNotFound), sought), expectCount("warnings", warnings, unknown))
	}
}

func valueFields(size int) op {
	type record struct {
		Payload codable.Value `json:"payload"`
	}
	data := oneLine("[%s]", `{"payload":{"id":"%06d","tags":["a","b"]}}`, size)
	return func() error {
		records, err := jsoncodec.Decode[[]record](data)
		return errors.Join(err, expectCount("records", len(records), size))
	}
}

// formRows sends the elements of a list from last to first.
func formRows(size int) op {
	var data []byte
	for i := size - 1; i >= 0; i-- {
		data = fmt.Appendf(data, "rows[%d].n=1&", i)
	}
	return func() error {
		got, err := formcodec.Decode[struct{ Rows []struct{ N int } }](data)
		return errors.Join(err, expectCount("rows", len(got.Rows), size))
	}
}

// envVariables sets entries of a map, and as many variables that nothing reads.
func envVariables(size int) op {
	var data []byte
	for i := range size / 2 {
		data = fmt.Appendf(data, "LABELS_%06d=a\nOTHER_%06[1]d=b\n", i)
	}
	return func() error {
		warnings := 0
		got, err := envcodec.Decode[struct{ Labels map[string]string }](data,
			codable.WarnUnknownKeys(), countingWarnings(&warnings))
		return errors.Join(err, expectCount("variables", len(got.Labels)+warnings, size))
	}
}

// countingWarnings also counts those that a call only sums up, after its first thousand.
func countingWarnings(count *int) codable.Option {
	return codable.OnWarning(func(w *codable.DecodingError) {
		if more, ok := errors.AsType[storage.MoreWarnings](w.Err); ok {
			*count += int(more)
		} else {
			*count++
		}
	})
}

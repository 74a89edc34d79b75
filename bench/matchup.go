package main

import (
	"fmt"
	"slices"

	"github.com/gocodable/gocodable/bench/corpus"
)

// A matchup compares gocodable with one peer, in time and in allocated bytes.
// It makes a suite for each direction, and each has a line in the summary.
type matchup struct {
	name             string
	order            int
	decodes, encodes string // the work of each direction
	ours, peer       library
	reference        library // whose results are the right ones
	inputs           func() ([]corpus.Input, error)
}

func (m matchup) register() {
	m.registerSuite(m.name, m.decodes, decodingLike(m.reference))
	m.registerSuite(m.name+"-encode", m.encodes, encodingLike(m.reference))
}

func (m matchup) registerSuite(name, title string, work task) {
	register(suite{
		name:     name,
		order:    m.order,
		about:    fmt.Sprintf("%s: our speed and allocated bytes as multiples of those of %s.", title, m.peer.name),
		headline: fmt.Sprintf("%s, vs %s", title, m.peer.name),
		run: func(h *harness) (*table, error) {
			inputs, err := m.inputs()
			if err != nil {
				return nil, err
			}
			t := newMatchupTable()
			return t, h.each(inputs, func(in corpus.Input) error {
				ops, err := work.ops(in, m.ours, m.peer)
				if err != nil {
					return err
				}
				return h.addMatchupRow(t, in.Name, ops)
			})
		},
	})
}

// The columns of a matchup's table that the summary reads.
const speedColumn, bytesColumn = 2, 5

func newMatchupTable() *table {
	return newTable(amount("Microseconds"), amount("Peer's"), ratio("Speed"), whole("Bytes"), whole("Peer's"), ratio("Bytes ratio"))
}

// addMatchupRow measures our op and the peer's.
func (h *harness) addMatchupRow(t *table, name string, ops []op) error {
	times, err := h.race(ops...)
	if err != nil {
		return err
	}
	uses, err := heapUses(warmHeapUse, ops)
	if err != nil {
		return err
	}
	t.add(name, 1e6*times[0].median(), 1e6*times[1].median(), times[1].over(times[0]).median(),
		uses[0].bytes, uses[1].bytes, uses[0].bytes/uses[1].bytes)
	return nil
}

const (
	summaryName  = "summary"
	summaryAbout = "Our speed as a multiple of the peer's, over the inputs. For allocated bytes a lower ratio is better."
)

func newSummary() *table {
	multiple := func(title string) column { return column{title: title, format: "%.2fx"} }
	t := newTable(whole("Inputs"), multiple("Geometric mean"), multiple("Median"), multiple("Lowest"),
		multiple("Bytes, geometric mean"), multiple("Bytes, highest"))
	t.heading = "Work"
	return t
}

// summarize returns the figures of the summary for the table of a matchup.
func summarize(t *table) []float64 {
	speed, bytes := t.column(speedColumn), t.column(bytesColumn)
	return []float64{
		float64(len(t.rows)), speed.geometricMean(), speed.median(), slices.Min(speed),
		bytes.geometricMean(), slices.Max(bytes),
	}
}

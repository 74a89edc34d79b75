package main

import "github.com/gocodable/gocodable/bench/corpus"

// speedTable races every library at a task, and tabulates our speed as a
// multiple of each other's.
func (h *harness) speedTable(work task, inputs []corpus.Input) (*table, error) {
	columns := []column{whole("MB/s")}
	for _, peer := range everyLibrary[1:] {
		columns = append(columns, ratio("vs "+peer.name))
	}
	t := newTable(columns...)
	return t, h.each(inputs, func(in corpus.Input) error {
		ops, err := work.ops(in, everyLibrary...)
		if err != nil {
			return err
		}
		times, err := h.race(ops...)
		if err != nil {
			return err
		}
		figures := []float64{throughput(in, times[0])}
		for _, peer := range times[1:] {
			figures = append(figures, peer.over(times[0]).median())
		}
		t.add(in.Name, figures...)
		return nil
	})
}

// throughput is in megabytes of the input document per second.
func throughput(in corpus.Input, seconds series) float64 {
	return megabytes(len(in.Data)) / seconds.median()
}

func megabytes[N int | float64](bytes N) float64 { return float64(bytes) / 1e6 }

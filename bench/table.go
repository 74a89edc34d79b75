package main

import (
	"fmt"
	"slices"
	"strings"
)

// A column describes one figure of each row.
type column struct {
	title  string
	format string
	mean   bool // whether the table ends with its geometric mean
}

func ratio(title string) column  { return column{title: title, format: "%.2fx", mean: true} }
func whole(title string) column  { return column{title: title, format: "%.0f"} }
func amount(title string) column { return column{title: title, format: "%.2f"} }

// A table holds one row of figures per input.
type table struct {
	heading string // of the rows' names
	columns []column
	rows    []row
}

type row struct {
	name    string
	figures []float64
}

func newTable(columns ...column) *table { return &table{heading: "Input", columns: columns} }

func (t *table) add(name string, figures ...float64) {
	t.rows = append(t.rows, row{name, figures})
}

// String returns the table in Markdown, padded to read well as plain text too.
func (t *table) String() string {
	lines := t.cells()
	widths := make([]int, len(lines[0]))
	for _, line := range lines {
		for i, cell := range line {
			widths[i] = max(widths[i], len(cell))
		}
	}
	rule := []string{strings.Repeat("-", widths[0])}
	for _, width := range widths[1:] {
		rule = append(rule, strings.Repeat("-", width-1)+":")
	}

	var out strings.Builder
	for _, line := range slices.Insert(lines, 1, rule) {
		fmt.Fprintf(&out, "| %-*s |", widths[0], line[0])
		for i := 1; i < len(line); i++ {
			fmt.Fprintf(&out, " %*s |", widths[i], line[i])
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// cells returns the text of the header, the rows and the means.
func (t *table) cells() [][]string {
	header, means := []string{t.heading}, []string{"Geometric mean"}
	for i, c := range t.columns {
		header = append(header, c.title)
		mean := ""
		if c.mean {
			mean = fmt.Sprintf(c.format, t.column(i).geometricMean())
		}
		means = append(means, mean)
	}
	lines := [][]string{header}
	for _, r := range t.rows {
		line := []string{r.name}
		for i, c := range t.columns {
			line = append(line, fmt.Sprintf(c.format, r.figures[i]))
		}
		lines = append(lines, line)
	}
	if len(t.rows) > 1 && slices.ContainsFunc(t.columns, func(c column) bool { return c.mean }) {
		lines = append(lines, means)
	}
	return lines
}

// column returns one figure of every row.
func (t *table) column(i int) series {
	var figures series
	for _, r := range t.rows {
		figures = append(figures, r.figures[i])
	}
	return figures
}

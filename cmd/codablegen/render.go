package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"go/format"
	"text/template"
)

//go:embed output.tmpl
var outputText string

var outputTemplate = template.Must(template.New("output").Parse(header + "\n\n" + outputText))

func (f *file) render() ([]byte, error) {
	var code bytes.Buffer
	if err := outputTemplate.Execute(&code, f); err != nil {
		return nil, err
	}
	formatted, err := format.Source(code.Bytes())
	return withLineNumbers(formatted), err
}

// withLineNumbers gives each CodingGenerated method the number of its own line, by which it
// notices that the code above it has been edited.
func withLineNumbers(code []byte) []byte {
	lines := bytes.SplitAfter(code, []byte("\n"))
	for i, line := range lines {
		if start, ok := bytes.CutSuffix(line, []byte(" thisLine {\n")); ok {
			lines[i] = fmt.Appendf(nil, "%s %d {\n", start, i+1)
		}
	}
	return bytes.Join(lines, nil)
}

package main

import (
	"bytes"
	_ "embed"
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
	return format.Source(code.Bytes())
}

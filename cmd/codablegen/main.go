package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// A request is what the command line asks for.
type request struct {
	dir        string
	types      []string
	output     string // a path in dir
	tags       string
	unexported bool
	docs       bool
	check      bool
}

func main() { os.Exit(run(os.Args[1:], os.Stderr)) }

// run returns the exit status: 1 for a failure, and 2 for a bad command line.
func run(args []string, stderr io.Writer) int {
	say := func(message any) { _, _ = fmt.Fprintln(stderr, "codablegen:", message) }
	r, err := parseArgs(args, stderr)
	if errors.Is(err, flag.ErrHelp) {
		return 0
	} else if err != nil {
		say(err)
		return 2
	}
	notes, err := r.execute()
	for _, note := range notes {
		say(note)
	}
	if err != nil {
		say(err)
		return 1
	}
	return 0
}

func parseArgs(args []string, help io.Writer) (r request, err error) {
	flags := flag.NewFlagSet("codablegen", flag.ContinueOnError)
	flags.Func("type", "the `names` of the types, with commas between them", func(list string) error {
		r.types = append(r.types, strings.Fields(strings.ReplaceAll(list, ",", " "))...)
		return nil
	})
	flags.StringVar(&r.output, "output", "", "the `file` to write in the package's folder (default TYPE_codable.go)")
	flags.StringVar(&r.tags, "tags", "", "a `list` of build tags, with commas between them")
	flags.BoolVar(&r.unexported, "unexported", false, "code the structs' own unexported fields too")
	flags.BoolVar(&r.docs, "docs", false, "write no coding methods, but one that gives the doc comments to package schema")
	flags.BoolVar(&r.check, "check", false, "write nothing, and fail if the output is missing or stale")
	flags.SetOutput(io.Discard)
	if err = flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		_, _ = fmt.Fprintln(help, "Usage: go tool codablegen -type Animal,Mood [flags] [folder]")
		flags.SetOutput(help)
		flags.PrintDefaults()
	}
	switch {
	case err != nil:
		return r, fmt.Errorf("%w; -h lists the flags", err)
	case flags.NArg() > 1:
		return r, errors.New("give one folder at most, after the flags")
	case len(r.types) == 0:
		return r, errors.New("name the types, as in -type Animal,Mood")
	case r.docs && r.unexported:
		return r, errors.New("-unexported is for coding methods, and -docs writes none; run the generator once for each")
	}
	suffix := "_codable.go"
	if r.docs {
		suffix = "_docs.go"
	}
	// The go command ignores a file that starts with _.
	name := cmp.Or(r.output, strings.TrimLeft(strings.ToLower(r.types[0])+suffix, "_"))
	if r.output != "" && (name != filepath.Base(name) || filepath.Ext(name) != ".go") {
		return r, fmt.Errorf("-output needs the name of a .go file, without a folder, not %q", name)
	}
	r.dir = cmp.Or(flags.Arg(0), ".")
	r.output = filepath.Join(r.dir, name)
	return r, nil
}

// execute touches the output only once all else has succeeded.
func (r request) execute() (notes []string, err error) {
	old, err := readOutput(r.output)
	if err != nil {
		return nil, err
	}
	code, notes, err := r.generate()
	switch {
	case err != nil || isCurrent(old, code):
		return notes, err
	case r.check && old == nil:
		return notes, fmt.Errorf("%s is missing: run go generate", r.output)
	case r.check:
		return notes, fmt.Errorf("%s is stale: run go generate", r.output)
	}
	return notes, os.WriteFile(r.output, code, 0o666)
}

func (r request) generate() (code []byte, notes []string, err error) {
	p, err := load(r)
	if err != nil {
		return nil, nil, err
	}
	f, err := describe(p, r)
	if err != nil {
		return nil, nil, err
	}
	code, err = f.render()
	return code, f.notes, err
}

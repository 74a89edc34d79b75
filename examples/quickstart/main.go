// Quickstart decodes a team with one hand-written and one synthesized type, and
// then a broken copy, to show the errors. Given a file name, it decodes that.
//
//	go run ./examples/quickstart [team.json]
package main

import (
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// A Team needs no method: its decoding is worked out from its fields.
type Team struct {
	Name    string    `codable:"name"`
	Founded time.Time `codable:"founded,format=date"`
	Members []Person  `codable:"members"`
}

// A Person says for itself how it is decoded.
type Person struct {
	Name  string
	Age   int
	Email string
}

// DecodeFrom joins the errors, so that one fault does not hide the next.
func (p *Person) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode("name", &p.Name),
		c.Decode("age", &p.Age),
		c.DecodeIfPresent("email", &p.Email),
	)
}

//go:embed team.json
var sample string

var breaker = strings.NewReplacer(`2021-04-12`, `last spring`, `28`, `"28"`, `"name": "Grace"`, `"nane": "Grace"`)

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) error {
	switch len(args) {
	case 0:
		if err := show([]byte(sample), out); err != nil {
			return err
		}
		_, faults := jsoncodec.Decode[Team]([]byte(breaker.Replace(sample)))
		_, err := fmt.Fprintf(out, "\nA broken copy gives every fault at once:\n%v\n", faults)
		return err
	case 1:
		data, err := os.ReadFile(args[0])
		if err != nil {
			return err
		}
		return show(data, out)
	}
	return errors.New("usage: quickstart [team.json]")
}

func show(data []byte, out io.Writer) error {
	team, err := jsoncodec.Decode[Team](data)
	if err != nil {
		return err
	}
	lines := []string{fmt.Sprintf("%s, founded in %d", team.Name, team.Founded.Year())}
	for _, p := range team.Members {
		lines = append(lines, fmt.Sprintf("  %+v", p))
	}
	_, err = fmt.Fprintln(out, strings.Join(lines, "\n"))
	return err
}

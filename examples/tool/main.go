// Tool declares a tool for a language model, and takes a call of it as it streams in. It shows
// the arguments while they grow, and answers a bad call with its faults, so that the model can
// try again. The stream is replayed from a file, so no model and no network are needed.
//
//	go run ./examples/tool examples/tool/testdata/good.jsonl
//	go run ./examples/tool examples/tool/testdata/bad.jsonl
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"log"
	"os"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/schema"
)

// The schema and the decoder get the same options, so that they mean the same.
var options = []codable.Option{schema.Portable(), codable.RejectUnknownKeys()}

// A declaration tells the model of a tool.
type declaration struct {
	Name        string        `codable:"name"`
	InputSchema codable.Value `codable:"input_schema"`
}

// An event is one line of the stream. It has the next piece of the arguments' JSON.
type event struct {
	Delta string `codable:"delta"`
}

// A result goes back to the model.
type result struct {
	IsError bool   `codable:"is_error"`
	Content string `codable:"content"`
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: tool stream.jsonl")
	}
	stream, err := os.Open(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	if err := run(os.Stdout, stream); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer, stream io.Reader) error {
	input, err := schema.For[BookTable](options...)
	if err != nil {
		return err
	}
	if err := show(out, "The tool:", declaration{"book_table", input}); err != nil {
		return err
	}
	answer, err := call(receive(out, stream))
	if err != nil {
		return err
	}
	return show(out, "The result to send back:", answer)
}

// receive returns the arguments, and shows what they hold while they arrive.
func receive(out io.Writer, stream io.Reader) (booking BookTable, err error) {
	_, _ = fmt.Fprintln(out, "The call:")
	for now, err := range jsoncodec.FollowChunks[BookTable](deltas(stream), options...) {
		if booking = now.Value; err != nil || now.Done {
			return booking, err
		}
		_, _ = fmt.Fprintf(out, "  %s%s\n", summary(booking), progress(now.Text))
	}
	return booking, nil
}

// deltas yields the pieces of the arguments.
func deltas(stream io.Reader) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for e, err := range jsoncodec.Stream[event](stream) {
			if err != nil { // which is not the model's to correct, and so is not wrapped
				err = errors.New("the stream is broken: " + err.Error())
			}
			if !yield(e.Delta, err) {
				return
			}
		}
	}
}

func summary(b BookTable) string {
	when := "?"
	if !b.Time.IsZero() {
		when = b.Time.Format("Jan 2 15:04")
	}
	return fmt.Sprintf("%q, time %s, guests %d, seating %v, note %q", b.Restaurant, when, b.Guests, b.Seating, b.Note)
}

func progress(arguments []byte) string {
	if path, open := jsoncodec.OpenPath(arguments); open && len(path) > 0 {
		return fmt.Sprintf(" (reading %v)", path)
	}
	return ""
}

// call runs the tool, or tells the model what is wrong with its arguments.
func call(booking BookTable, err error) (result, error) {
	switch faults := codable.Errors(err); {
	case faults != nil:
		// A model finds a value by its path, and has no use for a line and a column.
		content := "Correct these arguments, and call the tool again:"
		for _, fault := range faults {
			content += fmt.Sprintf("\n- %s: %s", cmp.Or(fault.Path.String(), "the call"), fault.Message())
		}
		return result{IsError: true, Content: content}, nil
	case err != nil:
		return result{}, err
	}
	return result{Content: "Booked: " + summary(booking)}, nil
}

func show(out io.Writer, title string, v any) error {
	text, err := jsoncodec.Marshal(v, codable.Indent("  "))
	if err == nil {
		_, err = fmt.Fprintf(out, "%s\n%s\n", title, text)
	}
	return err
}

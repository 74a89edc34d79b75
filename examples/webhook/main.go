// Webhook serves an HTTP endpoint that takes a union of events. It answers bad
// data with status 400 and every fault, as an RFC 9457 problem. A real endpoint
// would check the sender's signature first.
//
//	go run ./examples/webhook &
//	curl localhost:8080/webhook -d '{"type": "order.placed", "id": 7, "items": [{"qty": -1}]}'
package main

import (
	"flag"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

var codec = codable.New(jsoncodec.Backend(), events, codable.MaxSize(1<<20))

func main() {
	addr := flag.String("addr", "localhost:8080", "the `address` to listen on")
	flag.Parse()
	server := http.Server{Addr: *addr, ReadTimeout: 10 * time.Second, Handler: handler(func(e Event) {
		slog.Info("received", "event", fmt.Sprintf("%T%+[1]v", e))
	})}
	slog.Info("listening", "addr", *addr)
	log.Fatal(server.ListenAndServe())
}

// handler passes each sound event to accept.
func handler(accept func(Event)) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /webhook", func(w http.ResponseWriter, r *http.Request) {
		var body request
		if err := codec.Read(r.Body, &body); err != nil {
			slog.Warn("refused", "faults", err) // safe: the messages hold no values
			refuse(w, err)
			return
		}
		accept(body.event)
		w.WriteHeader(http.StatusNoContent)
	})
	return mux
}

// A request is an Event that cannot be null, as an interface alone can.
type request struct{ event Event }

func (r *request) DecodeFrom(d codable.Decoder) error {
	if d.Kind() != codable.KindObject {
		return d.Mismatch(codable.KindObject)
	}
	return d.SingleValue().Decode(&r.event)
}

type problem struct {
	Title  string                   `codable:"title"`
	Status int                      `codable:"status"`
	Errors []*codable.DecodingError `codable:"errors,omitempty"`
}

func refuse(w http.ResponseWriter, err error) {
	p := problem{Status: http.StatusBadRequest, Errors: codable.Errors(err)}
	if p.Errors == nil { // not the data's fault, and not for the sender to see
		p.Status = http.StatusInternalServerError
	}
	p.Title = http.StatusText(p.Status)
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(p.Status)
	if err := codec.Write(w, p); err != nil {
		slog.Warn("answering failed", "err", err)
	}
}

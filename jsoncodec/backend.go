package jsoncodec

import (
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/internal/json/jsonindex"
	"github.com/gocodable/gocodable/jsoncodec/internal/frame"
	"github.com/gocodable/gocodable/storage"
)

// Backend returns the JSON backend, for [codable.New].
func Backend() codable.Backend { return backend{} }

type backend struct{}

func (backend) Name() string { return "json" }

// OffersAllInput tells the engine that Parse begins as it does, so that the engine can skip it.
func (backend) OffersAllInput() {}

func (backend) Parse(data []byte, b *storage.Builder) error {
	if b.OfferJSON(data) {
		return nil
	}
	text, err := b.Text(data)
	if err = parse(text, err, b); err != nil {
		if _, isPartial := storage.Setting[partial](b.Settings()); isPartial && isUnfinished(text) {
			return parseUnfinished(text, b)
		}
	}
	return err
}

// parse takes the text that b has been given as its source, and b's complaint
// about its encoding, if any.
func parse(text []byte, invalid error, b *storage.Builder) error {
	if invalid != nil {
		return explainEncoding(text, invalid)
	}
	if verdict, at := jsonindex.Pass(text, b); verdict != jsonindex.Accepted {
		return explain(text, verdict, at, b)
	}
	return nil
}

func (backend) RawJSON(text []byte) []byte { return frame.First(text) }

func (b backend) Encode(dst []byte, settings *storage.Settings, emit func(storage.Writer) error) ([]byte, error) {
	return b.EncodeReusing(new(storage.Writer), dst, settings, emit)
}

// EncodeReusing is Encode for the engine, which keeps the writer from one call to the next.
func (backend) EncodeReusing(kept *storage.Writer, dst []byte, settings *storage.Settings, emit func(storage.Writer) error) ([]byte, error) {
	w, ok := (*kept).(*jsonevents.Writer)
	if !ok {
		w = new(jsonevents.Writer)
		*kept = w
	}
	return w.Encode(dst, settings, emit)
}

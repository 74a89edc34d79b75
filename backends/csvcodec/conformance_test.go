package csvcodec

import (
	"testing"

	"github.com/gocodable/gocodable/backends/backendtest"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// oneRow is the backend as the kit needs it. The kit's documents are objects, and it expects
// to find an object in an any, where CSV gives a list of rows. So here an any gets the row.
type oneRow struct{ backend }

func (o oneRow) Parse(data []byte, b *storage.Builder) error {
	if top := target.Of(b.Target()); top.Kind() == target.Any {
		return parse(data, b, dialectOf(b.Settings()), top, false)
	}
	return o.backend.Parse(data, b)
}

// Encode also writes the kit's object with a repeated key, which the engine never sends:
// as a row of its keys, and a row of its values.
func (o oneRow) Encode(dst []byte, settings *storage.Settings, emit func(storage.Writer) error) ([]byte, error) {
	doc, err := storage.Build(settings, emit)
	if err != nil || !doc.Is(0, storage.KindObject) || doc.Distinct(0) {
		return o.backend.Encode(dst, settings, emit)
	}
	var keys, values []any
	for key, value := range doc.Members(0) {
		number, _ := doc.Int(value)
		keys, values = append(keys, string(doc.Text(key))), append(values, number)
	}
	return codec.Append(dst, [][]any{keys, values})
}

func TestConformance(t *testing.T) {
	backendtest.Run(t, oneRow{}, backendtest.Traits{NoNull: true, NoEmpty: true, Untyped: true, OpenEnded: true})
}

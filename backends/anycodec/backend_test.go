package anycodec

import (
	"strconv"
	"sync"
	"testing"

	"github.com/gocodable/gocodable/backends/backendtest"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// A shelf stands in for the backend. Its documents are the numbers of the values
// that it keeps.
type shelf struct {
	backend
	mu     sync.Mutex
	values []any
}

func (s *shelf) Encode(dst []byte, settings *storage.Settings, emit func(storage.Writer) error) ([]byte, error) {
	v, err := collect(codec.With(codable.MaxDepth(settings.MaxDepth)), emit)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.values = append(s.values, v)
	return strconv.AppendInt(dst, int64(len(s.values)-1), 10), err
}

func (s *shelf) Parse(data []byte, b *storage.Builder) error {
	i, err := strconv.Atoi(string(data))
	if err != nil {
		return err
	}
	s.mu.Lock()
	v := s.values[i]
	s.mu.Unlock()
	return read(codec, v, b)
}

func TestConformance(t *testing.T) {
	backendtest.Run(t, new(shelf), backendtest.Traits{NotBytes: true})
}

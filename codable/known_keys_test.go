package codable_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/jsoncodec"
)

var withoutFastPaths = codable.Option(model.NewOption(func(c *model.Config) { c.NoFastPaths = true }))

// A scriptedEncoding makes the calls that its seed chooses: mostly its fields in order, but
// also gaps, repeats, other values and other keys.
type scriptedEncoding struct {
	Name  string `json:"name"`
	Note  string `json:"note,omitempty"`
	Count int    `json:"count"`
	Flag  bool   `json:"flag,omitempty"`
	Tags  []int  `json:"tags"`

	seed uint64
}

func (v *scriptedEncoding) EncodeTo(e codable.Encoder) error {
	random := rand.New(rand.NewPCG(v.seed, 1))
	open := e.Keyed
	if random.IntN(2) == 0 {
		open = func() (codable.KeyedEncodingContainer, error) { return e.KeyedBy(v) }
	}
	c, err := open()
	if err != nil {
		return err
	}
	keys := []string{"name", "note", "count", "flag", "tags"}
	fields := []any{&v.Name, &v.Note, &v.Count, &v.Flag, &v.Tags}
	values := []any{"text", "\xff", 7, int64(8), true, 0.5, nil, (*int)(nil), codable.Optional[int]{}, []string{"a", "\xff"}}
	for i, key := range keys {
		switch other := keys[random.IntN(len(keys))]; random.IntN(24) {
		case 0:
			continue
		case 1:
			err = errors.Join(err, c.Encode(other, 1))
		case 2:
			err = errors.Join(err, c.NestedKeyed(other, nil))
		case 3:
			err = errors.Join(err, c.Encode("extra", 1))
		case 4:
			err = errors.Join(err, codable.EncodeFields(e, struct {
				Note int `json:"note"`
			}{}))
		case 5:
			_, _ = e.KeyedBy(v)
		case 6, 7, 8:
			err = errors.Join(err, c.Encode(key, values[random.IntN(len(values))]))
			continue
		case 9:
			err = errors.Join(err, c.EncodeIfPresent(key, values[random.IntN(len(values))]))
			continue
		}
		err = errors.Join(err, c.Encode(key, fields[i]))
	}
	return err
}

func TestAMethodsKeysAreCheckedWhateverItWroteBefore(t *testing.T) {
	duplicates := 0
	for seed := range uint64(2000) {
		for _, backend := range []codable.Backend{jsoncodec.Backend(), cborcodec.Backend()} {
			v := &scriptedEncoding{Name: "n", Note: "x"[:seed%2], Flag: seed%3 == 0, seed: seed}
			want, wantErr := codable.New(backend, withoutFastPaths).Marshal(v)
			got, err := codable.New(backend).Marshal(v)
			require.Equal(t, string(want), string(got), "seed %d", seed)
			require.Equal(t, fmt.Sprint(wantErr), fmt.Sprint(err), "seed %d", seed)
			if errors.Is(err, codable.ErrDuplicateKey) {
				duplicates++
			}
		}
	}
	assert.Greater(t, duplicates, 100)
}

func TestPeekingLeavesNoUnknownKeys(t *testing.T) {
	ruleCheck(t, `{"spec":{"meta":{"version":"1","name":"n"}}}`, ruleKeyed(func(c codable.KeyedContainer) error {
		spec, _ := c.NestedKeyed("spec")
		meta, _ := spec.NestedKeyed("meta")
		require.NoError(t, meta.Decode("version", new(string)))
		return c.Decode("spec", new(struct {
			Meta struct{ Version, Name string }
		}))
	}), nil, strict)
}

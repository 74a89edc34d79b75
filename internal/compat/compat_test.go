package compat_test

import (
	"errors"
	"flag"
	"math/big"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/compat/generated"
	"github.com/gocodable/gocodable/jsoncodec"
)

var freeze = flag.String("freeze", "", "write every specimen into this new `folder` of testdata")

// fileCounts has the number of files in each release's folder, so that none goes missing unnoticed.
var fileCounts = map[string]int{"release1": 153, "release2": 552}

// codecs has the format of each file extension.
var codecs = map[string]*codable.Codec{
	"json":    codable.New(jsoncodec.Backend()),
	"json5":   codable.New(json5codec.Backend()),
	"yaml":    codable.New(yamlcodec.Backend()),
	"toml":    codable.New(tomlcodec.Backend()),
	"cbor":    codable.New(cborcodec.Backend()),
	"msgpack": codable.New(msgpackcodec.Backend()),
	"plist":   codable.New(plistcodec.Backend()),
	"bplist":  codable.New(plistcodec.Backend(), plistcodec.Binary()),
	"csv":     codable.New(csvcodec.Backend()),
	"xml":     codable.New(xmlcodec.Backend()),
	"form":    codable.New(formcodec.Backend()),
	"env":     codable.New(envcodec.Backend()),
}

// A frozenFile is a specimen as one release wrote it in one format.
type frozenFile struct {
	specimen
	release, extension string
	data               []byte
}

// forEachFile runs check on every file of a release.
func forEachFile(t *testing.T, release string, check func(t *testing.T, file frozenFile)) {
	entries, err := os.ReadDir(filepath.Join("testdata", release))
	require.NoError(t, err)
	require.Len(t, entries, fileCounts[release])
	all := slices.Concat(specimens, secondSpecimens)
	for _, entry := range entries {
		t.Run(release+"/"+entry.Name(), func(t *testing.T) {
			name, extension, _ := strings.Cut(entry.Name(), ".")
			index := slices.IndexFunc(all, func(s specimen) bool { return s.name == name })
			require.NotEqual(t, -1, index, "the file has no specimen")
			data, err := os.ReadFile(filepath.Join("testdata", release, entry.Name()))
			require.NoError(t, err)
			check(t, frozenFile{all[index], release, extension, data})
		})
	}
}

// reading returns the first of the specimen's readings that concerns the file, or else the plain one.
func (f frozenFile) reading() reading {
	for _, r := range f.readings {
		if (r.release == "" || r.release == f.release) && (r.in == "" || slices.Contains(strings.Fields(r.in), f.extension)) {
			if r.gives == nil {
				r.gives = f.value
			}
			return r
		}
	}
	return reading{gives: f.value}
}

func TestReleasedFilesAreRead(t *testing.T) {
	for release := range fileCounts {
		forEachFile(t, release, func(t *testing.T, file frozenFile) {
			r := file.reading()
			codec := codecs[file.extension].With(file.options...).With(codable.RejectUnknownKeys()).With(r.step...)
			got := reflect.New(reflect.TypeOf(r.gives))
			require.NoError(t, codec.Unmarshal(file.data, got.Interface()))
			assert.Equal(t, canonical(r.gives), canonical(got.Elem().Interface()))
		})
	}
}

// A program on the first release must be able to read what a later one writes.
func TestDocumentedOutputIsUnchanged(t *testing.T) {
	forEachFile(t, "release1", func(t *testing.T, file frozenFile) {
		written, err := codecs[file.extension].With(file.options...).Marshal(file.value)
		require.NoError(t, err)
		if !file.mayBeWrittenOtherwise {
			assert.Equal(t, string(file.data), string(written))
		}
	})
}

func TestFreeze(t *testing.T) {
	if *freeze == "" {
		t.Skip("runs only with -freeze")
	}
	folder := filepath.Join("testdata", *freeze)
	require.NoError(t, os.Mkdir(folder, 0o755))
	for _, s := range slices.Concat(specimens, secondSpecimens) {
		for extension, codec := range codecs {
			if s.only != nil && !slices.Contains(s.only, extension) || slices.Contains(s.notIn, extension) {
				continue
			}
			data, err := codec.With(s.options...).Marshal(s.value)
			if errors.Is(err, codable.ErrUnsupported) {
				continue
			}
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(filepath.Join(folder, s.name+"."+extension), data, 0o644))
		}
	}
}

// canonical replaces the values that have several forms in memory by their text.
func canonical(v any) any {
	switch v := v.(type) {
	case dynamic:
		return []any{v.Value.String(), v.Raw, v.Some, v.Missing}
	case field[codable.Value]:
		return v.V.String()
	case field[*big.Rat]:
		return v.V.String()
	case field[time.Time]:
		return v.V.UTC()
	case bigNumbers:
		exact, _ := v.Float.Rat(new(big.Rat))
		return []any{v.Uint64, v.Int.String(), v.Negative.String(), exact.String(), v.Decimal.String(), v.Third.String(), v.Number}
	}
	return v
}

func TestReleasedGeneratedCodeAppliesTags(t *testing.T) {
	const input = `{"author": "ada", "number": "A-1", "priority": 3, "placed": 0, "ship": {}, "lines": {"items": [[1]]},
		"codes": 7, "due": "2024-02-29T00:00:00Z", "wallet": {"owner": "ada"}, "receipt": {}, "by_status": {}, "more": 6}`
	var order generated.Order
	err := jsoncodec.Unmarshal([]byte(input), &order)

	var paths []string
	for _, fault := range codable.Errors(err) {
		paths = append(paths, fault.Path.String())
	}
	assert.Equal(t, []string{"priority", "ship.city", "lines.items[0][0]", "wallet.cents"}, paths)
	assert.Equal(t, "A-1", order.ID)
	assert.Equal(t, generated.Open, order.Status)
	assert.Equal(t, []int{7}, order.Codes)
	assert.Equal(t, map[string]int{"more": 6}, order.Extra)
}

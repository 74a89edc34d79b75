package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"

	"go.yaml.in/yaml/v4"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/bench/compare"
	"github.com/gocodable/gocodable/bench/corpus"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func init() {
	register(suite{
		name:  "yaml-corpus",
		order: 102,
		about: "Decoding the corpus, written as YAML, into structs and into any, against go.yaml.in/yaml/v4.",
		run:   runYAMLCorpus,
	})
	register(suite{
		name:  "yaml-samples",
		order: 103,
		about: "The same for each folder of real files in $CODABLE_TESTDATA/samples/yaml. " +
			"A file counts if it is one document and both libraries read it.",
		run: runYAMLSamples,
	})
}

// A yamlFile is a document, and a struct type for all of it.
type yamlFile struct {
	data []byte
	typ  reflect.Type
}

func newYAMLFile(data []byte) (yamlFile, error) {
	v, err := yamlcodec.Decode[codable.Value](data)
	return yamlFile{data, inferType([]codable.Value{v})}, err
}

func (f yamlFile) newStruct() any { return reflect.New(f.typ).Interface() }
func (yamlFile) newAny() any      { return new(any) }

var yamlTargets = []func(yamlFile) any{yamlFile.newStruct, yamlFile.newAny}

func newYAMLFilesTable() *table {
	return newTable(whole("Files"), whole("Structs MB/s"), ratio("Structs vs yaml/v4"), whole("any MB/s"), ratio("any vs yaml/v4"))
}

// raceYAML adds a row for decoding all the files, one after the other.
func raceYAML(h *harness, t *table, name string, files []yamlFile) error {
	size := 0
	for _, f := range files {
		size += len(f.data)
	}
	figures := []float64{float64(len(files))}
	for _, newTarget := range yamlTargets {
		decodeAll := func(decode func([]byte, any) error) op {
			return func() (err error) {
				for _, f := range files {
					err = errors.Join(err, decode(f.data, newTarget(f)))
				}
				return err
			}
		}
		times, err := h.race(
			decodeAll(func(data []byte, dst any) error { return yamlcodec.Unmarshal(data, dst) }),
			decodeAll(func(data []byte, dst any) error { return yaml.Load(data, dst) }),
		)
		if err != nil {
			return err
		}
		figures = append(figures, float64(size)/1e6/times[0].median(), times[1].over(times[0]).median())
	}
	t.add(name, figures...)
	return nil
}

func runYAMLCorpus(h *harness) (*table, error) {
	inputs, err := corpus.All()
	if err != nil {
		return nil, err
	}
	t := newYAMLFilesTable()
	return t, h.each(inputs, func(in corpus.Input) error {
		data, err := jsonToYAML(in.Data)
		if err != nil {
			return err
		}
		f, err := newYAMLFile(data)
		if err != nil {
			return err
		}
		for _, newTarget := range yamlTargets {
			if err := checkAgainstV4(data, newTarget(f), newTarget(f)); err != nil {
				return err
			}
		}
		return raceYAML(h, t, in.Name, []yamlFile{f})
	})
}

func jsonToYAML(data []byte) ([]byte, error) {
	v, err := jsoncodec.Decode[codable.Value](data)
	if err != nil {
		return nil, err
	}
	return yamlcodec.Marshal(v)
}

// checkAgainstV4 compares the libraries' results as JSON, since in an any they have
// different types for an integer.
func checkAgainstV4(data []byte, ours, theirs any) error {
	if err := errors.Join(yamlcodec.Unmarshal(data, ours), yaml.Load(data, theirs)); err != nil {
		return err
	}
	var asJSON [2]any
	for i, result := range []any{theirs, ours} {
		text, err := json.Marshal(result)
		if err = errors.Join(err, json.Unmarshal(text, &asJSON[i])); err != nil {
			return err
		}
	}
	return compare.Values(asJSON[0], asJSON[1])
}

func runYAMLSamples(h *harness) (*table, error) {
	t, root := newYAMLFilesTable(), os.Getenv("CODABLE_TESTDATA")
	if root == "" {
		return t, nil
	}
	root = filepath.Join(root, "samples", "yaml")
	folders, err := os.ReadDir(root)
	if err != nil {
		return nil, err
	}
	for _, folder := range folders {
		if !folder.IsDir() || !h.filter.MatchString(folder.Name()) {
			continue
		}
		files, err := readYAMLSamples(filepath.Join(root, folder.Name()))
		if err == nil {
			err = raceYAML(h, t, folder.Name(), files)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", folder.Name(), err)
		}
	}
	return t, nil
}

// readYAMLSamples returns the files of a folder that both libraries can decode. It
// does not compare their results, which differ by design on dates and custom tags.
func readYAMLSamples(folder string) (files []yamlFile, err error) {
	paths, _ := filepath.Glob(filepath.Join(folder, "*.y*ml"))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		f, refusal := newYAMLFile(data)
		for _, newTarget := range yamlTargets {
			refusal = errors.Join(refusal, yamlcodec.Unmarshal(data, newTarget(f)), yaml.Load(data, newTarget(f)))
		}
		if refusal == nil {
			files = append(files, f)
		}
	}
	return files, nil
}

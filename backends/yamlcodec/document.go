package yamlcodec

import (
	"fmt"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// Document picks one of the documents of the input, for [Decode], [Unmarshal] and package
// edit. The index counts from 0, and includes empty documents. The others are not parsed.
func Document(index int) codable.Option { return codable.BackendOption(documentIndex(index)) }

type documentIndex int

// chosenDocument returns the part of text that the settings ask for.
func chosenDocument(text string, settings *storage.Settings) (start, end int, err error) {
	index, isChosen := storage.Setting[documentIndex](settings)
	if !isChosen {
		return 0, len(text), nil
	}
	count := 0
	for ; start < len(text); start = end {
		var f frame
		f.scan(text[start:], true)
		if end = start + f.size; f.hasDocument {
			if count++; count-1 == int(index) {
				return start, end, nil
			}
		}
	}
	if index == 0 { // an input without a document is an empty one
		return 0, len(text), nil
	}
	return 0, 0, fmt.Errorf("there is no document with index %d, as the input has %d", index, count)
}

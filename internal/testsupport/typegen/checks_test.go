package typegen_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/typegen"
	"github.com/gocodable/gocodable/jsoncodec"
)

func TestEveryPrefixOfAGoodDocumentDecodes(t *testing.T) {
	// With repeated keys, a finished value may be bad and yet be overruled later.
	forEachSeed(t, 150, func(t *testing.T, seed uint64, _ codable.Backend) {
		tr := newTrial(t, typegen.New(seed, typegen.All&^typegen.RepeatedKeys), jsoncodec.Backend())
		for _, document := range tr.documents()[:3] {
			tr.use(tr.scenario.Shuffle(document))
			whole := tr.decode()
			withOption := tr.decode(jsoncodec.Partial())
			tr.requireSameResult(whole, withOption)
			require.Equal(t, lines(codable.Errors(whole.Err)), lines(codable.Errors(withOption.Err)))
			if whole.Err != nil || document.Kind == codable.KindInvalid {
				continue
			}
			for tr.input = tr.input[:len(tr.input)-1]; len(tr.input) > 0; tr.input = tr.input[:len(tr.input)-1] {
				require.NoError(t, tr.codec.With(jsoncodec.Partial()).Unmarshal(tr.input, tr.scenario.Target()))
				_, isOpen := jsoncodec.OpenPath(tr.input)
				require.True(t, isOpen)
			}
		}
	})
}

// Where decoding accepts a document, the same type without its constraints must agree.
func TestConstraintsOnlyRefuse(t *testing.T) {
	const changeWhatIsRead = typegen.Lossy | typegen.Unions | typegen.Presence
	forEachTrial(t, typegen.All&^changeWhatIsRead, func(t *trial) {
		unchecked := t.scenario.Without(typegen.Constraints)
		for _, document := range t.documents() {
			t.use(document)
			if checked := t.decode(); checked.Err == nil {
				t.requireSameResult(typegen.Decode(unchecked.Codec(t.backend), t.input, unchecked.Target()), checked)
			}
		}
	})
}

func TestAnEmptyPatchChangesNothing(t *testing.T) {
	forEachTrial(t, typegen.All&^(typegen.Tuples|typegen.Layout), func(t *trial) {
		target := t.scenario.Value()
		before := typegen.Dump(target)
		t.use(&typegen.Node{Kind: codable.KindObject})
		patched := t.decodeInto(target, codable.Patch())
		require.NoError(t, patched.Err)
		require.Equal(t, before, patched.Value)

		for _, document := range t.documents() {
			t.use(document)
			t.decodeInto(t.scenario.Value(), codable.Patch())
		}
	})
}

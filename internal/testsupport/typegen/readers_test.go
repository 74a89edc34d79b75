package typegen_test

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/typegen"
	"github.com/gocodable/gocodable/mirror"
	"github.com/gocodable/gocodable/storage/target"
)

// Whatever reads a type must agree with the decoder about it. These tests are for Check, Validate,
// the mirror, and what package target tells a backend. The same random types are given to
// the other readers in the tests of packages schema and config, and to the calls that generated
// code makes in TestKeyedByAgreesWithTheEngine.

// requireEnough fails a property that has held only because it was hardly ever put to the test.
func requireEnough(t *testing.T, count, least int) {
	if os.Getenv("CODABLE_SEED") == "" {
		require.GreaterOrEqual(t, count, least)
	}
}

func TestCheckAcceptsWhatDecodes(t *testing.T) {
	forEachTrial(t, typegen.All, func(t *trial) {
		require.NoError(t, t.codec.Check(t.scenario.Target()))
	})
}

func TestValidateAcceptsWhatIsWrittenOrDecoded(t *testing.T) {
	// A dropped or ignored value leaves a zero, which Validate cannot tell from one that was given.
	// So does an absent struct that is not zero as a whole, because it has got its defaults.
	const leaveZeros = typegen.Lossy | typegen.Dialects | typegen.Defaults
	forEachTrial(t, typegen.All, func(t *trial) {
		require.NoError(t, codable.Validate(t.scenario.Value(), t.scenario.Options()...))
	})
	forEachTrial(t, typegen.All&^leaveZeros, func(t *trial) {
		for _, document := range t.documents() {
			t.use(document)
			if decoded := t.scenario.Target(); t.decodeInto(decoded).Err == nil {
				require.NoError(t, codable.Validate(decoded, t.scenario.Options()...))
			}
		}
	})
}

// The same type without its constraints takes the value in, so that Validate can be given it.
func TestValidateRefusesWhatAConstraintDoes(t *testing.T) {
	// Validate takes the zero in an optional field, and a nil, for an absent key.
	const mayBeAbsent = typegen.Presence | typegen.ForeignTags | typegen.Dialects
	const changeWhatIsRead = typegen.Lossy | typegen.Unions | typegen.Methods
	refused := 0
	forEachTrial(t, typegen.All&^(mayBeAbsent|changeWhatIsRead), func(t *trial) {
		unchecked := t.scenario.Without(typegen.Constraints)
		documents := t.documents()
		for _, change := range typegen.Changes(documents[0]) {
			documents = append(documents, change.Document)
		}
		for _, document := range documents {
			t.use(document)
			value, faults := unchecked.Target(), codable.Errors(t.decode().Err)
			if faults == nil || faults[0].Rule == "nonnull" || typegen.Decode(unchecked.Codec(t.backend), t.input, value).Err != nil {
				continue
			}
			checked := reflect.ValueOf(value).Convert(reflect.PointerTo(t.scenario.Type)).Interface()
			require.Error(t, codable.Validate(checked, t.scenario.Options()...), "the decoder says %v", faults[0])
			refused++
		}
	})
	requireEnough(t, refused, 10)
}

// eachMember calls visit for each member and element of n that the shape has a field for, and
// requires that it has one wherever the engine decides on the keys.
func (t *trial) eachMember(n *typegen.Node, s target.Shape, path codable.Path, visit func(parent *typegen.Node, i int, f target.Field, path codable.Path)) {
	if s.Kind() == target.Unknown || s.Kind() == target.Any || s.Kind() == target.Union || s.SharesKeysWithMethods() {
		return
	}
	for i, child := range n.Children {
		f, at := target.Field{Shape: s.Elem(), Optional: true}, path.Index(i)
		if n.Kind == codable.KindObject {
			var ok bool
			f, ok = s.Member(child.Key)
			at = path.Key(child.Key)
			require.True(t, ok, "no field has %v, which was written", at)
		} else if s.Kind() == target.Tuple {
			f = s.Fields()[i]
		}
		visit(n, i, f, at)
		t.eachMember(child, f.Shape, at, visit)
	}
}

func TestATargetDescribesWhatTheEngineWritesAndReads(t *testing.T) {
	containers := map[target.Kind]codable.Kind{
		target.List: codable.KindArray, target.Tuple: codable.KindArray, target.Map: codable.KindObject, target.Struct: codable.KindObject,
	}
	forEachTrial(t, typegen.All&^(typegen.Lossy|typegen.Layout), func(t *trial) {
		document := t.documents()[0]
		t.eachMember(document, target.Of(t.codec.Target(t.scenario.Type)), nil, func(parent *typegen.Node, i int, f target.Field, path codable.Path) {
			t.use(document)
			switch n, kind := parent.Children[i], f.Shape.Kind(); {
			case n.IsNull():
				standsForAbsent := parent.Kind == codable.KindArray && f.Declared && f.Optional // in a tuple
				require.True(t, f.Shape.Nullable() || kind == target.Unknown || standsForAbsent, "%v is written as null", path)
			case kind.IsScalar() && !f.Shape.IsByteArray():
				require.Equal(t, codable.KindInvalid, n.Kind, "%v is no scalar", path)
			case containers[kind] != codable.KindInvalid:
				require.Equal(t, containers[kind], n.Kind, "%v", path)
			}
			if parent.Kind == codable.KindObject && !f.Optional {
				all := parent.Children
				parent.Children = slices.Delete(slices.Clone(all), i, i+1)
				t.use(document)
				require.Error(t, t.decode().Err, "%v is not required", path)
				parent.Children = all
			}
		})
	})
}

// A key path follows the Go value, which has no step for the tag of a union, nor for a key that
// only a method or a function knows.
func TestTheMirrorSetsWhatTheDecoderReads(t *testing.T) {
	const haveOtherPaths = typegen.Unions | typegen.Methods | typegen.Layout
	// A lossy field drops a bad value, where Set refuses it, and to an any the text 12 is a number.
	const readTextOtherwise = typegen.Lossy | typegen.Dynamic
	set := 0
	forEachTrial(t, typegen.All&^(haveOtherPaths|readTextOtherwise), func(t *trial) {
		if t.scenario.HasOption(typegen.IntervalFuncs) {
			return
		}
		document := t.documents()[0]
		for _, change := range typegen.Changes(document) {
			t.use(change.Document)
			want := t.decode()
			if _, isBytes := change.Value.([]byte); isBytes || want.Err != nil {
				continue
			}
			t.use(document)
			got := t.scenario.Target()
			require.NoError(t, t.decodeInto(got).Err)
			text := fmt.Sprint(change.Value)
			if instant, ok := change.Value.(time.Time); ok {
				text = instant.Format(time.RFC3339)
			}
			err := mirror.Tag(t.backend.Name()).Set(got, change.Path.String(), text, t.scenario.Options()...)
			require.NoError(t, err, "%v=%v", change.Path, change.Value)
			require.Equal(t, want.Value, typegen.Dump(got), "%v=%v", change.Path, change.Value)
			set++
		}
	})
	requireEnough(t, set, 300)
}

// Describe and Get know no options of a call, and give no key to a field that has
// several. So the features that make those are left out.
func TestTheMirrorDescribesWhatIsWritten(t *testing.T) {
	const unknownToMirror = typegen.KeyStrategies | typegen.Layout | typegen.Dialects | typegen.Methods | typegen.Unions | typegen.Rest | typegen.Tuples | typegen.Replacements
	forEachTrial(t, typegen.All&^unknownToMirror, func(t *trial) {
		tag, value := mirror.Tag(t.backend.Name()), t.scenario.Value()
		fields, err := tag.Describe(t.scenario.Type)
		require.NoError(t, err)
		document, err := typegen.DocumentOf(t.codec, value)
		require.NoError(t, err)
		t.use(document)

		for _, member := range document.Children {
			startsWithKey := func(f mirror.Field) bool { return f.Key == member.Key || strings.HasPrefix(f.Key, member.Key+".") }
			require.True(t, slices.ContainsFunc(fields, startsWithKey), "no field has the key %q, which was written", member.Key)
		}
		for _, f := range fields {
			want, err := reflect.ValueOf(value).Elem().FieldByIndexErr(f.Index)
			if err != nil {
				continue // it lies behind a nil pointer
			}
			for _, key := range append(f.Aliases, f.Key) {
				got, err := tag.Get(value, key)
				require.NoError(t, err)
				require.Equal(t, typegen.Dump(want.Interface()), typegen.Dump(got), key)
			}
			if f.Required {
				_, err := codable.Decode[codable.Value](t.codec.With(codable.StartAt(f.Key)), t.input)
				require.NoError(t, err, "a required key was not written")
			}
		}
	})
}

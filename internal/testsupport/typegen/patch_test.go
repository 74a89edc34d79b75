package typegen_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/testsupport/typegen"
)

func TestAFailedPatchChangesNothing(t *testing.T) {
	failures := 0
	forEachTrial(t, typegen.All, func(t *trial) {
		for _, document := range t.documents() {
			t.use(document)
			target := t.scenario.Value()
			// The copy has the target's pointers, maps and slices, so it shows a write to
			// memory that the target has since let go of.
			sharing := mem.AddressableCopy(reflect.ValueOf(target).Elem()).Addr().Interface()
			before := typegen.Dump(target)
			if patched := t.decodeInto(target, codable.Patch()); patched.Err != nil {
				failures++
				require.Equal(t, before, patched.Value)
				require.Equal(t, before, typegen.Dump(sharing))
			}
		}
	})
	t.Logf("%d patches failed", failures)
}

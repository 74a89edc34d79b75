package compare_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/bench/compare"
)

func TestValues(t *testing.T) {
	type original struct{ IDs []int64 }
	type twin struct{ IDs []int64 }
	now := time.Unix(1e9, 0)

	for _, tt := range []struct {
		name      string
		want, got any
		err       string
	}{
		{"twin", &original{[]int64{1}}, &twin{[]int64{1}}, ""},
		{"integer in any", []any{1.0, nil}, []any{int64(1), nil}, ""},
		{"same instant", now, now.UTC(), ""},
		{"other instant", now, now.Add(1), "value: want 2001"},
		{"other number in any", []any{1.5}, []any{int64(1)}, "value[0]: want 1.5, got 1"},
		{"typed integers are exact", original{[]int64{1 << 60}}, twin{[]int64{1<<60 + 1}}, "value.IDs[0]: want"},
		{"length", []int{1}, []int{1, 2}, "want length 1, got 2"},
		{"nil is not empty", []int{}, []int(nil), "got []int(nil)"},
		{"nil pointer", new(0), (*int)(nil), "want int, got invalid"},
		{"missing key", map[string]any{"a": nil}, map[string]any{"b": nil}, "value[a]"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			err := compare.Values(tt.want, tt.got)
			if tt.err == "" {
				require.NoError(t, err)
			} else {
				require.ErrorContains(t, err, tt.err)
			}
		})
	}
}

package tomlcodec_test

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

func FuzzStrings(f *testing.F) {
	for _, s := range []string{"", `"`, "'''", "\n\"\"\"", "\\\n", "\r\n\x00\u0085", "\n\""} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if !utf8.ValidString(s) {
			t.Skip()
		}
		want := table{s: table{s: s, s + "s": []any{s}}}
		require.Equal(t, want, decode[table](t, encode(t, want)))
	})
}

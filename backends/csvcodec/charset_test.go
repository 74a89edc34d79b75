package csvcodec_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"

	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/codable"
)

func TestCharsetRefusesBytesThatItLacks(t *testing.T) {
	type row struct{ Name string }
	windows := csvcodec.Charset(charmap.Windows1252)
	got, err := csvcodec.Decode[[]row]([]byte("Name\nRen\xe9\n"), windows)
	require.NoError(t, err)
	assert.Equal(t, []row{{"René"}}, got)

	const lacking = "Name\nRen\x81\n"
	_, err = csvcodec.Decode[[]row]([]byte(lacking), windows)
	assert.ErrorContains(t, err, "not in the expected encoding (line 2, column 4)")
	var errs []error
	for _, err := range csvcodec.Stream[row](strings.NewReader(lacking), windows) {
		errs = append(errs, err)
	}
	require.Len(t, errs, 1)
	assert.ErrorIs(t, errs[0], codable.ErrSyntax)
}

package formcodec_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/formcodec"
)

func TestDefaultInTheFormTag(t *testing.T) {
	type query struct {
		Page  int      `form:"page,default=1"`
		Exact bool     `form:"exact,default=true"`
		IDs   []int    `form:"ids,default=1;2"`
		Sort  []string `form:"sort,default=a|b"`
	}
	got, err := formcodec.Decode[query]([]byte("page="))
	require.NoError(t, err)
	assert.Equal(t, query{1, true, []int{1, 2}, []string{"a|b"}}, got)

	got, err = formcodec.Decode[query]([]byte("page=0&exact=false&ids=3&sort=c"))
	require.NoError(t, err)
	assert.Equal(t, query{0, false, []int{3}, []string{"c"}}, got)
}

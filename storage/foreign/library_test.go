package foreign_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/storage/foreign"
	"github.com/gocodable/gocodable/storage/policy"
)

func TestPoliciesAddUp(t *testing.T) {
	type record struct {
		Data []byte `json:"d"`
		List []int
	}
	data, err := jsoncodec.Marshal(record{Data: []byte{1}},
		foreign.Policies(policy.Types{}, policy.Values{BytesAsLists: true}),
		foreign.Policies(policy.Types{}, policy.Values{NilAsEmpty: true}))
	require.NoError(t, err)
	assert.Equal(t, `{"d":[1],"List":[]}`, string(data))
}

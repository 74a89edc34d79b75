package yamlcodec_test

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
)

var goYAML = codable.New(yamlcodec.Backend(), yamlcodec.LikeGoYAML())

// A mebibytes is held in bytes, and has the methods of go-yaml v2.
type mebibytes int64

func (m mebibytes) MarshalYAML() (any, error) { return int64(m >> 20), nil }

func (m *mebibytes) UnmarshalYAML(unmarshal func(any) error) error {
	var count int64
	err := unmarshal(&count)
	*m = mebibytes(count << 20)
	return err
}

func TestLikeGoYAMLKeepsWhatOnlyUnexportedFieldsHold(t *testing.T) {
	data, err := goYAML.Marshal(struct {
		Set, Unset netip.Addr `yaml:",omitempty"`
	}{Set: netip.MustParseAddr("192.0.2.1")})
	require.NoError(t, err)
	assert.Equal(t, "set: \"192.0.2.1\"\n", string(data))
}

type labelName string

func (l *labelName) UnmarshalYAML(unmarshal func(any) error) error {
	if err := unmarshal((*string)(l)); err != nil || !strings.Contains(string(*l), "-") {
		return err
	}
	return errors.New("not a label")
}

func TestMethodsOfKeys(t *testing.T) {
	_, err := codable.Decode[map[labelName]int](goYAML, []byte("ok: 1\nnot-ok: 2"))
	assert.Equal(t, 2, codable.Errors(err)[0].Position.Line)
	assert.ErrorContains(t, err, "not a label")
}

type oddForm struct{}

func (oddForm) MarshalYAML() string      { return "" }
func (*oddForm) UnmarshalYAML(any) error { return nil }

func TestAMethodOfUnknownFormIsRefused(t *testing.T) {
	_, err := goYAML.Marshal(oddForm{})
	assert.ErrorContains(t, err, "cannot call the MarshalYAML")
	_, err = codable.Decode[oddForm](goYAML, []byte("{}"))
	assert.ErrorContains(t, err, "cannot call the UnmarshalYAML")
}

func ExampleLikeGoYAML() {
	type Cache struct {
		MaxSize mebibytes // has MarshalYAML and UnmarshalYAML
	}
	cache, err := yamlcodec.Decode[Cache]([]byte("maxsize: 5"), yamlcodec.LikeGoYAML())
	fmt.Println(cache.MaxSize, err)
	// Output: 5242880 <nil>
}

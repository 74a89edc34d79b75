package mirror_test

import (
	"encoding/json"
	"net"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/mirror"
)

func TestSetReadsTypesOfOtherLibraries(t *testing.T) {
	var v struct {
		Allow net.IPNet
		Card  net.HardwareAddr
		Zone  *time.Location
		Since struct {
			time.Time
			valid bool
		}
		Rest *map[string]int `json:",embed"`
	}
	v.Zone = time.UTC
	for path, text := range map[string]string{
		"Allow": "10.0.0.0/8", "Card": "00:00:5e:00:53:01", "Zone": "+01:00", "Since": "2020-01-01T00:00:00Z", "other": "1",
	} {
		require.NoError(t, mirror.Set(&v, path, text), path)
	}
	assert.Equal(t, "10.0.0.0/8", v.Allow.String())
	assert.Equal(t, "00:00:5e:00:53:01", v.Card.String())
	assert.Equal(t, "+01:00", v.Zone.String())
	assert.Equal(t, "UTC", time.UTC.String(), "the zone that the pointer held must not change")
	assert.Equal(t, 2020, v.Since.Year())
	assert.Equal(t, &map[string]int{"other": 1}, v.Rest)

	var raw struct {
		Rest json.RawMessage `json:",embed"`
	}
	assert.Error(t, mirror.Set(&raw, "other", "1"))
}

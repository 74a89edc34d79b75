package codable_test

import (
	"net"
	"strconv"
	"strings"
	"testing"
	"time"
	_ "time/tzdata" // for machines without a database of zones

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func TestPartialWaitsForNetworksAndZones(t *testing.T) {
	type host struct {
		Network net.IPNet
		Address net.HardwareAddr
		Zone    *time.Location
	}
	const text = `{"Network":"10.0.0.0/16","Address":"00:00:5e:00:53:01","Zone":"+01:00"}`
	whole, err := jsoncodec.Decode[host]([]byte(text))
	require.NoError(t, err)
	for end := range len(text) {
		got, err := jsoncodec.Decode[host]([]byte(text[:end]), jsoncodec.Partial())
		require.NoError(t, err, text[:end])
		assert.Contains(t, []net.IPNet{{}, whole.Network}, got.Network, text[:end])
	}
}

func TestNetworks(t *testing.T) {
	for _, text := range []string{"10.0.0.0/8", "192.0.2.128/25", "0.0.0.0/0", "2001:db8::/32"} {
		_, want, err := net.ParseCIDR(text)
		require.NoError(t, err)
		assert.Equal(t, want, fromJSON[*net.IPNet](t, strconv.Quote(text)))
	}
	assert.Equal(t, "10.0.0.5/8", fromJSON[*net.IPNet](t, `"10.0.0.5/8"`).String())
	readsBack(t, net.IPNet{IP: net.ParseIP("10.0.0.0"), Mask: net.CIDRMask(8, 32)}, `{"IP":"10.0.0.0","Mask":"/wAAAA=="}`)
	assert.EqualError(t, refusalOf[net.IPNet](`"10.0.0.0"`), "invalid value: expected a network such as 192.0.2.0/24 (line 1, column 1)")
	assert.Empty(t, disagreement(zero[net.IPNet], `"10.0.0.0/8"`))

	type settings struct {
		Allow []net.IPNet `codable:"allow,default=10.0.0.0/8|::1/128"`
	}
	assert.Equal(t, "::1/128", fromJSON[settings](t, `{}`).Allow[1].String())
}

func TestHardwareAddresses(t *testing.T) {
	for _, text := range []string{
		"00:00:5e:00:53:01", "00-00-5E-00-53-01", "0000.5e00.5301", "00005e005301", "02:00:5e:10:00:00:00:01",
		strings.Repeat("0a:", 19) + "0a", "00:00:5e:00:53", "00:00-5e:00:53:01", "0:00:5e:00:53:001", "00:00:5e:00:53:0g",
	} {
		want, wantErr := net.ParseMAC(text)
		got, err := jsoncodec.Decode[net.HardwareAddr]([]byte(strconv.Quote(text)))
		assert.Equal(t, want, got, text)
		if wantErr != nil {
			assert.ErrorContains(t, err, "expected a hardware address", text)
		}
	}
	readsBack(t, net.HardwareAddr{0, 0, 0x5e, 0, 0x53, 1}, `"AABeAFMB"`)
	got, err := yamlcodec.Decode[net.HardwareAddr]([]byte("00:00:50:00:53:01"))
	require.NoError(t, err)
	assert.Equal(t, "00:00:50:00:53:01", got.String())
}

func TestTimeZones(t *testing.T) {
	oslo, err := time.LoadLocation("Europe/Oslo")
	require.NoError(t, err)
	summer := time.Date(2024, 7, 1, 0, 0, 0, 0, time.UTC)
	for want, zone := range map[string]*time.Location{
		`"Europe/Oslo"`: oslo, `"UTC"`: {}, `"+01:00"`: time.FixedZone("CET", 3600), `"-00:01:01"`: time.FixedZone("", -61),
	} {
		data, err := jsoncodec.Marshal(zone)
		require.NoError(t, err)
		assert.Equal(t, want, string(data))
		for _, got := range []*time.Location{fromJSON[*time.Location](t, want), new(fromJSON[time.Location](t, want))} {
			assert.Equal(t, summer.In(zone).Format(time.DateTime), summer.In(got).Format(time.DateTime), want)
		}
	}
	readsBack(t, time.UTC, `"UTC"`)

	preset := time.UTC
	require.NoError(t, jsoncodec.Unmarshal([]byte(`"Europe/Oslo"`), &preset))
	assert.Equal(t, "Europe/Oslo", preset.String())
	assert.Equal(t, "UTC", time.UTC.String(), "the zone that the pointer held must not change")
	assert.Same(t, time.Local, fromJSON[*time.Location](t, `"Local"`))

	assert.NotNil(t, fromJSON[*time.Location](t, `{}`), "as the first release wrote it")
	assert.Nil(t, fromJSON[*time.Location](t, `null`))
	for _, input := range []string{`"Europe/Olso"`, `""`, `"../UTC"`} {
		assert.ErrorIs(t, refusalOf[*time.Location](input), codable.ErrInvalidValue, input)
	}
	assert.ErrorIs(t, refusalOf[*time.Location](`{"name":"UTC"}`), codable.ErrTypeMismatch)
}

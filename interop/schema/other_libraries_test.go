package schema_test

import (
	"encoding/json"
	"net"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/schema"
)

func TestTypesOfOtherLibraries(t *testing.T) {
	type stamp struct {
		time.Time
		valid bool //nolint:unused // a field that is not coded is the subject
	}
	type open struct {
		ID   int
		Rest json.RawMessage `json:",embed"`
	}
	agree[net.IPNet](t, "\"10.0.0.0/8\"\n{\"IP\":\"10.0.0.0\",\"Mask\":\"/wAAAA==\"}", "1\n{}")
	agree[net.HardwareAddr](t, "\"00:00:5e:00:53:01\"\n\"AABeAFMB\"\n[1]", "1\n[256]")
	agree[*time.Location](t, "\"UTC\"\n{}\nnull", "1\n{\"name\":\"UTC\"}")
	agree[stamp](t, "\"2020-01-01T00:00:00Z\"\n{\"Time\":\"2020-01-01T00:00:00Z\"}", "1\n{}")
	agree[open](t, `{"ID":1,"x":[]}`, `{"x":1}`, codable.RejectUnknownKeys())

	assert.Equal(t, "string", mustFor[stamp](t, schema.Output()).Get("type").StringOr(""))
	assert.Equal(t, "array", mustFor[[]int](t, schema.Output(), codable.NilAsEmpty()).Get("type").StringOr(""))
}

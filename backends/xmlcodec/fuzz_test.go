package xmlcodec_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/codable"
)

func FuzzDecode(f *testing.F) {
	written, err := xmlcodec.Marshal(randomSample(rand.New(rand.NewPCG(3, 4)), 1))
	require.NoError(f, err)
	f.Add(written)
	f.Add([]byte(`<?xml version="1.0" encoding="latin1"?><!DOCTYPE a [<!ENTITY e "x">]><a b='&#65;'><![CDATA[<]]></a>`))
	f.Add([]byte(`<a xmlns:p="u" p:b="1" b="2"` + xsi + `><b/><p:b>3</p:b><c xsi:nil="true"/><!-- d --><b xml:lang="en">4</b></a>`))
	f.Add([]byte(`<r><v type="circle" r="1"/><v><t>a</t>b</v></r>`))
	union := codable.Union[figure](codable.InternalTag("type"), codable.Case[circle]("circle"), codable.Case[label]("label"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, dst := range []any{new(sample), new([][]int), new(holder[[]figure]), new(parcel), new(holder[pairs]), new(map[string][]*Line)} {
			requireFaults(t, xmlcodec.Unmarshal(data, dst, union))
		}
		// Without a declaration, both libraries take the input for UTF-8.
		if got, err := xmlcodec.Decode[anyElement](data); err == nil && data[0] == '<' && data[1] != '?' && data[1] != 0 && !mayHaveNull(data) {
			var want anyElement
			require.NoError(t, xml.Unmarshal(data, &want))
			require.Equal(t, want, got)
		}
		v, err := xmlcodec.Decode[any](data)
		if requireFaults(t, err); err != nil {
			return
		}
		again, err := xmlcodec.Marshal(v)
		if errors.Is(err, codable.ErrUnsupported) {
			return
		}
		require.NoError(t, err)
		_, err = xmlcodec.Decode[struct{}](again)
		require.NotErrorIs(t, err, codable.ErrSyntax, "%s", again)
	})
}

// mayHaveNull reports whether data may have a null, which encoding/xml does not know.
func mayHaveNull(data []byte) bool { return bytes.Contains(data, []byte(":nil")) }

// requireFaults checks that err is nil, or faults of the data that have a position.
func requireFaults(t *testing.T, err error) {
	t.Helper()
	faults := codable.Errors(err)
	require.Equal(t, err != nil, len(faults) > 0, "%v", err)
	for _, fault := range faults {
		require.Positive(t, fault.Position.Line, "%v", fault)
		require.NotContains(t, fault.Error(), "Builder misused")
	}
}

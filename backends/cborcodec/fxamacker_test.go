package cborcodec_test

import (
	"fmt"
	"net/netip"

	"github.com/gocodable/gocodable/backends/cborcodec"
)

func ExampleLikeFxamacker() {
	type Peer struct {
		Address netip.Addr `json:"1,keyasint"` //nolint:staticcheck // that library reads the option here
	}
	data, err := cborcodec.Marshal(Peer{netip.MustParseAddr("192.0.2.1")}, cborcodec.LikeFxamacker())
	fmt.Printf("% x %v\n", data, err)
	// Output: a1 01 44 c0 00 02 01 <nil>
}

package main

import (
	"bytes"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/gocodable/gocodable/backends/msgpackcodec"
)

func init() {
	peer := library{"vmihailenco/msgpack", unmarshalMsgpack, marshalMsgpack}
	matchup{
		name: "msgpack", order: 5,
		decodes: "MessagePack into structs", encodes: "Structs into MessagePack",
		ours: oursFor(msgpackcodec.Backend()), peer: peer, reference: peer,
		inputs: portableWorkload,
	}.register()
}

// unmarshalMsgpack is msgpack.Unmarshal for types with json tags.
func unmarshalMsgpack(data []byte, dst any) error {
	decoder := msgpack.GetDecoder()
	defer msgpack.PutDecoder(decoder)
	decoder.Reset(bytes.NewReader(data))
	decoder.UsePreallocateValues(true)
	decoder.SetCustomStructTag("json")
	return decoder.Decode(dst)
}

// marshalMsgpack is msgpack.Marshal for types with json tags. It writes
// integers in their shortest form, as gocodable does.
func marshalMsgpack(v any) ([]byte, error) {
	encoder := msgpack.GetEncoder()
	defer msgpack.PutEncoder(encoder)
	var out bytes.Buffer
	encoder.Reset(&out)
	encoder.SetCustomStructTag("json")
	encoder.UseCompactInts(true)
	err := encoder.Encode(v)
	return out.Bytes(), err
}

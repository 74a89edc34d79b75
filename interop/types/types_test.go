package types_test

import (
	"encoding/json"
	"testing"

	"github.com/google/uuid"
	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/apipb"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/typepb"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/schema"
)

type line struct {
	Price decimal.Decimal `codable:"price,min=0,lt=100.5"`
}

func TestBoundsApplyToADecimal(t *testing.T) {
	for price, message := range map[string]string{
		"0": "", "100.49999999999999999999": "", "1e2": "",
		"-0.00000000000000000001": "must be at least 0", "100.50": "must be less than 100.5", "1e300": "must be less than 100.5",
	} {
		_, inJSON := jsoncodec.Decode[line]([]byte(`{"price": ` + price + `}`))
		_, inString := jsoncodec.Decode[line]([]byte(`{"price": "` + price + `"}`))
		_, inYAML := yamlcodec.Decode[line]([]byte(`price: ` + price))
		_, inTOML := tomlcodec.Decode[line]([]byte(`price = ` + price))
		_, inXML := xmlcodec.Decode[line]([]byte(`<line><price>` + price + `</price></line>`))
		_, inCSV := csvcodec.Decode[[]line]([]byte("price\n" + price))
		for i, err := range []error{inJSON, inString, inYAML, inTOML, inXML, inCSV, codable.Validate(line{decimal.RequireFromString(price)})} {
			if message == "" {
				assert.NoError(t, err, "%s in input %d", price, i)
			} else {
				assert.ErrorContains(t, err, "price: "+message, "%s in input %d", price, i)
			}
		}
	}
}

func TestValidatorRulesApplyToDecimalsAndUUIDs(t *testing.T) {
	type payment struct {
		ID  uuid.UUID        `json:"id" validate:"required,uuid4"`
		Sum decimal.Decimal  `json:"sum" validate:"gt=0"`
		Tip *decimal.Decimal `json:"tip" validate:"omitempty,max=5"`
	}
	_, err := jsoncodec.Decode[payment]([]byte(`{"id": "6ba7b810-9dad-41d1-80b4-00c04fd430c8", "sum": 0.01}`), codable.ValidatorTags())
	require.NoError(t, err)
	_, err = jsoncodec.Decode[payment]([]byte(`{"id": "6ba7b810-9dad-11d1-80b4-00c04fd430c8", "tip": "5.01"}`), codable.ValidatorTags())
	require.EqualError(t, err, `sum: must be greater than 0 (line 1, column 1)
id: must be a UUID of version 4, in lower case (line 1, column 8)
tip: must be at most 5 (line 1, column 55)`)
}

func TestAFormatAppliesToAUUID(t *testing.T) {
	type user struct {
		ID uuid.UUID `codable:"id,format=uuid"`
	}
	const id = "6ba7b810-9dad-11d1-80b4-00c04fd430c8"
	got, err := jsoncodec.Decode[user]([]byte(`{"id": "` + id + `"}`))
	require.NoError(t, err)
	assert.Equal(t, id, got.ID.String())
	require.NoError(t, codable.Validate(got))

	_, err = jsoncodec.Decode[user]([]byte(`{"id": "urn:uuid:` + id + `"}`)) // which its method would take
	require.ErrorContains(t, err, "id: must be a UUID")

	inBytes, err := cborcodec.Marshal(map[string][]byte{"id": got.ID[:]})
	require.NoError(t, err)
	fromBytes, err := cborcodec.Decode[user](inBytes)
	require.NoError(t, err)
	assert.Equal(t, got, fromBytes)

	described, err := schema.For[user]()
	require.NoError(t, err)
	text, err := jsoncodec.Marshal(described)
	require.NoError(t, err)
	assert.Contains(t, string(text), `"format":"uuid"`)

	type mistaken struct {
		ID uuid.UUID `codable:"id,min=0"`
	}
	require.ErrorContains(t, codable.Validate(mistaken{}), "min is for numbers")
}

func TestAMessageIsReadByEitherName(t *testing.T) {
	for _, input := range []string{`{"requestTypeUrl":"u"}`, `{"request_type_url":"u"}`} {
		got, err := jsoncodec.Decode[*apipb.Method]([]byte(input), codable.RejectUnknownKeys())
		require.NoError(t, err)
		assert.Equal(t, "u", got.GetRequestTypeUrl())
	}
}

var byProtoJSON = codable.DecodeFunc(func(d codable.Decoder, message *proto.Message) error {
	var text json.RawMessage
	if err := d.SingleValue().Decode(&text); err != nil {
		return err
	}
	return protojson.Unmarshal(text, *message)
})

func TestOneFunctionHandsAllMessagesToProtoJSON(t *testing.T) {
	type service struct {
		Timeout *durationpb.Duration
		Methods []*apipb.Method
		None    *apipb.Method
		Port    int
	}
	for _, backend := range []codable.Backend{jsoncodec.Backend(), yamlcodec.Backend()} {
		codec := codable.New(backend, byProtoJSON)
		got, err := codable.Decode[service](codec, []byte(`{"timeout": "1.5s", "methods": [{"options": [{"name": "a"}]}], "none": null, "port": 80}`))
		require.NoError(t, err)
		assert.Equal(t, "1.5s", got.Timeout.AsDuration().String())
		assert.True(t, proto.Equal(&apipb.Method{Options: []*typepb.Option{{Name: "a"}}}, got.Methods[0]))
		assert.Nil(t, got.None)

		_, err = codable.Decode[service](codec, []byte(`{"methods": [{}, {"nome": "a"}], "port": 80}`))
		require.Len(t, codable.Errors(err), 1)
		assert.Equal(t, "methods[1]", codable.Errors(err)[0].Path.String())
	}
}

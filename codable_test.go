// This is a tour of the library from outside. Read it from the top: each test
// adds one idea.
package gocodable_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// A plain struct needs no method, and no tag unless a field is special.
type Team struct {
	Name    string
	Standup time.Duration `codable:"standup,default=15m"`
	Members []Person
}

// A type that wants a say describes itself once, for every format.
type Person struct {
	Name  string
	Age   int
	Email *string
}

func (p *Person) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join( // go on after a fault, so that the caller gets all of them
		c.Decode("name", &p.Name),
		c.Decode("age", &p.Age),
		c.DecodeIfPresent("email", &p.Email),
	)
}

func (p Person) EncodeTo(e codable.Encoder) error {
	c, err := e.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode("name", p.Name),
		c.Encode("age", p.Age),
		c.EncodeIfPresent("email", p.Email),
	)
}

var compilers = Team{
	Name:    "Compilers",
	Standup: 15 * time.Minute,
	Members: []Person{{"Ada", 36, new("ada@example.com")}, {"Grace", 45, nil}},
}

func TestDecodeJSON(t *testing.T) {
	team, err := jsoncodec.Decode[Team]([]byte(`{
		"name": "Compilers",
		"members": [
			{"name": "Ada", "age": 36, "email": "ada@example.com"},
			{"name": "Grace", "age": 45}
		]
	}`))
	require.NoError(t, err)
	assert.Equal(t, compilers, team)
}

func TestTheSameTypesReadYAML(t *testing.T) {
	team, err := yamlcodec.Decode[Team]([]byte(`
name: Compilers
members:
  - {name: Ada, age: 36, email: ada@example.com}
  - name: Grace
    age: 45
`))
	require.NoError(t, err)
	assert.Equal(t, compilers, team)
}

func TestEveryFaultComesWithItsPlace(t *testing.T) {
	_, err := jsoncodec.Decode[Team]([]byte(`{
  "name": "Compilers",
  "members": [
    {"name": "Ada", "age": "36"},
    {"age": 45.5}
  ]
}`))
	assert.EqualError(t, err, `members[0].age: expected int, found string (line 4, column 28)
members[1].name: key not found (line 5, column 5)
members[1].age: out of range: int holds only whole numbers (line 5, column 13)`)

	// A program asks with errors.Is, or goes through the faults.
	assert.ErrorIs(t, err, codable.ErrKeyNotFound)
	first := codable.Errors(err)[0]
	assert.Equal(t, codable.ErrTypeMismatch, first.Kind)
	assert.Equal(t, "/members/0/age", first.Path.Pointer())
	assert.Equal(t, 4, first.Position.Line)
}

func TestASyntaxErrorNamesTheSlip(t *testing.T) {
	_, err := jsoncodec.Decode[Team]([]byte(`{"members": [{"name": "Ada",}]}`))
	assert.EqualError(t, err, "members[0]: syntax error: a trailing comma, which JSON does not allow (line 1, column 28)")
}

func TestOptionsMakeDecodingStricterOrLooser(t *testing.T) {
	data := []byte(`{"name": "Ada", "age": "36", "emial": null}`)

	ada, err := jsoncodec.Decode[Person](data, codable.Coerce())
	require.NoError(t, err)
	assert.Equal(t, 36, ada.Age)

	// A Codec keeps its options, and serves any number of goroutines.
	strict := codable.New(jsoncodec.Backend(), codable.Coerce(), codable.RejectUnknownKeys())
	assert.EqualError(t, strict.Unmarshal(data, &ada), `emial: unknown key; did you mean "email"? (line 1, column 30)`)
}

// A Point is written as [x, y] or as {"x": 1, "y": 2}.
type Point struct{ X, Y int }

func (p *Point) DecodeFrom(d codable.Decoder) error {
	if d.Kind() == codable.KindObject {
		return codable.DecodeFields(d, p) // as if there were no method
	}
	c, err := d.Unkeyed()
	if err != nil {
		return d.Mismatch(codable.KindArray, codable.KindObject)
	}
	if c.Len() > 2 {
		return d.Errorf("a point has two coordinates")
	}
	return errors.Join(c.Decode(&p.X), c.Decode(&p.Y))
}

func TestATypeLooksBeforeItDecodes(t *testing.T) {
	points, err := jsoncodec.Decode[[]Point]([]byte(`[[1, 2], {"x": 3, "y": 4}]`))
	require.NoError(t, err)
	assert.Equal(t, []Point{{1, 2}, {3, 4}}, points)

	_, err = jsoncodec.Decode[[]Point]([]byte(`[[1, 2, 3], true]`))
	assert.EqualError(t, err, `[0]: a point has two coordinates (line 1, column 2)
[1]: expected array or object, found bool (line 1, column 13)`)
}

func TestOptionalTellsNullFromAbsent(t *testing.T) {
	type Patch struct{ Name, Email, Phone codable.Optional[string] }
	patch, err := jsoncodec.Decode[Patch]([]byte(`{"name": "Ada", "email": null}`))
	require.NoError(t, err)
	assert.Equal(t, "Ada", patch.Name.Or("unchanged"))
	assert.True(t, patch.Email.IsNull())
	assert.False(t, patch.Phone.IsPresent())
}

type (
	Shape  interface{ Corners() int }
	Circle struct{ Radius float64 }
	Square struct{ Side float64 }
)

func (Circle) Corners() int { return 0 }
func (Square) Corners() int { return 4 }

func TestAUnionChoosesATypeByItsTag(t *testing.T) {
	shapes := codable.Union[Shape](codable.InternalTag("type"), codable.Case[Circle]("circle"), codable.Case[Square]("square"))
	got, err := jsoncodec.Decode[[]Shape]([]byte(`[{"type": "circle", "radius": 1}, {"side": 2, "type": "square"}]`), shapes)
	require.NoError(t, err)
	assert.Equal(t, []Shape{Circle{1}, Square{2}}, got)
}

func TestAValueIsDecodedLater(t *testing.T) {
	type Event struct {
		Kind    string
		Payload codable.Value
	}
	event, err := jsoncodec.Decode[Event]([]byte(`{"kind": "joined", "payload": {"name": "Ada", "age": true}}`))
	require.NoError(t, err)
	assert.Equal(t, "Ada", event.Payload.Get("name").StringOr(""))

	// It still knows where it stood.
	_, err = codable.As[Person](event.Payload)
	assert.EqualError(t, err, "payload.age: expected int, found bool (line 1, column 54)")
}

func TestAStreamYieldsOneRecordAtATime(t *testing.T) {
	lines := strings.NewReader(`{"name": "Ada", "age": 36}
{"name": "Grace", "age": 45}`)
	var names []string
	for person, err := range jsoncodec.Stream[Person](lines) {
		require.NoError(t, err)
		names = append(names, person.Name)
	}
	assert.Equal(t, []string{"Ada", "Grace"}, names)
}

func TestEncodingMirrorsDecoding(t *testing.T) {
	data, err := jsoncodec.Marshal(compilers, codable.SnakeCaseKeys())
	require.NoError(t, err)
	assert.JSONEq(t, `{
		"name": "Compilers",
		"standup": "15m0s",
		"members": [{"name": "Ada", "age": 36, "email": "ada@example.com"}, {"name": "Grace", "age": 45}]
	}`, string(data))

	data, err = yamlcodec.Marshal(compilers)
	require.NoError(t, err)
	again, err := yamlcodec.Decode[Team](data)
	require.NoError(t, err)
	assert.Equal(t, compilers, again)
}

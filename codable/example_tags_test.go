package codable_test

import (
	"fmt"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// A default serves an absent key, also in list elements and absent sections.
func Example_tagDefault() {
	type Retry struct {
		Wait time.Duration `codable:"wait,default=2s"`
	}
	type Server struct {
		Ports []int `codable:"ports,default=80|443"`
		Retry Retry `codable:"retry,optional"`
	}
	fmt.Println(jsoncodec.Decode[[]Server]([]byte(`[{}, {"ports": [8080]}]`)))
	// Output: [{[80 443] {2s}} {[8080] {2s}}] <nil>
}

// An alias is another key to read. The field's own key is the one written.
func Example_tagAlias() {
	type Config struct {
		Host string `codable:"host,alias=server|addr"`
	}
	config, _ := jsoncodec.Decode[Config]([]byte(`{"addr": "example.com"}`))
	data, _ := jsoncodec.Marshal(config)
	fmt.Println(string(data))
	// Output: {"host":"example.com"}
}

// A path reaches into nested objects and arrays, which encoding builds again.
func Example_tagPath() {
	type Pet struct {
		Owner string `codable:",path=owner.name"`
		City  string `codable:",path=owner.homes[0].city"`
	}
	pet, _ := jsoncodec.Decode[Pet]([]byte(`{"owner": {"name": "Ada", "homes": [{"city": "London"}]}}`))
	data, _ := jsoncodec.Marshal(pet)
	fmt.Println(pet, string(data))
	// Output: {Ada London} {"owner":{"name":"Ada","homes":[{"city":"London"}]}}
}

// An inline field has its keys in the outer object.
func Example_tagInline() {
	type Page struct{ Limit, Offset int }
	type Search struct {
		Query string
		Page  Page `codable:",inline"`
	}
	fmt.Println(jsoncodec.Decode[Search]([]byte(`{"query": "go", "limit": 10, "offset": 20}`)))
	// Output: {go {10 20}} <nil>
}

// A rest map takes the keys that no field does, and writes them back.
func Example_tagRest() {
	type Package struct {
		Version string                   `codable:"version"`
		Other   map[string]codable.Value `codable:",rest"`
	}
	p, _ := jsoncodec.Decode[Package]([]byte(`{"version": "1.0", "private": true}`))
	p.Version = "1.1"
	data, _ := jsoncodec.Marshal(p)
	fmt.Println(string(data))
	// Output: {"version":"1.1","private":true}
}

// A tuple is an array with the fields by position.
func Example_tagTuple() {
	type Position struct {
		_        struct{} `codable:",tuple"`
		Lon, Lat float64
		Height   float64 `codable:",omitempty"`
	}
	p, err := jsoncodec.Decode[Position]([]byte(`[10.75, 59.91]`))
	fmt.Println(p.Lon, p.Lat, p.Height, err)
	// Output: 10.75 59.91 0 <nil>
}

// An enum allows only the listed values.
func Example_tagEnum() {
	type Log struct {
		Level string `codable:"level,enum=debug|info"`
	}
	_, err := jsoncodec.Decode[Log]([]byte(`{"level": "debgu"}`))
	fmt.Println(err)
	// Output: level: invalid value: expected one of "debug", "info"; did you mean "debug"? (line 1, column 11)
}

// With oneormany, a lone value is a list of one.
func Example_tagOneOrMany() {
	type Claims struct {
		Audience []string `codable:"aud,oneormany"`
	}
	fmt.Println(jsoncodec.Decode[[]Claims]([]byte(`[{"aud": "api"}, {"aud": ["api", "web"]}]`)))
	// Output: [{[api]} {[api web]}] <nil>
}

// The coerce option is Coerce for one field.
func Example_tagCoerce() {
	type Order struct {
		Count int  `codable:"count,coerce"`
		Paid  bool `codable:"paid,coerce"`
	}
	fmt.Println(jsoncodec.Decode[Order]([]byte(`{"count": "12", "paid": 1}`)))
	// Output: {12 true} <nil>
}

// A lossy slice or map drops bad elements, and any other lossy field falls back
// to its default. OnWarning tells of each.
func Example_tagLossy() {
	type Sensor struct {
		Readings []int `codable:"readings,lossy"`
		Period   int   `codable:"period,lossy,default=60"`
	}
	fmt.Println(jsoncodec.Decode[Sensor]([]byte(`{"readings": [18, "n/a", 21], "period": "often"}`)))
	// Output: {[18 21] 60} <nil>
}

// A format reaches through slices, maps and pointers.
func Example_tagFormat() {
	type Backup struct {
		Runs    []time.Time   `codable:"runs,format=unix"`
		Timeout time.Duration `codable:"timeout,format=ms"`
		Sum     [2]byte       `codable:"sum,format=hex"`
	}
	fmt.Println(jsoncodec.Decode[Backup]([]byte(`{"runs": [1700000000], "timeout": 1500, "sum": "0aff"}`)))
	// Output: {[2023-11-14 22:13:20 +0000 UTC] 1.5s [10 255]} <nil>
}

// The string option puts a number in a string, where JavaScript cannot round it.
func Example_tagString() {
	type Post struct {
		ID int64 `codable:"id,string"`
	}
	data, _ := jsoncodec.Marshal(Post{ID: 1<<53 + 1})
	fmt.Println(string(data))
	// Output: {"id":"9007199254740993"}
}

// A key is required unless its field is optional, and a pointer's only on request.
func Example_tagOptionalAndRequired() {
	type Node struct {
		Label  string `codable:"label,optional"`
		Parent *int   `codable:"parent,required"`
	}
	_, err := jsoncodec.Decode[Node]([]byte(`{}`))
	fmt.Println(err)
	// Output: parent: key not found (line 1, column 1)
}

// Both omitempty and omitzero leave a field out, and so make it optional.
func Example_tagOmitEmptyAndOmitZero() {
	type Task struct {
		Tags []string  `codable:"tags,omitempty"`
		Due  time.Time `codable:"due,omitzero"`
	}
	data, _ := jsoncodec.Marshal(Task{Tags: []string{}})
	fmt.Println(string(data))
	// Output: {}
}

package codable_test

import (
	"testing"

	"github.com/gocodable/gocodable/codable"
)

func TestTagAlias(t *testing.T) {
	type server struct {
		Host string `codable:"host,alias=server|addr"`
	}
	type defaulted struct {
		Port int `codable:"port,alias=p,default=80,coerce"`
	}
	ruleRun(t,
		codes("the key is written", `{"host":"a"}`, server{"a"}),
		reads("the first alias", `{"server":"a"}`, server{"a"}, strict),
		reads("the second alias", `{"addr":"a"}`, server{"a"}, strict),
		refuses[server]("an alias matches exactly", `^{"ADDR":"a"}`, faults(ruleMissing("host"))),
		refuses[server]("a fault has the key as sent", `{"addr":^1}`, faults(ruleMismatch("addr"))),
		refuses[server]("the key and an alias", `{"host":"a",^"addr":"b"}`, faults(repeated("addr"))),
		reads("with LastKeyWins", `{"host":"a","addr":"b"}`, server{"b"}, codable.LastKeyWins()),
		reads("with coerce", `{"p":"81"}`, defaulted{81}),
		reads("with a default", `{"p":null}`, defaulted{80}),
		misdeclared[struct {
			A int `codable:"a,alias=b"`
			B int `codable:"b"`
		}]("another field's key", `field B: field A has the key "b" too`),
		misdeclared[struct {
			A int `codable:"a,alias=b|"`
		}]("empty", "an alias is empty"),
	)
}

func TestTagPath(t *testing.T) {
	type owner struct {
		Name string `codable:",path=owner.name"`
		ID   int    `codable:"id"`
		City string `codable:",path=owner.homes[1].city"`
	}
	type loose struct {
		City string                `codable:",path=homes[0].city,default=Oslo"`
		Zip  codable.Optional[int] `codable:",path=post.zip"`
	}
	type dotted struct {
		V int `codable:",path=a[\"b.c\"]"`
	}
	type name struct {
		Name string `codable:",path=owner.name"`
	}
	type twice struct {
		Owner map[string]string `codable:"owner"`
		Name  string            `codable:",path=owner.name"`
	}
	ruleRun(t,
		codes("objects and arrays are rebuilt", `{"owner":{"name":"Ada","homes":[null,{"city":"Rome"}]},"id":1}`, owner{"Ada", 1, "Rome"}, strict),
		codes("a key with a dot", `{"a":{"b.c":1}}`, dotted{1}),
		codes("nothing is built for an absent value", `{"homes":[{"city":"Rome"}]}`, loose{City: "Rome"}),
		codes("a null at the end", `{"homes":[{"city":""}],"post":{"zip":null}}`, loose{Zip: codable.Null[int]()}),
		reads("absent steps", `{}`, loose{City: "Oslo"}),
		reads("null steps", `{"homes":[null],"post":null}`, loose{City: "Oslo"}),
		reads("a short array", `{"homes":[]}`, loose{City: "Oslo"}),
		refuses[loose]("a step of the wrong kind", `{"homes":^{},"post":^1}`, faults(ruleMismatch("homes"), ruleMismatch("post"))),
		refuses[owner]("a shared bad step is one fault", `{"id":1,"owner":^7}`, faults(ruleMismatch("owner"))),
		refuses[owner]("a bad value", `{"id":1,"owner":{"name":"","homes":[0,{"city":^5}]}}`, faults(ruleMismatch("owner.homes[1].city"))),
		refuses[name]("a required value", `{"owner":^{}}`, faults(ruleMissing("owner.name"))),
		refuses[name]("a required value behind an absent step", `^{}`, faults(ruleMissing("owner.name"))),
		refuses[name]("a repeated step", `{"owner":{"name":"a"},^"owner":{"name":"b"}}`, faults(repeated("owner"))),
		refuses[name]("an unknown key on the way", `{"owner":{"name":"a",^"age":1}}`, faults(unknown("owner.age")), strict),
		reads("into another field", `{"owner":{"name":"a","x":"b"}}`, twice{map[string]string{"name": "a", "x": "b"}, "a"}, strict),
		cannotWrite("into another field, written", twice{}, "owner", codable.ErrDuplicateKey),
		misdeclared[struct {
			A int `codable:"a,path=b.c"`
		}]("with a key", "cannot have a key"),
		misdeclared[struct {
			A int `codable:",path=[0].a"`
		}]("from an index", "must start with a key"),
		misdeclared[struct {
			A int `codable:",path=a..b"`
		}]("malformed", "field A"),
	)
}

func TestTagInline(t *testing.T) {
	type page struct {
		Limit int `codable:"limit,default=20"`
		After int `codable:"after"`
	}
	type query struct {
		Text string `codable:"q"`
		Page page   `codable:",inline"`
	}
	type maybe struct {
		Text string `codable:"q"`
		Page *page  `codable:",inline"`
	}
	type byHand struct {
		ID     int            `codable:"id"`
		Person ruleHandPerson `codable:",inline"`
	}
	ruleRun(t,
		codes("a struct", `{"q":"x","limit":5,"after":1}`, query{"x", page{5, 1}}, strict),
		reads("its defaults", `{"q":"x","after":1}`, query{"x", page{20, 1}}),
		refuses[query]("its faults", `^{"q":"x","limit":^""}`, faults(ruleMissing("after"), ruleMismatch("limit"))),
		codes("a nil pointer", `{"q":"x"}`, maybe{"x", nil}),
		reads("one key fills a pointer", `{"q":"x","after":1}`, maybe{"x", &page{20, 1}}),
		refuses[maybe]("and then needs the others", `^{"q":"x","limit":1}`, faults(ruleMissing("after"))),
		codes("a type with DecodeFrom", `{"id":1,"name":"a","age":2,"email":null}`, byHand{1, ruleHandPerson{Name: "a", Age: 2}}, strict),
		misdeclared[struct {
			A []int `codable:",inline"`
		}]("a slice", "inline needs a struct"),
	)
}

func TestTagRest(t *testing.T) {
	type labelled struct {
		Rest map[string]int `codable:",rest"`
		Name string         `codable:"name,alias=title,omitempty"`
	}
	type tolerant struct {
		Rest map[string]int `codable:",rest,lossy,coerce"`
	}
	type Inner struct{ UserID int }
	type mixed struct {
		Inner
		City string         `codable:",path=home.city"`
		Rest map[string]any `codable:",rest"`
	}
	ruleRun(t,
		codes("the keys come back", `{"a":1,"b":2,"name":"x"}`, labelled{map[string]int{"a": 1, "b": 2}, "x"}, strict),
		codes("none", `{"name":"x"}`, labelled{nil, "x"}),
		reads("an alias is not the rest", `{"title":"x"}`, labelled{nil, "x"}),
		reads("nor an embedded key or a path", `{"user_id":1,"home":{"city":"c"},"x":true}`, mixed{Inner{1}, "c", map[string]any{"x": true}}),
		refuses[labelled]("a bad value", `{"a":^"1"}`, faults(ruleMismatch("a"))),
		refuses[labelled]("a repeated key", `{"a":1,^"a":2}`, faults(repeated("a"))),
		warns("lossy and coerced", `{"a":"1","b":^"x"}`, tolerant{map[string]int{"a": 1}}, faults(ruleMismatch("b")), strict),
		cannotWrite("a field's key", labelled{map[string]int{"name": 1}, "x"}, "name", codable.ErrDuplicateKey),
		cannotWrite("the key of an omitted field", labelled{map[string]int{"name": 1}, ""}, "name", codable.ErrDuplicateKey),
		cannotWrite("a field's alias", labelled{map[string]int{"title": 1}, "x"}, "title", codable.ErrDuplicateKey),
		misdeclared[struct {
			A []int `codable:",rest"`
		}]("not a map", "rest needs a map"),
		misdeclared[struct {
			A, B map[string]int `codable:",rest"`
		}]("two", "already takes the rest"),
	)
}

func TestTagTuple(t *testing.T) {
	type position struct {
		_        struct{} `codable:",tuple"`
		Lon, Lat float64
		Height   *int `codable:",omitempty"`
	}
	type row struct {
		_     struct{} `codable:",tuple"`
		ID    int      `codable:",coerce"`
		Note  string   `codable:",omitempty"`
		Level string   `codable:",enum=low|high,lossy,default=low"`
	}
	ruleRun(t,
		codes("in full", `[1,2,3]`, position{Lon: 1, Lat: 2, Height: new(3)}),
		codes("without its optional end", `[1,2]`, position{Lon: 1, Lat: 2}),
		codes("an omitted field holds its place", `[1,null,"high"]`, row{ID: 1, Level: "high"}),
		warns("with other options", `["1","n",^"mid"]`, row{ID: 1, Note: "n", Level: "low"}, faults(invalid("[2]"))),
		refuses[position]("too short", `^[1]`, faults(ruleNoValue("[1]"))),
		refuses[position]("too long", `^[1,2,3,4]`, faults(outOfRange(""))),
		refuses[position]("an object", `^{"Lon":1,"Lat":2}`, faults(ruleMismatch(""))),
		refuses[[]position]("bad elements", `[[^"",^null]]`, faults(ruleMismatch("[0][0]"), ruleNoValue("[0][1]"))),
		misdeclared[struct {
			A int `codable:",tuple"`
		}]("on a named field", "tuple goes on a blank field"),
		misdeclared[struct {
			_ struct{} `codable:",tuple"`
			A int      `codable:",alias=b"`
		}]("with an alias", "a tuple's fields have no keys"),
	)
}

func TestTagSyntax(t *testing.T) {
	type odd struct {
		Skipped int    `codable:"-"`
		Dash    int    `codable:"-,"`
		Comma   int    `codable:"'a,b'"`
		Text    string `codable:"text,default='it''s, so'"`
		Token   string `codable:"token,secret"`
	}
	ruleRun(t,
		codes("odd keys, and a secret is coded as usual", `{"-":1,"a,b":2,"text":"","token":"t"}`, odd{0, 1, 2, "", "t"}),
		reads("a quoted value", `{"Skipped":9,"-":1,"a,b":2,"token":""}`, odd{0, 1, 2, "it's, so", ""}),
		misdeclared[struct {
			A int `codable:"a,lossey"`
		}]("a misspelt option", `did you mean "lossy"?`),
		misdeclared[struct {
			A int `codable:"default=1"`
		}]("an option for a key", "looks like an option"),
		misdeclared[struct {
			A int `codable:"a,lossy=true"`
		}]("a value for a flag", "takes no value"),
		misdeclared[struct {
			A int `codable:"a,format"`
		}]("no value", "needs a value"),
		misdeclared[struct {
			A int `codable:"a,default=1,default=2"`
		}]("twice", "given twice"),
		misdeclared[struct {
			A string `codable:"a,default='x"`
		}]("an open quote", "not closed"),
		misdeclared[struct {
			A int `codable:"a,required,optional"`
		}]("required and optional", "cannot be optional"),
	)
}

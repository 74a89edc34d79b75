package foreign_test

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/gocodable/gocodable/examples/querycodec"
	"github.com/gocodable/gocodable/storage/foreign"
	"github.com/gocodable/gocodable/storage/policy"
)

type queryUnmarshaler interface{ UnmarshalQuery(string) error }

var methods = &foreign.Methods{
	Bind: func(t reflect.Type) (c foreign.Coding) {
		foreign.DecodeBy(&c, t, func(in *foreign.Input, u queryUnmarshaler) error {
			text, err := in.Text()
			if err != nil {
				return err
			}
			return u.UnmarshalQuery(text)
		})
		return c
	},
	Decoders: []foreign.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalQuery") },
	},
}

type Words []string

func (w *Words) UnmarshalQuery(text string) error {
	*w = strings.Fields(text)
	return nil
}

// A backend returns the option among its Defaults.
func ExampleMethods() {
	type search struct{ Q Words }
	s, err := querycodec.Decode[search]([]byte("q=go+codable"), methods.Option())
	fmt.Printf("%q %v\n", s.Q, err)
	// Output: ["go" "codable"] <nil>
}

var likeOtherLibrary = foreign.Library{
	Methods: methods,
	Types:   policy.Types{IgnoresJSONTag: true},
	KeyOf:   strings.ToUpper,
	AdjustTag: func(tag *foreign.Tag, field reflect.StructField, _ reflect.Type) {
		tag.NeverWritten = field.Tag.Get("readonly") == "true"
	},
}.Option()

func ExampleLibrary() {
	type search struct {
		Page int `json:"p"`
		Hits int `readonly:"true"`
	}
	data, err := querycodec.Marshal(search{Page: 2, Hits: 40}, likeOtherLibrary)
	fmt.Println(string(data), err)
	// Output: PAGE=2 <nil>
}

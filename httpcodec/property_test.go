package httpcodec_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/httpcodec"
	"github.com/gocodable/gocodable/internal/testsupport/typegen"
	"github.com/gocodable/gocodable/jsoncodec"
)

// A parameter beside it changes nothing about a body: it gives the value, or the faults, that it gives alone.
func TestBodiesOfRandomTypesReadAsTheyDoAlone(t *testing.T) {
	withPage := func(pageTag reflect.StructTag, body reflect.Type, bodyTag reflect.StructTag) reflect.Value {
		return reflect.New(reflect.StructOf([]reflect.StructField{
			{Name: "Page", Type: reflect.TypeFor[int](), Tag: pageTag}, {Name: "Content", Type: body, Tag: bodyTag},
		}))
	}
	faults := func(err error) (list []string) {
		for _, e := range codable.Errors(err) {
			list = append(list, fmt.Sprint(e.Path, " ", e.Kind, " ", e.Position))
		}
		return list
	}
	for seed := range uint64(200) {
		s := typegen.New(seed, typegen.All&^typegen.Layout)
		document, err := typegen.DocumentOf(s.Codec(jsoncodec.Backend()), s.Value())
		require.NoError(t, err, s)
		if seed%2 == 1 {
			document = s.Damage(document)
		}
		data, err := typegen.Write(jsoncodec.Backend(), document)
		if err != nil || data[0] != '{' { // JSON cannot hold the damage, or no members are left
			continue
		}
		for _, tag := range []reflect.StructTag{`codable:",in=body"`, `codable:",inline"`} {
			want, got := withPage(`codable:"-"`, s.Type, `codable:",inline"`), withPage(`codable:"page number,in=query"`, s.Type, tag)
			alone := want
			if tag != `codable:",inline"` {
				alone = want.Elem().Field(1).Addr()
			}
			wantErr := jsoncodec.Unmarshal(data, alone.Interface(), s.Options()...)
			err := httpcodec.Unmarshal(request("POST", "/?page+number=3", string(data)), got.Interface(), s.Options()...)
			require.Equal(t, wantErr == nil, err == nil, "%v\n%s\n%v\n%v", s, data, wantErr, err)
			require.Equal(t, faults(wantErr), faults(err), "%v\n%s", s, data)
			if err == nil {
				require.EqualValues(t, 3, got.Elem().Field(0).Int())
				require.Equal(t, typegen.Dump(want.Elem().Field(1).Interface()), typegen.Dump(got.Elem().Field(1).Interface()), "%v\n%s", s, data)
			}
		}
	}
}

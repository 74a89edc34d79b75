package formcodec_test

import (
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/codable"
)

type sent struct {
	At    time.Time `form:"at,omitzero"`
	IDs   []int     `form:"ids,omitempty"`
	Box   []float64 `form:"box,omitempty"`
	Names []string  `form:"names,omitempty"`
	Tags  []string  `form:"tags,comma,omitempty"`
	Paths []string  `form:"paths,omitempty" collection_format:"pipes"`
	News  bool      `form:"news,omitempty"`
	Keys  []string  `form:"keys[],omitempty"`
	Kinds []int     `form:"filter[kinds],omitempty"`
	Inner *sent     `form:"inner,omitempty"`
}

func TestWhatClientsSend(t *testing.T) {
	for query, want := range map[string]sent{
		"at=2024-06-03T08%3A15":       {At: time.Date(2024, 6, 3, 8, 15, 0, 0, time.UTC)},
		"at=2024-06-03+08:24:00.5":    {At: time.Date(2024, 6, 3, 8, 24, 0, 5e8, time.UTC)},
		"ids=4,9,12":                  {IDs: []int{4, 9, 12}},
		"ids[]=4%2C+9&ids[]=12":       {IDs: []int{4, 9, 12}},
		"box=1.5,-2&names=a,b":        {Box: []float64{1.5, -2}, Names: []string{"a,b"}},
		"tags=a,b&tags=c&paths=a,b|c": {Tags: []string{"a", "b", "c"}, Paths: []string{"a,b", "c"}},
		"news=true&news=false":        {News: true},
		"\ufeffnews=1":                {News: true},
		"news=0&news=1":               {News: true},
		"news=&news=on":               {News: true},
		`["keys[]"]=a`:                {Keys: []string{"a"}},
	} {
		got, err := formcodec.Decode[sent]([]byte(query), codable.RejectUnknownKeys())
		require.NoError(t, err, query)
		assert.Equal(t, want, got, query)
	}
	for _, query := range []string{"ids=4,,9", "news=true&news=maybe", "news=1&news=0&news=0", "at=2024-06-03T08:15+02:00"} {
		_, err := formcodec.Decode[sent]([]byte(query))
		assert.Error(t, err, query)
	}
	got, err := formcodec.Decode[sent]([]byte("news=true&news=false"), codable.LastKeyWins())
	require.NoError(t, err)
	assert.False(t, got.News)
}

func TestListsAreWrittenAsTheirTagsSay(t *testing.T) {
	for want, v := range map[string]sent{
		"keys[]=a&keys[]=b":               {Keys: []string{"a", "b"}},
		"inner.keys[]=a&inner.keys[]=b":   {Inner: &sent{Keys: []string{"a", "b"}}},
		`["keys[]"][]=`:                   {Keys: []string{""}},
		"filter[kinds]=1&filter[kinds]=2": {Kinds: []int{1, 2}},
		"tags=a,b&paths=a,b|c":            {Tags: []string{"a", "b"}, Paths: []string{"a,b", "c"}},
	} {
		data, err := formcodec.Marshal(v)
		require.NoError(t, err)
		text, _ := url.QueryUnescape(string(data))
		assert.Equal(t, want, text)
		got, err := formcodec.Decode[sent](data, codable.RejectUnknownKeys())
		require.NoError(t, err)
		assert.Equal(t, v, got)
	}
	_, err := formcodec.Marshal(sent{Tags: []string{"a,b"}})
	assert.ErrorIs(t, err, codable.ErrUnsupported)
}

package shapes

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/bench/corpus"
)

// The shapes in this file lay out one kind of record in different ways.

const recordCount = 1000

type record struct {
	UserID      int64    `json:"user_id"`
	DisplayName string   `json:"display_name"`
	AvatarURL   string   `json:"avatar_url"`
	IsAdmin     bool     `json:"is_admin"`
	LoginCount  uint16   `json:"login_count"`
	Score       float64  `json:"score"`
	Bio         string   `json:"bio"`
	TeamNames   []string `json:"team_names"`
}

type untaggedRecord struct {
	UserID      int64
	DisplayName string
	AvatarURL   string
	IsAdmin     bool
	LoginCount  uint16
	Score       float64
	Bio         string
	TeamNames   []string
}

type sparseRecord struct {
	UserID      int64    `json:"user_id,omitempty"`
	DisplayName string   `json:"display_name,omitempty"`
	AvatarURL   string   `json:"avatar_url,omitempty"`
	IsAdmin     bool     `json:"is_admin,omitempty"`
	LoginCount  uint16   `json:"login_count,omitempty"`
	Score       float64  `json:"score,omitempty"`
	Bio         string   `json:"bio,omitempty"`
	TeamNames   []string `json:"team_names,omitempty"`
}

func (g generator) record() record {
	return record{
		UserID:      g.Int64N(1e9),
		DisplayName: g.words(2),
		AvatarURL:   "https://example.com/avatars/" + g.word() + ".png",
		IsAdmin:     g.IntN(4) == 0,
		LoginCount:  uint16(g.IntN(5000)),
		Score:       float64(g.IntN(10000)) / 100,
		Bio:         g.words(g.IntN(12)),
		TeamNames:   list(g.IntN(4), g.word),
	}
}

func compact(g generator) corpus.Input {
	return roundTrip("compact", list(recordCount, g.record))
}

func indented(g generator) corpus.Input {
	data := must(json.MarshalIndent(list(recordCount, g.record), "", "    "))
	return corpus.NewInput[[]record]("indented", data)
}

// snakeCase leaves the tags to the other libraries, which need them.
func snakeCase(g generator) corpus.Input {
	return corpus.WithTwin[[]untaggedRecord](roundTrip("untagged_snake_case", list(recordCount, g.record)))
}

func shuffledKeys(g generator) corpus.Input {
	return corpus.NewInput[[]record]("shuffled_keys", g.editedRecords(func(members []string) []string {
		g.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		return members
	}))
}

func unknownKeys(g generator) corpus.Input {
	return corpus.NewInput[[]record]("unknown_keys", g.editedRecords(func(members []string) []string {
		var mixed []string
		for i, member := range members {
			mixed = append(mixed, member,
				fmt.Sprintf(`"note_%d":%q`, i, g.words(3)),
				fmt.Sprintf(`"extra_%d":{"id":%d,"flags":[true,null,1.5]}`, i, g.IntN(1e6)))
		}
		return mixed
	}))
}

func sparse(g generator) corpus.Input {
	return corpus.NewInput[[]sparseRecord]("sparse_keys", g.editedRecords(func(members []string) []string {
		return slices.DeleteFunc(members, func(string) bool { return g.IntN(3) > 0 })
	}))
}

// editedRecords writes an array of records, passing the `"key":value` members
// of each through edit.
func (g generator) editedRecords(edit func(members []string) []string) []byte {
	objects := list(recordCount, func() string {
		r := reflect.ValueOf(g.record())
		var members []string
		for field, value := range r.Fields() {
			members = append(members, fmt.Sprintf("%q:%s", field.Tag.Get("json"), must(json.Marshal(value.Interface()))))
		}
		return "{" + strings.Join(edit(members), ",") + "}"
	})
	return []byte("[" + strings.Join(objects, ",") + "]")
}

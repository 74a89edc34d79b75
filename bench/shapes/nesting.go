package shapes

import "github.com/gocodable/gocodable/bench/corpus"

// The shapes in this file stress maps, pointers and depth.

func stringMap(g generator) corpus.Input {
	labels := map[string]string{}
	for range 5000 {
		labels[g.word()+"."+g.word()] = g.words(2)
	}
	return roundTrip("string_map", labels)
}

func structMap(g generator) corpus.Input {
	type stock struct {
		Count  int            `json:"count"`
		Depots map[string]int `json:"depots"`
	}
	stocks := map[string]stock{}
	for range 2000 {
		depots := map[string]int{}
		for range g.IntN(5) {
			depots[g.word()] = g.IntN(100)
		}
		stocks[g.word()] = stock{Count: g.IntN(1000), Depots: depots}
	}
	return roundTrip("struct_map", stocks)
}

// pointers follows generated API clients, where every field is a pointer.
func pointers(g generator) corpus.Input {
	type owner struct {
		ID    *int64  `json:"id"`
		Login *string `json:"login"`
	}
	type repository struct {
		Name    *string  `json:"name"`
		Stars   *int     `json:"stars"`
		Private *bool    `json:"private"`
		Rating  *float64 `json:"rating"`
		Owner   *owner   `json:"owner"`
	}
	return roundTrip("pointers", list(2000, func() *repository {
		return &repository{
			Name:    maybe(g, g.word()),
			Stars:   maybe(g, g.IntN(1e4)),
			Private: maybe(g, g.IntN(2) == 0),
			Rating:  maybe(g, float64(g.IntN(50))/10),
			Owner:   maybe(g, owner{ID: maybe(g, g.Int64N(1e8)), Login: maybe(g, g.word())}),
		}
	}))
}

func maybe[T any](g generator, v T) *T {
	if g.IntN(5) == 0 {
		return nil
	}
	return &v
}

func deep(g generator) corpus.Input {
	type link struct {
		Value int   `json:"value"`
		Next  *link `json:"next"`
	}
	return roundTrip("deep", list(50, func() *link {
		var head *link
		for range 100 {
			head = &link{Value: g.IntN(1000), Next: head}
		}
		return head
	}))
}

// Command generated uses methods that codablegen wrote. After a change to
// zoo.go, run go generate.
package main

import (
	"fmt"
	"log"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/jsoncodec"
)

const pen = `
residents:
  - {name: Mabel, mood: playful, size: 3, born: 2019-04-01}
  - {name: Pip, legs: 2, mood: hungry}
feedings: {hungry: 3}
`

func main() {
	p, err := yamlcodec.Decode[Pen[Animal]]([]byte(pen))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(p.residents), "animals; open:", p.isOpen)

	saved, err := jsoncodec.Marshal(p)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", saved)

	_, err = jsoncodec.Decode[Animal]([]byte(`{"name": "Rex", "mood": "hungy", "size": 7}`))
	fmt.Println(err)
}

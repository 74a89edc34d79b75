package edit_test

import (
	"fmt"
	"log"
	"time"

	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/edit"
)

type Settings struct {
	Host    string        `codable:"host,alias=addr"`
	Port    int           `codable:"port,max=65535,default=8080"`
	Timeout time.Duration `codable:"timeout,default=30s"`
	Peers   []string      `codable:"peers,optional"`
}

func ExampleFile() {
	err := edit.File("app.yaml", func(s *Settings) error {
		s.Port = 9000
		s.Peers = s.Peers[1:]
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleUpdate() {
	data := []byte(`addr: "shop"  # behind the proxy
peers:
  # going away
  - old
  - new
theme: dark
`)
	data, err := edit.Update(data, yamlcodec.Backend(), func(s *Settings) error {
		s.Port = 9000
		s.Peers = s.Peers[1:]
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(data))
	// Output:
	// addr: "shop"  # behind the proxy
	// peers:
	//   - new
	// theme: dark
	// port: 9000
}

func ExampleSet() {
	data := []byte("[dependencies]\nserde = { version = \"1.0\" } # pinned\nlog = \"0.4\"\n")
	data, err := edit.Set(data, tomlcodec.Backend(), "dependencies.serde.version", "1.1")
	if err != nil {
		log.Fatal(err)
	}
	data, err = edit.Delete(data, tomlcodec.Backend(), "dependencies.log")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(data))
	// Output:
	// [dependencies]
	// serde = { version = "1.1" } # pinned
}

package tomlcodec_test

import (
	"fmt"
	"log"
	"time"

	"github.com/gocodable/gocodable/backends/tomlcodec"
)

func ExampleDecode() {
	type Server struct {
		Host string
		Port uint16
	}
	type Config struct {
		Timeout time.Duration
		Servers []Server `toml:"server"`
	}
	_, err := tomlcodec.Decode[Config]([]byte(`timeout = "30s"

[[server]]
host = "alpha"
port = "8080"

[[server]]
port = 8081
`))
	fmt.Println(err)
	// Output:
	// server[0].port: expected uint16, found string (line 5, column 8)
	// server[1].Host: key not found (line 7, column 3)
}

func ExampleMarshal() {
	type Author struct {
		Name  string  `toml:"name"`
		Email *string `toml:"email"`
	}
	type Release struct {
		Authors []Author            `toml:"author"`
		Version string              `toml:"version"`
		Date    tomlcodec.LocalDate `toml:"date"`
	}
	data, err := tomlcodec.Marshal(Release{
		Authors: []Author{{Name: "Ada"}},
		Version: "1.10",
		Date:    tomlcodec.LocalDate{Year: 2024, Month: time.March, Day: 9},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(data))
	// Output:
	// version = "1.10"
	// date = 2024-03-09
	//
	// [[author]]
	// name = "Ada"
}

func ExampleLocalDateTime_In() {
	type Meeting struct{ Start tomlcodec.LocalDateTime }
	meeting, err := tomlcodec.Decode[Meeting]([]byte("start = 2024-03-09 14:30"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(meeting.Start.In(time.UTC))
	// Output: 2024-03-09 14:30:00 +0000 UTC
}

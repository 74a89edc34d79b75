package envcodec_test

import (
	"fmt"
	"time"

	"github.com/gocodable/gocodable/backends/envcodec"
)

type Config struct {
	Ports []int
	DB    struct {
		Password string
		Timeout  time.Duration `codable:",default=5s"`
	}
}

func Example() {
	config, err := envcodec.Decode[Config]([]byte("export PORTS=80,443\nDB_PASSWORD=pa$SWORD1 # as typed\n"))
	fmt.Println(config, err)

	data, _ := envcodec.Marshal(config, envcodec.Prefix("APP_"))
	fmt.Print(string(data))
	// Output:
	// {[80 443] {pa$SWORD1 5s}} <nil>
	// APP_PORTS=80,443
	// APP_DB_PASSWORD='pa$SWORD1'
	// APP_DB_TIMEOUT=5s
}

func ExampleDecodeEnviron() {
	environ := []string{"HOME=/root", "APP_PORTS=80,http"} // or os.Environ()
	_, err := envcodec.DecodeEnviron[Config](environ, envcodec.Prefix("APP_"))
	fmt.Println(err)
	// Output:
	// APP_PORTS: Ports[1]: expected int, found string
	// APP_DB_PASSWORD: DB.Password: key not found
}

func ExampleMarshalEnviron() {
	environ, err := envcodec.MarshalEnviron(struct{ UserName string }{"Ada Lovelace"})
	fmt.Printf("%q %v\n", environ, err)
	// Output: ["USER_NAME=Ada Lovelace"] <nil>
}

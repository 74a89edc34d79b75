package config_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/config"
)

func TestVariablesReachIntoListsAndMaps(t *testing.T) {
	type settings struct {
		Replicas []listener
		Ports    []int
		DB       map[string]listener
		Quotas   map[string]int
	}
	file := yaml("{replicas: [{host: a}, {host: b, port: 2}], ports: [1, 2], db: {main: {port: 3}, eu-west: {port: 4}}, quotas: {vip: 1}}")
	loads(t, settings{
		Replicas: []listener{{80, "a"}, {2, "z"}, {80, "new"}}, Ports: []int{7, 2},
		DB:     map[string]listener{"main": {3, "m"}, "eu-west": {4, "w"}, "extra": {5, "localhost"}},
		Quotas: map[string]int{"vip": 1, "free": 10, "paid": 500},
	}, file, env, config.WithEnviron("APP_REPLICAS_2_ADDR=new", "APP_REPLICAS_1_HOST=z", "APP_PORTS_0=7",
		"APP_DB_MAIN_HOST=m", "APP_DB_EU_WEST_HOST_FILE="+writeFile(t, "host", "w"), "APP_DB_extra_PORT=5", "APP_QUOTAS=free:10,paid:500"))

	fails[settings](t, "APP_REPLICAS_1_PORT: replicas[1].port: expected int, found string", file, env, config.WithEnviron("APP_REPLICAS_1_PORT=x"))
	fails[settings](t, "APP_REPLICAS_3_*: Replicas: out of range: the earlier layers give the list 2 elements", file, env, config.WithEnviron("APP_REPLICAS_3_PORT=1"))
	fails[settings](t, `APP_REPLICAS_1_HOTS: unknown key: no setting has the variable APP_REPLICAS_1_HOTS; did you mean "APP_REPLICAS_1_HOST"?`, file, env, config.WithEnviron("APP_REPLICAS_1_HOTS=1"))
	fails[settings](t, `APP_DB_MAIN_PROT: unknown key: no setting has the variable APP_DB_MAIN_PROT; did you mean "APP_DB_MAIN_PORT"?`, file, env, config.WithEnviron("APP_DB_MAIN_HOST=1", "APP_DB_MAIN_PROT=1"))
}

func TestSchemaKeyAtTheTopIsPassedOver(t *testing.T) {
	loads(t, listener{1, "localhost"}, json(`{"$schema": "a.json", "port": 1}`), toml(`"$schema" = "a.json"`), yaml("$schema: a.json"))
	loads(t, map[string]listener{}, json(`{"$schema": "a.json"}`))
	type wantsIt struct {
		Schema string `json:"$schema"`
	}
	loads(t, wantsIt{"a.json"}, json(`{"$schema": "a.json"}`))
	_, err := config.Load[struct{ Inner listener }](json(`{"inner": {"$schema": "a.json"}}`))
	require.ErrorIs(t, err, codable.ErrUnknownKey)
}

func TestEmptyStringIsAnEmptyCollectionUnderCoerce(t *testing.T) {
	type settings struct {
		RPCServers []string
		Ports      *[]int
		Labels     map[string]string
	}
	for _, file := range []config.Source{toml("rpc_servers = ''\nports = ''\nlabels = ''"), yaml(`{rpc_servers: "", ports: "", labels: ""}`)} {
		loads(t, settings{[]string{}, &[]int{}, map[string]string{}}, file, config.Options(codable.Coerce()))
		_, err := config.Load[settings](file)
		require.ErrorIs(t, err, codable.ErrTypeMismatch)
	}
}

// A commaPair has only the method that envconfig calls.
type commaPair struct{ A, B string }

func (p *commaPair) Decode(text string) error {
	p.A, p.B = text[:1], text[1:]
	return nil
}

func TestDialectsNameOnlyTheVariables(t *testing.T) {
	type database struct {
		Host     string `yaml:"host" env:"DB_HOST,required" envconfig:"DB_HOST" required:"true"`
		MaxConns int    `yaml:"max_conns" env:"DB_CONNS" split_words:"true"`
		Password string `yaml:"-" env:"DB_PASSWORD"`
	}
	type settings struct {
		Name string   `yaml:"name"`
		Tags []string `yaml:"tags" env:"TAGS" envDefault:"a,b" default:"a,b"`
		DB   database `yaml:"database"`
	}
	file, want := yaml("{name: n, database: {max_conns: 1}}"), settings{"n", []string{"a", "b"}, database{"h", 8, "p"}}
	caarlos0 := config.WithEnviron("APP_DB_HOST=h", "APP_DB_CONNS=8", "APP_DB_PASSWORD=p", "APP_TAGS=")
	loads(t, want, file, env, caarlos0, config.Options(envcodec.LikeCaarlos0()))
	loads(t, want, file, config.Env("app"), config.Options(envcodec.LikeEnvconfig()),
		config.WithEnviron("DB_HOST=h", "APP_DB_MAX_CONNS=010", "APP_DB_PASSWORD=p"))

	_, err := config.Load[settings](file, env, config.WithEnviron("APP_DB_HOST=h"))
	require.ErrorContains(t, err, "APP_DB_HOST is set, but is not read under that name")
	fails[settings](t, "a.yaml: database.host: key not found: set database.host in a.yaml, or the variable APP_DB_DB_HOST",
		yaml(""), env, config.WithEnviron(), config.Options(envcodec.LikeEnvconfig()))

	type pairs struct{ FromFile, FromVariable commaPair }
	loads(t, pairs{commaPair{"a", "b"}, commaPair{"c", "d"}}, yaml("fromfile: {a: a, b: b}"), env,
		config.WithEnviron("APP_FROMVARIABLE=cd"), config.Options(envcodec.LikeEnvconfig()))
}

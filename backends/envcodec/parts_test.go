package envcodec_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/edit"
)

type replica struct {
	Host     string
	ReadHost string            `codable:",optional"`
	Options  map[string]string `codable:",optional"`
}

type cluster struct {
	Replicas []replica
	Grid     [][]int
	Grid1    string `env:"GRID_1"`
	DB       map[string]*replica
	Zones    map[string][]replica
	Limits   map[string]map[string]int
	Links    map[string]url.URL
}

func TestVariablesForElementsAndEntries(t *testing.T) {
	for file, want := range map[string]cluster{
		"REPLICAS_1_HOST=z\nREPLICAS_0={\"host\":\"a\"}\nREPLICAS_0_READ_HOST=r": {Replicas: []replica{{Host: "a", ReadHost: "r"}, {Host: "z"}}},
		"GRID_0_1=2\nGRID_0_0=1\nGRID_1=own":                                     {Grid: [][]int{{1, 2}}, Grid1: "own"},
		"DB_EU_HOST=a\nDB_EU_WEST_HOST=b\nDB_EU_READ_HOST=c":                     {DB: map[string]*replica{"EU": {Host: "a", ReadHost: "c"}, "EU_WEST": {Host: "b"}}},
		"DB_a={\"host\":\"a\"}\nDB_a_OPTIONS_host=b":                             {DB: map[string]*replica{"a": {Host: "a", Options: map[string]string{"host": "b"}}}},
		"DB_my_host={\"host\":\"a\"}":                                            {DB: map[string]*replica{"my_host": {Host: "a"}}},
		"ZONES_eu_0_HOST=a":                                                      {Zones: map[string][]replica{"eu": {{Host: "a"}}}},
		"LIMITS_free_cpu_ms=1\nLIMITS_very_large=cpu:2,disk:3":                   {Limits: map[string]map[string]int{"free": {"cpu_ms": 1}, "very_large": {"cpu": 2, "disk": 3}}},
		"LINKS_api_host=http://a":                                                {Links: map[string]url.URL{"api_host": {Scheme: "http", Host: "a"}}},
	} {
		got, err := envcodec.Decode[cluster]([]byte(file), codable.AllowMissing(), codable.RejectUnknownKeys())
		require.NoError(t, err, file)
		assert.Equal(t, want, got, file)
	}
}

func TestFaultsInElementsNameTheirVariable(t *testing.T) {
	for want, environ := range map[string][]string{
		"REPLICAS_1*: Replicas[0]: out of range: no variable sets element 0": {"REPLICAS_1_HOST=z"},
		"REPLICAS_0_HOST: Replicas[0].Host: key not found":                   {"REPLICAS_0_READ_HOST=z"},
		"REPLICAS: Replicas: duplicate key: the list is set both":            {"REPLICAS=[]", "REPLICAS_0_HOST=z"},
	} {
		_, err := envcodec.DecodeEnviron[struct{ Replicas []replica }](environ)
		assert.ErrorContains(t, err, want)
	}
}

func TestAMissingVariableNamesItsNearMiss(t *testing.T) {
	type settings struct {
		Store struct {
			Host string `env:"PG_HOST" envconfig:"database_host"`
		}
	}
	for variable, remark := range map[string]string{
		"APP_PG_HOST":             ": APP_PG_HOST is set, but is not read under that name",
		"APP_STORE_DATABASE_HOST": ": APP_STORE_DATABASE_HOST is set, but is not read under that name",
		"DATABASE_HOST":           ": DATABASE_HOST is set, but is not read under that name",
		"STORE_PG_HOST":           ": STORE_PG_HOST is set, but lacks the prefix APP_",
		"HOME":                    "",
	} {
		_, err := envcodec.DecodeEnviron[settings]([]string{variable + "=a"}, envcodec.Prefix("APP_"))
		assert.EqualError(t, err, "APP_STORE_PG_HOST: Store.PG_HOST: key not found"+remark)
	}
}

func TestNothingIsWrittenUnderADialect(t *testing.T) {
	_, err := envcodec.Marshal(replica{}, envcodec.LikeEnvconfig())
	assert.ErrorIs(t, err, codable.ErrUnsupported)
}

func TestEditingVariablesForElementsAndEntries(t *testing.T) {
	edited, err := edit.Update([]byte("REPLICAS_0_HOST=a\nREPLICAS_1_HOST=b\nDB_main_HOST=c # kept\n"), envcodec.Backend(), func(c *cluster) error {
		c.Replicas[1].Host, c.DB["main"].Host, c.DB["main"].ReadHost = "x", "y", "z"
		return nil
	}, codable.AllowMissing())
	require.NoError(t, err)
	assert.Contains(t, string(edited), "DB_main_HOST=y # kept\n")
	got, err := envcodec.Decode[cluster](edited, codable.AllowMissing())
	require.NoError(t, err)
	assert.Equal(t, cluster{Replicas: []replica{{Host: "a"}, {Host: "x"}}, DB: map[string]*replica{"main": {Host: "y", ReadHost: "z"}}}, got)
}

type Logging struct {
	Level string `env:"LEVEL"`
}

type linked struct {
	Logging
	Other  Logging
	Unset  *replica
	Client *http.Client
	Next   *linked `envPrefix:"NEXT_"`
}

func TestCaarlos0FillsAPointerOnlyIfItsVariableIsSet(t *testing.T) {
	got, err := envcodec.DecodeEnviron[linked]([]string{"NEXT_LEVEL=a", "HOST=b"}, envcodec.LikeCaarlos0())
	require.NoError(t, err)
	assert.Equal(t, linked{Next: &linked{Logging: Logging{"a"}, Other: Logging{"a"}}}, got)

	type optional struct{ Log *Logging }
	fromFile, err := envcodec.Decode[optional]([]byte("UNKNOWN=a"), envcodec.LikeCaarlos0())
	require.NoError(t, err)
	assert.Nil(t, fromFile.Log)
	_, err = envcodec.Decode[optional]([]byte("UNKNOWN=a"), envcodec.LikeCaarlos0(), codable.RejectUnknownKeys())
	assert.ErrorIs(t, err, codable.ErrUnknownKey)
}

func TestBytesInEachDialect(t *testing.T) {
	type settings struct {
		Key []byte `env:"KEY"`
	}
	got, err := envcodec.DecodeEnviron[settings]([]string{"KEY=1,2"}, envcodec.LikeCaarlos0())
	require.NoError(t, err)
	assert.Equal(t, []byte{1, 2}, got.Key)
	got, err = envcodec.DecodeEnviron[settings]([]string{"KEY=1,2"}, envcodec.LikeEnvconfig())
	require.NoError(t, err)
	assert.Equal(t, []byte("1,2"), got.Key)
}

type laterReplicas struct {
	Replicas []replica
	kept     codable.Value
}

func (l *laterReplicas) DecodeFrom(d codable.Decoder) error { return d.SingleValue().Decode(&l.kept) }

func TestAKeptValueKnowsTheVariablesOfElements(t *testing.T) {
	got, err := envcodec.DecodeEnviron[laterReplicas]([]string{"REPLICAS_0_READ_HOST=z"})
	require.NoError(t, err)
	assert.ErrorContains(t, got.kept.Decode(new(struct{ Replicas []replica })), "REPLICAS_0_HOST: Replicas[0].Host: key not found")
}

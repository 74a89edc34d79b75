package envcodec_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/codable"
)

func TestRequiredAndNotEmptyHoldUnderAllowMissing(t *testing.T) {
	type inner struct {
		Key string `env:"KEY,required"`
	}
	type T struct {
		Name  string `env:"NAME,notEmpty"`
		Ports []int  `env:"PORTS,notEmpty"`
		Mode  string `env:"MODE,required,notEmpty" envDefault:"dev"`
		API   inner
		Spare *inner
	}
	reads(t, "NAME=a\nPORTS=1\nMODE=\nAPI_KEY=", T{Name: "a", Ports: []int{1}, Mode: "dev"}, codable.AllowMissing())
	for _, environ := range [][]string{nil, {"NAME=", "PORTS="}} {
		_, err := envcodec.DecodeEnviron[T](environ, codable.AllowMissing())
		var variables []string
		for _, fault := range codable.Errors(err) {
			variables = append(variables, fault.Source)
		}
		assert.ElementsMatch(t, []string{"NAME", "PORTS", "API_KEY"}, variables)
	}
}

func TestDefaultsAndSeparators(t *testing.T) {
	type T struct {
		Port   int             `env:"PORT" envDefault:"80"`
		On     bool            `env:"ON" envDefault:"T"`
		Note   string          `env:"NOTE" envDefault:""`
		Words  []string        `env:"WORDS" envDefault:"a|b,7"`
		Waits  []time.Duration `env:"WAITS" envDefault:"1s;2s" envSeparator:";"`
		Paths  []string        `env:"PATHS" envDefault:"/a:/b" envSeparator:":"`
		Quotas map[string]int  `env:"QUOTAS" envDefault:"a=1,b=2" envKeyValSeparator:"="`
	}
	reads(t, "", T{80, true, "", []string{"a|b", "7"}, []time.Duration{time.Second, 2 * time.Second}, []string{"/a", "/b"}, map[string]int{"a": 1, "b": 2}})
	reads(t, "PORT=0\nON=false\nNOTE=n\nWORDS=x\nWAITS=3s\nPATHS=a,b:c\nQUOTAS=c=3, d=4",
		T{0, false, "n", []string{"x"}, []time.Duration{3 * time.Second}, []string{"a,b", "c"}, map[string]int{"c": 3, "d": 4}})
	refuses[T](t, "QUOTAS=c:3", "QUOTAS: QUOTAS: expected object, found string: the text must hold entries such as a=1,b=2, or a valid JSON object")
}

func TestPrefixTag(t *testing.T) {
	type (
		Primary struct{ Host string }
		Replica struct{ Host string }
		Pool    struct{ Size int }
		Log     struct{ Level string }
		T       struct {
			Primary `envPrefix:"DB_"`
			Replica `envPrefix:"RO"`
			Pool    Pool      `envPrefix:"DB_"`
			Log     Log       `envPrefix:""`
			Cache   *database `envPrefix:"REDIS_"`
		}
	)
	reads(t, "APP_DB_HOST=a\nAPP_ROHOST=b\nAPP_DB_SIZE=3\nAPP_LEVEL=info\nAPP_REDIS_HOST=c",
		T{Primary{"a"}, Replica{"b"}, Pool{3}, Log{"info"}, &database{"c", 2}}, app, codable.RejectUnknownKeys())
	refuses[T](t, "DB_HOST=a\nDB_SIZE=3\nLEVEL=info", "ROHOST: Replica.Host: key not found")
}

// The changelog gives this step for files that were written before these tags counted.
func TestAFileThatIgnoredTheTagsOpensThroughATypeWithoutThem(t *testing.T) {
	type tagged struct {
		Hosts []string `env:"HOSTS" envSeparator:";"`
		DB    database `envPrefix:"PG_"`
	}
	type untagged struct {
		Hosts []string `env:"HOSTS"`
		DB    database
	}
	old, err := envcodec.Decode[untagged]([]byte("HOSTS=a,b\nDB_HOST=h\nDB_MAX_IDLE=2\n"))
	require.NoError(t, err)
	data, err := envcodec.Marshal(tagged(old))
	require.NoError(t, err)
	assert.Equal(t, "HOSTS='a;b'\nPG_HOST=h\nPG_MAX_IDLE=2\n", string(data))
}

func TestFileExpandAndInit(t *testing.T) {
	type T struct {
		Token string `env:"TOKEN,file,expand"`
		Key   []byte `env:"KEY,file"`
		URL   string `env:"URL,expand"`
		Pool  *struct {
			Size int `envDefault:"4"`
		} `env:",init"`
	}
	dir := t.TempDir()
	path := filepath.Join(dir, "token")
	require.NoError(t, os.WriteFile(path, []byte("abc\n"), 0o600))
	got, err := envcodec.DecodeEnviron[T]([]string{"DIR=" + dir, "TOKEN=${DIR}/token", "KEY=" + path, "URL=$ADDR/x", "ADDR=${HOST}:1", "HOST=h"})
	require.NoError(t, err)
	assert.Equal(t, []any{"abc", []byte("abc\n"), "h:1/x", 4}, []any{got.Token, got.Key, got.URL, got.Pool.Size})

	_, err = envcodec.Marshal(got)
	assert.ErrorIs(t, err, codable.ErrUnsupported)
	_, err = envcodec.DecodeEnviron[T]([]string{"TOKEN=" + filepath.Join(dir, "hunter2")})
	assert.ErrorIs(t, err, fs.ErrNotExist)
	assert.NotContains(t, err.Error(), "hunter2")
	refuses[T](t, "URL=$NONE", "URL: URL: invalid value: it refers to a variable that is not set")
	_, err = envcodec.DecodeEnviron[T]([]string{"URL=$URL$URL"})
	assert.ErrorIs(t, err, codable.ErrLimit)
}

func isMistake[T any](t *testing.T, want string) {
	t.Helper()
	_, err := envcodec.DecodeEnviron[T](nil, codable.AllowMissing())
	assert.ErrorContains(t, err, want)
	assert.Empty(t, codable.Errors(err))
}

func TestTagsThatCannotBeHeededAreMistakes(t *testing.T) {
	isMistake[struct {
		A string `env:"A,unset"`
	}](t, "os.Unsetenv")
	isMistake[struct {
		A string `env:"A,requird"`
	}](t, `unknown option "requird"`)
	isMistake[struct {
		A string `env:"A,file" envDefault:"/run/a"`
	}](t, "cannot name a file")
	isMistake[struct {
		A string `envPrefix:"A_"`
	}](t, "envPrefix needs a struct")
	isMistake[struct {
		A *int `env:"A,init"`
	}](t, "needs a pointer to a struct")
	isMistake[struct {
		A int `envDefault:"x"`
	}](t, "does not fit")
	type endless struct {
		Next *endless `env:",init"`
	}
	isMistake[endless](t, "holds itself")
}

func TestPrefixWithoutItsUnderscore(t *testing.T) {
	reads(t, "APP_DB_HOST=a\nAPPDB_MAX_IDLE=3", service{DB: database{"a", 3}}, envcodec.Prefix("APP"))
	reads(t, "APP_a=1", map[string]int{"_a": 1}, envcodec.Prefix("APP"))
}

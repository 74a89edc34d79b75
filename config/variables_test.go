package config_test

import (
	"bytes"
	"log"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/config"
)

func TestEnvTagsHoldForAllLayers(t *testing.T) {
	type DB struct {
		Key   string   `env:"KEY,required"`
		Name  string   `env:"NAME,notEmpty" envDefault:"shop"`
		Hosts []string `env:"HOSTS" envSeparator:";" envDefault:"a;b"`
		Cert  string   `env:"CERT,file"`
	}
	type T struct {
		DB DB `envPrefix:"PG_"`
	}
	lenient := config.Options(codable.AllowMissing())
	fails[T](t, "APP_PG_KEY: DB.Key: key not found: set the variable APP_PG_KEY", lenient, env, config.WithEnviron())
	loads(t, T{DB{"k", "shop", []string{"a", "b"}, ""}}, lenient, yaml("db: {key: k}"), env, config.WithEnviron("APP_PG_NAME="))
	loads(t, T{DB{"k", "n", []string{"c,d", "e"}, "pem"}}, lenient, yaml("db: {name: n}"), env,
		config.WithEnviron("APP_PG_KEY_FILE="+writeFile(t, "key", "k\n"), "APP_PG_HOSTS=c,d;e", "APP_PG_CERT="+writeFile(t, "cert", "pem")))
	_, err := config.Load[T](lenient, yaml("db: {key: k, name: ''}"))
	assert.ErrorIs(t, err, codable.ErrConstraint)

	sample, err := config.Sample[T](config.DotEnv(".env", "APP"))
	require.NoError(t, err)
	assert.Contains(t, string(sample), "#APP_PG_NAME=shop\n")

	_, err = config.Load[struct {
		A string `env:"A,unset"`
	}](env)
	assert.ErrorContains(t, err, "os.Unsetenv")

	type endless struct {
		Next *endless `env:",init"`
	}
	_, err = config.Load[endless]()
	assert.ErrorIs(t, err, codable.ErrLimit)
}

type service struct {
	Port     int    `codable:",default=80"`
	Password string `codable:",optional"`
	TLS      struct {
		Verify bool `codable:",optional"`
	}
	DB struct {
		Host string `codable:",optional"`
	}
}

func TestPrefixWithoutItsUnderscore(t *testing.T) {
	loads(t, service{Port: 1, Password: "p"}, config.Env("APP"), config.WithEnviron("APP_PORT=1", "APP_PASSWORD_FILE="+writeFile(t, "p", "p\n")))
	loads(t, service{Port: 1}, config.DotEnv(writeFile(t, ".env", "APP_PORT=1"), "APP"))
	loads(t, service{Port: 1}, config.Env("APP"), config.WithEnviron("APPPORT=1"))
}

func TestAMisspeltVariableIsAFault(t *testing.T) {
	fails[service](t, `APP_TLS_VERIFIY: unknown key: no setting has the variable APP_TLS_VERIFIY; did you mean "APP_TLS_VERIFY"?`,
		env, config.WithEnviron("APP_TLS_VERIFIY=true"))
	fails[service](t, `APP_PASWORD_FILE: unknown key: no setting has the variable APP_PASWORD_FILE; did you mean "APP_PASSWORD_FILE"?`,
		env, config.WithEnviron("APP_PASWORD_FILE=/run/p"))
	_, err := config.Load[service](config.DotEnv(writeFile(t, ".env", "PROT=1"), ""))
	assert.ErrorContains(t, err, `did you mean "PORT"?`)
}

func TestOtherUnknownVariablesAreLogged(t *testing.T) {
	var logged bytes.Buffer
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged) // where slog's default handler writes
	loads(t, service{Port: 1}, env, config.WithEnviron("APP_PORT=1", "APP_PORT2=2", "APP_DB_PORT=tcp://10.0.0.1:5432", "APP_TLS_FILE=/none"))
	for _, variable := range []string{"APP_PORT2", "APP_DB_PORT", "APP_TLS_FILE"} {
		assert.Contains(t, logged.String(), "no setting has the variable "+variable)
	}
	logged.Reset()
	loads(t, service{Port: 80}, env, config.WithEnviron("APP_OTHER=1"), config.Options(codable.OnWarning(func(*codable.DecodingError) {})))
	assert.Empty(t, logged.String())
}

func TestExpandInADotEnvFile(t *testing.T) {
	type T struct{ URL string }
	dotEnv := func(text string) config.Source { return config.DotEnv(writeFile(t, ".env", text), "APP_") }
	environ := config.WithEnviron("USER=ada")
	for text, want := range map[string]string{
		"HOST=db\nAPP_URL=pg://${HOST}":                 "pg://db",
		"USER=bo\nAT=${USER}@h\nAPP_URL=\"pg://${AT}\"": "pg://ada@h",
		`APP_URL='${USER}'`:                             "${USER}",
		`APP_URL="\${USER} \$${USER}"`:                  "${USER} $ada",
		"OTHER=${NONE:?}\nAPP_URL=${NONE:-{a}}":         "{a}",
	} {
		loads(t, T{want}, dotEnv(text), config.Expand(), environ)
	}
	for _, text := range []string{"APP_URL=${NONE}", "HOST=${NONE}\nAPP_URL=${HOST}"} {
		_, err := config.Load[T](dotEnv(text), config.Expand(), environ)
		assert.ErrorContains(t, err, "the variable NONE is not set")
		loads(t, T{"a"}, dotEnv(text), config.Set("url=a"), config.Expand(), environ)
	}
}

func TestExplainEscapesWhatSteersATerminal(t *testing.T) {
	_, effective, err := config.Explain[struct{ Labels map[string]string }](env, config.WithEnviron("APP_LABELS_a\x1b[2J\u009b=b\x1b\u009b\x7f\u202e"))
	require.NoError(t, err)
	assert.Equal(t, `Labels["a\x1b[2J\u009b"]  "b\u001b\u009b\x7f\u202e"  APP_LABELS_a\x1b[2J\u009b`+"\n", effective.String())
}

func TestAStructInJSONKeepsTheEntriesThatOtherVariablesAdd(t *testing.T) {
	type DB struct {
		Host   string
		Labels map[string]string
	}
	type T struct{ DB DB }
	loads(t, T{DB{"h", map[string]string{"a": "b"}}}, env, config.WithEnviron(`APP_DB={"host": "h"}`, "APP_DB_LABELS_a=b"))
}

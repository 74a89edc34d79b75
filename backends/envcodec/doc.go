// Package envcodec reads and writes environment variables with package codable: those
// of a process, and those in a .env file.
//
//	config, err := envcodec.DecodeEnviron[Config](os.Environ(), envcodec.Prefix("APP_"))
//	config, err = envcodec.Decode[Config](dotEnvFile)
//
// Its struct tag is env. To lay variables over a file, see package config.
//
// # Names
//
// Names come from the type. A variable's name is the [Prefix], and then the keys that
// lead to its field, in upper case and with an underscore between words:
//
//	type Config struct {
//		DB    struct{ MaxIdle int }      // APP_DB_MAX_IDLE
//		Debug bool   `json:"debugMode"`  // APP_DEBUG_MODE
//		Proxy string `env:"https_proxy"` // APP_https_proxy, as the env tag spells it
//	}
//
// Two fields with one name are a programmer's mistake, and fail every call. If no variable
// has a name exactly, one in other letter case serves, unless [codable.ExactKeys] is given.
// A pointer to a struct stays nil until one of its variables is set.
//
// A variable with the prefix that no field reads is an unknown key, for
// [codable.RejectUnknownKeys] or a rest field. In the environment of a process, that needs a
// prefix. A name that is assigned twice is a [codable.ErrDuplicateKey], unless
// [codable.LastKeyWins] is given.
//
// # Values
//
// Values are text, and the target gives them their type, as [storage.PlainTextResolver] describes.
// An empty value is "" for a string, an empty list for a slice, and otherwise absent.
//
//	PORTS=80, 443                  a list, without the spaces around its elements
//	HOSTS=["a,b", "c"]             a list as JSON, for elements with commas or quotes
//	DB={"host": "a", "port": 5}    a struct or map as JSON; DB_USER=b may add to it
//	QUOTAS=free:10,paid:500        a map
//	LABELS_team=core               one entry of a map, with its key as typed
//	DB_main_HOST=a                 a field in one entry, unless the map is a secret
//	REPLICAS_0_HOST=a              a field in one element; the indexes have no gaps
//
// The key of such an entry ends at the first underscore after which the name is that of a field.
// An any gets a JSON array or object as that, and all other text as a string.
//
// # Tags
//
// The tags of github.com/caarlos0/env are heeded, and any other word in an env tag is a mistake.
// For that library's names too, give [LikeCaarlos0], and for envconfig's give [LikeEnvconfig].
//
//	env:"KEY,required"      it must be set, also under [codable.AllowMissing]
//	env:"KEY,notEmpty"      it must be set, and not be empty
//	env:"KEY,file"          the variable has the path of a file, and the file has the value
//	env:"KEY,expand"        $NAME and ${NAME} stand for other variables
//	env:",init"             a pointer to a struct gets a value even if nothing is set
//	envDefault:"a,b"        the default
//	envSeparator:";"        what stands between the elements of a list or map
//	envKeyValSeparator:"="  what stands between a key and its value; a colon otherwise
//	envPrefix:"PG_"         what the variables inside start with, in place of its name
//
// # Faults
//
// A fault has its variable as its Source, also if the variable is missing:
//
//	APP_DB_MAX_IDLE: DB.MaxIdle: expected int, found string
//
// No message holds a value, and one about the syntax of a file quotes nothing at all. An
// unknown line such as abc== may be the end of a secret, so its fault has no name either.
//
// # The .env file
//
//	# A comment takes a line, or follows a space.
//	export PASS=pa$SWORD#1         # $ is text
//	NAME = two words
//	RAW='C:\new'                   # single quotes keep everything
//	TEXT="tab\t, \"quotes\"\n"     # double quotes know \n \r \t \" \\ \$ and \`
//	KEY="first line
//	second line"
//
// A line ends with LF, CRLF or CR, and inside quotes each is read as LF. A UTF-8 or UTF-16
// byte-order mark is honoured. A file may have 64 MiB unless [codable.MaxSize] says otherwise.
//
// # Writing
//
// Each scalar and list is one variable. A map is JSON, as is a list that commas cannot
// separate. There is no null: a member that is null is left out, and a nil slice or map is
// written as an empty one. A number or bool that is all of an any is read back as a string.
//
// These are a [codable.ErrUnsupported]: a top value that is not an object, a key of a top map
// that cannot be a name or whose value is null, NaN and infinity without a [codable.FloatFormat],
// the character NUL, and a value that would be read back as another, such as a nil pointer with
// a default or a string in an any that looks like JSON. A file is quoted so that a shell and Docker
// Compose both read it. That rules out a carriage return, and a backtick in a value that has an
// apostrophe or ends with a backslash.
package envcodec

package probe

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"net"
	"reflect"
	"strings"

	redis8 "github.com/go-redis/redis/v8"
	"github.com/go-sql-driver/mysql"
	redigo "github.com/gomodule/redigo/redis"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jmoiron/sqlx"
	"github.com/lib/pq"
	redis9 "github.com/redis/go-redis/v9"
	mongo1 "go.mongodb.org/mongo-driver/mongo/options"
	mongo2 "go.mongodb.org/mongo-driver/v2/mongo/options"
	gormmysql "gorm.io/driver/mysql"
	gormpostgres "gorm.io/driver/postgres"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"github.com/urllint/urllint/codec"
)

// No probe here opens a connection: each stops at the parsed settings, or talks to a pipe.

var (
	// pgx reads a + in the query as a plus and lib/pq as a space. Both read %20 and %2B.
	postgresForms = append(credentialForms("postgres"),
		form{"postgres://user@127.0.0.1/", codec.Segment, ""},
		form{"postgres://user@127.0.0.1/db?application_name=", codec.HeaderValue, ""},
	)
	mysqlForms = []form{
		{"user:", codec.Verbatim, "@tcp(127.0.0.1)/db"},
		{"user@tcp(127.0.0.1)/", codec.Segment, ""},
		{"user@tcp(127.0.0.1)/db?k=", codec.QueryValue, ""},
	}
	redisForms = credentialForms("redis")
	mongoForms = append(credentialForms("mongodb"), form{"mongodb://127.0.0.1/?appName=", codec.QueryValue, ""})
)

func credentialForms(scheme string) []form {
	return []form{
		{scheme + "://", codec.Username, ":password@127.0.0.1/0"},
		{scheme + "://user:", codec.Password, "@127.0.0.1/0"},
	}
}

var databases = []library{
	{
		path: "github.com/jackc/pgx/v5",
		funcs: funcs{
			"ParseConfig": pgx.ParseConfig, "ParseConfigWithOptions": pgx.ParseConfigWithOptions,
			"Connect": pgx.Connect, "ConnectWithOptions": pgx.ConnectWithOptions,
		},
		probes: pgxProbes,
	},
	{
		path: "github.com/jackc/pgx/v5/pgconn",
		funcs: funcs{
			"ParseConfig": pgconn.ParseConfig, "ParseConfigWithOptions": pgconn.ParseConfigWithOptions,
			"Connect": pgconn.Connect, "ConnectWithOptions": pgconn.ConnectWithOptions,
		},
		probes: pgxProbes,
	},
	{
		path:   "github.com/jackc/pgx/v5/pgxpool",
		funcs:  funcs{"ParseConfig": pgxpool.ParseConfig, "New": pgxpool.New},
		probes: pgxProbes,
	},
	{
		path: "github.com/lib/pq",
		//nolint:staticcheck // ParseURL is deprecated, and still widely called
		funcs: funcs{"NewConnector": pq.NewConnector, "NewConfig": pq.NewConfig, "ParseURL": pq.ParseURL},
		probes: []probe{
			{members: "ParseURL", connectionForms: postgresForms, run: func(c *call) reading {
				config, _ := pq.NewConfig(c.on(nil).(string)) // an empty one holds no value
				return settingsIn(config)
			}},
			{members: "New*", connectionForms: postgresForms, run: parse},
		},
	},
	{
		path:   "github.com/go-sql-driver/mysql",
		funcs:  funcs{"ParseDSN": mysql.ParseDSN},
		probes: []probe{{members: "ParseDSN", connectionForms: mysqlForms, run: parse}},
	},
	{
		path:   "github.com/redis/go-redis/v9",
		funcs:  funcs{"ParseURL": redis9.ParseURL, "ParseClusterURL": redis9.ParseClusterURL, "ParseFailoverURL": redis9.ParseFailoverURL},
		probes: []probe{{members: "Parse*", connectionForms: redisForms, run: parse}},
	},
	{
		path:   "github.com/go-redis/redis/v8",
		funcs:  funcs{"ParseURL": redis8.ParseURL},
		probes: []probe{{members: "ParseURL", connectionForms: redisForms, run: parse}},
	},
	{
		path:   "github.com/gomodule/redigo/redis",
		funcs:  funcs{"DialURL": redigo.DialURL, "DialURLContext": redigo.DialURLContext},
		probes: []probe{{members: "DialURL*", connectionForms: redisForms, run: runRedigo}},
	},
	{
		path: "go.mongodb.org/mongo-driver/mongo/options",
		probes: []probe{{members: "ClientOptions.*", connectionForms: mongoForms, run: func(c *call) reading {
			options := c.on(mongo1.Client()).(*mongo1.ClientOptions)
			return settingsIn(options.Auth, options.AppName)
		}}},
	},
	{
		path: "go.mongodb.org/mongo-driver/v2/mongo/options",
		probes: []probe{{members: "ClientOptions.*", connectionForms: mongoForms, run: func(c *call) reading {
			options := c.on(mongo2.Client()).(*mongo2.ClientOptions)
			return settingsIn(options.Auth, options.AppName)
		}}},
	},
	{
		path: "github.com/jmoiron/sqlx",
		funcs: funcs{
			"Open": sqlx.Open, "MustOpen": sqlx.MustOpen,
			"Connect": sqlx.Connect, "MustConnect": sqlx.MustConnect, "ConnectContext": sqlx.ConnectContext,
		},
		probes: []probe{{members: "*", connectionForms: mysqlForms, run: func(c *call) reading {
			db := c.on(nil).(*sqlx.DB)
			config, _ := mysql.ParseDSN(c.passedOn(db.DB)) // a nil one holds no value
			return settingsIn(config)
		}}},
	},
	{
		path:  "gorm.io/driver/postgres",
		funcs: funcs{"Open": gormpostgres.Open},
		probes: []probe{{members: "Open Config.*", connectionForms: postgresForms, run: func(c *call) reading {
			config := new(gormpostgres.Config)
			if dialector, ok := c.on(config).(*gormpostgres.Dialector); ok {
				config = dialector.Config
			}
			config.DriverName = key
			parsed, _ := pgconn.ParseConfig(c.passedOnByGorm(gormpostgres.New(*config))) // a nil one holds no value
			return settingsIn(parsed)
		}}},
	},
	{
		path:  "gorm.io/driver/mysql",
		funcs: funcs{"Open": gormmysql.Open},
		probes: []probe{{members: "Open Config.*", connectionForms: mysqlForms, run: func(c *call) reading {
			config := new(gormmysql.Config)
			if dialector, ok := c.on(config).(*gormmysql.Dialector); ok {
				config = dialector.Config
			}
			config.DriverName, config.SkipInitializeWithVersion = key, true
			parsed, _ := mysql.ParseDSN(c.passedOnByGorm(gormmysql.New(*config))) // a nil one holds no value
			return settingsIn(parsed)
		}}},
	},
}

var pgxProbes = []probe{
	{members: "Parse*", connectionForms: postgresForms, run: parse},
	{members: "Connect*", connectionForms: postgresForms, run: func(c *call) reading {
		// With a context that has ended, pgx dials nothing and returns its settings in the error.
		ended, cancel := context.WithCancel(c.t.Context())
		cancel()
		c.on(nil, ended)
		if failure, ok := errors.AsType[*pgconn.ConnectError](c.err); ok {
			return settingsIn(failure.Config)
		}
		return reading{}
	}},
	{members: "New", connectionForms: postgresForms, run: func(c *call) reading {
		pool := c.on(nil).(*pgxpool.Pool) // it connects on first use
		if c.err != nil {
			return reading{}
		}
		defer pool.Close()
		return settingsIn(pool.Config())
	}},
}

func parse(c *call) reading { return settingsIn(c.on(nil)) }

// settingsIn returns the strings in parsed configurations.
func settingsIn(configs ...any) reading {
	const maxDepth = 6 // past the settings lie TLS states and other cyclic things
	var read reading
	var visit func(v reflect.Value, depth int)
	visit = func(v reflect.Value, depth int) {
		switch kind := v.Kind(); {
		case depth > maxDepth:
		case kind == reflect.String:
			read.values = append(read.values, v.String())
		case kind == reflect.Pointer:
			visit(v.Elem(), depth)
		case kind == reflect.Struct:
			for _, field := range v.Fields() {
				visit(field, depth+1)
			}
		case kind == reflect.Map:
			for _, element := range v.Seq2() {
				visit(element, depth+1)
			}
		}
	}
	for _, config := range configs {
		visit(reflect.ValueOf(config), 0)
	}
	return read
}

// runRedigo reads the AUTH command from a pipe, and hangs up.
func runRedigo(c *call) reading {
	client, server := net.Pipe()
	command := make(chan []string)
	go func() {
		words, _ := redigo.Strings(redigo.NewConn(server, 0, 0).Receive()) // none if the URL is refused
		server.Close()
		command <- words
	}()
	options := []redigo.DialOption{redigo.DialContextFunc(func(context.Context, string, string) (net.Conn, error) { return client, nil })}
	if strings.HasSuffix(c.row.member, "Context") {
		c.on(nil, nil, nil, options)
	} else {
		c.on(nil, nil, options)
	}
	client.Close()
	return reading{values: <-command}
}

// A recorder is a database driver whose connections only know the string that opened them.
type recorder struct {
	driver.Conn
	dsn string
}

func (recorder) Open(dsn string) (driver.Conn, error) { return recorder{dsn: dsn}, nil }
func (recorder) Close() error                         { return nil }

// A driver's name defaults to key, as every string argument does.
func init() { sql.Register(key, recorder{}) }

// passedOn returns the string that a database hands to the recorder, and closes the database.
func (c *call) passedOn(db *sql.DB) (dsn string) {
	defer db.Close()
	conn, err := db.Conn(c.t.Context())
	if err != nil {
		c.t.Fatal(err)
	}
	defer conn.Close()
	c.err = conn.Raw(func(opened any) error {
		dsn = opened.(recorder).dsn
		return nil
	})
	return dsn
}

func (c *call) passedOnByGorm(dialector gorm.Dialector) string {
	orm, err := gorm.Open(dialector, &gorm.Config{Logger: logger.Discard})
	if err != nil {
		c.t.Fatal(err)
	}
	db, err := orm.DB()
	if err != nil {
		c.t.Fatal(err)
	}
	return c.passedOn(db)
}

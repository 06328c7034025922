package model

var (
	firstIsDSN  = API{Takes: Takes{0: DSN}}
	secondIsDSN = API{Takes: Takes{1: DSN}}

	pgconn = table{"ParseConfig ParseConfigWithOptions": firstIsDSN, "Connect ConnectWithOptions": secondIsDSN}
	gorm   = table{"Open Config.DSN": firstIsDSN}
)

// Libraries that take connection strings.
var databases = library{
	"github.com/jackc/pgx":         pgconn,
	"github.com/jackc/pgx/pgconn":  pgconn,
	"github.com/jackc/pgx/pgxpool": {"ParseConfig": firstIsDSN, "New": secondIsDSN},
	"github.com/lib/pq":            {"NewConnector NewConfig ParseURL": firstIsDSN},

	"github.com/go-sql-driver/mysql": {"ParseDSN": firstIsDSN},

	"github.com/redis/go-redis":        {"ParseURL ParseClusterURL ParseFailoverURL": firstIsDSN},
	"github.com/go-redis/redis":        {"ParseURL": firstIsDSN},
	"github.com/gomodule/redigo/redis": {"DialURL": firstIsDSN, "DialURLContext": secondIsDSN},

	"go.mongodb.org/mongo-driver/mongo/options": {"ClientOptions.ApplyURI": secondIsDSN},

	// These hand the string to a driver as it is.
	"github.com/jmoiron/sqlx": {
		"Open MustOpen Connect MustConnect": secondIsDSN,
		"ConnectContext":                    {Takes: Takes{2: DSN}},
	},
	"gorm.io/driver/postgres": gorm,
	"gorm.io/driver/mysql":    gorm,
}

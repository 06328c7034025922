package defaults

import (
	"context"
	"fmt"
	"net/url"

	"github.com/go-sql-driver/mysql"
	redigo "github.com/gomodule/redigo/redis"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jmoiron/sqlx"
	"github.com/lib/pq"
	"github.com/redis/go-redis/v9"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	gormmysql "gorm.io/driver/mysql"
	gormpostgres "gorm.io/driver/postgres"
)

func URLsFaulty(ctx context.Context, password string) {
	pgx.Connect(ctx, "postgres://app:"+password+"@db/app")                  // want urlconcat
	pgxpool.New(ctx, "postgres://app:"+url.QueryEscape(password)+"@db/app") // want wrongescape
	pq.NewConnector(fmt.Sprintf("postgres://app:%s@db/app", password))      // want urlconcat
	redis.ParseURL("redis://:" + password + "@cache/0")                     // want urlconcat
	redigo.DialURL("redis://:" + password + "@cache/0")                     // want urlconcat
	options.Client().ApplyURI("mongodb://app:" + password + "@db/?w=1")     // want urlconcat
	gormpostgres.Open(fmt.Sprintf("postgres://app:%s@db/app", password))    // want urlconcat
}

func URLsCorrect(ctx context.Context, password string) {
	user := url.UserPassword("app", password)
	address := url.URL{Scheme: "postgres", User: user, Host: "db", Path: "/app"}
	pgx.Connect(ctx, address.String())
	pgxpool.New(ctx, address.String())
	pq.NewConnector(address.String())
	redis.ParseURL("redis://" + user.String() + "@cache/0")
	redigo.DialURL("redis://" + user.String() + "@cache/0")
	options.Client().ApplyURI(fmt.Sprintf("mongodb://%s@db/?w=1", user))
}

func KeywordsCorrect(ctx context.Context, password string) {
	pgx.Connect(ctx, "host=db user=app password="+password)
	gormpostgres.Open(fmt.Sprintf("host=db password=%s TimeZone=Asia/Tokyo", password))
}

func MySQLFaulty(password, zone string) {
	mysql.ParseDSN("app:" + url.QueryEscape(password) + "@tcp(db)/app")              // want wrongescape
	sqlx.Open("mysql", fmt.Sprintf("app:%s@tcp(db)/app", url.QueryEscape(password))) // want wrongescape
	gormmysql.Open("app@tcp(db)/app?loc=" + zone)                                    // want urlconcat
}

func MySQLCorrect(password, zone string) {
	mysql.ParseDSN("app:" + password + "@tcp(db)/app")
	sqlx.Open("mysql", fmt.Sprintf("app:%s@tcp(db)/app?parseTime=true", password))
	gormmysql.Open("app:" + password + "@tcp(db)/app?loc=" + url.QueryEscape(zone))
}

func IdentifiersCorrect(request uuid.UUID, document bson.ObjectID) string {
	return fmt.Sprintf("https://example.com/?request=%s&document=%s&trace=%s", request, document.Hex(), uuid.NewString())
}

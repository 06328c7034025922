package probe

import (
	"net/http"
	"net/url"
	"slices"
	"testing"

	resty2 "github.com/go-resty/resty/v2"
	"github.com/go-sql-driver/mysql"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/lib/pq"
	"github.com/valyala/fasthttp"
)

// TestQuirks pins the behaviour that a row cannot state, which docs/libraries.md describes.
func TestQuirks(t *testing.T) {
	server := newServer(t)
	sendResty := func(request *resty2.Request, reference string) reading {
		if _, err := request.Get(server.url() + reference); err != nil {
			t.Fatal(err)
		}
		return server.received()
	}
	newResty := resty2.NewWithClient(new(http.Client)).R
	setPath := func(path string) reading {
		var uri fasthttp.URI
		uri.SetPath(route + path)
		return reading{values: readURL(string(uri.RequestURI()))}
	}
	// A string that is refused holds no value.
	parsed := func(config any, _ error) reading { return settingsIn(config) }
	const postgres = "postgres://user@127.0.0.1/db?application_name="

	for _, test := range []struct {
		name string
		read reading
		want string
	}{
		{"resty path-escapes a placeholder in the query", sendResty(newResty().SetPathParam(key, "a+b"), "?q={k}"), "a b"},
		{"resty repairs a space and a # in a query string", sendResty(newResty().SetQueryString("q=a b#c"), ""), "a b#c"},
		{"fasthttp escapes ? and # in a path", setPath("a?b#c"), "a?b#c"},
		{"fasthttp turns %2F into a slash", setPath("a%2Fb"), "b"},
		{"pgx reads + in a query as a plus", parsed(pgconn.ParseConfig(postgres + "a+b")), "a+b"},
		{"pq reads + in a query as a space", parsed(pq.NewConfig(postgres + "a+b")), "a b"},
		{"pgx ends the password at the first @", parsed(pgconn.ParseConfig("postgres://user:" + url.PathEscape("a@b") + "@127.0.0.1/db")), "a"},
		{"pgx does not decode keyword strings", parsed(pgconn.ParseConfig("host=127.0.0.1 password=a%41b")), "a%41b"},
		{"mysql does not decode a password", parsed(mysql.ParseDSN("user:a%41b@tcp(127.0.0.1)/db")), "a%41b"},
	} {
		if !slices.Contains(test.read.values, test.want) {
			t.Errorf("%s: read %q, without %q", test.name, test.read.values, test.want)
		}
	}
}

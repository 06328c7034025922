package inspect_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/urllint/urllint/internal/urlcodec/inspect"
)

func show(part *inspect.Part) string {
	switch {
	case part == nil:
		return ""
	case part.Hidden:
		return "HIDDEN"
	case part.Decoded == nil:
		return "RAW:" + part.Raw
	default:
		return *part.Decoded
	}
}

// outline is "scheme|user|password|host|port|segments|query|fragment".
func outline(r inspect.Report) string {
	var segments, pairs []string
	for _, segment := range r.Segments {
		segments = append(segments, show(&segment))
	}
	for _, pair := range r.Query {
		pairs = append(pairs, show(&pair.Key)+"="+show(pair.Value))
	}
	return strings.Join([]string{
		r.Scheme, show(r.User), show(r.Password), show(r.Host), r.Port,
		strings.Join(segments, ","), strings.Join(pairs, ","), show(r.Fragment),
	}, "|")
}

func TestComponents(t *testing.T) {
	for rawURL, want := range map[string]string{
		"HTTPS://a%20b:pw@h:8/x%2Fy/a+b/?q=a+b&&q=%26&on#f%20+": "https|a b|HIDDEN|h|8|x/y,a+b,|q=a b,q=&,on=|f +",

		"\thttps://h/a\r\n":                "https|||h||a||",
		"//h/a":                            "|||h||a||",
		"/a/b?c=d=e":                       "|||||a,b|c=d=e|",
		"?a=100%&b=%41":                    "||||||a=RAW:100%,b=A|",
		"http://[fe80::1%25en0]:80":        "http|||[fe80::1%en0]|80|||",
		"http://h:8080/@ali/x@1?to=a@b":    "http|||h|8080|@ali,x@1|to=a@b|",
		"http://h/?q=from:a@b&bypass=1":    "http|||h|||q=from:a@b,bypass=1|",
		"localhost:8080/a?to=a@b":          "|||localhost|8080|a|to=a@b|",
		"mailto:a@b?subject=a+b":           "mailto|||||a@b|subject=a+b|",
		"file:///a%20b":                    "file|||||a b||",
		"jdbc:postgresql://h/db":           "jdbc:postgresql|||h||db||",
		"mongodb://u:pw@a:1,b:2/db?by=a@b": "mongodb|u|HIDDEN|a:1,b:2||db|by=a@b|",
		"postgres://u:p/w#@h:5432/db":      "postgres|u|HIDDEN|h|5432|db||",
		"root:pw@tcp(h:3306)/db":           "|root|HIDDEN|tcp(h:3306)||db||",
	} {
		if got := outline(inspect.URL(rawURL)); got != want {
			t.Errorf("%q:\n got %s\nwant %s", rawURL, got, want)
		}
	}
}

func TestNotes(t *testing.T) {
	for rawURL, want := range map[string][]string{
		"https://h/a%20b?q=a%2Bb&p=100%25#top":         nil,
		"/?q=100%25%20%2541&r=5%25de":                  nil,
		"/?q=a%2520b":                                  {"query 1 value double-encoding 2"},
		"/a%25252Fb":                                   {"segment 1 double-encoding 3"},
		"/?u=https%253A%252F%252Fh":                    {"query 1 value double-encoding 2"},
		"/%" + strings.Repeat("25", 40) + "41":         {"segment 1 double-encoding 16"},
		"/?u=" + url.QueryEscape("https://h/?q=a%20b"): {"query 1 value nested-encoding"},
		"/?j=" + url.QueryEscape(`["a%20b"]`):          {"query 1 value nested-encoding"},
		"/a+b?c+d=e+f":                                 {"segment 1 ambiguous-plus", "query 1 key ambiguous-plus", "query 1 value ambiguous-plus"},
		"/?a=100%&b=%G0&c=%2":                          {"query 1 value malformed-escape", "query 2 value malformed-escape", "query 3 value malformed-escape"},
		"/100%":                                        {"segment 1 malformed-escape", "URL unparsable"},
		"/#caf%E9":                                     {"fragment latin-1"},
		"/./%2e%2E/.../a":                              {"segment 1 dot-segment", "segment 2 dot-segment"},
		"/a%2fb":                                       {"segment 1 encoded-slash"},
		"/?a=1;b=2":                                    {"query 1 semicolon"},
		"/?q=a b":                                      {"query 1 value raw-character"},
		"redis://:a#b@h":                               {"URL broken-userinfo", "URL unparsable"},
		"h:80/a":                                       {"URL no-scheme"},
		"/" + strings.Repeat("a", 8191):                nil,
		"/" + strings.Repeat("a", 8192):                {"URL too-long"},
	} {
		var got []string
		for _, note := range inspect.URL(rawURL).Notes {
			got = append(got, strings.TrimSuffix(fmt.Sprintf("%s %s %d", note.Where, note.Kind, note.Depth), " 0"))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%.60q:\n got %q\nwant %q", rawURL, got, want)
		}
	}
}

func TestOnlyShallowObjectsAndArraysAreJSON(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	for value, want := range map[string]bool{
		`{"a":[1e999,"]"]}`: true, "\n[]\n": true, nested(32): true,
		nested(33): false, "1": false, `"a"`: false, "{a}": false,
	} {
		if got := inspect.URL("?j=" + url.QueryEscape(value)).Query[0].Value.JSON != nil; got != want {
			t.Errorf("%s: read as JSON is %t", value, got)
		}
	}
}

func marshal(t *testing.T, report inspect.Report) string {
	t.Helper()
	data, err := json.Marshal(report)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestPasswordsAreHidden(t *testing.T) {
	urls := []string{
		"https://u:S3CRET@h/100%",
		"https://u:S3CRET%E9+%2541@h/",
		"https://me@example.com:S3CRET@h/",
		"https://u%3AS3CRET@h/",
		"https://u:S3CRET%40h/",
		"https:/u:S3CRET@h/",
		"postgres://u:12/S3CRET@h/db",
		"postgres://u:p@S3CRET/S3CRET@h/db",
		"sip:u:S3CRET@h",
		"/proxy/https://u:S3CRET@h/",
		"/?password=S3CRET%",
		"/?user%5Bpass%5D=S3CRET&db_pwd=S3CRET&client_secret=S3CRET&newPassword2=S3CRET",
		"/#password=S3CRET",
		"jdbc:sqlserver://h;user=u;password=S3CRET",
		"host=h password=S3CRET",
		"/?j=" + url.QueryEscape(`{"password": "S3CRET"}`),
		"/?j=" + url.QueryEscape(`{"dsn":"redis:\/\/:S3CRET@h"}`),
		"/?next=" + url.QueryEscape(url.QueryEscape("https://u:S3CRET/x@h")) + "%",
		url.QueryEscape("https://u:S3CRET@h/"),
	}
	for b := range rune(128) {
		password := "S3CRET" + string(b) + "S3CRET"
		urls = append(urls, "https://u:"+password+"@h/a?b", "amqp://:"+password+"@h", "my_user:"+password+"@h/db")
	}
	for _, rawURL := range urls {
		if got := marshal(t, inspect.URL(rawURL)); strings.Contains(strings.ToUpper(got), "S3CRET") || !strings.Contains(got, `"hidden":true`) {
			t.Errorf("%q: %s", rawURL, got)
		}
	}
}

func TestQueryAgreesWithNetURL(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 8))
	pieces := []string{"a", "é", "=", "&", "+", "?", "%20", "%26", "%3d", "%25", "%C3%A9"}
	for range 1000 {
		var query strings.Builder
		for range random.IntN(12) {
			query.WriteString(pieces[random.IntN(len(pieces))])
		}
		got := url.Values{}
		for _, pair := range inspect.URL("https://h/?" + query.String()).Query {
			got.Add(show(&pair.Key), show(pair.Value))
		}
		if want, err := url.ParseQuery(query.String()); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %q, net/url gives %q, %v", query.String(), got, want, err)
		}
	}
}

// FuzzURL checks that any text gets a report, and that a password in the userinfo stays out of it.
func FuzzURL(f *testing.F) {
	for _, seed := range []string{"", "h/a%2Fb/..?q=C++&j=%7B%7D;#%E9", "[::1]:80/%2525", "a:1,b:2/?u=https%3A%2F%2Fu%3Ap%40h"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip()
		}
		marshal(t, inspect.URL(text))
		one := marshal(t, inspect.URL("db://u:first@"+text))
		other := marshal(t, inspect.URL("db://u:other@"+text))
		if one != other {
			t.Errorf("the report depends on the password:\n%s\n%s", one, other)
		}
	})
}

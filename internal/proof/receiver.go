package proof

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urllint/urllint/internal/proof/harness"
)

// A source reads the value from the request $in.
type source struct {
	snippet
	spec harness.Spec
	// decoders are those that a program may go on to use.
	decoders []snippet
}

func decoder(name, call string) snippet {
	return snippet{name: name, stmts: "$plain, err := " + call + "\n$check", expr: "$plain"}
}

var (
	queryUnescape = decoder("QueryUnescape", "url.QueryUnescape($in)")
	pathUnescape  = decoder("PathUnescape", "url.PathUnescape($in)")
	unescapeTwice = snippet{name: "unescaped twice", expr: "$plain", stmts: `$once, err := url.PathUnescape($in)
		$check
		$plain, err := url.QueryUnescape($once)
		$check`}
	plusThenUnescape = decoder("+ to space, PathUnescape", `url.PathUnescape(strings.ReplaceAll($in, "+", " "))`)
	discardsError    = snippet{name: "error discarded", stmts: "$plain, _ := url.QueryUnescape($in)", expr: "$plain"}

	afterDecoded  = []snippet{noEncoder, noEncoder, queryUnescape, pathUnescape}
	afterEncoded  = []snippet{pathUnescape, pathUnescape, queryUnescape, unescapeTwice}
	afterRawQuery = []snippet{queryUnescape, queryUnescape, plusThenUnescape, noEncoder, pathUnescape, unescapeTwice, discardsError}
)

const parseReferer = "$link, err := url.Parse($in.Referer())\n$check\n"

var (
	receivedQuery    = harness.Spec{URL: origin + "/items/all?page=1&q=" + hole}
	receivedForm     = harness.Spec{URL: origin + "/items/all", Form: "page=1&q=" + hole}
	receivedFragment = harness.Spec{URL: origin + "/items/all#" + hole}
	receivedPassword = harness.Spec{URL: "https://ann:" + hole + "@" + server + "/items/all"}
)

var sources = []source{
	{snippet{name: "FormValue", expr: `$in.FormValue("q")`}, receivedQuery, afterDecoded},
	{snippet{name: "PostFormValue", expr: `$in.PostFormValue("q")`}, receivedForm, afterDecoded},
	{snippet{name: "PostForm", stmts: "if err := $in.ParseForm(); err != nil { $fail }", expr: `$in.PostForm.Get("q")`}, receivedForm, afterDecoded},
	{snippet{name: "Query.Get", expr: `$in.URL.Query().Get("q")`}, receivedQuery, afterDecoded},
	{snippet{name: "Query index", stmts: "$params := $in.URL.Query()", expr: `$params["q"][0]`}, receivedQuery, afterDecoded},
	{snippet{name: "ParseQuery", stmts: "$params, err := url.ParseQuery($in.URL.RawQuery)\n$check", expr: `$params.Get("q")`}, receivedQuery, afterDecoded},
	{snippet{name: "PathValue", expr: `$in.PathValue("name")`}, segmentSpec, afterDecoded},
	{snippet{name: "trimmed Path", expr: `strings.TrimPrefix($in.URL.Path, "/items/")`}, segmentSpec, afterDecoded},
	{snippet{name: "sliced Path", expr: `$in.URL.Path[len("/items/"):]`}, segmentSpec, afterDecoded},
	{snippet{name: "split Path", expr: `strings.Split($in.URL.Path, "/")[2]`}, pathSpec, afterDecoded},
	{snippet{name: "base of Path", expr: "path.Base($in.URL.Path)"}, pathSpec, afterDecoded},
	{snippet{name: "Fragment", stmts: parseReferer, expr: "$link.Fragment"}, receivedFragment, afterDecoded},
	{snippet{name: "Password", stmts: parseReferer + "$word, _ := $link.User.Password()", expr: "$word"}, receivedPassword, afterDecoded},
	{snippet{
		name: "imported getter", expr: `lib.@Param($in, "q")`,
		lib: "func @Param(r *http.Request, key string) string { return r.URL.Query().Get(key) }",
	}, receivedQuery, afterDecoded},

	{snippet{name: "trimmed EscapedPath", expr: `strings.TrimPrefix($in.URL.EscapedPath(), "/items/")`}, segmentSpec, afterEncoded},
	{snippet{name: "split EscapedPath", stmts: `$segments := strings.Split($in.URL.EscapedPath(), "/")`, expr: "$segments[len($segments)-1]"}, segmentSpec, afterEncoded},
	{snippet{name: "base of EscapedPath", expr: "path.Base($in.URL.EscapedPath())"}, segmentSpec, afterEncoded},
	{snippet{name: "EscapedFragment", stmts: parseReferer, expr: "$link.EscapedFragment()"}, receivedFragment, afterEncoded},
	{snippet{name: "cut userinfo", stmts: parseReferer + `_, $word, _ := strings.Cut($link.User.String(), ":")`, expr: "$word"}, receivedPassword, afterEncoded},

	{snippet{name: "cut RawQuery", stmts: `_, $field, _ := strings.Cut($in.URL.RawQuery, "&q=")`, expr: "$field"}, receivedQuery, afterRawQuery},
	{snippet{name: "split RawQuery", expr: "$field", stmts: `var $field string
		for _, pair := range strings.Split($in.URL.RawQuery, "&") {
			if kv := strings.SplitN(pair, "=", 2); len(kv) == 2 && kv[0] == "q" { $field = kv[1] }
		}`}, receivedQuery, afterRawQuery},
	{snippet{name: "RawQuery in a sequence", expr: "$field", stmts: `var $field string
		for pair := range strings.SplitSeq($in.URL.RawQuery, "&") {
			if k, v, _ := strings.Cut(pair, "="); k == "q" { $field = v }
		}`}, receivedQuery, afterRawQuery},
}

// writeReceiver writes a program that returns the value of a request, and
// returns the expression of its harness.Case.
func writeReceiver(d *draft) string {
	src := choose(d, "source", sources)
	dec := choose(d, "decoder", src.decoders)
	b := &body{draft: d, file: &d.app}
	read := b.carry("value via", b.apply(src.snippet, "r"))
	// Only where decoding is a fault does one branch of it show in the code.
	result := b.recode(dec, read, true, slices.Equal(src.decoders, afterDecoded))
	entry := d.declare("@Receive")
	d.app.add(fmt.Sprintf("func %s(r *http.Request) (string, error) {\n%s\n}", entry,
		strings.TrimSpace(b.code(`"", err`)+"\nreturn "+result+", nil")))

	// A server lets a broken escape through only in the raw query.
	src.spec.Malformed = slices.Equal(src.decoders, afterRawQuery)
	return fmt.Sprintf("harness.Receiver(%s, app.%s)", d.specCode(src.spec), entry)
}

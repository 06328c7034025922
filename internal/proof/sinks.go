package proof

// An ending is how a sender hands over its request.
type ending struct {
	// params precede the value; results are the function's, and failed is what it returns on an error.
	params, results, failed string
	// run calls $entry with $in, and sends the request if the program does not.
	run string
}

var (
	sends     = ending{results: "error", failed: "err", run: "$entry($in)"}
	returns   = ending{results: "(string, error)", failed: `"", err`, run: "harness.Follow($entry($in))"}
	redirects = ending{
		params: "w http.ResponseWriter, r *http.Request, ", results: "error", failed: "err",
		run: "harness.FollowRedirect(func(w http.ResponseWriter, r *http.Request) error { return $entry(w, r, $in) })",
	}
)

// A sink takes a product. The program returns its expr.
type sink struct {
	snippet
	takes  product
	ending ending
}

const (
	formType  = `"application/x-www-form-urlencoded"`
	itemsURL  = `"` + origin + `/items"`
	closeBody = "resp.Body.Close()"
	doRequest = "resp, err := http.DefaultClient.Do(req)\n$check"
	// getAndClose ends a wrapper that has declared target.
	getAndClose = `resp, err := http.Get(target)
		if err != nil { return err }
		return resp.Body.Close()`
	// doAndClose ends a wrapper that has declared req.
	doAndClose = `resp, err := http.DefaultClient.Do(req)
		if err != nil { return err }
		return resp.Body.Close()`
)

var sinks = append([]sink{
	{snippet{name: "Get", stmts: "resp, err := http.Get($in)\n$check", expr: closeBody}, link, sends},
	{snippet{name: "Get of a local url", stmts: "$url := $in\nresp, err := http.Get($url)\n$check", expr: closeBody}, link, sends},
	{snippet{name: "NewRequest", stmts: "req, err := http.NewRequest(http.MethodDelete, $in, nil)\n$check\n" + doRequest, expr: closeBody}, link, sends},
	{snippet{name: "Parse", stmts: "$parsed, err := url.Parse($in)\n$check\nresp, err := new(http.Client).Head($parsed.String())\n$check", expr: closeBody}, link, sends},
	{snippet{name: "returned", expr: "$in, nil"}, link, returns},
	{snippet{name: "Redirect", stmts: "http.Redirect(w, r, $in, http.StatusFound)", expr: "nil"}, link, redirects},
	{snippet{name: "RawQuery of a request", expr: closeBody, stmts: `req, err := http.NewRequest("GET", ` + itemsURL + `, nil)
		$check
		req.URL.RawQuery = $in
		` + doRequest}, rawQuery, sends},
	{snippet{name: "RawQuery of a literal", expr: "$u.String(), nil", stmts: `$u := &url.URL{Scheme: "https", Host: "` + server + `", Path: "/items", RawQuery: $in}`}, rawQuery, returns},
	{snippet{name: "Post", stmts: "resp, err := http.Post(" + itemsURL + ", " + formType + ", strings.NewReader($in))\n$check", expr: closeBody}, formBody, sends},
	{snippet{name: "Content-Type header", expr: closeBody, stmts: `req, err := http.NewRequest("POST", ` + itemsURL + `, bytes.NewBufferString($in))
		$check
		req.Header.Set("Content-Type", ` + formType + `)
		` + doRequest}, formBody, sends},
	{snippet{name: "PostForm", stmts: "resp, err := http.PostForm(" + itemsURL + ", $in)\n$check", expr: closeBody}, formValues, sends},
}, wrapperSinks()...)

// wrapperSinks returns each request wrapper twice: beside its caller, and in
// another package.
func wrapperSinks() []sink {
	wrappers := []sink{
		{takes: link, snippet: snippet{name: "URL wrapper", expr: "@Fetch($in)", decls: "func @Fetch(target string) error {\n" + getAndClose + "\n}"}},
		{takes: route, snippet: snippet{name: "route wrapper", expr: "@Call($in)", decls: `func @Call(route string) error {
			target := "` + origin + `" + route
			` + getAndClose + `
		}`}},
		{takes: route, snippet: snippet{name: "client", expr: `@NewClient("` + origin + `").Do("GET", $in)`, decls: `type @Client struct{ baseURL string }

			func @NewClient(baseURL string) *@Client { return &@Client{baseURL: baseURL} }

			func (c *@Client) Do(method, endpoint string) error {
				req, err := http.NewRequest(method, c.baseURL+endpoint, nil)
				if err != nil { return err }
				` + doAndClose + `
			}`}},
		{takes: route, snippet: snippet{name: "resolving wrapper", expr: "@Load($in)", decls: `var @root = &url.URL{Scheme: "https", Host: "` + server + `"}

			func @Load(ref string) error {
				resolved, err := @root.Parse(ref)
				if err != nil { return err }
				return @open(resolved.String())
			}

			func @open(target string) error {
				` + getAndClose + `
			}`}},
		{takes: rawQuery, snippet: snippet{name: "query wrapper", expr: "@List($in)", decls: `func @List(query string) error {
			target := "` + origin + `/items?" + query
			` + getAndClose + `
		}`}},
		{takes: formBody, snippet: snippet{name: "form wrapper", expr: "@Submit($in)", decls: `func @Submit(body string) error {
			req, err := http.NewRequest(http.MethodPost, ` + itemsURL + `, strings.NewReader(body))
			if err != nil { return err }
			req.Header.Add("Content-Type", ` + formType + `)
			` + doAndClose + `
		}`}},
	}
	var both []sink
	for _, w := range wrappers {
		imported := snippet{name: "imported " + w.name, lib: w.decls, expr: "lib." + w.expr}
		both = append(both, sink{w.snippet, w.takes, sends}, sink{imported, w.takes, sends})
	}
	return both
}

// bases are the ways to spell the origin before a route.
var bases = []snippet{
	{name: "constant", decls: `const @endpoint = "` + origin + `"`, expr: "@endpoint"},
	{name: "variable", decls: `var @BaseURL = "` + origin + `"`, expr: "@BaseURL"},
	{name: "local that shadows url", stmts: `$url := "` + origin + `"`, expr: "$url"},
	{name: "local that shadows the url import", decls: "var _ *url.URL", stmts: `$url := "` + origin + `"`, expr: "$url"},
}

package proof

import "github.com/urllint/urllint/internal/proof/harness"

const (
	hole   = harness.Hole
	server = "api.example.test"
	origin = "https://" + server
)

// A product is what a position makes and a sink takes.
type product int

const (
	link       product = iota // an absolute URL
	route                     // what follows the origin
	rawQuery                  // the query of /items
	formBody                  // the body of a request to /items
	formValues                // url.Values for such a body
)

// A position is a place for the value in a request.
type position struct {
	// snippet makes the product from the built text, or else from the value.
	snippet
	product product
	// pattern is the text that a builder puts together, if any.
	pattern string
	spec    harness.Spec
	// usual is the encoder that a careful author would use.
	usual snippet
}

func inRoute(name, pattern string, usual snippet) position {
	return position{snippet{name: name, expr: "$in"}, route, pattern, harness.Spec{URL: origin + pattern}, usual}
}

func inUserinfo(name, userinfo string) position {
	pattern := "https://" + userinfo + "@" + server + "/items"
	return position{snippet{name: name, expr: "$in"}, link, pattern, harness.Spec{URL: pattern}, fullEscape}
}

func inPairs(name string, p product, pattern string) position {
	return position{snippet{name: name, expr: "$in"}, p, pattern, pairsSpec(p, pattern), queryEscape}
}

func pairsSpec(p product, pairs string) harness.Spec {
	if p == rawQuery {
		return harness.Spec{URL: origin + "/items?" + pairs}
	}
	return harness.Spec{URL: origin + "/items", Form: pairs}
}

// textPositions are put together by a builder.
var textPositions = []position{
	inRoute("query value", "/items?q="+hole, queryEscape),
	inRoute("inner query value", "/items?page=1&q="+hole+"&sort=asc", queryEscape),
	inRoute("end of a query value", "/items?q=tag:"+hole+"&page=1", queryEscape),
	inRoute("query key", "/items?page=1&"+hole+"=on", queryEscape),
	inRoute("last segment", "/items/"+hole, pathEscape),
	inRoute("inner segment", "/items/"+hole+"/history", pathEscape),
	inRoute("segment before a query", "/old%20items/"+hole+".json?page=1", pathEscape),
	inRoute("fragment", "/items#"+hole, pathEscape),
	inUserinfo("username", hole+":word"),
	inUserinfo("password", "ann:"+hole),
	inPairs("RawQuery value", rawQuery, "q="+hole+"&page=1"),
	inPairs("form value", formBody, "page=1&q="+hole),
	inPairs("form key", formBody, "page=1&"+hole+"=on"),
}

const parseOrigin = "$u, err := url.Parse(\"" + origin + "/items\")\n$check\n"

var (
	segmentSpec = harness.Spec{URL: origin + "/items/" + hole}
	pathSpec    = harness.Spec{URL: origin + "/items/" + hole, WholePath: true}
	querySpec   = pairsSpec(rawQuery, "page=1&q="+hole)
	formSpec    = pairsSpec(formBody, "page=1&q="+hole)
)

// slotPositions hand the value to an API, or to a loop over pairs.
var slotPositions = []position{
	{product: rawQuery, spec: querySpec, usual: noEncoder, snippet: snippet{
		name: "Values.Set", expr: "$params.Encode()",
		stmts: "$params := url.Values{}\n$params.Set(\"page\", \"1\")\n$params.Set(\"q\", $in)",
	}},
	{product: route, spec: querySpec, usual: noEncoder, snippet: snippet{
		name: "Values literal", expr: `"/items?" + url.Values{"page": {"1"}, "q": {$in}}.Encode()`,
	}},
	{product: formBody, spec: pairsSpec(formBody, hole+"=on"), usual: noEncoder, snippet: snippet{
		name: "Values key", stmts: "$params := make(url.Values)\n$params.Add($in, \"on\")", expr: "$params.Encode()",
	}},
	{product: formValues, spec: formSpec, usual: noEncoder, snippet: snippet{
		name: "Values index", stmts: "$params := url.Values{\"page\": {\"1\"}}\n$params[\"q\"] = []string{$in}", expr: "$params",
	}},
	{product: link, spec: pairsSpec(rawQuery, "q="+hole), usual: noEncoder, snippet: snippet{
		name: "URL.Query", expr: "$u.String()",
		stmts: parseOrigin + "$params := $u.Query()\n$params.Add(\"q\", $in)\n$u.RawQuery = $params.Encode()",
	}},
	{product: link, spec: pathSpec, usual: noEncoder, snippet: snippet{
		name: "URL.Path literal", stmts: `$u := url.URL{Scheme: "https", Host: "` + server + `", Path: "/items/" + $in}`, expr: "$u.String()",
	}},
	{product: link, spec: pathSpec, usual: noEncoder, snippet: snippet{
		name: "URL.Path joined", stmts: parseOrigin + "$u.Path = path.Join($u.Path, $in)", expr: "$u.String()",
	}},
	{product: link, spec: harness.Spec{URL: origin + "/items#" + hole}, usual: noEncoder, snippet: snippet{
		name: "URL.Fragment", stmts: parseOrigin + "$u.Fragment = $in", expr: "$u.String()",
	}},
	{product: link, spec: harness.Spec{URL: "https://ann:" + hole + "@" + server + "/items"}, usual: noEncoder, snippet: snippet{
		name: "UserPassword", stmts: parseOrigin + `$u.User = url.UserPassword("ann", $in)`, expr: "$u.String()",
	}},
	{product: link, spec: segmentSpec, usual: pathEscape, snippet: snippet{
		name: "JoinPath", stmts: "$joined, err := url.JoinPath(\"" + origin + "\", \"items\", $in)\n$check", expr: "$joined",
	}},
	{product: link, spec: segmentSpec, usual: pathEscape, snippet: snippet{
		name: "URL.JoinPath", stmts: parseOrigin, expr: "$u.JoinPath($in).String()",
	}},
	{product: route, spec: segmentSpec, usual: pathEscape, snippet: snippet{
		name: "path.Join", expr: `path.Join("/items", $in)`,
	}},
	{product: route, spec: segmentSpec, usual: pathEscape, snippet: snippet{
		name: "joined segments", expr: `"/" + strings.Join([]string{"items", $in}, "/")`,
	}},
	{product: route, spec: querySpec, usual: queryEscape, snippet: snippet{
		name: "joined pairs", expr: `"/items?" + strings.Join($pairs, "&")`,
		stmts: "$pairs := []string{\"page=1\"}\n$pairs = append($pairs, \"q=\"+$in)",
	}},
	{product: route, spec: querySpec, usual: queryEscape, snippet: snippet{
		name: "loop over a map", expr: "$address", stmts: `$address := "/items?page=1"
			for k, v := range map[string]string{"q": $in} {
				$address += "&" + k + "=" + v
			}`,
	}},
	{product: route, spec: querySpec, usual: queryEscape, snippet: snippet{
		name: "optional pair", expr: "$address", stmts: `$address := "/items?page=1"
			if $filter := $in; $filter != "" {
				$address += "&q=" + $filter
			}`,
	}},
}

// misusedPositions spoil free text in ways that no other encoder would mend.
var misusedPositions = []position{
	{product: route, spec: querySpec, snippet: snippet{name: "query escaped whole", expr: `"/items?" + url.QueryEscape("page=1&q=" + $in)`}},
	{product: route, spec: segmentSpec, snippet: snippet{name: "route escaped whole", expr: `"/" + url.PathEscape("items/" + $in)`}},
	{product: link, spec: pairsSpec(rawQuery, "q="+hole), snippet: snippet{
		name: "Set on a copy", stmts: parseOrigin + `$u.Query().Set("q", $in)`, expr: "$u.String()",
	}},
	{product: link, spec: querySpec, snippet: snippet{
		name: "query in URL.Path", stmts: parseOrigin + `$u.Path += "?page=1&q=" + $in`, expr: "$u.String()",
	}},
	{product: link, spec: segmentSpec, snippet: snippet{name: "path.Join of a URL", expr: `path.Join(` + itemsURL + `, url.PathEscape($in))`}},
	{product: route, spec: querySpec, snippet: snippet{name: "format string", expr: `fmt.Sprintf("/items?q="+url.QueryEscape($in)+"&page=%d", 1)`}},
}

package proof

// Whether an encoder is right depends on the value and the position, and is
// learnt by running the program.
var (
	noEncoder   = snippet{name: "none", expr: "$in"}
	queryEscape = snippet{name: "QueryEscape", expr: "url.QueryEscape($in)"}
	pathEscape  = snippet{name: "PathEscape", expr: "url.PathEscape($in)"}
	fullEscape  = snippet{name: "QueryEscape, + to %20", expr: `strings.ReplaceAll(url.QueryEscape($in), "+", "%20")`}
)

var libraryEncoders = []snippet{
	queryEscape,
	pathEscape,
	fullEscape,
	{name: "QueryEscape, Replace", expr: `strings.Replace(url.QueryEscape($in), "+", "%20", -1)`},
	{name: "URLQueryEscaper", expr: "template.URLQueryEscaper($in)"},
	{name: "EscapeString", expr: "html.EscapeString($in)"},
	{name: "PathEscape, + to %2B", expr: `strings.ReplaceAll(url.PathEscape($in), "+", "%2B")`},
	{name: "PathEscape, &+= replaced", expr: `strings.NewReplacer("&", "%26", "+", "%2B", "=", "%3D").Replace(url.PathEscape($in))`},
}

var doubledEncoders = []snippet{
	{name: "QueryEscape twice", expr: "url.QueryEscape(url.QueryEscape($in))"},
	{name: "PathEscape twice", expr: "url.PathEscape(url.PathEscape($in))"},
	{name: "PathEscape, QueryEscape", stmts: "$once := url.PathEscape($in)", expr: "url.QueryEscape($once)"},
	{name: "space to +, PathEscape", expr: `url.PathEscape(strings.ReplaceAll($in, " ", "+"))`},
	{name: "space to %20, QueryEscape", stmts: `$spaced := strings.ReplaceAll($in, " ", "%20")`, expr: "url.QueryEscape($spaced)"},
}

var homeMadeEncoders = []snippet{
	{name: "space to %20", expr: `strings.ReplaceAll($in, " ", "%20")`},
	{name: "space to +", expr: `strings.ReplaceAll($in, " ", "+")`},
	{name: "+ to %2B", expr: `strings.ReplaceAll($in, "+", "%2B")`},
	{name: "Replacer of three", decls: `var @replacer = strings.NewReplacer(" ", "%20", "&", "%26", "#", "%23")`, expr: "@replacer.Replace($in)"},
	{name: "Replacer for base64", expr: `strings.NewReplacer("+", "%2B", "/", "%2F", "=", "%3D").Replace($in)`},
	{name: "chain with % first", expr: "$part", stmts: `$part := strings.ReplaceAll($in, "%", "%25")
		$part = strings.ReplaceAll($part, "+", "%2B")
		$part = strings.ReplaceAll($part, " ", "%20")`},
	{name: "chain with % last", expr: `strings.ReplaceAll(strings.ReplaceAll($in, " ", "%20"), "%", "%25")`},
	byteLoop("loop keeping unreserved", `'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '-' || c == '_' || c == '.' || c == '~'`),
	byteLoop("loop keeping +/", `'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || strings.IndexByte("-_.+/", c) >= 0`),
	byteLoop("loop keeping printable", `c > ' ' && c < 0x7f && c != '%'`),
	{name: "loop over a few runes", expr: "@quote($in)", decls: `func @quote(s string) string {
		out := ""
		for _, r := range s {
			switch r {
			case ' ', '&', '?', '#':
				out += fmt.Sprintf("%%%02X", r)
			default:
				out += string(r)
			}
		}
		return out
	}`},
}

// byteLoop escapes each byte c for which keeps is false.
func byteLoop(name, keeps string) snippet {
	return snippet{name: name, expr: "@percent($in)", decls: `func @percent(s string) string {
		var out strings.Builder
		for i := 0; i < len(s); i++ {
			c := s[i]
			if ` + keeps + ` {
				out.WriteByte(c)
			} else {
				fmt.Fprintf(&out, "%%%02X", c)
			}
		}
		return out.String()
	}`}
}

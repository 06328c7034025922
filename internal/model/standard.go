package model

import (
	"slices"

	"github.com/urllint/urllint/codec"
)

// IsHTMLEscape reports whether a step is the one that html.EscapeString and its relatives apply.
func IsHTMLEscape(step codec.Step) bool { return slices.Equal(step.Pairs, htmlEscape.Pairs) }

var htmlEscape = codec.Replace("&", "&amp;", "'", "&#39;", "<", "&lt;", ">", "&gt;", `"`, "&#34;")

var (
	passes        = API{Does: Passes}
	alters        = API{Does: Alters}
	escapesQuery  = API{Does: Encodes, Chain: codec.Chain{codec.Escape(codec.GoQuery)}}
	escapesHTML   = API{Does: Encodes, Chain: codec.Chain{htmlEscape}}
	takesURL      = API{Takes: Takes{0: URL}}
	methodWithURL = API{Takes: Takes{1: URL}}

	// encoding/json writes &, < and > as \u escapes.
	jsonText  = &Value{Value: codec.Value{Alphabet: codec.AllBytes().Without(codec.SetOf("&<>")), Samples: []string{`{"k":"a#b"}`}}}
	zonedTime = &Value{Value: samples("2030-01-02 15:04:05 +0200 EET")}

	// strings and bytes have the same functions.
	text = table{
		"TrimSpace Trim TrimLeft TrimRight TrimFunc TrimPrefix TrimSuffix CutPrefix CutSuffix": alters,
		"ToLower ToUpper ToTitle Title ToValidUTF8 Clone Repeat":                               alters,
		"NewReader NewBuffer NewBufferString NewReplacer":                                      passes,
		"Builder.String Buffer.String Buffer.Bytes":                                            passes,
		"Builder.WriteString Builder.WriteByte Builder.WriteRune Builder.Write":                {Does: Passes, From: 1},
		"Buffer.WriteString Buffer.WriteByte Buffer.WriteRune Buffer.Write":                    {Does: Passes, From: 1},
		"Builder.Grow Builder.Len Buffer.Grow Buffer.Len":                                      {Gives: Digits},
		"Builder.Reset Buffer.Reset":                                                           {Does: Empties},

		"Join":                  {Does: Joins},
		"Split SplitN SplitSeq": {Does: Splits, Takes: Takes{0: Cut}},
		"Cut":                   {Does: Cuts, Takes: Takes{0: Cut}},
		"Fields FieldsSeq":      {Does: Splits},
		"SplitAfter SplitAfterN FieldsFunc Lines": {Does: Slices},
		"Replace ReplaceAll":                      {Does: Replaces},
		"Replacer.Replace":                        {Does: ReplacesAll},
	}
	templates = table{
		"URLQueryEscaper":              {Does: Encodes, Chain: escapesQuery.Chain},
		"HTMLEscapeString HTMLEscaper": escapesHTML,
	}
)

func redirects(argument int) API { return API{Takes: Takes{argument: URL}, Redirects: true} }

func base64Text(padding string) *Value {
	value := alphanumericAnd("+/" + padding)
	value.Samples = []string{"ab+c", "ab/c"}
	return value
}

// The standard library. A function of it that is not listed gives an unknown value.
var standard = library{
	"net/url": {
		"QueryEscape":   escapesQuery,
		"PathEscape":    {Does: Encodes, Chain: codec.Chain{codec.Escape(codec.GoSegment)}},
		"QueryUnescape": {Does: Decodes, Takes: Takes{0: FormEncoded}},
		"PathUnescape":  {Does: Decodes, Takes: Takes{0: PercentEncoded}},

		"Parse ParseRequestURI": {Does: ParsesURL, Takes: Takes{0: URL}},
		"URL.Parse":             methodWithURL,
		"JoinPath":              {Takes: Takes{0: URL, 1: JoinedElements}, Gives: encodedURL},
		"URL.JoinPath":          {Takes: Takes{1: JoinedElements}},
		"ParseQuery":            {Takes: Takes{0: Query}, Gives: DecodedText, Reparses: true},

		"URL.String URL.Redacted":          {Does: PrintsURL, Gives: encodedURL},
		"URL.RequestURI":                   {Does: PrintsURL, Gives: encodedRoute},
		"URL.EscapedPath":                  {Does: PrintsURL, Gives: encodedPath},
		"URL.EscapedFragment":              {Gives: &Value{Value: like("a b").Value, Coding: PathEncoded}},
		"URL.Query":                        {Gives: requestParam},
		"URL.Path":                         {Takes: Takes{0: RawPath}, Gives: decodedPath},
		"URL.RawPath":                      {Takes: Takes{0: EncodedPath}, Gives: encodedPath, Verifies: true},
		"URL.RawQuery":                     {Takes: Takes{0: Query}, Gives: encodedQuery},
		"URL.Fragment":                     {Takes: Takes{0: Raw}, Gives: DecodedText, HoldsSyntax: true},
		"URL.RawFragment":                  {Takes: Takes{0: EncodedFragment}, Gives: Opaque},
		"URL.Opaque":                       {Takes: Takes{0: URL}, Gives: Opaque},
		"URL.Host":                         {Takes: Takes{0: Host}, Gives: HostAndPort},
		"URL.Scheme URL.Hostname URL.Port": {Gives: hostName},

		"Values":                {Takes: Takes{0: Raw}},
		"Values.Set Values.Add": {Takes: Takes{1: Raw, 2: Raw}},
		"Values.Get":            {Gives: requestParam},
		"Values.Encode":         {Gives: builtQuery},

		"User":                                {Takes: Takes{0: Raw}},
		"UserPassword":                        {Takes: Takes{0: Raw, 1: Raw}},
		"Userinfo.String":                     {Gives: &Value{Value: anything, Coding: PathEncoded, Role: Userinfo}},
		"Userinfo.Username Userinfo.Password": {Gives: DecodedText},
	},
	"net/http": {
		"Get Head PostForm":                      takesURL,
		"Client.Get Client.Head Client.PostForm": methodWithURL,
		"Post":                                   {Takes: Takes{0: URL, 2: Body}},
		"Client.Post":                            {Takes: Takes{1: URL, 3: Body}},
		"NewRequest":                             {Takes: Takes{1: URL, 2: Body}},
		"NewRequestWithContext":                  {Takes: Takes{2: URL, 3: Body}},
		"Redirect":                               redirects(2),
		"RedirectHandler":                        redirects(0),
		"Header.Set Header.Add":                  methodHeader,
		"Request.Body":                           {Takes: Takes{0: Body}},

		"Request.FormValue Request.PostFormValue Request.Form Request.PostForm": {Gives: requestParam},
		"Request.PathValue":  {Gives: requestParam, Unless: []string{"github.com/go-chi/chi"}},
		"Request.RequestURI": {Gives: encodedRoute},
		"Request.Referer":    {Gives: encodedURL},
		"Request.Host Request.Method Request.RemoteAddr":                                           {Gives: HostAndPort},
		"Header.Get Header.Values Request.Header Request.UserAgent Request.BasicAuth Cookie.Value": {Gives: requestText},
	},
	"net/http/httptest": {
		"NewRequest":            {Takes: Takes{1: URL, 2: Body}},
		"NewRequestWithContext": {Takes: Takes{2: URL, 3: Body}},
	},
	"mime/multipart": {"FileHeader.Filename Part.FileName": {Gives: &Value{Value: anything, Origin: File}}},
	"net/mail":       {"Address.Address": {Gives: like("a+b@x")}},
	"net":            {"JoinHostPort": {Gives: HostAndPort}, "SplitHostPort IP.String": {Gives: hostName}, "IPNet.String": {Gives: &Value{Value: samples("10.0.0.0/8")}}},
	"net/netip":      {"Addr.String AddrPort.String": {Gives: hostName}, "Prefix.String": {Gives: &Value{Value: samples("10.0.0.0/8")}}},
	"database/sql":   {"Open": {Takes: Takes{1: DSN}}},

	"fmt": {
		"Sprintf": {Does: Formats},
		"Sprint":  {Does: Prints},
		"Fprintf": {Does: Formats, From: 1},
		"Fprint":  {Does: Prints, From: 1},
		"Appendf": {Does: Formats, From: 1},
		"Append":  {Does: Prints, From: 1},

		"Stringer.String": {Does: Shows},
	},
	"io": {
		"WriteString Writer.Write StringWriter.WriteString": {Does: Passes, From: 1},
		"NopCloser": passes,
		"ReadAll":   {Gives: FreeText},
	},
	"strings": text,
	"bytes":   text,
	"slices":  {"Clone Sorted Collect Compact Clip Values": passes, "Concat": {Does: Chooses}},
	"maps":    {"Clone Values": passes, "Keys": {Does: Keys}},
	"cmp":     {"Or": {Does: Chooses}},
	"path":    {"Join": {Does: JoinsPath}, "Clean": alters, "Dir Split": {Does: Slices}, "Base": {Does: BaseName}},
	"path/filepath": {
		"Join":                          {Does: JoinsFile},
		"Clean ToSlash":                 alters,
		"Base":                          {Does: BaseName, Gives: FileName},
		"Abs Rel Dir Glob EvalSymlinks": {Gives: FileName},
	},
	"strconv": {
		"Itoa FormatInt FormatUint FormatBool": {Gives: Token},
		"AppendInt AppendUint AppendBool":      passes,
		"FormatFloat":                          {Does: FormatsFloat},
		"Quote":                                {Gives: FreeText},
	},
	"time": {
		"Time.Format":  {Does: FormatsTime},
		"Time.String":  {Gives: zonedTime},
		"Time.UTC UTC": {Gives: utc},
		"Time.Add Time.AddDate Time.Truncate Time.Round": passes,
		"Time.In":                     {Does: Passes, From: 1},
		"Date":                        {Does: Passes, From: 7},
		"Duration.String":             {Gives: &Value{Value: codec.Value{Alphabet: alphanumericAnd("-.").Alphabet, Samples: []string{"1.5µs"}}}},
		"Month.String Weekday.String": {Gives: Token},
	},
	"encoding/base64": {
		"StdEncoding":    {Gives: base64Text("=")},
		"RawStdEncoding": {Gives: base64Text("")},
		"URLEncoding":    {Gives: alphanumericAnd("-_=")},
		"RawURLEncoding": {Gives: alphanumericAnd("-_")},
		"Encoding.EncodeToString Encoding.WithPadding Encoding.Strict": passes,
		"Encoding.DecodeString": {Gives: FreeText},
	},
	"encoding/base32": {"Encoding.EncodeToString": {Gives: alphanumericAnd("=")}},
	"encoding/hex":    {"EncodeToString": {Gives: alphanumericAnd("")}},
	"encoding/json":   {"Marshal MarshalIndent": {Gives: jsonText}},
	"encoding/xml":    {"Marshal MarshalIndent": {Gives: FreeText}},
	"crypto/rand":     {"Text": {Gives: Token}},
	"html":            {"EscapeString": escapesHTML, "UnescapeString": alters},
	"html/template":   templates,
	"text/template":   templates,
	"regexp":          {"MustCompile Compile": passes},
	"reflect":         {"Value.String Value.Interface": {Gives: FreeText}},
	"bufio":           {"Scanner.Text Scanner.Bytes Reader.ReadString": {Gives: FreeText}},
	"flag":            {"Arg Args String FlagSet.Arg FlagSet.Args FlagSet.String": {Gives: FreeText}},
	"io/fs":           {"FileInfo.Name DirEntry.Name": {Gives: &Value{Value: codec.Value{Alphabet: codec.AllBytes().Without(codec.SetOf("/"))}, Origin: File}}},
	"os": {
		"Getenv LookupEnv ExpandEnv Args ReadFile":        {Gives: FreeText},
		"Getwd UserHomeDir Executable Readlink File.Name": {Gives: FileName},
	},
	"C": {"GoString GoStringN": {Gives: FreeText}},
	"":  {"error.Error": {Gives: FreeText}},
}

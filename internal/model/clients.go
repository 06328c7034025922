package model

// resty 3 has another import path, and other names for some methods.
const (
	resty2Unescapes = "github.com/go-resty/resty.SetUnescapeQueryParams"
	resty3Unescapes = "resty.dev.SetQueryParamsUnescape"
)

// resty returns the rows that resty 2 and 3 share. Their setting unescapes
// decodes the finished query once, wherever its parts came from.
func resty(unescapes string) table {
	return table{
		"Request.Get Request.Head Request.Post Request.Put Request.Patch": methodWithURL.unless(unescapes),
		"Request.Delete Request.Options Client.SetBaseURL":                methodWithURL.unless(unescapes),

		"Request.Execute":        API{Takes: Takes{2: URL}}.unless(unescapes),
		"Request.SetQueryString": API{Takes: Takes{1: Query}, Reparses: true}.unless(unescapes),

		"Client.SetQueryParam Request.SetQueryParam":   methodPair.unless(unescapes),
		"Client.SetQueryParams Request.SetQueryParams": methodRaw.unless(unescapes),
		"Client.SetPathParam Request.SetPathParam":     {Takes: Takes{2: Raw}},
		"Client.SetPathParams Request.SetPathParams":   methodRaw,
		"Client.SetFormData Request.SetFormData":       methodRaw,
		"Client.SetHeader Request.SetHeader":           methodHeader,
		"Request.SetBody":                              methodBody,
	}
}

var oauth2Config = table{"Config.ClientID Config.ClientSecret Config.Scopes": takesRaw}

// Libraries that send requests.
var clients = library{
	"github.com/go-resty/resty": resty(resty2Unescapes).with(table{
		"Client.SetHostURL": methodWithURL.unless(resty2Unescapes),
		// To resty, raw means that the value is not escaped for you.
		"Client.SetRawPathParam Request.SetRawPathParam":   {Takes: Takes{2: EncodedPath}},
		"Client.SetRawPathParams Request.SetRawPathParams": {Takes: Takes{1: EncodedPath}},
	}),
	"resty.dev": resty(resty3Unescapes).with(table{
		"Request.Trace Request.SetURL":                     methodWithURL.unless(resty3Unescapes),
		"Client.SetQueryParamAny Request.SetQueryParamAny": methodPair.unless(resty3Unescapes),
		"Client.SetPathParamAny Request.SetPathParamAny":   {Takes: Takes{2: Raw}},
		"Client.SetPathRawParam Request.SetPathRawParam":   {Takes: Takes{2: EncodedPath}},
		"Client.SetPathRawParams Request.SetPathRawParams": {Takes: Takes{1: EncodedPath}},
	}),

	"github.com/hashicorp/go-retryablehttp": {
		"Get Head PostForm":                      takesURL,
		"Client.Get Client.Head Client.PostForm": methodWithURL,
		"Post":                                   {Takes: Takes{0: URL, 2: Body}},
		"Client.Post":                            {Takes: Takes{1: URL, 3: Body}},
		"NewRequest":                             {Takes: Takes{1: URL, 2: Body}},
		"NewRequestWithContext":                  {Takes: Takes{2: URL, 3: Body}},
		"Request.SetBody":                        methodBody,
	},

	"github.com/valyala/fasthttp": {
		"Get GetTimeout GetDeadline Post":                                             {Takes: Takes{1: URL}},
		"Client.Get Client.GetTimeout Client.GetDeadline Client.Post":                 {Takes: Takes{2: URL}},
		"HostClient.Get HostClient.GetTimeout HostClient.GetDeadline HostClient.Post": {Takes: Takes{2: URL}},

		"Request.SetRequestURI Request.SetRequestURIBytes":             methodWithURL,
		"RequestHeader.SetRequestURI RequestHeader.SetRequestURIBytes": methodWithURL,
		"Request.SetBody Request.SetBodyString Request.SetBodyRaw":     methodBody,
		"RequestHeader.Set RequestHeader.Add":                          methodHeader,
		"RequestHeader.Peek":                                           givesHeader,

		"Args.Set Args.SetBytesK Args.SetBytesV Args.SetBytesKV": methodPair,
		"Args.Add Args.AddBytesK Args.AddBytesV Args.AddBytesKV": methodPair,
		"Args.Parse Args.ParseBytes":                             {Takes: Takes{1: Query}},
		"Args.Peek Args.PeekBytes Args.PeekMulti":                givesParam,
		"Args.String Args.QueryString URI.QueryString":           {Gives: encodedQuery},

		"URI.Update URI.UpdateBytes":                 methodWithURL,
		"URI.SetQueryString URI.SetQueryStringBytes": {Takes: Takes{1: Query}},
		// Unlike the Path of net/url, this is decoded before it is encoded.
		"URI.SetPath URI.SetPathBytes": {Takes: Takes{1: EncodedPath}},
		"URI.Path RequestCtx.Path":     {Gives: decodedPath},
		"URI.PathOriginal":             {Gives: encodedPath},
		"URI.String URI.FullURI":       {Gives: encodedURL},

		"URI.RequestURI Request.RequestURI RequestHeader.RequestURI RequestCtx.RequestURI": {Gives: encodedRoute},

		"RequestCtx.FormValue":                         givesParam,
		"RequestCtx.Redirect RequestCtx.RedirectBytes": methodWithURL,
	},

	"github.com/google/go-querystring/query": {"Values": takesRaw},

	"golang.org/x/oauth2": oauth2Config.with(table{
		"Endpoint.AuthURL Endpoint.TokenURL Endpoint.DeviceAuthURL": takesURL,
		// It is escaped as a whole for the trip, and then followed as the URL that it is.
		"Config.RedirectURL":              takesURL,
		"Config.AuthCodeURL":              {Takes: Takes{1: Raw}, Gives: encodedURL},
		"Config.Exchange":                 {Takes: Takes{2: Raw}},
		"Config.PasswordCredentialsToken": {Takes: Takes{2: Raw, 3: Raw}},
		"SetAuthURLParam":                 {Takes: Takes{0: Raw, 1: Raw}},

		"GenerateVerifier S256ChallengeFromVerifier": {Gives: alphanumericAnd("-_")},
	}),
	"golang.org/x/oauth2/clientcredentials": oauth2Config.with(table{"Config.TokenURL": takesURL}),

	"github.com/gorilla/websocket": {
		"Dialer.Dial":        methodWithURL,
		"Dialer.DialContext": {Takes: Takes{2: URL}},
	},
}

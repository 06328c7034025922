package probe

import (
	"net/http"
	"net/url"
	"strings"

	resty2 "github.com/go-resty/resty/v2"
	"github.com/google/go-querystring/query"
	"github.com/gorilla/websocket"
	"github.com/hashicorp/go-retryablehttp"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
	resty3 "resty.dev/v3"

	"github.com/urllint/urllint/internal/model"
)

var clients = []library{
	{
		path:     "github.com/go-resty/resty/v2",
		settings: []string{"SetUnescapeQueryParams"},
		probes:   []probe{{members: "Client.* Request.*", run: runResty2}},
	},
	{
		path:     "resty.dev/v3",
		settings: []string{"SetQueryParamsUnescape"},
		probes:   []probe{{members: "Client.* Request.*", run: runResty3}},
	},
	{
		path: "github.com/hashicorp/go-retryablehttp",
		funcs: funcs{
			"Get": retryablehttp.Get, "Head": retryablehttp.Head, "Post": retryablehttp.Post, "PostForm": retryablehttp.PostForm,
			"NewRequest": retryablehttp.NewRequest, "NewRequestWithContext": retryablehttp.NewRequestWithContext,
		},
		probes: []probe{{members: "*", run: runRetryable}},
	},
	fasthttpLibrary,
	{
		path:  "github.com/google/go-querystring/query",
		funcs: funcs{"Values": query.Values},
		probes: []probe{{members: "Values", run: func(c *call) reading {
			values := c.on(nil, struct{ K string }{c.text}).(url.Values)
			return reading{values: readQuery(values.Encode())}
		}}},
	},
	{
		path: "golang.org/x/oauth2",
		funcs: funcs{
			"SetAuthURLParam":  oauth2.SetAuthURLParam,
			"GenerateVerifier": oauth2.GenerateVerifier, "S256ChallengeFromVerifier": oauth2.S256ChallengeFromVerifier,
		},
		probes: []probe{
			{members: "GenerateVerifier S256ChallengeFromVerifier", run: func(c *call) reading { return c.only(nil, c.value) }},
			{members: "Endpoint.AuthURL Config.AuthCodeURL Config.Scopes Config.RedirectURL SetAuthURLParam", run: runAuthorization},
			{members: "Endpoint.* Config.*", run: runTokenRequest},
		},
	},
	{
		path: "golang.org/x/oauth2/clientcredentials",
		probes: []probe{{members: "Config.*", run: func(c *call) reading {
			config := &clientcredentials.Config{TokenURL: c.server.url(), AuthStyle: oauth2.AuthStyleInParams}
			c.on(config)
			_, c.err = config.Token(c.t.Context())
			return c.server.received()
		}}},
	},
	{
		path: "github.com/gorilla/websocket",
		probes: []probe{{members: "Dialer.*", scheme: "ws", run: func(c *call) reading {
			c.on(new(websocket.Dialer)) // the server reads the handshake and declines it
			return c.server.received()
		}}},
	},
}

// only makes a call that sends nothing.
func (c *call) only(receiver any, given ...any) reading {
	c.on(receiver, given...)
	return reading{}
}

func (c *call) isOf(typeName string) bool { return strings.HasPrefix(c.row.member, typeName+".") }

// restyURL returns the URL to send a request to after a setter has run.
func (c *call) restyURL() string {
	switch {
	case strings.HasSuffix(c.row.member, "URL"):
		return ""
	case strings.Contains(c.row.member, "Path"):
		return c.server.url() + "{" + key + "}"
	}
	return c.server.url()
}

func runResty2(c *call) reading {
	client := resty2.NewWithClient(new(http.Client)).SetUnescapeQueryParams(c.setting != "")
	if c.isOf("Client") {
		c.on(client)
	}
	request := client.R()
	if c.isOf("Request") {
		if _, sent := c.on(request).(*resty2.Response); sent {
			return c.server.received()
		}
	}
	_, c.err = request.Post(c.restyURL())
	return c.server.received()
}

func runResty3(c *call) reading {
	client := resty3.NewWithClient(new(http.Client)).SetQueryParamsUnescape(c.setting != "")
	defer client.Close()
	if c.isOf("Client") {
		c.on(client)
	}
	request := client.R()
	if c.isOf("Request") {
		if _, sent := c.on(request).(*resty3.Response); sent {
			return c.server.received()
		}
	}
	_, c.err = request.Post(request.URL + c.restyURL())
	return c.server.received()
}

func runRetryable(c *call) reading {
	client := retryablehttp.NewClient()
	client.HTTPClient, client.Logger, client.RetryMax = new(http.Client), nil, 0
	// A body cannot be a string, and its parameter's type does not say so.
	given := make([]any, 4)
	if c.row.Takes[c.argument] == model.Body {
		index := c.argument
		if strings.Contains(c.row.member, ".") {
			index--
		}
		given[index] = []byte(c.text)
	}
	request, err := retryablehttp.NewRequest(http.MethodPost, c.server.url(), nil)
	if err != nil {
		c.t.Fatal(err)
	}
	if c.isOf("Request") {
		c.on(request, given...)
	} else if request, _ = c.on(client, given...).(*retryablehttp.Request); request == nil {
		return c.server.received()
	}
	if response, err := client.Do(request); err == nil {
		response.Body.Close()
	}
	return c.server.received()
}

// runAuthorization reads the URL that the user's browser is sent to.
func runAuthorization(c *call) reading {
	config := &oauth2.Config{Endpoint: oauth2.Endpoint{AuthURL: c.server.url()}}
	var options []oauth2.AuthCodeOption
	switch c.row.member {
	case "Config.AuthCodeURL":
		return reading{values: readURL(c.on(config, c.text+c.value).(string))}
	case "SetAuthURLParam":
		options = append(options, c.on(nil).(oauth2.AuthCodeOption))
	case "Endpoint.AuthURL":
		c.on(&config.Endpoint)
	default:
		c.on(config)
	}
	address := config.AuthCodeURL("state", options...)
	if config.RedirectURL != "" {
		parsed, err := url.Parse(address)
		if err != nil {
			c.t.Fatal(err)
		}
		address = parsed.Query().Get("redirect_uri")
	}
	return reading{values: readURL(address)}
}

// runTokenRequest reads a request to the provider, which answers without a token.
func runTokenRequest(c *call) reading {
	config := &oauth2.Config{Endpoint: oauth2.Endpoint{TokenURL: c.server.url(), AuthStyle: oauth2.AuthStyleInParams}}
	var receiver any = config
	if c.isOf("Endpoint") {
		receiver = &config.Endpoint
	}
	switch _, sent := c.on(receiver).(*oauth2.Token); {
	case sent:
	case config.Endpoint.DeviceAuthURL != "":
		_, c.err = config.DeviceAuth(c.t.Context())
	default:
		_, c.err = config.Exchange(c.t.Context(), "code")
	}
	return c.server.received()
}

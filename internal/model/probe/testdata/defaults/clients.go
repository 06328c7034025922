// Package defaults uses each library with its default settings.
package defaults

import (
	"context"
	"net/url"

	resty2 "github.com/go-resty/resty/v2"
	"github.com/google/go-querystring/query"
	"github.com/gorilla/websocket"
	"github.com/hashicorp/go-retryablehttp"
	"github.com/valyala/fasthttp"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
	resty3 "resty.dev/v3"
)

func Resty2Faulty(r *resty2.Request, term, branch, name string) {
	r.SetQueryParam("q", url.QueryEscape(term))                     // want doubleescape
	r.SetQueryParams(map[string]string{"q": url.QueryEscape(term)}) // want doubleescape
	r.SetFormData(map[string]string{"q": url.QueryEscape(term)})    // want doubleescape
	r.SetPathParam("branch", url.PathEscape(branch))                // want doubleescape
	r.SetRawPathParam("branch", url.QueryEscape(branch))            // want wrongescape
	r.SetQueryString("q=" + term)                                   // want urlconcat
	r.Get("users/" + name)                                          // want urlconcat
}

func Resty2Form(c *resty2.Client, term string) {
	c.R().SetHeader("Content-Type", "application/x-www-form-urlencoded").
		SetBody("q=" + term). // want urlconcat
		Post("/search")
}

func Resty2Correct(r *resty2.Request, term, branch, name string) {
	r.SetQueryParam("q", term)
	r.SetQueryParams(map[string]string{"q": term})
	r.SetFormData(map[string]string{"q": term})
	r.SetPathParam("branch", branch)
	r.SetPathParam("language", "C++")
	r.SetRawPathParam("branch", url.PathEscape(branch))
	r.SetQueryString("q=" + url.QueryEscape(term))
	r.SetBody(`{"q":"` + term + `"}`)
	r.Get("users/" + url.PathEscape(name) + "/branches/{branch}")
}

func Resty3Faulty(r *resty3.Request, term, name string) {
	r.SetQueryParam("q", url.QueryEscape(term))      // want doubleescape
	r.SetPathRawParam("name", url.QueryEscape(name)) // want wrongescape
	r.Delete("users/" + name)                        // want urlconcat
}

func Resty3Correct(r *resty3.Request, term, name string) {
	r.SetQueryParam("q", term).SetPathParam("name", name).Delete("users/{name}")
}

func RetryableFaulty(c *retryablehttp.Client, term, name string) {
	c.Get("users/" + name)                                                    // want urlconcat
	c.Post("/search", "application/x-www-form-urlencoded", []byte("q="+term)) // want urlconcat
}

func RetryableCorrect(c *retryablehttp.Client, term, name string) {
	c.Get("users/" + url.PathEscape(name))
	c.PostForm("/search", url.Values{"q": {term}})
}

func FasthttpFaulty(r *fasthttp.Request, term, name string) {
	r.SetRequestURI("users/" + name)                    // want urlconcat
	r.URI().SetQueryString("q=" + term)                 // want urlconcat
	r.URI().QueryArgs().Set("q", url.QueryEscape(term)) // want doubleescape
}

func FasthttpCorrect(r *fasthttp.Request, args *fasthttp.Args, term, name string) {
	args.Set("q", term)
	r.SetRequestURI("https://example.com/users/" + url.PathEscape(name) + "?" + args.String())
	r.SetRequestURI("https://example.com/?q=" + string(fasthttp.AppendQuotedArg(nil, []byte(term))))
}

type search struct {
	Term string `url:"q"`
}

func QuerystringFaulty(term string) string {
	values, _ := query.Values(search{Term: term})
	return "https://example.com/search?" + url.QueryEscape(values.Encode()) // want wrongescape
}

func QuerystringCorrect(term string) string {
	values, _ := query.Values(search{Term: term})
	return "https://example.com/search?" + values.Encode()
}

func OAuth2Faulty(ctx context.Context, c *oauth2.Config, email, secret, next string) {
	c.AuthCodeURL(url.QueryEscape(next))                                // want doubleescape
	oauth2.SetAuthURLParam("login_hint", url.QueryEscape(email))        // want doubleescape
	c.RedirectURL = "https://example.com/done?next=" + next             // want urlconcat
	c.RedirectURL = url.QueryEscape("https://example.com/done")         // want wrongescape
	_ = clientcredentials.Config{ClientSecret: url.QueryEscape(secret)} // want doubleescape
}

func OAuth2Correct(c *oauth2.Config, email, secret, next string) string {
	c.RedirectURL = "https://example.com/done?next=" + url.QueryEscape(next)
	_ = clientcredentials.Config{ClientSecret: secret}
	return c.AuthCodeURL(next, oauth2.SetAuthURLParam("login_hint", email)) +
		"&code_challenge=" + oauth2.S256ChallengeFromVerifier(secret)
}

func WebsocketFaulty(server, topic string) {
	websocket.DefaultDialer.Dial(server+"/topics/"+topic, nil) // want urlconcat
}

func WebsocketCorrect(server, topic string) {
	websocket.DefaultDialer.Dial(server+"/topics/"+url.PathEscape(topic), nil)
}

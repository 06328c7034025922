package defaults

import (
	"net/url"
)

func InValues(term string) url.Values {
	term = url.QueryEscape(term) // want `term is encoded, and is encoded again by url.Values.Set: "a&b" arrives as "a%26b"`
	values := url.Values{}
	values.Set("q", term)
	return values
}

func InLiteral(term string) url.Values {
	return url.Values{"q": {url.QueryEscape(term)}} // want `term is encoded, and is encoded again by url.Values`
}

func NestedURL(state string, u *url.URL, inner url.Values) string {
	back := "https://app/done?state=" + url.QueryEscape(state)
	values := url.Values{"next": {back, u.String(), inner.Encode(), "https://app/a%20b"}, "like": {"%41%"}}
	return "https://h/?next=" + url.QueryEscape(back) + "&" + values.Encode()
}

type SearchOptions struct {
	Query string `url:"q,omitempty"`
	Route string `url:"-"`
}

func InTaggedField(term string) SearchOptions {
	return SearchOptions{
		Query: url.QueryEscape(term), // want `term is encoded, and is encoded again by query.Values`
		Route: url.PathEscape(term),
	}
}

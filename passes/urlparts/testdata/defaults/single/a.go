package single

import "net/url"

type Repository struct{ Address string }

func (r *Repository) Index() *url.URL {
	u, _ := url.Parse(r.Address)
	u.Path += "/index" // want `u.Path is changed without RawPath`
	return u
}

package files

import "net/url"

func Name(address string) (string, error) {
	u, err := url.Parse(address)
	if err != nil {
		return "", err
	}
	return url.PathUnescape(u.Path) // want `u.Path is already decoded`
}

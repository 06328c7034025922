package defaults

import "net/url"

type Hook struct{ Body string }

func Create(h Hook) (_ Hook, err error) {
	h.Body, err = url.QueryUnescape(h.Body)
	return h, err
}

func Update(h Hook) (_ Hook, err error) {
	h.Body, err = url.QueryUnescape(h.Body)
	return h, err
}

type Note struct{ Body string }

func Twice(n Note) (_ Note, err error) {
	n.Body, _ = url.QueryUnescape(n.Body)
	n.Body, err = url.QueryUnescape(n.Body) // want `n.Body is already decoded`
	return n, err
}

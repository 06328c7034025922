package codec_test

import (
	"bufio"
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/urllint/urllint/codec"
)

// received sends a request through net/http's writer and parser.
func received(target string) (*url.URL, error) {
	request, err := http.NewRequest(http.MethodGet, target, nil)
	if err != nil {
		return nil, err
	}
	var wire bytes.Buffer
	if err := request.Write(&wire); err != nil {
		return nil, err
	}
	if request, err = http.ReadRequest(bufio.NewReader(&wire)); err != nil {
		return nil, err
	}
	return request.URL, nil
}

func firstSegment(u *url.URL) string {
	segment, _, _ := strings.Cut(strings.TrimPrefix(u.EscapedPath(), "/p/"), "/")
	text, _ := url.PathUnescape(segment) // EscapedPath is always well formed
	return text
}

func wholePath(u *url.URL) string { return strings.TrimPrefix(u.Path, "/p/") }

func onlyKey(values url.Values) string {
	for key, list := range values {
		if list[0] == "v" {
			return key
		}
	}
	return ""
}

func joined(element string) (*url.URL, error) {
	target, err := url.JoinPath("http://h/p", element)
	if err != nil {
		return nil, err
	}
	return received(target)
}

func between(open func(string) (*url.URL, error), before, after string, read func(*url.URL) string) func(string) string {
	return func(wire string) string {
		u, err := open(before + wire + after)
		if err != nil {
			return ""
		}
		return read(u)
	}
}

func orEmpty[T any](result T, err error) T {
	if err != nil {
		var zero T
		return zero
	}
	return result
}

var realReaders = map[codec.Position]func(wire string) string{
	codec.Username: between(url.Parse, "x://", ":p@h", func(u *url.URL) string { return u.User.Username() }),
	codec.Password: between(url.Parse, "x://u:", "@h", func(u *url.URL) string {
		password, _ := u.User.Password()
		return password
	}),
	codec.Segment:        between(received, "http://h/p/", "", firstSegment),
	codec.Path:           between(received, "http://h/p/", "", wholePath),
	codec.JoinedSegment:  between(joined, "", "", firstSegment),
	codec.JoinedPath:     between(joined, "", "", wholePath),
	codec.QueryKey:       between(received, "http://h/?", "=v", func(u *url.URL) string { return onlyKey(u.Query()) }),
	codec.QueryValue:     between(received, "http://h/?k=", "", func(u *url.URL) string { return u.Query().Get("k") }),
	codec.Fragment:       between(url.Parse, "http://h/#", "", func(u *url.URL) string { return u.Fragment }),
	codec.FormKey:        func(wire string) string { return onlyKey(orEmpty(url.ParseQuery(wire + "=v"))) },
	codec.FormValue:      func(wire string) string { return orEmpty(url.ParseQuery("k=" + wire)).Get("k") },
	codec.PercentDecoder: func(wire string) string { return orEmpty(url.PathUnescape(wire)) },
	codec.FormDecoder:    func(wire string) string { return orEmpty(url.QueryUnescape(wire)) },
	codec.HeaderValue: between(url.Parse, "mailto:a@b?k=", "", func(u *url.URL) string {
		value, _, _ := strings.Cut(strings.TrimPrefix(u.RawQuery, "k="), "&")
		return orEmpty(url.PathUnescape(value))
	}),
}

func TestPositionsAgreeWithNetURL(t *testing.T) {
	inputs := []string{"a%20b", "100%", "a/b c", "a/é"}
	for b := range 256 {
		inputs = append(inputs, string([]byte{'a', byte(b), 'z'}))
	}
	chains := []codec.Chain{
		nil,
		{codec.Escape(codec.GoQuery)},
		{codec.Escape(codec.GoSegment)},
		{codec.Escape(codec.GoPath)},
		{codec.Escape(codec.GoQuery), codec.Escape(codec.GoQuery)},
		{codec.Replace("/", "%2F")},
		codec.Anywhere(),
	}
	for position, read := range realReaders {
		for _, chain := range chains {
			anyBroke := false
			for _, input := range inputs {
				wire := chain.Encode(input)
				got, ok := position.Read(wire)
				survives := read(wire) == input
				anyBroke = anyBroke || !survives
				if (ok && got == input) != survives {
					t.Errorf("%v reads %q as %q, %v; net/url reads %q", position, wire, got, ok, read(wire))
				}
			}
			witness, found := codec.FindWitness(codec.Value{Alphabet: codec.AllBytes()}, chain, position)
			if found != anyBroke || found && read(witness.Wire) == witness.Input {
				t.Errorf("%v after %v: witness %v, %v; net/url breaks something: %v", position, chain, witness, found, anyBroke)
			}
		}
	}
}

func TestRemediesAreRight(t *testing.T) {
	anything := codec.Value{Alphabet: codec.AllBytes()}
	for position := range realReaders {
		for _, chain := range []codec.Chain{position.Remedy(), codec.Anywhere()} {
			if witness, found := codec.FindWitness(anything, chain, position); found {
				t.Errorf("%v after %v: %v", position, chain, witness)
			}
		}
	}
}

func TestFindWitness(t *testing.T) {
	spaced := codec.Value{Alphabet: codec.SetOf("ab ")}
	for name, test := range map[string]struct {
		value codec.Value
		chain codec.Chain
		want  string
	}{
		"digits":           {codec.Value{Alphabet: codec.SetOf("0123456789")}, nil, ""},
		"sample first":     {codec.Value{Alphabet: codec.AllBytes(), Samples: []string{"1e+06"}}, nil, `"1e+06" arrives as "1e 06"`},
		"space":            {spaced, nil, `"a b" is rejected`},
		"every space":      {spaced, codec.Chain{codec.Replace(" ", "+")}, ""},
		"first space":      {spaced, codec.Chain{{Pairs: []string{" ", "+"}, Limit: 1}}, `"a a b" is rejected`},
		"percent too late": {spaced, codec.Chain{codec.Replace(" ", "%20"), codec.Replace("%", "%25")}, `"a b" arrives as "a%20b"`},
	} {
		got := ""
		if witness, found := codec.FindWitness(test.value, test.chain, codec.QueryValue); found {
			got = witness.String()
		}
		if got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func ExampleFindWitness() {
	anything := codec.Value{Alphabet: codec.AllBytes()}
	pathEscape := codec.Chain{codec.Escape(codec.GoSegment)}

	witness, _ := codec.FindWitness(anything, pathEscape, codec.QueryValue)
	fmt.Println(witness)
	fmt.Println(codec.QueryValue.Remedy().Encode(witness.Input))
	// Output:
	// "a&b" arrives as "a"
	// a%26b
}

package codec_test

import (
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"

	"github.com/urllint/urllint/codec"
)

// netURLEncoders holds the net/url call that each Go dialect reproduces.
var netURLEncoders = map[codec.Dialect]func(string) string{
	codec.GoQuery:    url.QueryEscape,
	codec.GoSegment:  url.PathEscape,
	codec.GoPath:     func(s string) string { return (&url.URL{Path: s}).EscapedPath() },
	codec.GoUserinfo: func(s string) string { return url.User(s).String() },
	codec.GoFragment: func(s string) string { return (&url.URL{Fragment: s}).EscapedFragment() },
}

// sampleTexts returns valid UTF-8: every ASCII character, familiar cases and seeded random text.
func sampleTexts() []string {
	texts := []string{
		"", "Ali & Bob's café/π? 100% #1 a+b=c", "50% off C++", "C++ & Rust?",
		"a b&c+1/2", "café & thé", "한", "😀", "\uFFFD", "\uFEFF", "%41",
	}
	for r := range rune(128) {
		texts = append(texts, string(r))
	}
	random := rand.New(rand.NewPCG(3986, 1))
	limits := []int32{0x80, 0x80, 0x80, 0x800, 0x10000, 0x110000}
	for range 2000 {
		runes := make([]rune, random.IntN(150))
		for i := range runes {
			runes[i] = random.Int32N(limits[random.IntN(len(limits))])
		}
		texts = append(texts, string(runes))
	}
	return texts
}

// sampleBytes adds each of the 256 bytes, alone and between letters, to sampleTexts.
func sampleBytes() []string {
	samples := sampleTexts()
	for b := range 256 {
		s := string([]byte{byte(b)})
		samples = append(samples, s, "a"+s+"z")
	}
	return samples
}

func TestGoDialectsAgreeWithNetURL(t *testing.T) {
	samples := sampleBytes()
	for dialect, reference := range netURLEncoders {
		for _, s := range samples {
			if dialect == codec.GoPath && s == "*" {
				continue // the request target of "OPTIONS *", which EscapedPath exempts
			}
			if got, want := dialect.Encode(s), reference(s); got != want {
				t.Errorf("%v.Encode(%q) = %q, net/url gives %q", dialect, s, got, want)
			}
		}
	}
}

func TestEncodeAllPunctuation(t *testing.T) {
	const punctuation = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\x7f"
	for dialect, want := range map[codec.Dialect]string{
		codec.RFC3986:            "%20%21%22%23%24%25%26%27%28%29%2A%2B%2C-.%2F%3A%3B%3C%3D%3E%3F%40%5B%5C%5D%5E_%60%7B%7C%7D~%7F",
		codec.WHATWGForm:         "+%21%22%23%24%25%26%27%28%29*%2B%2C-.%2F%3A%3B%3C%3D%3E%3F%40%5B%5C%5D%5E_%60%7B%7C%7D%7E%7F",
		codec.WHATWGPath:         "%20!%22%23$%&'()*+,-./:;%3C=%3E%3F@[\\]%5E_%60%7B|%7D~%7F",
		codec.WHATWGQuery:        "%20!%22%23$%&'()*+,-./:;%3C=%3E?@[\\]^_`{|}~%7F",
		codec.WHATWGSpecialQuery: "%20!%22%23$%&%27()*+,-./:;%3C=%3E?@[\\]^_`{|}~%7F",
		codec.WHATWGFragment:     "%20!%22#$%&'()*+,-./:;%3C=%3E?@[\\]^_%60{|}~%7F",
		codec.JSComponent:        "%20!%22%23%24%25%26'()*%2B%2C-.%2F%3A%3B%3C%3D%3E%3F%40%5B%5C%5D%5E_%60%7B%7C%7D~%7F",
		codec.JSURI:              "%20!%22#$%25&'()*+,-./:;%3C=%3E?@%5B%5C%5D%5E_%60%7B%7C%7D~%7F",
		codec.PythonQuote:        "%20%21%22%23%24%25%26%27%28%29%2A%2B%2C-./%3A%3B%3C%3D%3E%3F%40%5B%5C%5D%5E_%60%7B%7C%7D~%7F",
		codec.PythonQuoteAll:     "%20%21%22%23%24%25%26%27%28%29%2A%2B%2C-.%2F%3A%3B%3C%3D%3E%3F%40%5B%5C%5D%5E_%60%7B%7C%7D~%7F",
		codec.PythonQuotePlus:    "+%21%22%23%24%25%26%27%28%29%2A%2B%2C-.%2F%3A%3B%3C%3D%3E%3F%40%5B%5C%5D%5E_%60%7B%7C%7D~%7F",
	} {
		if got := dialect.Encode(punctuation); got != want {
			t.Errorf("%v:\n got %s\nwant %s", dialect, got, want)
		}
	}
}

func TestKeepsIsWhatEncodeLeavesAlone(t *testing.T) {
	for _, dialect := range codec.Dialects() {
		for b := range 256 {
			s := string([]byte{byte(b)})
			if keeps, got := dialect.Keeps().Has(byte(b)), dialect.Encode(s); keeps != (got == s) {
				t.Errorf("%v: Keeps has %q is %t, but it encodes as %q", dialect, s, keeps, got)
			}
		}
	}
}

func TestEncodeRoundTrips(t *testing.T) {
	samples := sampleBytes()
	for _, dialect := range codec.Dialects() {
		for _, s := range samples {
			if dialect.Keeps().Has('%') {
				s = strings.ReplaceAll(s, "%", "")
			}
			if got, err := codec.Unescape(dialect.Encode(s), dialect.Mode()); got != s || err != nil {
				t.Errorf("%v: %q came back as %q, %v", dialect, s, got, err)
			}
		}
	}
}

func TestParseDialect(t *testing.T) {
	for _, want := range codec.Dialects() {
		for _, name := range []string{want.String(), strings.ToUpper(want.String())} {
			if got, err := codec.ParseDialect(name); got != want || err != nil {
				t.Errorf("ParseDialect(%q) = %v, %v", name, got, err)
			}
		}
	}
	if _, err := codec.ParseDialect("rot13"); err == nil || !strings.Contains(err.Error(), "go-query") {
		t.Errorf("ParseDialect(rot13) = %v, want an error that lists the dialects", err)
	}
}

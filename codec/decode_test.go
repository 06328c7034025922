package codec_test

import (
	"errors"
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/urllint/urllint/codec"
)

var netURLDecoders = map[codec.Mode]func(string) (string, error){
	codec.Percent: url.PathUnescape,
	codec.Form:    url.QueryUnescape,
}

func TestDecodeDoesOneRound(t *testing.T) {
	for _, test := range []struct{ in, percent, form string }{
		{"", "", ""},
		{"%252F", "%2F", "%2F"},
		{"a+b", "a+b", "a b"},
		{"a+b%2Bc%20d", "a+b+c d", "a b+c d"},
		{"caf%c3%A9", "café", "café"},
		{"é%F0%9F%98%80", "é😀", "é😀"},
		{"%EF%BF%BD", "\uFFFD", "\uFFFD"},
	} {
		for mode, want := range map[codec.Mode]string{codec.Percent: test.percent, codec.Form: test.form} {
			if got, err := codec.Decode(test.in, mode); got != want || err != nil {
				t.Errorf("Decode(%q, %v) = %q, %v; want %q", test.in, mode, got, err, want)
			}
		}
	}
}

func TestDecodeNamesTheFault(t *testing.T) {
	long := strings.Repeat("%20a", 500)
	for in, want := range map[string]codec.DecodeError{
		"100%":            {Offset: 3, Text: "%", Err: codec.ErrStrayPercent},
		"%G0":             {Offset: 0, Text: "%G0", Err: codec.ErrStrayPercent},
		"%%20":            {Offset: 0, Text: "%%2", Err: codec.ErrStrayPercent},
		"é%20%2":          {Offset: 5, Text: "%2", Err: codec.ErrTruncatedEscape},
		"%0G":             {Offset: 0, Text: "%0G", Err: codec.ErrTruncatedEscape},
		"%E9%":            {Offset: 3, Text: "%", Err: codec.ErrStrayPercent},
		long + "%":        {Offset: 2000, Text: "%", Err: codec.ErrStrayPercent},
		"caf%E9":          {Offset: 3, Text: "%E9", Err: codec.ErrInvalidUTF8},
		"%C3%A9é%E2%82":   {Offset: 8, Text: "%E2", Err: codec.ErrInvalidUTF8},
		"%EF%BF%BD%C0%AF": {Offset: 9, Text: "%C0", Err: codec.ErrInvalidUTF8},
		"%25%ED%A0%80":    {Offset: 3, Text: "%ED", Err: codec.ErrInvalidUTF8},
		"a\xff":           {Offset: 1, Text: "\xff", Err: codec.ErrInvalidUTF8},
	} {
		for mode := range netURLDecoders {
			_, err := codec.Decode(in, mode)
			if got, ok := errors.AsType[*codec.DecodeError](err); !ok || *got != want || !errors.Is(err, want.Err) {
				t.Errorf("Decode(%.20q, %v): got %v, want %v", in, mode, err, &want)
			}
		}
	}
}

func TestDecodersAgreeWithNetURL(t *testing.T) {
	for first := range 256 {
		for second := range 256 {
			checkDecoders(t, string([]byte{'%', byte(first), byte(second)}))
		}
	}
	for _, s := range sampleBytes() {
		checkDecoders(t, s)
		checkDecoders(t, url.QueryEscape(s))
	}
}

func FuzzDecoders(f *testing.F) {
	for _, seed := range []string{"", "a+b%2Bc", "100%", "%2", "%G0", "caf%E9", "%F0%9F%98%80", strings.Repeat("%c3%a9+", 50)} {
		f.Add(seed)
	}
	f.Fuzz(checkDecoders)
}

// checkDecoders holds Unescape and Decode to net/url's result for s, in both modes.
func checkDecoders(t *testing.T, s string) {
	t.Helper()
	for mode, reference := range netURLDecoders {
		want, wantErr := reference(s)
		got, err := codec.Unescape(s, mode)
		if got != want || (err == nil) != (wantErr == nil) {
			t.Fatalf("Unescape(%q, %v) = %q, %v; net/url gives %q, %v", s, mode, got, err, want, wantErr)
		}

		got, err = codec.Decode(s, mode)
		if wantErr == nil && utf8.ValidString(want) {
			if got != want || err != nil {
				t.Fatalf("Decode(%q, %v) = %q, %v; want %q", s, mode, got, err, want)
			}
			continue
		}
		fault, ok := errors.AsType[*codec.DecodeError](err)
		if !ok || fault.Text == "" || !strings.HasPrefix(s[fault.Offset:], fault.Text) {
			t.Fatalf("Decode(%q, %v): error %v does not point into the input", s, mode, err)
		}
		before, err := reference(s[:fault.Offset])
		if err != nil || errors.Is(fault, codec.ErrInvalidUTF8) && !utf8.ValidString(before) {
			t.Fatalf("Decode(%q, %v): %v is not the first fault", s, mode, fault)
		}
	}
}

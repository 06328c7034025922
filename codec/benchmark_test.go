package codec_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/urllint/urllint/codec"
)

const benchmarkSentence = "Ali & Bob's café/π? 100% #1 a+b=c"

var benchmarkTexts = []struct{ name, text string }{
	{"clean", "release-2024_v1.2.3"},
	{"words", "the quick brown fox"},
	{"short", "a b&c+1/2"},
	{"mixed", benchmarkSentence},
	{"long", strings.Repeat(benchmarkSentence, 120)},
}

func BenchmarkEncode(b *testing.B) {
	for _, dialect := range codec.Dialects() {
		reference, ok := netURLEncoders[dialect]
		if !ok {
			continue
		}
		for _, input := range benchmarkTexts {
			name := fmt.Sprintf("%v/%s/impl=", dialect, input.name)
			b.Run(name+"neturl", func(b *testing.B) {
				for b.Loop() {
					reference(input.text)
				}
			})
			b.Run(name+"codec", func(b *testing.B) {
				for b.Loop() {
					dialect.Encode(input.text)
				}
			})
		}
	}
}

func BenchmarkUnescape(b *testing.B) {
	for _, dialect := range []codec.Dialect{codec.GoQuery, codec.GoSegment} {
		mode := dialect.Mode()
		for _, input := range benchmarkTexts {
			name := fmt.Sprintf("%v/%s/impl=", mode, input.name)
			encoded := dialect.Encode(input.text)
			b.Run(name+"neturl", func(b *testing.B) {
				reference := netURLDecoders[mode]
				for b.Loop() {
					if _, err := reference(encoded); err != nil {
						b.Fatal(err)
					}
				}
			})
			b.Run(name+"codec", func(b *testing.B) {
				for b.Loop() {
					if _, err := codec.Unescape(encoded, mode); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// BenchmarkScale reports a steady MB/s if time is in proportion to size.
func BenchmarkScale(b *testing.B) {
	for _, megabytes := range []int{1, 10, 100} {
		b.Run(fmt.Sprintf("%dMB", megabytes), func(b *testing.B) {
			text := strings.Repeat(benchmarkSentence, megabytes*1e6/len(benchmarkSentence))
			encoded := url.QueryEscape(text)
			b.Run("Encode", func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					codec.GoQuery.Encode(text)
				}
			})
			b.Run("Decode", func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					if _, err := codec.Decode(encoded, codec.Form); err != nil {
						b.Fatal(err)
					}
				}
			})
		})
	}
}

package harness

import (
	"encoding/json"
	"math"
	"net"
	"time"
	"unicode/utf8"
)

// Each list holds every byte that its type can put in a URL: a program that
// delivers them all is taken to be right.
var (
	Runes   = awkwardRunes()
	Strings = awkwardStrings()
	// Blobs begins with bytes whose base64 holds "+", "/" and padding.
	Blobs = append([][]byte{{0x03, 0xef, 0xc1}, {0x03, 0xe0, 0x01}, {0x03, 0xf0, 0x01}, {1}, {1, 2}},
		convert(Strings, func(s string) []byte { return []byte(s) })...)
	Ints    = []int{0, 7, -7, 1234567, math.MaxInt, math.MinInt}
	Choices = []int{0, 1, 2}
	Bools   = []bool{false, true}
	Floats  = []float64{0, 1.5, -0.25, 1e6, 1e21, 1e-9}
	Times   = convert([]int{0, 3, -5}, func(hours int) time.Time {
		return time.Date(2024, time.March, 5, 6, 7, 8, 9000, time.FixedZone("", hours*60*60))
	})
	Durations = []time.Duration{0, 90 * time.Minute, -time.Second, 1500 * time.Nanosecond}
	Addresses = convert([]string{"192.0.2.1", "2001:db8::1"}, net.ParseIP)
)

// awkwardRunes puts the printable ones first, since they make clearer reports.
func awkwardRunes() []rune {
	runes := []rune{'é', '世'}
	for r := range rune(utf8.RuneSelf) {
		runes = append(runes, (r+' ')%utf8.RuneSelf)
	}
	return runes
}

func awkwardStrings() []string {
	mixed := []string{"plain", "100%", "a%20b", "a%2Fb", "%2541", "C++ & Go", "a/b c", "a/é", "x&page=2", " a ", "me+tag@example.test"}
	single := convert(Runes, func(r rune) string { return "a" + string(r) + "b" })
	return append(append(mixed, single...), "a\xffb")
}

func convert[From, To any](list []From, f func(From) To) []To {
	converted := make([]To, len(list))
	for i, element := range list {
		converted[i] = f(element)
	}
	return converted
}

// JSON returns the text that a program which marshals v means to send.
func JSON(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(data)
}

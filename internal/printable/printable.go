// Package printable keeps text from steering the terminal that shows it.
package printable

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Text writes as Go escapes whatever in s a terminal would act on or not show:
// control characters, direction overrides and bytes that are not UTF-8.
func Text(s string) string {
	var out strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if strconv.IsGraphic(r) && r != utf8.RuneError {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.Quote(s[:size]), `"`))
		}
		s = s[size:]
	}
	return out.String()
}

// JSON does the same for indented JSON, without changing its meaning. The only such
// characters outside its strings are line breaks, and encoding/json escapes too few inside them.
func JSON(document string) string {
	var out strings.Builder
	for _, r := range document {
		if r == '\n' || strconv.IsGraphic(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}

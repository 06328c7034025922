package flow

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
)

// numbered prints its own number under any verb, which shows which operand fmt has taken.
type numbered int

func (n numbered) Format(s fmt.State, _ rune) { fmt.Fprintf(s, "\x01%d\x02", int(n)) }

func FuzzDirectivesAgreeWithFmt(f *testing.F) {
	for _, format := range []string{"%s/%v", "%[2]s%s", "%-08.3f%%%q", "%[3]d%[1]x", "%5[2]d", "%", "%[", "%[0]d", "%*d", "%[%", "%[[%", "%é"} {
		f.Add(format)
	}
	f.Fuzz(func(t *testing.T, format string) {
		var want strings.Builder
		for at, next := 0, 0; strings.Contains(format[at:], "%"); {
			start := at + strings.IndexByte(format[at:], '%')
			d := parseDirective(format, start, next)
			if d.end <= start || d.end > len(format) {
				t.Fatalf("the directive at %d of %q ends at %d", start, format, d.end)
			}
			if d.verb != '%' {
				fmt.Fprintf(&want, "%d,", d.operand)
			}
			at, next = d.end, d.next
		}
		operands := []any{numbered(0), numbered(1), numbered(2), numbered(3)}
		printed, _, _ := strings.Cut(fmt.Sprintf(format, operands...), "%!(EXTRA")
		if strings.Contains(printed, "%!") || strings.ContainsAny(format, "\x01\x02Tp") {
			return // fmt rejects the format, or does not call Format
		}
		var got strings.Builder
		for _, part := range strings.Split(printed, "\x01")[1:] {
			number, _, _ := strings.Cut(part, "\x02")
			got.WriteString(number + ",")
		}
		if got.String() != want.String() {
			t.Errorf("%q: fmt takes operands %s, and the parser %s", format, &got, &want)
		}
	})
}

// partAfter runs the state machine over text that a hole and then rest follow.
func partAfter(t *testing.T, text, rest string) part {
	t.Helper()
	var s state
	for text != "" {
		next, run, read := s.advance(text, lookahead{}.before(gap+rest))
		if read <= 0 || read > len(text) || run > read {
			t.Fatalf("advance over %q: run %d, read %d", text, run, read)
		}
		s, text = next, text[read:]
	}
	return s.part
}

func FuzzStatesAgreeWithNetURL(f *testing.F) {
	for _, seed := range [][2]string{
		{"h/a/", "/b"}, {"h?a=1&b=", ""}, {"h/?", "=1"}, {"u:", "@h"}, {"", ":p@h/"}, {"h/a?b=c#", ""}, {"h:80/a@b/", ""}, {"h/?a=/b?c=", "#d"},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, before, after string) {
		const marker = "zqz"
		got := partAfter(t, "https://"+before, after)
		u, err := url.Parse("https://" + before + marker + after)
		beforeQuery, _, _ := strings.Cut(before, "?")
		// Outside a query, the machine takes & as a sign that a hole has begun one.
		if err != nil || strings.Count(u.String(), marker) != 1 || strings.Contains(beforeQuery, "&") {
			return
		}
		password, _ := u.User.Password()
		agrees := true
		switch {
		case strings.Contains(u.User.Username(), marker):
			agrees = got == inUser
		case strings.Contains(password, marker):
			agrees = got == inPassword
		case strings.Contains(u.Host, marker):
			agrees = got == inHost
		case strings.Contains(u.EscapedPath(), marker):
			agrees = got == inPath
		case strings.Contains(u.RawQuery, marker):
			agrees = got == inKey || got == inValue
		case strings.Contains(u.EscapedFragment(), marker):
			agrees = got == inFragment
		}
		if !agrees {
			t.Errorf("between %q and %q the machine is in part %d, but net/url reads %#v", before, after, got, u)
		}
	})
}

package urlcodec_test

import (
	"encoding/json"
	"errors"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/urllint/urllint/internal/urlcodec"
)

type outcome struct {
	status         int
	stdout, stderr string
}

func runOn(terminal bool, stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	status := urlcodec.Run(args, urlcodec.Streams{In: strings.NewReader(stdin), Out: &stdout, Err: &stderr, OutIsTerminal: terminal})
	return outcome{status, stdout.String(), stderr.String()}
}

func run(stdin string, args ...string) outcome { return runOn(false, stdin, args...) }

func TestConversions(t *testing.T) {
	const value = "a b&c+1/2"
	for _, test := range []struct {
		args        []string
		stdin, want string
	}{
		{[]string{"encode", "-as", "encodeURI", value}, "", "a%20b&c+1/2\n"},
		{[]string{"encode", "-as", "encodeURIComponent", value}, "", "a%20b%26c%2B1%2F2\n"},
		{[]string{"encode", "-as", "form", value}, "", "a+b%26c%2B1%2F2\n"},
		{[]string{"encode", value, "-as", "quote"}, "", "a%20b%26c%2B1/2\n"},
		{[]string{"encode", "--", "-a b"}, "", "-a%20b\n"},
		{[]string{"encode", ""}, "unread", "\n"},
		{[]string{"encode", "a\n"}, "", "a%0A\n"},
		{[]string{"encode"}, "é \n", "%C3%A9%20\n"},
		{[]string{"encode"}, "\uFEFFé \r\n", "%C3%A9%20\n"},
		{[]string{"encode"}, "a\nb\n\n", "a%0Ab%0A\n"},
		{[]string{"encode", "-raw"}, "\uFEFF\xe9\r\n", "%EF%BB%BF%E9%0D%0A"},
		{[]string{"decode", "%252F"}, "", "%2F\n"},
		{[]string{"decode", "a+b"}, "", "a+b\n"},
		{[]string{"decode", "-as", "form"}, "a+b\n", "a b\n"},
		{[]string{"decode", "a%0A%1B"}, "", "a\n\x1b\n"},
		{[]string{"decode", "-raw", "%E9%00"}, "", "\xe9\x00"},
		{[]string{"-json", "decode", "%22%26"}, "", "{\n  \"dialect\": \"rfc3986\",\n  \"output\": \"\\\"&\"\n}\n"},
	} {
		if got := run(test.stdin, test.args...); got != (outcome{stdout: test.want}) {
			t.Errorf("%q with input %q: got %+v, want %q", test.args, test.stdin, got, test.want)
		}
	}
}

func TestFailures(t *testing.T) {
	for _, test := range []struct {
		args    []string
		stdin   string
		status  int
		message string
	}{
		{[]string{"decode", "100%"}, "", 1, "at offset 3"},
		{[]string{"decode", "caf%E9"}, "", 1, `invalid UTF-8 "%E9" at offset 3`},
		{[]string{"decode", "-raw", "-json", "%E9"}, "", 1, "invalid UTF-8"},
		{[]string{"encode"}, "é\xe9", 1, "not UTF-8 at offset 2"},
		{[]string{"inspect"}, "\n", 1, "empty"},
		{[]string{"inspect"}, strings.Repeat("a", 1<<20+1), 1, "limit of 1 MiB"},
		{nil, "", 2, "no command"},
		{[]string{"escape"}, "", 2, "unknown command"},
		{[]string{"encode", "-as", "rot13", "a"}, "", 2, `unknown dialect "rot13"`},
		{[]string{"encode", "a", "b"}, "", 2, "one argument"},
		{[]string{"encode", "-x"}, "", 2, "-x"},
		{[]string{"compare", "-as", "form", "a"}, "", 2, "neither -as nor -raw"},
		{[]string{"dialects", "a"}, "", 2, "no argument"},
	} {
		got := run(test.stdin, test.args...)
		if got.status != test.status || got.stdout != "" || !strings.Contains(got.stderr, test.message) {
			t.Errorf("%q: got %+v, want status %d and %q", test.args, got, test.status, test.message)
		}
	}
}

func TestHelp(t *testing.T) {
	for _, args := range [][]string{{"help"}, {"-h"}, {"encode", "--help"}} {
		if got := run("", args...); got.status != 0 || !strings.HasPrefix(got.stdout, "Usage:") {
			t.Errorf("%q: got %+v", args, got)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("broken stream") }

func TestStreamErrorsFail(t *testing.T) {
	for _, streams := range []urlcodec.Streams{
		{In: iotest.ErrReader(errors.New("broken stream")), Out: new(strings.Builder)},
		{In: strings.NewReader("a"), Out: fullDisk{}},
	} {
		var stderr strings.Builder
		streams.Err = &stderr
		if status := urlcodec.Run([]string{"encode"}, streams); status != 1 || !strings.Contains(stderr.String(), "broken stream") {
			t.Errorf("got status %d and %q", status, stderr.String())
		}
	}
}

// controls holds what a terminal acts on: ESC, BEL, CR, DEL, a C1 code, a direction override and a tag.
const controls = "\x1b[2J\a\r\x7f\u009b\u202e\U000E0041"

func TestTerminalOutputIsPrintable(t *testing.T) {
	escaped := url.QueryEscape(controls)
	asJSON := url.QueryEscape("[\"\x7f\u009b\u202e\",\r1]")
	rawURL := "x://" + controls + "@" + controls + "/" + escaped + "?" + escaped + "=%9B" + escaped + "&j=" + asJSON + "#" + url.QueryEscape(escaped)
	for _, args := range [][]string{
		{"decode", escaped},
		{"decode", "-raw", escaped + "%9B"},
		{"decode", "%" + controls},
		{"compare", controls + " "},
		{"inspect", rawURL},
		{"encode", "-" + controls},
	} {
		for _, format := range []string{"-json=false", "-json"} {
			got := runOn(true, "", append([]string{format}, args...)...)
			shown := got.stdout + got.stderr
			unsafe := strings.ContainsFunc(shown, func(r rune) bool { return r != '\n' && !strconv.IsGraphic(r) })
			if shown == "" || unsafe || !utf8.ValidString(shown) {
				t.Errorf("%s %q wrote %q", format, args, shown)
			}
		}
	}
}

func TestJSONKeepsTextExact(t *testing.T) {
	const want = controls + "\n\"\\é😀"
	var got struct {
		Output string `json:"output"`
	}
	if err := json.Unmarshal([]byte(run("", "decode", "-json", url.PathEscape(want)).stdout), &got); err != nil || got.Output != want {
		t.Errorf("got %q, %v; want %q", got.Output, err, want)
	}
}

func TestCompareAgreement(t *testing.T) {
	got := run("", "compare", "café").stdout
	if strings.Count(got, "caf%C3%A9") != 16 || strings.Contains(got, "^") || !strings.HasSuffix(got, "All dialects agree.\n") {
		t.Errorf("got:\n%s", got)
	}
}

func TestCompareJSON(t *testing.T) {
	got := strings.Join(strings.Fields(run("", "compare", "-json", "é~~").stdout), "")
	const want = `{"output":"%7E","dialects":["form"]}]}]}`
	if !strings.HasSuffix(got, want) || strings.Count(got, `"character"`) != 1 || !strings.Contains(got, `"character":"~","class":"unreserved"`) {
		t.Errorf("got %s", got)
	}
}

func TestManualShowsRealOutput(t *testing.T) {
	manual, err := os.ReadFile("../../docs/urlcodec.md")
	if err != nil {
		t.Fatal(err)
	}
	example := regexp.MustCompile("(?m)^\\$ urlcodec (.*)\n((?:[^$`\n].*\n|\n)*)")
	shellWord := regexp.MustCompile(`'[^']*'|\S+`)
	examples := example.FindAllStringSubmatch(strings.ReplaceAll(string(manual), "\r\n", "\n"), -1)
	if len(examples) == 0 {
		t.Fatal("the manual has no examples")
	}
	for _, match := range examples {
		args := shellWord.FindAllString(match[1], -1)
		for i := range args {
			args[i] = strings.Trim(args[i], "'")
		}
		if got := runOn(true, "", args...); got.stdout+got.stderr != match[2] {
			t.Errorf("urlcodec %s wrote:\n%s%s\nthe manual shows:\n%s", match[1], got.stdout, got.stderr, match[2])
		}
	}
}

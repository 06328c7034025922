//go:build interop

package codec_test

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"github.com/urllint/urllint/codec"
)

// Each program reads a JSON array of strings and writes the array that function f maps it to.
func nodeCommand(f string) []string {
	return []string{"node", "-e", `
const texts = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(texts.map(s => ` + f + `)));`}
}

func pythonCommand(f string) []string {
	return []string{"python3", "-c", `
import json, sys
from urllib.parse import quote, quote_plus
json.dump([` + f + ` for s in json.load(sys.stdin.buffer)], sys.stdout)`}
}

func TestInterop(t *testing.T) {
	for _, test := range []struct {
		dialect codec.Dialect
		command []string
		omit    string // characters that the reference treats as something other than data
	}{
		{codec.JSComponent, nodeCommand(`encodeURIComponent(s)`), ""},
		{codec.JSURI, nodeCommand(`encodeURI(s)`), ""},
		{codec.WHATWGForm, nodeCommand(`new URLSearchParams({k: s}).toString().slice(2)`), ""},
		{codec.PythonQuote, pythonCommand(`quote(s)`), ""},
		{codec.PythonQuoteAll, pythonCommand(`quote(s, safe="")`), ""},
		{codec.PythonQuotePlus, pythonCommand(`quote_plus(s)`), ""},

		// The URL parser drops tabs and line breaks before it encodes, trims the ends and
		// resolves dot segments. The standard added ^ to the path set in 2025, after Node 20.
		{codec.WHATWGPath, nodeCommand(urlSetter("x", "pathname", "'/_' + s.replaceAll('/', '/_')") + `.replaceAll("/_", "/").slice(1)`), "\t\n\r^"},
		{codec.WHATWGQuery, nodeCommand(urlSetter("x", "search", "'?_' + s") + `.slice(2)`), "\t\n\r"},
		{codec.WHATWGSpecialQuery, nodeCommand(urlSetter("https", "search", "'?_' + s") + `.slice(2)`), "\t\n\r"},
		{codec.WHATWGFragment, nodeCommand(urlSetter("https", "hash", "'#_' + s") + `.slice(2)`), "\t\n\r"},
	} {
		t.Run(test.dialect.String(), func(t *testing.T) {
			texts := sampleTexts()
			for i := range texts {
				for _, r := range test.omit {
					texts[i] = strings.ReplaceAll(texts[i], string(r), "")
				}
			}
			for i, want := range encodeWith(t, test.command, texts) {
				if got := test.dialect.Encode(texts[i]); got != want {
					t.Fatalf("Encode(%q) = %q, %s gives %q", texts[i], got, test.command[0], want)
				}
			}
		})
	}
}

// urlSetter returns JavaScript that stores value in a property of a URL and reads it back.
func urlSetter(scheme, property, value string) string {
	return `Object.assign(new URL("` + scheme + `://example.com/"), {` + property + `: ` + value + ` + "_"}).` + property + `.slice(0, -1)`
}

func encodeWith(t *testing.T, command, texts []string) []string {
	t.Helper()
	input, err := json.Marshal(texts)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), t.Output()
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("running %s: %v", command[0], err)
	}
	var encoded []string
	if err := json.Unmarshal(output, &encoded); err != nil {
		t.Fatal(err)
	}
	if len(encoded) != len(texts) {
		t.Fatalf("%s returned %d results for %d texts", command[0], len(encoded), len(texts))
	}
	return encoded
}

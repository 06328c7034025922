package model

import (
	"slices"
	"testing"
)

func TestWords(t *testing.T) {
	for name, want := range map[string][]string{
		"rawHTTPUrl": {"raw", "http", "url"},
		"userIDs":    {"user", "ids"},
		"API_KEY":    {"api", "key"},
		"held2":      {"held"},
		"_":          nil,
	} {
		if got := Words(name); !slices.Equal(got, want) {
			t.Errorf("Words(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestHints(t *testing.T) {
	for _, test := range []struct {
		name       string
		has, lacks Hint
	}{
		{"branchName", NamesFreeText, NamesSlug},
		{"repoName", NamesSlug, NamesFreeText},
		{"fileID", NamesSlug, NamesFile},
		{"filePath", NamesFile | NamesSegments, NamesRoute},
		{"basePath", NamesRoute | NamesPrefix, NamesFreeText},
		{"URLPrefix", NamesLink, NamesFreeText},
		{"location", NamesURL, NamesLink},
		{"emailAddress", NamesEmail, NamesHost},
		{"serverAddress", NamesHost, NamesFreeText},
		{"escapedNameStr", NamesEncoded | NamesFreeText, NamesSlug},
	} {
		if got := Hints(test.name); got&test.has != test.has || got&test.lacks != 0 {
			t.Errorf("Hints(%q) = %b, want %b without %b", test.name, got, test.has, test.lacks)
		}
	}
}

func TestPurposeOf(t *testing.T) {
	for name, want := range map[string]Purpose{
		"Debugf": Displays, "GetError": MayRequest, "urlEncodePath": EscapesURL, "base64URLEncode": Sanitizes,
		"isValidName": Validates, "isEmpty": NoPurpose, "HandleFunc": Routes, "newRequest": Requests, "signV4": Signs,
	} {
		if got := PurposeOf(name); got != want {
			t.Errorf("PurposeOf(%q) = %d, want %d", name, got, want)
		}
	}
}

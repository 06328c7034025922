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
		{"verificationKey", NamesIssued, NamesSlug},
		{"tagKey", NamesFreeText, NamesIssued},
		{"jwtToken", NamesToken, NamesIssued},
		{"bucketName", NamesSlug, NamesFreeText},
		{"userName", NamesHandle | NamesFreeText, NamesSlug},
		{"urlValue", NamesLink, NamesFreeText},
		{"paramValue", NamesAnything, NamesSlug},
		{"configValue", NamesFreeText, NamesAnything},
		{"escapedNameStr", NamesEncoded | NamesFreeText, NamesSlug},
	} {
		if got := Hints(test.name); got&test.has != test.has || got&test.lacks != 0 {
			t.Errorf("Hints(%q) = %b, want %b without %b", test.name, got, test.has, test.lacks)
		}
	}
}

func TestIsLinkAgreesWithHints(t *testing.T) {
	for _, name := range []string{"", "u", "URL", "baseurl", "URLPrefix", "permalinks", "urlCount", "linker", "dsn_", "HREF", "security", "ürl"} {
		if got, want := IsLink(name), Hints(name)&NamesLink != 0; got != want {
			t.Errorf("IsLink(%q) = %v", name, got)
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

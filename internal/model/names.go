package model

import (
	"slices"
	"strings"
	"unicode"
)

// A Hint is a set of things that a name says about its value.
type Hint uint32

// The hints.
const (
	NamesURL      Hint = 1 << iota // a whole URL, or the start of one
	NamesLink                      // the same, in a word that is used for little else
	NamesRoute                     // a path or the rest of a URL, slashes and all
	NamesQuery                     // a query string, or parameters
	NamesPairs                     // the same, in a word that is used for little else
	NamesHost                      // a host or a server's address
	NamesFile                      // a file's path or an object's key, which is data with slashes
	NamesFreeText                  // text that people choose
	NamesEmail                     // an e-mail address
	NamesPhone                     // a telephone number
	NamesEncoded                   // text that is already encoded
	NamesToken                     // text that a generator made from a safe alphabet
	NamesSlug                      // an identifier that a service restricts
	NamesSecret                    // a password
	NamesList                      // several values, or an expression, with syntax of its own
	NamesPrefix                    // a configured start of many paths
	NamesSetting                   // one of a few settings, or a small number
	NamesSegments                  // data that holds slashes on purpose
	NamesHandle                    // a name that the program which owns it has usually restricted
	NamesWild                      // free text that is seldom restricted
	NamesAnything                  // a value of any kind, as in a container
	NamesIssued                    // an identifier, token or code that some program has generated
)

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}

var linkWords = []string{"url", "uri", "href", "link", "endpoint", "permalink", "dsn"}

// IsLink reports whether a name has the hint NamesLink. It is quick for the many that do not.
func IsLink(name string) bool {
	for i := range len(name) {
		for _, word := range linkWords {
			if name[i]|0x20 == word[0] && len(name)-i >= len(word) && strings.EqualFold(name[i:i+len(word)], word) {
				return Hints(name)&NamesLink != 0
			}
		}
	}
	return false
}

// The last word of a name says what the value is: a fileID is not a file.
var lastWords = index(map[Hint]string{
	NamesURL:      "url uri href link endpoint permalink location referer referrer redirect callback dsn src",
	NamesLink:     strings.Join(linkWords, " "),
	NamesRoute:    "path route endpoint uri url resource prefix suffix subpath pathname base root rest tail action api method",
	NamesQuery:    "query querystring qs params parameters param args arguments options opts form",
	NamesSegments: "filepath objectkey",
	NamesPairs:    "query querystring qs form",
	NamesHost:     "host hostname addr address server hostport domain origin scheme protocol port ip site",
	NamesFile:     "file filename filepath dir directory folder dirname object objectkey",
	NamesFreeText: `name branch ref tag key label file filename filepath title email address text term keyword
		word phrase search subject topic queue message comment description folder dir directory object
		bundle value password city artist album category alias nickname username`,
	NamesWild:    "branch ref tag label title email text term keyword word phrase search subject city artist album",
	NamesEmail:   "email mail",
	NamesPhone:   "phone msisdn mobile tel",
	NamesToken:   "uuid guid ulid sha md md5sum sha1sum sha256sum shasum crc hash digest checksum hex oid jwt nonce",
	NamesSlug:    "id ids identifier sid gid uid slug login owner repo repository org organization enterprise namespace version type kind region number",
	NamesSecret:  "password passwd pass pwd pw secret",
	NamesList:    "fields scope scopes filter filters include expand sort ids list tags labels",
	NamesSetting: "lat lon lng long latitude longitude ratio percent score zoom mode sslmode charset port timeout version",
	NamesHandle:  "username nickname handle bucket container tenant workspace",
	NamesIssued:  "id ids sid gid uid token ticket code",
})

func index(words map[Hint]string) map[string]Hint {
	hints := map[string]Hint{}
	for hint, list := range words {
		for word := range set(list) {
			hints[word] |= hint
		}
	}
	return hints
}

var (
	encodedWords = set("escaped encoded esc enc urlencoded urlescaped quoted urlsafe")
	vagueWords   = set("value values keys param")
	pagingWords  = set("page next pagination continuation cursor")
	prefixWords  = set("base prefix root")
	filler       = set("str string val ptr raw opt bytes tmpl template format fmt")
	fileWords    = set("file dir directory folder object local abs absolute full clean db database source src dst dest workflow content")
	// A name made of one of these and "name" or "key" is restricted by the service that issued it.
	issuedBy = set(`repo owner org host domain api access app client project bucket region schema server
		full zone integration webhook routing license private public secret issue repository organization registry`)
)

// Hints returns what a variable's, field's or function's name says about its value.
func Hints(name string) Hint {
	words := Words(name)
	for len(words) > 1 && filler[words[len(words)-1]] {
		words = words[:len(words)-1]
	}
	if len(words) == 0 {
		return 0
	}
	last := words[len(words)-1]
	hint, known := lastWords[last]
	if !known {
		hint = lastWords[strings.TrimSuffix(last, "s")] &^ NamesList
	}
	if !known && hint == 0 && len(last) > 3 && strings.HasSuffix(last, "url") {
		hint = lastWords["url"]
	}
	if len(words) > 1 {
		switch before := words[len(words)-2]; {
		case last == "path" && fileWords[before], (last == "name" || last == "key") && lastWords[before]&NamesFile != 0 && before != "file":
			hint = NamesFile | NamesFreeText | NamesSegments
		case last == "path" && lastWords[before]&NamesFreeText != 0:
			hint = NamesFile | NamesFreeText | NamesSegments
		case (last == "number" || last == "address") && lastWords[before]&(NamesEmail|NamesPhone) != 0:
			hint = lastWords[before] | NamesFreeText
		case (last == "prefix" || last == "base" || last == "root") && lastWords[before]&NamesLink != 0:
			hint |= NamesURL | NamesLink
		case last == "address":
			hint = NamesHost
		case last == "name" && issuedBy[before]:
			hint = NamesSlug
		case last == "key" && issuedBy[before]:
			hint = NamesSlug | NamesIssued
		case last == "name" && (before == "user" || lastWords[before]&NamesHandle != 0):
			hint |= NamesHandle
		case last == "key" && lastWords[before]&NamesFreeText == 0:
			hint |= NamesIssued
		case last == "token" && pagingWords[before]:
			hint = 0 // often standard base64
		case last == "token" && lastWords[before]&NamesToken != 0, last == "value" && lastWords[before]&NamesLink != 0:
			hint = lastWords[before]
		}
	}
	if len(words) > 1 && last == "name" {
		hint |= lastWords[words[len(words)-2]] & (NamesWild | NamesFile)
	}
	if !slices.ContainsFunc(words, func(word string) bool { return !vagueWords[word] }) {
		hint |= NamesAnything
	}
	if slices.ContainsFunc(words, func(word string) bool { return encodedWords[word] }) {
		hint |= NamesEncoded
	}
	if hint&NamesRoute != 0 && slices.ContainsFunc(words, func(word string) bool { return prefixWords[word] }) {
		hint |= NamesPrefix
	}
	return hint
}

// Words splits an identifier into lower-case words: "rawHTTPUrl" is raw, http, url.
func Words(name string) []string {
	var words []string
	runes := []rune(name)
	start := 0
	flush := func(end int) {
		if word := strings.TrimRight(string(runes[start:end]), "0123456789"); word != "" {
			words = append(words, strings.ToLower(word))
		}
		start = end
	}
	for i, r := range runes {
		switch {
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			flush(i)
			start++
		case i > start && unicode.IsUpper(r):
			// The s of "IDs" and "URLs" belongs to the capitals before it.
			startsWord := i+1 < len(runes) && unicode.IsLower(runes[i+1]) && string(runes[i+1:]) != "s"
			if !unicode.IsUpper(runes[i-1]) || startsWord {
				flush(i)
			}
		}
	}
	flush(len(runes))
	return words
}

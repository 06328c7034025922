package model

import (
	"slices"
	"strings"
	"sync"
)

// A Purpose is what a function's name says that it does with its arguments.
type Purpose uint8

// The purposes.
const (
	NoPurpose  Purpose = iota
	Displays           // logs, reports or compares them, so that they are never sent
	Routes             // registers a route pattern
	Requests           // sends an HTTP request
	MayRequest         // does so, or else works on some other kind of store
	Validates          // rejects bad ones
	Sanitizes          // returns them cleaned, or encoded in some other way
	EscapesURL         // returns them percent-encoded
	Signs              // signs or hashes them
)

var (
	displayWords = set(`log logf logger debug debugf debugw info infof infow infoln warn warnf warning warningf error errorf
		errorln fatal fatalf fatalln panic panicf trace tracef print printf println wrap wrapf msg msgf
		equal equals contains skip skipf assert`)
	routeWords    = set("handle handler route group mount static register subrouter")
	clientWords   = set("request req rest api http post patch")
	mockWords     = set("mock stub fake expect test case responder")
	requestWords  = set("get head post put patch delete options do call fetch send")
	validateWords = set("valid validate validated is match matches allowed safe")
	emptyWords    = set("empty blank nil zero set required error err response")
	sanitizeWords = set("sanitize sanitise normalize normalise slug slugify escape escaped encode encoded quote hash hex random rand kebab snake")
	numberWords   = set("int uint bool")
	textWords     = set("string str")
	urlWords      = set("url uri query path percent")
	signWords     = set("sign signed signature hmac presign presigned sha md canonical")

	// Packages that never send the text that they are given.
	inertPackages = set(`log log/slog errors regexp strings bytes testing path path/filepath sort slices maps strconv
		os io/fs io/ioutil time context reflect runtime runtime/trace flag unicode/utf8 net hash text/template html/template`)

	httpMethods = set("GET HEAD POST PUT PATCH DELETE OPTIONS PROPFIND MKCOL COPY MOVE")
	urlHeaders  = set("location content-location referer destination hx-redirect")

	// Schemes whose readers decode percent escapes. Many others, such as s3 and unix, only look like URLs.
	schemes = set(`http https ws wss ftp ftps sftp mailto otpauth magnet rtsp socks5 socks5h ldap ldaps smtp smtps
		postgres postgresql mongodb mongodb+srv redis rediss amqp amqps sqlserver clickhouse nats mqtt oracle`)
	// Schemes in whose queries a plus sign is a plus sign.
	plusSchemes = set("mailto otpauth sms")
)

// PurposeOf returns what the name of a function says that it does.
func PurposeOf(name string) Purpose {
	purpose, ok := purposes.Load(name)
	if !ok {
		purpose = purposeOf(Words(name))
		purposes.Store(name, purpose)
	}
	return purpose.(Purpose)
}

// purposes is shared by all packages, as they call much the same functions.
var purposes sync.Map

func purposeOf(words []string) Purpose {
	has := func(list map[string]bool) bool {
		return slices.ContainsFunc(words, func(word string) bool { return list[word] })
	}
	switch {
	case len(words) == 0:
		return NoPurpose
	case displayWords[words[0]] || displayWords[words[len(words)-1]] && !requestWords[words[0]]:
		return Displays
	case (slices.Contains(words, "escape") || slices.Contains(words, "encode")) && has(urlWords) && !slices.Contains(words, "base"),
		words[0] == "urlencode", words[0] == "urlescape":
		return EscapesURL
	case has(signWords):
		return Signs
	case has(sanitizeWords), numberWords[words[0]] && has(textWords):
		return Sanitizes
	case has(validateWords) && !has(emptyWords):
		return Validates
	case routeWords[words[0]], has(mockWords):
		return Routes
	case has(clientWords):
		return Requests
	case requestWords[words[0]]:
		return MayRequest
	}
	return NoPurpose
}

// Parsers that accept only text that is safe in a URL.
var validators = set(`strconv.Atoi strconv.ParseInt strconv.ParseUint strconv.ParseBool encoding/hex.DecodeString
	net.ParseIP net/netip.ParseAddr time.ParseDuration github.com/google/uuid.Parse github.com/google/uuid.Validate`)

// IsValidator reports whether the named function accepts only text that needs no escaping.
func IsValidator(name string) bool { return validators[name] }

var checkWords = set("is valid validate check verify ensure require assert")

// NamesCheck reports whether a function's name says that it may turn away bad values.
func NamesCheck(name string) bool {
	return PurposeOf(name) == Validates || slices.ContainsFunc(Words(name), func(word string) bool { return checkWords[word] })
}

var matchers = set(`regexp.Match regexp.MatchString regexp.Regexp.Match regexp.Regexp.MatchString
	regexp.Regexp.FindSubmatch regexp.Regexp.FindStringSubmatch regexp.Regexp.FindStringIndex`)

// IsMatcher reports whether the named function's first result is true, or not nil, only if its last argument matches a pattern.
func IsMatcher(name string) bool { return matchers[name] }

// ChangesCase reports whether the named function changes nothing but the case of letters.
func ChangesCase(name string) bool { return name == "strings.ToLower" || name == "strings.ToUpper" }

var selfChecks = set("UnmarshalText UnmarshalJSON UnmarshalYAML Set Valid IsValid Validate")

// IsSelfCheck reports whether a string type's method of that name is there to turn away bad values.
func IsSelfCheck(method string) bool { return selfChecks[method] }

// IsInert reports whether the package never sends the text that it is given.
func IsInert(path string) bool { return inertPackages[path] || strings.HasPrefix(path, "crypto/") }

// IsMethod reports whether text is the name of an HTTP method.
func IsMethod(text string) bool { return httpMethods[text] }

// IsURLHeader reports whether the named HTTP header holds a URL.
func IsURLHeader(name string) bool { return urlHeaders[strings.ToLower(name)] }

// IsScheme reports whether URLs of the scheme are known to be percent-decoded.
func IsScheme(scheme string) bool { return schemes[strings.ToLower(scheme)] }

// KeepsPlus reports whether a plus sign in the scheme's queries is a plus sign.
func KeepsPlus(scheme string) bool { return plusSchemes[strings.ToLower(scheme)] }

// FormContentType marks a request body as a form.
const FormContentType = "application/x-www-form-urlencoded"

// Package model describes, as data, what standard and third-party APIs take,
// return and do, and what names say about a value.
package model

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/urllint/urllint/codec"
)

// An API is one row of the model: a function, method, field or variable.
//
// Arguments are numbered from zero, and a method's receiver is argument zero.
// All variadic arguments together are one. A field's argument zero is the value stored in it.
type API struct {
	// Takes gives the slot of each argument that ends up in a URL. A slot that
	// is given a slice or map applies to its keys and elements.
	Takes Takes
	// Gives describes the first result, or the field's value.
	Gives *Value
	// Unless lists settings that change what the API takes or gives, each as an
	// import path or as an import path, a dot and an identifier. In a package that
	// uses one, the API takes nothing, and the coding of what it gives varies.
	Unless []string
	// Reparses means that a query is parsed and not sent as it is, so a raw space does no harm.
	Reparses bool
	// Redirects means that the URL is handed to a client, and not requested.
	Redirects bool
	// Verifies means that text which is not validly encoded is ignored.
	Verifies bool
	// HoldsSyntax means that the Raw text may be a route or a query of its own, and so is not one value.
	HoldsSyntax bool
	// Does says how the result is built from the argument numbered From and those after it.
	Does Operation
	From int
	// Chain is the encoding that Does == Encodes applies.
	Chain codec.Chain
}

// Takes maps an argument's number to its slot.
type Takes map[int]Slot

// A Slot is what an API expects of an argument.
type Slot uint8

// The slots.
const (
	NoSlot          Slot = iota
	URL                  // a URL or a reference, encoded
	Query                // a query string without its "?", encoded
	EncodedPath          // a path, encoded
	EncodedFragment      // a fragment without its "#", encoded
	JoinedElements       // path elements, encoded
	Host                 // host and port
	Raw                  // data that the API encodes
	RawPath              // a path that the API encodes
	Body                 // a request body, which may be a form
	DSN                  // a connection string, which may be a URL
	PercentEncoded       // text to decode, + being a plus
	FormEncoded          // text to decode, + being a space
	Cut                  // text to split at the next argument
	HeaderValue          // the value of the header that the previous argument names
)

// An Operation is a way of building text that the flow engine follows.
type Operation uint8

// The operations. The comments call the argument numbered From x.
const (
	Nothing      Operation = iota
	Passes                 // returns x, perhaps as another type
	Alters                 // returns x, give or take its case or its ends
	Encodes                // returns x after Chain
	Decodes                // returns x decoded
	Formats                // fmt.Sprintf(x, ...)
	Prints                 // fmt.Sprint(x...)
	Joins                  // strings.Join(x, sep)
	JoinsPath              // path.Join(x...)
	JoinsFile              // filepath.Join(x...)
	Splits                 // strings.Split(x, sep)
	Cuts                   // strings.Cut(x, sep)
	Slices                 // returns some part of x
	BaseName               // returns the last element of path x
	Replaces               // strings.Replace(x, old, new[, n])
	ReplacesAll            // x.Replace(s), x being old and new pairs
	FormatsTime            // x.Format(layout)
	FormatsFloat           // strconv.FormatFloat(x, verb, ...)
	ParsesURL              // url.Parse(x)
	PrintsURL              // x.String() or the like, for a url.URL
	Shows                  // x.String(), for an x of any type
	Chooses                // returns one of the elements of x
	Keys                   // returns the keys of x
	Empties                // returns no text
)

// Builds reports whether the operation puts text together, or takes it apart at a separator.
func (o Operation) Builds() bool {
	return slices.Contains([]Operation{Encodes, Formats, Prints, Joins, JoinsPath, Splits, Cuts, Replaces, ReplacesAll}, o)
}

// writers lists the APIs that append their result to argument zero, which is a
// builder or a writer, where others would return it.
var writers = set(`fmt.Fprintf fmt.Fprint io.WriteString io.Writer.Write io.StringWriter.WriteString
	strings.Builder.WriteString strings.Builder.WriteByte strings.Builder.WriteRune strings.Builder.Write
	bytes.Buffer.WriteString bytes.Buffer.WriteByte bytes.Buffer.WriteRune bytes.Buffer.Write`)

// Writes reports whether the named API appends its result to argument zero.
func Writes(name string) bool { return writers[name] }

// A table maps names, separated by spaces, to the row that they share. A name is
// "Func", "Type.Method", "Type.Field" or "Var" within the table's package.
type table map[string]API

// A library maps import paths, without any major version, to their tables.
type library map[string]table

var apis = sync.OnceValue(func() map[string]*API {
	all := map[string]*API{}
	for _, lib := range slices.Concat([]library{standard}, thirdParty) {
		for path, rows := range lib {
			for names, api := range rows {
				for name := range set(names) {
					all[path+"."+name] = &api
				}
			}
		}
	}
	return all
})

// Lookup returns the row for a name such as "net/url.Values.Set", or nil.
func Lookup(name string) *API { return apis()[name] }

// Describes reports whether the model has rows for the package.
func Describes(path string) bool {
	return standard[path] != nil || slices.ContainsFunc(thirdParty, func(lib library) bool { return lib[path] != nil })
}

// Names returns the name of every row, sorted.
func Names() []string {
	var names []string
	for name := range apis() {
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

var majorVersion = regexp.MustCompile(`[/.]v[0-9]+(/|$)`)

// ImportPath returns path as the tables spell it, without a major version.
func ImportPath(path string) string {
	if !strings.Contains(path, "/v") && !strings.Contains(path, ".v") {
		return path
	}
	return majorVersion.ReplaceAllString(path, "$1")
}

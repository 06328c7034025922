package proof

import (
	"fmt"
	"go/format"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A file is the declarations of a source file.
type file struct {
	decls []string
	// renamesURL means that net/url is imported under another name.
	renamesURL bool
}

func (f *file) add(decls string) {
	if decls != "" {
		f.decls = append(f.decls, decls)
	}
}

var (
	standardImports = []string{
		"bytes", "encoding/base32", "encoding/base64", "encoding/hex", "encoding/json", "crypto/sha256", "errors", "fmt",
		"html", "log", "net", "net/http", "net/url", "os", "path", "regexp", "strconv", "strings", "text/template", "time",
	}
	qualifier       = regexp.MustCompile(`\b(\w+)\.[A-Z]`)
	urlQualifier    = regexp.MustCompile(`\burl\.([A-Z])`)
	usedWhileHidden = regexp.MustCompile(`(?s)\burl :=[^\n]*\n.*\burl\.[A-Z]`)
)

// source returns the formatted file, importing what it uses of the standard
// library and of local.
func (f *file) source(pkg string, local ...string) (string, error) {
	code := strings.ReplaceAll(strings.Join(f.decls, "\n\n"), pkg+".", "")
	used := map[string]bool{}
	for _, match := range qualifier.FindAllStringSubmatch(code, -1) {
		used[match[1]] = true
	}
	var specs []string
	for _, importPath := range slices.Concat(standardImports, local) {
		if !used[path.Base(importPath)] {
			continue
		}
		spec := fmt.Sprintf("%q", importPath)
		if importPath == "net/url" && (f.renamesURL || slices.ContainsFunc(f.decls, usedWhileHidden.MatchString)) {
			spec = "neturl " + spec
			code = urlQualifier.ReplaceAllString(code, "neturl.$1")
		}
		specs = append(specs, spec)
	}
	switch len(specs) {
	case 0:
	case 1:
		code = "import " + specs[0] + "\n\n" + code
	default:
		code = "import (\n" + strings.Join(specs, "\n") + "\n)\n\n" + code
	}
	formatted, err := format.Source([]byte("package " + pkg + "\n\n" + code))
	if err != nil {
		return "", fmt.Errorf("%w in:\n%s", err, code)
	}
	return string(formatted), nil
}

package load

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Package is an entry of go list. The fields keep the go command's names.
type Package struct {
	ImportPath, Name, Dir              string
	Standard                           bool
	Module                             *Module
	GoFiles, CgoFiles, IgnoredGoFiles  []string
	TestGoFiles, XTestGoFiles          []string
	Imports, TestImports, XTestImports []string
	ImportMap                          map[string]string
	Match                              []string
	Error                              *ListError
}

const packageFields = "ImportPath,Name,Dir,Standard,Module,GoFiles,CgoFiles,IgnoredGoFiles," +
	"TestGoFiles,XTestGoFiles,Imports,TestImports,XTestImports,ImportMap,Match,Error"

// A Module is the module that a package belongs to.
type Module struct {
	Path, Version, GoVersion string
	Dir, GoMod               string
	Main                     bool
}

// A ListError is the go command's complaint about a package.
type ListError struct {
	Pos, Err string
}

// Files returns the paths of the files that importers see.
func (p *Package) Files() []string { return p.paths(slices.Concat(p.GoFiles, p.CgoFiles)) }

// TestFiles returns the paths of the test files within the package.
func (p *Package) TestFiles() []string { return p.paths(p.TestGoFiles) }

// ExternalTestFiles returns the paths of the files of package p_test.
func (p *Package) ExternalTestFiles() []string { return p.paths(p.XTestGoFiles) }

func (p *Package) paths(names []string) []string {
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = p.Dir + string(filepath.Separator) + name
	}
	return paths
}

// Resolve turns an import path, as the package's source spells it, into the
// ImportPath of a package. The two differ under some vendor directories.
func (p *Package) Resolve(spelled string) string {
	if resolved, ok := p.ImportMap[spelled]; ok {
		return resolved
	}
	if p.Module == nil { // ImportMap leaves out the imports of tests
		for _, resolved := range slices.Concat(p.TestImports, p.XTestImports) {
			if strings.HasSuffix("/"+resolved, "/vendor/"+spelled) {
				return resolved
			}
		}
	}
	return spelled
}

var (
	majorVersion = regexp.MustCompile(`/v[0-9]+$`)
	leadingWord  = regexp.MustCompile(`^[\pL\pN_]*`)
)

// assumedName guesses, by convention, the name of a package that is missing.
func assumedName(importPath string) string {
	base := path.Base(majorVersion.ReplaceAllString(importPath, ""))
	return leadingWord.FindString(strings.TrimPrefix(base, "go-"))
}

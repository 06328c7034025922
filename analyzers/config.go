package analyzers

import (
	"errors"
	"flag"
	"fmt"
	"go/token"
	"path"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/mod/module"

	"github.com/urllint/urllint/internal/manual"
	"github.com/urllint/urllint/internal/model"
	"github.com/urllint/urllint/internal/spelling"
)

// A Config says what to report, and what the project knows about its own code.
// The zero value is the default. The field tags are the keys of .urllint.yml
// and of the golangci-lint settings.
//
// A name is "import/path.Name" for a function, type or variable, and
// "import/path.Type.Name" for a method or field.
type Config struct {
	// Checks is read in order: "all" or a check's name switches on, and "-name"
	// switches off. A list that is empty or starts with "-name" starts from all.
	Checks []string `yaml:"checks"`
	// Strict also reports values that are merely not shown to be safe.
	Strict bool `yaml:"strict"`
	// Tests reports findings in test files.
	Tests bool `yaml:"tests"`
	// Generated reports findings in generated files. They never carry a fix.
	Generated bool `yaml:"generated"`
	// UnsafeFixes attaches the fixes that may change what a working input means.
	UnsafeFixes bool `yaml:"unsafe-fixes"`

	// Exclude holds glob patterns, relative to Root, for files and directories
	// whose findings are dropped. "**" matches any number of directories.
	Exclude []string `yaml:"exclude"`
	// Root is an absolute directory. If empty, it is each file's module root.
	Root string `yaml:"-"`

	// Safe names types, fields, variables and functions whose values need no escaping.
	Safe []string `yaml:"safe"`
	// MultiSegment names those whose values hold slashes on purpose.
	// A bare identifier matches every value of that name.
	MultiSegment []string `yaml:"multi-segment"`
	// Escapers lists functions that return escaped text.
	Escapers []Escaper `yaml:"escapers"`
	// Sinks lists functions that use an argument as a URL.
	Sinks []Sink `yaml:"sinks"`
}

// An Escaper is a function or method whose result is percent-encoded.
type Escaper struct {
	Func string `yaml:"func"`
	// As is "query" (like url.QueryEscape), "segment" (like url.PathEscape),
	// "path" (each segment, keeping slashes) or "anywhere" (every reserved byte).
	As string `yaml:"as"`
}

// A Sink is a function or method that uses one of its arguments as a URL.
type Sink struct {
	Func string `yaml:"func"`
	// Arg counts from 0, and does not count the receiver.
	Arg int `yaml:"arg"`
}

// A ConfigError is an invalid value in a [Config].
type ConfigError struct {
	// Path leads to the value by keys and list indexes: {"sinks", "0", "func"}.
	Path []string
	Err  error
}

func (e *ConfigError) Error() string { return e.Path[0] + ": " + e.Err.Error() }
func (e *ConfigError) Unwrap() error { return e.Err }

// Validate returns a [*ConfigError] for the first invalid value in c.
func (c *Config) Validate() error {
	var first error
	note := func(err error, key string, index int, field ...string) {
		if err != nil && first == nil {
			first = &ConfigError{Path: append([]string{key, strconv.Itoa(index)}, field...), Err: err}
		}
	}
	for i, entry := range c.Checks {
		note(spelling.Check("check", strings.TrimPrefix(entry, "-"), append(manual.CheckNames(), allChecks)), "checks", i)
	}
	if first == nil && len(c.Enabled()) == 0 {
		note(errors.New("every check is switched off"), "checks", 0)
	}
	for i, pattern := range c.Exclude {
		note(checkPattern(pattern), "exclude", i)
	}
	for i, name := range c.Safe {
		note(checkName(name), "safe", i)
	}
	for i, name := range c.MultiSegment {
		if !token.IsIdentifier(name) {
			note(checkName(name), "multi-segment", i)
		}
	}
	for i, escaper := range c.Escapers {
		note(checkName(escaper.Func), "escapers", i, "func")
		note(spelling.Check("encoding", escaper.As, escapings), "escapers", i, "as")
	}
	for i, sink := range c.Sinks {
		note(checkName(sink.Func), "sinks", i, "func")
		if sink.Arg < 0 {
			note(fmt.Errorf("arg is %d, but arguments count from 0", sink.Arg), "sinks", i, "arg")
		}
	}
	return first
}

// RegisterFlags defines -checks, -strict, -tests, -generated and -unsafe-fixes
// on flags. A flag that is given replaces the value in c.
func (c *Config) RegisterFlags(flags *flag.FlagSet) {
	flags.Var((*checksFlag)(c), "checks", "comma-separated `list` of checks to run; -name switches one off")
	flags.BoolVar(&c.Strict, "strict", c.Strict, "also report values that are merely not shown to be safe")
	flags.BoolVar(&c.Tests, "tests", c.Tests, "report findings in test files")
	flags.BoolVar(&c.Generated, "generated", c.Generated, "report findings in generated files")
	flags.BoolVar(&c.UnsafeFixes, "unsafe-fixes", c.UnsafeFixes, "include fixes that may change what a working input means")
}

type checksFlag Config

func (f *checksFlag) String() string { return strings.Join(f.Checks, ",") }

func (f *checksFlag) Set(list string) error {
	f.Checks = strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
	return errors.Unwrap((&Config{Checks: f.Checks}).Validate())
}

const allChecks = "all"

var escapings = []string{
	string(model.EscapesQuery), string(model.EscapesSegment), string(model.EscapesPath), string(model.EscapesAnywhere),
}

// Enabled returns the set of checks that c.Checks leaves on.
func (c *Config) Enabled() map[string]bool {
	entries := c.Checks
	if len(entries) == 0 || strings.HasPrefix(entries[0], "-") {
		entries = append([]string{allChecks}, entries...)
	}
	on := make(map[string]bool)
	for _, entry := range entries {
		selected, off := strings.CutPrefix(entry, "-")
		for _, name := range manual.CheckNames() {
			switch {
			case selected != name && selected != allChecks:
			case off:
				delete(on, name)
			default:
				on[name] = true
			}
		}
	}
	return on
}

func (c *Config) project() model.Project {
	project := model.Project{
		Safe:         c.Safe,
		MultiSegment: c.MultiSegment,
		Escapers:     make(map[string]model.Escaping),
		Sinks:        make(map[string]int),
	}
	for _, escaper := range c.Escapers {
		project.Escapers[escaper.Func] = model.Escaping(escaper.As)
	}
	for _, sink := range c.Sinks {
		project.Sinks[sink.Func] = sink.Arg
	}
	return project
}

func checkPattern(pattern string) error {
	switch {
	case pattern == "" || !doublestar.ValidatePattern(pattern):
		return fmt.Errorf("malformed pattern %q", pattern)
	case path.IsAbs(pattern):
		return fmt.Errorf("pattern %q is not relative; did you mean %q?", pattern, strings.TrimLeft(pattern, "/"))
	case strings.HasSuffix(pattern, "/..."):
		return fmt.Errorf("%q is a package pattern, not a glob; did you mean %q?", pattern, strings.TrimSuffix(pattern, "/..."))
	}
	return nil
}

// otherNotations turns the spellings of go/types, godoc and stack traces into ours.
var otherNotations = strings.NewReplacer("(", "", ")", "", "*", "", " ", "", "#", ".", "::", ".", ":", ".")

func checkName(name string) error {
	if isQualified(name) {
		return nil
	}
	guess := otherNotations.Replace(name)
	if dir, last := path.Split(guess); !isQualified(guess) && token.IsExported(last) {
		guess = strings.TrimSuffix(dir, "/") + "." + last
	}
	if isQualified(guess) {
		return fmt.Errorf("malformed name %q; did you mean %q?", name, guess)
	}
	return fmt.Errorf(`malformed name %q; write "import/path.Name" or "import/path.Type.Name"`, name)
}

func isQualified(name string) bool {
	dot := strings.LastIndexByte(name, '.')
	return dot > 0 && token.IsIdentifier(name[dot+1:]) && module.CheckImportPath(name[:dot]) == nil
}

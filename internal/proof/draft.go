package proof

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/urllint/urllint/internal/proof/harness"
)

// A snippet is a piece of a program. Its code may hold these placeholders:
//
//	$in      the expression that it works on
//	$fail    a statement that returns err
//	$check   a statement that returns err unless it is nil
//	$branch  a condition that the harness runs both ways
//	$word    a local name of its own
//	@word    a package-level name of its own
type snippet struct {
	name  string
	lib   string // declarations in the imported package
	decls string // declarations beside the function being written
	stmts string
	expr  string // its result
}

func (s snippet) label() string { return s.name }

func (s snippet) canFail() bool {
	return strings.Contains(s.stmts, "$check") || strings.Contains(s.stmts, "$fail")
}

// A draft is a program being written.
type draft struct {
	rand     *rand.Rand
	number   int
	recipe   []string
	uses     map[string]int // how often each name was given out
	app, lib file
	branches bool
	// mayClimb means that request input fills a whole path segment.
	mayClimb bool
}

func (d *draft) chance(percent int) bool { return d.rand.IntN(100) < percent }

func (d *draft) note(kind, name string) { d.recipe = append(d.recipe, kind+"="+name) }

// choose picks one of the options that all the filters allow, and notes it in
// the recipe.
func choose[T interface{ label() string }](d *draft, kind string, options []T, filters ...func(T) bool) T {
	for _, allows := range filters {
		options = slices.DeleteFunc(slices.Clone(options), func(option T) bool { return !allows(option) })
	}
	chosen := options[d.rand.IntN(len(options))]
	d.note(kind, chosen.label())
	return chosen
}

// declare returns the identifier for a placeholder such as $text or @escape.
func (d *draft) declare(placeholder string) string {
	name := placeholder[1:]
	d.uses[placeholder]++
	repeat := d.uses[placeholder]
	if placeholder[0] == '@' {
		name += strconv.Itoa(d.number)
		if repeat > 1 {
			name += "v"
		}
	}
	if repeat > 1 {
		name += strconv.Itoa(repeat)
	}
	return name
}

// A body is the statements of a function being written.
type body struct {
	*draft
	file  *file
	stmts []string
}

// bindings gives the text of placeholders.
type bindings map[string]string

var placeholderPattern = regexp.MustCompile(`[$@][A-Za-z]+`)

// failure stands for a return of err until the function's results are known.
const failure = "return FAILURE"

// expand fills the placeholders of code, and adds the names it gives out to bound.
func (d *draft) expand(code string, bound bindings) string {
	return placeholderPattern.ReplaceAllStringFunc(code, func(placeholder string) string {
		switch placeholder {
		case "$fail":
			return failure
		case "$check":
			return "if err != nil { " + failure + " }"
		case "$branch":
			d.branches = true
			return fmt.Sprintf(`os.Getenv(%q) != ""`, harness.BranchVariable)
		}
		if _, ok := bound[placeholder]; !ok {
			bound[placeholder] = d.declare(placeholder)
		}
		return bound[placeholder]
	})
}

// write adds a snippet to the body and returns its result.
func (b *body) write(s snippet, bound bindings) string {
	b.lib.add(b.expand(s.lib, bound))
	b.file.add(b.expand(s.decls, bound))
	if s.stmts != "" {
		b.stmts = append(b.stmts, strings.TrimSpace(b.expand(s.stmts, bound)))
	}
	return b.expand(s.expr, bound)
}

// apply writes a snippet that works on in.
func (b *body) apply(s snippet, in string) string { return b.write(s, bindings{"$in": in}) }

// code returns the statements, for a function whose failures return results.
func (b *body) code(results string) string {
	return strings.ReplaceAll(strings.Join(b.stmts, "\n"), failure, "return "+results)
}

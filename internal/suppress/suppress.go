// Package suppress reads the //urllint:ignore and //nolint comments of a file.
package suppress

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/token"
	"sync"

	"github.com/urllint/urllint/internal/check"
	"github.com/urllint/urllint/internal/spelling"
)

// Check is the name under which faulty ignore comments are reported.
const Check = "ignore"

// Doc explains the findings of Check, in the form of a pass's Doc.
//
//go:embed doc.md
var Doc string

// Comments holds the suppression comments of one file.
type Comments struct {
	file    *token.File
	checks  []string
	ignores []ignore
	ignored map[target]bool
	noLint  map[int]bool
}

type ignore struct {
	ignoreDirective
	comment *ast.Comment
	scope   lines
}

// A target is a check on a line.
type target struct {
	check string
	line  int
}

// Read finds the comments of syntax. An ignore comment may name any of checks.
func Read(fset *token.FileSet, syntax *ast.File, checks []string) *Comments {
	c := &Comments{file: fset.File(syntax.FileStart), checks: checks, ignored: make(map[target]bool), noLint: make(map[int]bool)}
	layout := sync.OnceValue(func() *layout { return newLayout(c.file, syntax) })
	for _, group := range syntax.Comments {
		for _, comment := range group.List {
			directive, isIgnore := parseIgnore(comment.Text)
			if !isIgnore && !isNoLint(comment.Text) {
				continue
			}
			line := lineOf(c.file, comment.Pos())
			scope := lines{line, line} // all that golangci-lint gives a trailing //nolint
			if !layout().hasCode[line] {
				scope = layout().below(group)
			} else if isIgnore {
				scope = layout().around(line)
			}
			if isIgnore {
				c.ignores = append(c.ignores, ignore{directive, comment, scope})
			}
			for line := scope.first; scope.contains(line); line++ {
				c.noLint[line] = c.noLint[line] || !isIgnore
				for _, name := range directive.checks {
					c.ignored[target{name, line}] = true
				}
			}
		}
	}
	return c
}

// NoLint tells whether a //nolint comment covers pos.
func (c *Comments) NoLint(pos token.Pos) bool { return c.noLint[lineOf(c.file, pos)] }

// IgnoredSites returns the sites at which an ignore comment covers one of the findings.
func (c *Comments) IgnoredSites(findings []check.Finding) map[token.Pos]bool {
	sites := make(map[token.Pos]bool)
	for _, finding := range findings {
		if c.ignored[c.targetOf(finding)] {
			sites[finding.Site] = true
		}
	}
	return sites
}

func (c *Comments) targetOf(finding check.Finding) target {
	return target{finding.Check, lineOf(c.file, finding.Pos)}
}

// Faults reports the ignore comments that are malformed. If findings is
// complete, with those of every check, it also reports those that match none.
func (c *Comments) Faults(findings []check.Finding, complete bool) []check.Finding {
	found := make(map[target]bool)
	for _, finding := range findings {
		found[c.targetOf(finding)] = true
	}
	var faults []check.Finding
	for _, ig := range c.ignores {
		message := ig.malformed(c.checks)
		if message == "" && complete {
			message = ig.unused(found)
		}
		if message != "" {
			pos := ig.comment.Pos()
			faults = append(faults, check.Finding{Check: Check, Pos: pos, End: ig.comment.End(), Site: pos, Message: message})
		}
	}
	return faults
}

func (ig ignore) malformed(valid []string) string {
	const usage = "write //" + ignorePrefix + " CHECK reason"
	if len(ig.checks) == 0 {
		return "ignore comment names no check: " + usage
	}
	for _, name := range ig.checks {
		if err := spelling.Check("check", name, valid); err != nil {
			return "ignore comment names " + err.Error()
		}
	}
	if !ig.hasReason {
		return "ignore comment gives no reason: " + usage
	}
	return ""
}

func (ig ignore) unused(found map[target]bool) string {
	for _, name := range ig.checks {
		used := false
		for line := ig.scope.first; ig.scope.contains(line) && !used; line++ {
			used = found[target{name, line}]
		}
		if !used {
			return fmt.Sprintf("ignore comment is unused: %s reports nothing here", name)
		}
	}
	return ""
}

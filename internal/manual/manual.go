// Package manual gives the text of each check to -explain, SARIF and docs/checks.
package manual

import (
	"slices"
	"strings"

	"github.com/urllint/urllint/internal/spelling"
	"github.com/urllint/urllint/internal/suite"
	"github.com/urllint/urllint/internal/suppress"
)

// Home is the project's address.
const Home = "https://github.com/urllint/urllint"

// URL returns the address of a check's page.
func URL(check string) string { return Home + "/blob/main/docs/checks/" + check + ".md" }

// A Page explains one check.
type Page struct {
	Check string
	// Doc is Markdown whose first line is a one-sentence summary.
	Doc string
}

// Summary returns the first line of the text.
func (p Page) Summary() string {
	summary, _, _ := strings.Cut(p.Doc, "\n")
	return strings.TrimSpace(summary)
}

// Markdown returns the text under its heading.
func (p Page) Markdown() string { return "# " + p.Check + "\n\n" + strings.TrimSpace(p.Doc) + "\n" }

// Pages returns a page for every name that a finding can carry, most specific check first.
func Pages() []Page {
	var pages []Page
	for _, pass := range suite.Passes {
		pages = append(pages, Page{pass.Name, pass.Doc})
	}
	return append(pages, Page{suppress.Check, suppress.Doc})
}

// Find returns the page of a check.
func Find(check string) (Page, error) {
	names := append(CheckNames(), suppress.Check)
	if err := spelling.Check("check", check, names); err != nil {
		return Page{}, err
	}
	return Pages()[slices.Index(names, check)], nil
}

// CheckNames returns the checks that can be selected and ignored.
func CheckNames() []string {
	names := make([]string, len(suite.Passes))
	for i, pass := range suite.Passes {
		names[i] = pass.Name
	}
	return names
}

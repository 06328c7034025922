package suppress

import (
	"slices"
	"strings"
	"unicode"
)

const ignorePrefix = "urllint:ignore"

// An ignoreDirective is the text of "//urllint:ignore CHECK[,CHECK] reason".
type ignoreDirective struct {
	checks    []string
	hasReason bool
}

func parseIgnore(comment string) (directive ignoreDirective, ok bool) {
	text, isLineComment := strings.CutPrefix(comment, "//")
	fields := strings.Fields(text)
	if !isLineComment || len(fields) == 0 || fields[0] != ignorePrefix {
		return directive, false
	}
	fields = fields[1:]
	// The list of checks goes on for as long as a word ends in a comma.
	for more := true; more && len(fields) > 0; fields = fields[1:] {
		directive.checks = append(directive.checks, strings.FieldsFunc(fields[0], func(r rune) bool { return r == ',' })...)
		more = strings.HasSuffix(fields[0], ",")
	}
	directive.hasReason = slices.ContainsFunc(fields, func(word string) bool {
		return strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	})
	return directive, true
}

// isNoLint tells whether golangci-lint would take comment as silencing urllint.
func isNoLint(comment string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(comment, "/ "), "nolint")
	if !ok {
		return false
	}
	list, hasList := strings.CutPrefix(rest, ":")
	if !hasList {
		return rest == "" || rest[0] == ' '
	}
	list, _, _ = strings.Cut(list, "//")
	for linter := range strings.SplitSeq(strings.ToLower(list), ",") {
		// golangci-lint insists on "//" before an explanation; people often leave it out.
		if words := strings.Fields(linter); len(words) > 0 && (words[0] == "urllint" || words[0] == "all") {
			return true
		}
	}
	return false
}

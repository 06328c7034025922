// Package spelling words the error for a misspelled name.
package spelling

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Check returns nil if word is one of valid, and otherwise an error that
// names the nearest valid word. The kind says what the word should have been.
func Check(kind, word string, valid []string) error {
	if slices.Contains(valid, word) {
		return nil
	}
	if word == "" {
		return fmt.Errorf("missing %s; give one of %s", kind, strings.Join(valid, ", "))
	}
	lower := strings.ToLower(word)
	nearest := slices.MinFunc(valid, func(a, b string) int {
		return cmp.Compare(levenshtein.ComputeDistance(lower, a), levenshtein.ComputeDistance(lower, b))
	})
	return fmt.Errorf("unknown %s %q; did you mean %q?", kind, word, nearest)
}

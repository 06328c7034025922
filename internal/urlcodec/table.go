package urlcodec

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A table is rows of cells, all of one length. A row's last cell is never padded,
// so it may be of any size, and its later lines are indented to match.
type table [][]string

func (t table) String() string {
	if len(t) == 0 {
		return ""
	}
	widths := make([]int, len(t[0])-1)
	for _, row := range t {
		for i := range widths {
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i])+len("  "))
		}
	}
	lines := make([]string, len(t))
	for n, row := range t {
		var start strings.Builder
		for i, width := range widths {
			fmt.Fprintf(&start, "%-*s", width, row[i])
		}
		indent := strings.Repeat(" ", utf8.RuneCountInString(start.String()))
		lines[n] = strings.TrimRight(start.String()+strings.ReplaceAll(row[len(widths)], "\n", "\n"+indent), " ")
	}
	return strings.Join(lines, "\n")
}

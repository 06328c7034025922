package rewrite

import (
	"cmp"
	"slices"

	"github.com/urllint/urllint/internal/report"
)

// Claims is a set of edits to one file that can all be made together.
type Claims struct {
	edits []report.Edit // sorted
}

// Add adds the edits of fix, unless one conflicts with those already there.
// An edit that is already there is no conflict, and is made once.
func (c *Claims) Add(fix *report.Fix) bool { return c.add(fix.Edits) }

func (c *Claims) add(edits []report.Edit) bool {
	edits = slices.DeleteFunc(slices.Clone(edits), func(e report.Edit) bool {
		i, _ := slices.BinarySearchFunc(c.edits, e, compareEdits)
		for ; i < len(c.edits) && compareEdits(c.edits[i], e) == 0; i++ {
			if c.edits[i] == e {
				return true
			}
		}
		return false
	})
	for _, e := range edits {
		// Two insertions at one place conflict too, for want of an order.
		i, samePlace := slices.BinarySearchFunc(c.edits, e, compareEdits)
		if samePlace || i > 0 && c.edits[i-1].End.Offset > e.Start.Offset || i < len(c.edits) && e.End.Offset > c.edits[i].Start.Offset {
			return false
		}
	}
	// Each goes before its equals, so a fix's own insertions keep their order.
	for _, e := range slices.Backward(edits) {
		i, _ := slices.BinarySearchFunc(c.edits, e, compareEdits)
		c.edits = slices.Insert(c.edits, i, e)
	}
	return true
}

func compareEdits(a, b report.Edit) int {
	return cmp.Or(a.Start.Offset-b.Start.Offset, a.End.Offset-b.End.Offset)
}

package driver

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestBlameNeverRefusesAnInnocentFix(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		fixes := make([]int, 1+random.IntN(64))
		for i := range fixes {
			fixes[i] = i
		}
		// Each objection has some causes, any of which is enough.
		causes := make([][]int, 1+random.IntN(10))
		for n := range causes {
			causes[n] = random.Perm(len(fixes))[:min(1+random.IntN(3), len(fixes))]
		}
		trials := 0
		try := func(applied []int) (raised []objection, _ error) {
			trials++
			for n, culprits := range causes {
				if slices.ContainsFunc(culprits, func(i int) bool { return slices.Contains(applied, i) }) {
					raised = append(raised, objection{identity{message: fmt.Sprint(n)}, fmt.Sprint(n)})
				}
			}
			return raised, nil
		}
		all, _ := try(fixes)
		found, err := blame(fixes, all, 1, try)
		if err != nil || len(found.refused) == 0 || len(found.postponed) > 0 || trials > 1+2*6 {
			t.Fatalf("causes %v: got %v, %v after %d trials", causes, found, err, trials)
		}
		for i, reason := range found.refused {
			if raised, _ := try([]int{i}); !slices.ContainsFunc(raised, func(o objection) bool { return o.reason == reason }) {
				t.Fatalf("causes %v: fix %d was refused for objection %s", causes, i, reason)
			}
		}
	}
}

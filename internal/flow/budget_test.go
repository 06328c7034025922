package flow

import "testing"

func TestBudgetBoundsAllWalks(t *testing.T) {
	const sourceBytes, walks = 50_000, 10_000
	b := newBudget(sourceBytes)
	limit := b.first + b.further + walks*minSteps
	taken, last := 0, 0
	for range walks {
		b.fund(true, func(steps int) int { taken, last = taken+steps, steps; return -1 })
	}
	if taken > limit || last != minSteps {
		t.Errorf("endless walks took %d steps and the last %d, want at most %d and %d", taken, last, limit, minSteps)
	}
}

func TestLongWalksStarveNoOthers(t *testing.T) {
	b := newBudget(0)
	b.fund(true, func(int) int { return 0 })
	b.fund(false, func(steps int) int {
		if steps != maxSteps {
			t.Errorf("got %d steps, want %d", steps, maxSteps)
		}
		return steps
	})
}

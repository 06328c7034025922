package cli

import "testing"

func TestHeapGoalKeepsToTheBudgetAndAlwaysLeavesRoom(t *testing.T) {
	for live := int64(initialHeap); live < 8<<30; live += 1 << 20 {
		goal := heapGoal(live, 30<<20)
		if goal < live+live/5 || live <= heapBudget*4/5 && goal > heapBudget {
			t.Fatalf("with %d MB live the goal is %d MB", live>>20, goal>>20)
		}
	}
	if goal := heapGoal(heapBudget, 300<<20); goal < 2*heapBudget {
		t.Errorf("a vast program has a goal of %d MB", goal>>20)
	}
}

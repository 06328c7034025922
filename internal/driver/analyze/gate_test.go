package analyze

import (
	"slices"
	"testing"
)

func expectAdmitted(t *testing.T, tickets []*ticket, want ...bool) {
	t.Helper()
	got := make([]bool, len(tickets))
	for i, ticket := range tickets {
		select {
		case <-ticket.admitted:
			got[i] = true
		default:
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("admitted %v, want %v", got, want)
	}
}

func TestLargeUnitsTakeTurnsWhileSmallOnesPass(t *testing.T) {
	const huge = 10 * roomPerProcessor
	g := newGate(2, huge)
	tickets := []*ticket{g.enter(huge, 1), g.enter(huge, 2), g.enter(smallUnit, 5), g.enter(smallUnit, 4), g.enter(smallUnit, 3)}
	expectAdmitted(t, tickets, true, false, true, false, false)
	g.leave(tickets[2])
	expectAdmitted(t, tickets, true, false, true, false, true)
	g.leave(tickets[0])
	expectAdmitted(t, tickets, true, true, true, false, true)
}

func TestMiddlingUnitsShareTheRoom(t *testing.T) {
	g := newGate(2, roomPerProcessor)
	expectAdmitted(t, []*ticket{g.enter(roomPerProcessor, 1), g.enter(roomPerProcessor, 2), g.enter(1, 3)}, true, true, false)
}

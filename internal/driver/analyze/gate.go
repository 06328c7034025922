package analyze

import (
	"cmp"
	"slices"
	"sync"
)

// Analysis takes some fifty bytes of memory for each byte of source.
const (
	// smallUnit is the size of source up to which a unit only needs a processor.
	smallUnit = 384 << 10
	// roomPerProcessor is the source of larger units that may be in memory together.
	roomPerProcessor = 1 << 20
)

// A gate decides which units are in memory. Large ones share a fixed room, so
// that the peak is set by the largest and not by which happen to meet. Small
// ones keep the other processors busy meanwhile.
type gate struct {
	mu         sync.Mutex
	processors int // that are free
	room       int // that is free
	waiting    []*ticket
}

type ticket struct {
	room, place int
	admitted    chan struct{}
}

// newGate returns a gate for units of up to largest bytes.
func newGate(processors, largest int) *gate {
	return &gate{processors: processors, room: max(largest, processors*roomPerProcessor)}
}

// enter queues a unit of size bytes. Of those that fit the largest goes first, as
// it can least be left to the end. Small ones go in the order of their places.
func (g *gate) enter(size, place int) *ticket {
	t := &ticket{place: place, admitted: make(chan struct{})}
	if size > smallUnit {
		t.room = size
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	i, _ := slices.BinarySearchFunc(g.waiting, t, func(a, b *ticket) int { return cmp.Or(b.room-a.room, a.place-b.place) })
	g.waiting = slices.Insert(g.waiting, i, t)
	g.admit()
	return t
}

// leave gives back what an admitted unit took.
func (g *gate) leave(t *ticket) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.processors++
	g.room += t.room
	g.admit()
}

func (g *gate) admit() {
	for g.processors > 0 {
		i := slices.IndexFunc(g.waiting, func(t *ticket) bool { return t.room <= g.room })
		if i < 0 {
			return
		}
		t := g.waiting[i]
		g.waiting = slices.Delete(g.waiting, i, i+1)
		g.processors--
		g.room -= t.room
		close(t.admitted)
	}
}

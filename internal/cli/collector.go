package cli

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"
)

const (
	// slack is garbage that is not worth a collection, however small the heap.
	slack = 64 << 20
	// heapBudget is the heap that a run keeps to if it can. Compiling the standard
	// library takes more, so a machine that builds Go programs has this to spare.
	heapBudget = 200 << 20
	// thrift is how far a heap too large for the budget stays below the runtime's own goal.
	thrift = 128 << 20
	// initialHeap is where the runtime first collects, at a GC percentage of 100.
	initialHeap = 4 << 20
)

// A pacer makes the garbage collector idle while the heap is small, and thrifty once it is large.
//
// A memory limit would not do: it counts fragmentation, and so can leave no room
// at all. Nor would a cleanup in place of the clock: it runs only once swept.
type pacer struct {
	source atomic.Int64 // the bytes to be analysed
}

func (p *pacer) expect(source int) { p.source.Store(int64(source)) }

// start sets the pace from now on, unless the user has set it.
func (p *pacer) start() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	live := int64(initialHeap)
	pace := func() { debug.SetGCPercent(int(100 * (heapGoal(live, p.source.Load()) - live) / live)) }
	pace()
	go func() {
		for range time.Tick(5 * time.Millisecond) {
			metrics.Read(sample)
			if now := max(int64(sample[0].Value.Uint64()), initialHeap); now != live {
				live = now
				pace()
			}
		}
	}()
}

// heapGoal returns the size at which to collect again. For millions of lines,
// the mere list of what is to be done would crowd a fixed budget.
func heapGoal(live, source int64) int64 {
	budget := max(heapBudget, 2*source)
	return max(min(2*live+slack, budget), 2*live-thrift)
}

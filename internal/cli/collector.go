package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// slack is garbage that is not worth a collection, however small the heap.
	slack = 64 << 20
	// budget is the memory that a run keeps to if it can. Building any Go
	// program from nothing takes more, so a machine that does has this to spare.
	budget = 248 << 20
	// initialHeap is where the runtime first collects, at a GC percentage of 100.
	initialHeap = 4 << 20
)

// paceCollector makes the garbage collector idle while the heap is small and
// thrifty once it is large, unless the user has set its pace.
func paceCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		repace()
	}
}

// repace sets the pace for the live heap, now and after each collection.
func repace() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent, limit := pace(int64(live[0].Value.Uint64()))
	debug.SetGCPercent(percent)
	debug.SetMemoryLimit(limit)
	runtime.AddCleanup(new(*byte), func(struct{}) { repace() }, struct{}{})
}

// pace returns the collector's settings. The limit stays well above what is
// live, so that code too large for the budget still takes time in proportion.
func pace(live int64) (percent int, limit int64) {
	return int(100 + 100*slack/max(live, initialHeap)), max(budget, live+live*2/5)
}

package export

import (
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

// An export makes garbage of all that it reads, and Go's collector lets the heap double before it runs. With the index
// and the ledger of a long session in the heap, that garbage would be half of the host's memory. So while any export
// runs, the collector is paced to keep the heap within heapBudget. A memory limit would do that too, but once the live
// heap nears it, collecting takes all the time.
const (
	heapBudget   = 84 << 20
	leastPercent = 20 // of the live heap, that may always gather as garbage
	pacingPause  = 10 * time.Millisecond
)

// pacer is shared by all exports, as the collector is.
var pacer struct {
	sync.Mutex
	exports int
	running bool
}

// paceCollector lasts until the function that it returns is called.
func paceCollector() (stop func()) {
	pacer.Lock()
	defer pacer.Unlock()
	pacer.exports++
	if !pacer.running {
		pacer.running = true
		go pace()
	}
	return sync.OnceFunc(func() {
		pacer.Lock()
		defer pacer.Unlock()
		pacer.exports--
	})
}

func pace() {
	usual := int(readMetric("/gc/gogc:percent"))
	current := usual
	for running := true; running; {
		time.Sleep(pacingPause)
		live := max(readMetric("/gc/heap/live:bytes"), 1)
		percent := min(max(int((heapBudget-live)*100/live), leastPercent), usual)

		pacer.Lock()
		running = pacer.exports > 0
		pacer.running = running
		if !running {
			percent = usual
		}
		if percent != current { // setting it stops the world
			debug.SetGCPercent(percent)
			current = percent
		}
		pacer.Unlock()
	}
}

func readMetric(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

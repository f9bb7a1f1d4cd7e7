package export

import (
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// An export makes garbage of all that it reads, and Go's collector lets the heap double before it runs. With the index
// and the ledger of a long session in the heap, that garbage would be half of the host's memory. So while any export
// runs, the collector is paced to keep the heap within heapBudget. A memory limit would do that too, but once the live
// heap nears it, collecting takes all the time.
const (
	heapBudget   = 84 << 20
	leastPercent = 20 // of the live heap, that may always gather as garbage
)

// pacer is shared by all exports, as the collector is.
var pacer struct {
	sync.Mutex
	exports        int
	usual, current int // percentages
}

// startPacing lasts until the function that it returns is called.
func startPacing() (stop func()) {
	pacer.Lock()
	defer pacer.Unlock()
	if pacer.exports == 0 {
		pacer.usual = int(readMetric("/gc/gogc:percent"))
		pacer.current = pacer.usual
	}
	pacer.exports++
	return sync.OnceFunc(func() {
		pacer.Lock()
		defer pacer.Unlock()
		pacer.exports--
		if pacer.exports == 0 {
			setPercent(pacer.usual)
		}
	})
}

// pace fits the collector to the heap as it is now. An export calls it as it goes. It never collects less often than
// usual, because a ledger or another session may fill the heap before the next call.
func pace() {
	live := max(readMetric("/gc/heap/live:bytes"), 1)
	pacer.Lock()
	defer pacer.Unlock()
	setPercent(min(max(int((heapBudget-live)*100/live), leastPercent), pacer.usual))
}

func setPercent(percent int) {
	if percent != pacer.current { // setting it stops the world
		debug.SetGCPercent(percent)
		pacer.current = percent
	}
}

func readMetric(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

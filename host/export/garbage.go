package export

import (
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// An export makes garbage of all that it reads, and Go's collector runs whenever the heap has doubled. That is too
// seldom with a long session in the heap, where garbage would be half of the host's memory, and needlessly often with
// a short one. So while any export runs, the collector is paced to let the heap reach heapBudget. A memory limit would
// do that too, but once the live heap nears it, collecting takes all the time.
const heapBudget = 84 << 20

// The bounds of the garbage that may gather, in percent of the live heap.
const (
	leastPercent = 20
	mostPercent  = 300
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

// pace fits the collector to the heap as it is now. An export calls it as it goes.
func pace() {
	live := max(readMetric("/gc/heap/live:bytes"), 1)
	pacer.Lock()
	defer pacer.Unlock()
	setPercent(min(max(int((heapBudget-live)*100/live), leastPercent), mostPercent))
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

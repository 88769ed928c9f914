package program

import (
	"sync"
	"time"
)

// longestSlice bounds the time that one suspension can cost a program.
const longestSlice = 100 * time.Millisecond

// A watchdog calls a function once a time limit is used up. It counts the time
// in slices, and charges each at most its length, so that the time for which
// sweep is suspended or the machine sleeps is charged to nobody.
type watchdog struct {
	expire func()

	mu      sync.Mutex
	timer   *time.Timer
	running bool
	left    time.Duration // when the slice began
	slice   time.Duration
	began   time.Time
}

func newWatchdog(expire func()) *watchdog {
	w := &watchdog{expire: expire}
	w.timer = time.AfterFunc(time.Hour, w.endSlice)
	w.timer.Stop()
	return w
}

func (w *watchdog) start(limit time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.running, w.left = true, limit
	w.slice = min(longestSlice, max(time.Millisecond, limit/10))
	w.beginSlice()
}

// stop returns what is left of the limit, and false if it was used up.
func (w *watchdog) stop() (left time.Duration, inTime bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.timer.Stop()
	inTime, w.running = w.running, false
	return w.left - min(w.slice, time.Since(w.began)), inTime
}

func (w *watchdog) beginSlice() {
	w.slice = min(w.slice, w.left)
	w.began = time.Now()
	w.timer.Reset(w.slice)
}

func (w *watchdog) endSlice() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.running || time.Since(w.began) < w.slice { // the timer fired for an earlier limit
		return
	}
	w.left -= w.slice
	if w.left > 0 {
		w.beginSlice()
		return
	}
	w.running = false
	w.expire()
}

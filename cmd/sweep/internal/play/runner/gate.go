package runner

import "sync"

// A gate is a semaphore whose limit may change, as a cluster's size does. A
// rise is noticed when somebody next enters or leaves.
type gate struct {
	limit  func() int
	mu     sync.Mutex
	room   sync.Cond
	inside int
}

func newGate(limit func() int) *gate {
	g := &gate{limit: limit}
	g.room.L = &g.mu
	return g
}

// enter waits for a place, and returns how many more are free.
func (g *gate) enter() (free int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for g.inside >= g.limit() {
		g.room.Wait()
	}
	g.inside++
	free = max(0, g.limit()-g.inside)
	if free > 0 {
		g.room.Signal()
	}
	return free
}

func (g *gate) leave() {
	g.mu.Lock()
	g.inside--
	g.mu.Unlock()
	g.room.Signal()
}

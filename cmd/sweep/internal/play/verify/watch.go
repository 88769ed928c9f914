package verify

import (
	"sync"
	"time"

	"sweep/cmd/sweep/internal/model/tally"
)

// The files are looked at every watchTime, or less often where that would take more than
// one part in watchShare of a core. A kill loses the games since the last look.
const (
	watchTime  = 250 * time.Millisecond
	watchShare = 20
)

// Watch looks at the programs' files for as long as games are stored. Once some have been
// edited it retires this command's games of any program, and calls edited with their
// names, once and from any goroutine. Stop looks a last time, and returns those names.
func (g *Guard) Watch(edited func(names []string)) (stop func() ([]string, error), err error) {
	var names []string
	look := func() []string { return g.Host.Files.Edited(false) }
	check := func() {
		if names == nil {
			names = look()
			if names == nil {
				return
			}
			edited(names)
		}
		g.retireOwn()
	}
	if err := g.Store.Checkpoint(func() {}); err != nil { // there are no games yet to doubt
		return nil, err
	}
	stopping := make(chan struct{})
	var watching sync.WaitGroup
	watching.Go(func() {
		for pause := watchTime; ; {
			select {
			case <-stopping:
				return
			case <-time.After(pause):
			}
			start := time.Now()
			_ = g.Store.Checkpoint(check) // a journal that fails stops the run by itself
			pause = max(watchTime, watchShare*time.Since(start))
		}
	})
	return func() ([]string, error) {
		close(stopping)
		watching.Wait()
		atRest := g.Host.Files.Edited(true)
		look = func() []string { return atRest }
		err := g.Store.Checkpoint(check)
		if atRest != nil {
			names = atRest
			g.retireOwn()
		}
		return names, err
	}, nil
}

func (g *Guard) retireOwn() {
	g.mu.Lock()
	defer g.mu.Unlock()
	own := int64(g.Store.Journal())
	for _, code := range g.programs {
		g.Store.Retire(code, tally.Span{After: own - 1, Last: own})
	}
}

package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/sim"
)

// A Worker plays blocks for every run on a server.
type Worker struct {
	Access *Access
	Note   Note
	Games  []*sim.Binding
	Cores  int // blocks to play at once, from 1 to MaxCores
	// Allowances reads the experiment files in Dir, whose commands a block may run. If it is
	// nil, none may run. IsExperiment is as in program.Files.
	Allowances   func() []engine.Allowance
	IsExperiment func(path string) bool
	// Dir and LogDir are as in engine.Host.
	Dir, LogDir string
}

// A station is a Worker that is connected.
type station struct {
	Worker
	link     *link
	id, name string
	// cores has a value for each block in play. Blocks get their turns in the
	// order in which they came, so runs share the worker evenly.
	cores chan struct{}
}

// Serve works until ctx ends, when it gives back the blocks in hand and returns
// nil. It waits for its goroutines, except those stuck in a game.
func (w Worker) Serve(ctx context.Context) error {
	machine, _ := os.Hostname()
	s := &station{Worker: w, id: newID(), name: fmt.Sprintf("%s/%d", machine, os.Getpid()), cores: make(chan struct{}, w.Cores)}
	life, end := withoutDeadline(ctx)
	defer end(nil)
	var err error
	if s.link, err = dial(life, w.Access, "sweep worker "+s.name, w.Note, end); err != nil {
		return err
	}
	defer s.link.hangUp()
	calls := make(chan *nats.Msg, 1024)
	if _, err := s.link.ChanSubscribe(callSubject, calls); err != nil {
		return explain(s.link.hosts, err)
	}
	w.Note("Worker %s is ready, with %s, on the NATS server at %s.", s.name, words.Plural(w.Cores, "core"), s.link.hosts)
	s.answer(life, calls)
	if ctx.Err() != nil {
		return nil
	}
	return context.Cause(life)
}

// answer keeps a shift going for each run that calls, until ctx ends.
func (s *station) answer(ctx context.Context, calls <-chan *nats.Msg) {
	var running sync.WaitGroup
	shifts := map[runID]*shift{}
	drop := func(run runID, why string) {
		s.Note("Run %s %s; played %s of it.", run, why, words.Plural(int(shifts[run].played.Load()), "block"))
		shifts[run].stop()
		delete(shifts, run)
	}
	tidy := func() { running.Go(func() { s.link.removeOrphans(ctx) }) }
	hello := func() { _ = s.link.Publish(helloSubject, nil) } // it only saves a beat
	tidy()
	hello()
	for beats, chores := time.Tick(beat), time.Tick(time.Minute); ; {
		select {
		case message := <-calls:
			var c call
			if json.Unmarshal(message.Data, &c) != nil || !validID(string(c.Run)) {
				continue
			}
			sh := shifts[c.Run]
			if c.Done {
				if sh != nil {
					drop(c.Run, "is over")
				}
				continue
			}
			if sh == nil {
				s.Note("Run %s calls for workers.", c.Run)
				sh = s.newShift(ctx, c)
				shifts[c.Run] = sh
				running.Go(sh.work)
			}
			sh.silence = 0
			sh.report(false)
		case <-beats:
			for run, sh := range shifts {
				if sh.silence++; sh.silence > missedBeats {
					drop(run, "has gone silent")
					tidy()
				}
			}
		case <-s.link.back: // the server has forgotten the requests for blocks
			for run := range shifts {
				drop(run, "was cut off")
			}
			hello()
		case <-chores:
			tidy()
		case <-ctx.Done():
			running.Wait()
			for _, sh := range shifts {
				sh.report(true)
			}
			return
		}
	}
}

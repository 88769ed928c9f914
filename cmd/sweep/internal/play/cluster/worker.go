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
	Notify words.Notify
	Games  []*sim.Binding
	Cores  int // blocks to play at once, from 1 to MaxCores
	// Allowances reads the experiment files in Dir, whose commands a block may run. If it is
	// nil, none may run. IsExperiment is as in program.Files.
	Allowances   func() []engine.Allowance
	IsExperiment func(path string) bool
	// Dir and LogDir are as in engine.Host.
	Dir, LogDir string
}

// A connectedWorker is a Worker that is connected.
type connectedWorker struct {
	config   Worker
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
	s := &connectedWorker{config: w, id: newID(), name: fmt.Sprintf("%s/%d", machine, os.Getpid()), cores: make(chan struct{}, w.Cores)}
	life, end := withoutDeadline(ctx)
	defer end(nil)
	var err error
	s.link, err = dial(life, w.Access, "sweep worker "+s.name, w.Notify, end)
	if err != nil {
		return err
	}
	defer s.link.hangUp()
	calls := make(chan *nats.Msg, 1024)
	if _, err := s.link.ChanSubscribe(callSubject, calls); err != nil {
		return explain(s.link.hosts, err)
	}
	w.Notify.Progressf("Worker %s is ready, with %s, on the NATS server at %s.",
		s.name, words.Plural(w.Cores, "core"), s.link.hosts)
	s.answer(life, calls)
	if ctx.Err() != nil {
		return nil
	}
	return context.Cause(life)
}

// answer keeps a runWorker going for each run that calls, until ctx ends.
func (s *connectedWorker) answer(ctx context.Context, calls <-chan *nats.Msg) {
	var running sync.WaitGroup
	serving := map[runID]*runWorker{}
	drop := func(run runID, why string) {
		s.config.Notify.Progressf("Run %s %s; played %s of it.", run, why, words.Plural(serving[run].played.Load(), "block"))
		serving[run].stop()
		delete(serving, run)
	}
	tidy := func() { running.Go(func() { s.link.removeOrphans(ctx) }) }
	hello := func() { _ = s.link.Publish(helloSubject, nil) } // it only saves a beat
	tidy()
	hello()
	beats := time.Tick(beat)
	chores := time.Tick(time.Minute)
	for {
		select {
		case message := <-calls:
			var c call
			if json.Unmarshal(message.Data, &c) != nil || !validID(string(c.Run)) {
				continue
			}
			rw := serving[c.Run]
			if c.Done {
				if rw != nil {
					drop(c.Run, "is over")
				}
				continue
			}
			if rw == nil {
				s.config.Notify.Progressf("Run %s calls for workers.", c.Run)
				rw = s.newRunWorker(ctx, c)
				serving[c.Run] = rw
				running.Go(rw.work)
			}
			rw.silence = 0
			rw.report(false)
		case <-beats:
			for run, rw := range serving {
				rw.silence++
				if rw.silence > missedBeats {
					drop(run, "has gone silent")
					tidy()
				}
			}
		case <-s.link.back: // the server has forgotten the requests for blocks
			for run := range serving {
				drop(run, "was cut off")
			}
			hello()
		case <-chores:
			tidy()
		case <-ctx.Done():
			running.Wait()
			for _, rw := range serving {
				rw.report(true)
			}
			return
		}
	}
}

package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/play/verify"
	"sweep/cmd/sweep/internal/store/journal"
)

// A runWorker is the part of a worker that serves one run. It has a host and processes
// of its own, so that no run is played by a bot that was started before its files changed.
type runWorker struct {
	worker *connectedWorker
	run    runID
	ctx    context.Context
	stop   context.CancelFunc
	host   *engine.Host
	local  *runner.Local
	// allowances reads the worker's experiment files once for each run.
	allowances func() []engine.Allowance

	silence int // beats since the last call; it belongs to connectedWorker.answer
	played  atomic.Int64
	plays   sync.WaitGroup

	mu     sync.Mutex
	status status

	probing  sync.Mutex
	probed   map[string]bool // by a scenario's Code
	controls journal.Controls
}

func (s *connectedWorker) newRunWorker(ctx context.Context, c call) *runWorker {
	rw := &runWorker{
		worker: s, run: c.Run, probed: map[string]bool{}, controls: journal.Controls{},
		host:       &engine.Host{Games: s.config.Games, Dir: s.config.Dir, LogDir: s.config.LogDir, Notify: s.config.Notify, Copy: true},
		allowances: sync.OnceValue(s.config.Allowances),
		status:     status{Protocol: protocol, ID: s.id, Name: s.name, Cores: s.config.Cores},
	}
	rw.host.Files.IsExperiment = s.config.IsExperiment
	rw.ctx, rw.stop = context.WithCancel(ctx)
	rw.local = runner.NewLocal(rw.ctx, rw.host, s.config.Cores)
	if c.Protocol != protocol {
		rw.quit(errors.New(otherProtocol(protocol, c.Protocol)), false)
	}
	return rw
}

func (rw *runWorker) report(leaving bool) {
	rw.mu.Lock()
	defer rw.mu.Unlock()
	rw.status.Leaving = leaving
	tell(rw.worker.link.Conn, rw.run.statuses(), rw.status)
}

// quit gives up the whole run. To give up only the block would be to take it
// again at once, ahead of workers that are busy but able.
func (rw *runWorker) quit(reason error, failed bool) {
	rw.mu.Lock()
	defer rw.mu.Unlock()
	if rw.ctx.Err() != nil {
		return
	}
	rw.stop()
	// The status must fit in a message, whatever a command has printed.
	rw.status.Refusal = fmt.Sprintf("%.4000s", reason)
	rw.status.Failed = failed
	rw.worker.config.Notify.Warnf("playing no more of run %s: %v", rw.run, reason)
	tell(rw.worker.link.Conn, rw.run.statuses(), rw.status)
}

// work plays the run's blocks until the runWorker is stopped.
func (rw *runWorker) work() {
	queue, err := rw.worker.link.js.Consumer(rw.ctx, rw.run.stream(), consumerName)
	for err != nil && pause(rw.ctx, retryPause) {
		queue, err = rw.worker.link.js.Consumer(rw.ctx, rw.run.stream(), consumerName)
	}
	var pulling sync.WaitGroup
	unplayed := make([]jetstream.Msg, rw.worker.config.Cores)
	for core := range unplayed {
		pulling.Go(func() { unplayed[core] = rw.pull(queue) })
	}
	// While any request for a block stands, what is given back may come straight back.
	pulling.Wait()
	for _, message := range unplayed {
		if message != nil {
			rw.send(message, &reply{})
		}
	}
	runner.Await(rw.ctx, beat, rw.plays.Wait)
	rw.local.Close()
}

// pull takes one block at a time, and returns the one in hand when the runWorker stops.
func (rw *runWorker) pull(queue jetstream.Consumer) jetstream.Msg {
	for rw.ctx.Err() == nil {
		asking, cancel := context.WithTimeout(rw.ctx, pullTime)
		message, err := queue.Next(jetstream.FetchContext(asking))
		cancel()
		switch {
		case errors.Is(err, nats.ErrTimeout): // there was no block
		case err != nil:
			pause(rw.ctx, retryPause)
		case !rw.handle(message):
			return message
		}
	}
	return nil
}

// handle reports whether it answered the message. A block that the runWorker's end
// cut short is not answered, since a bot killed by the same signal would count
// as a forfeit.
func (rw *runWorker) handle(message jetstream.Msg) bool {
	if meta, err := message.Metadata(); err == nil && meta.NumDelivered > maxDeliveries {
		rw.send(message, &reply{Deadly: true})
		return true
	}
	replies := make(chan *reply, 1)
	rw.plays.Go(func() { replies <- rw.play(message.Data()) })
	beats := time.Tick(beat)
	for {
		select {
		case r := <-replies:
			return rw.ctx.Err() == nil && rw.send(message, r)
		case <-beats:
			_ = message.InProgress() // if it is lost, the block is at worst played twice
		case <-rw.ctx.Done():
			return false
		}
	}
}

// play returns nil only if the runWorker has stopped.
func (rw *runWorker) play(packed []byte) *reply {
	block, err := unpack[blockMessage](packed)
	if err != nil {
		err = fmt.Errorf("a block cannot be read: %w", err)
	} else {
		err = rw.admit(block)
	}
	if err != nil {
		rw.quit(err, false)
		return nil
	}
	select {
	case rw.worker.cores <- struct{}{}:
		defer func() { <-rw.worker.cores }()
	case <-rw.ctx.Done():
		return nil
	}
	r := &reply{Worker: rw.worker.name}
	r.Controls, err = rw.prepare(block)
	if err == nil {
		r.Doubts = rw.host.Doubts()
		r.Outcome, err = rw.local.Play(rw.ctx, &block.Block)
	}
	if err != nil && !errors.As(err, &r.Error) {
		rw.quit(err, true)
		return nil
	}
	if block.Trial {
		r.Writes = rw.host.Files.Writes()
	} else if edited := rw.host.Files.Edited(false); edited != nil {
		rw.quit(fmt.Errorf("the worker's %s changed while games were played", edited[0]), true)
		return nil
	}
	if r.Outcome != nil && r.Outcome.Len() == 0 {
		r.Outcome = nil
	}
	rw.played.Add(1)
	return r
}

// prepare tries the commands that are new to this runWorker, so that one which cannot run on
// this machine is an error, and not a string of forfeits. It returns the block's controls.
func (rw *runWorker) prepare(block *blockMessage) (journal.Controls, error) {
	rw.probing.Lock()
	defer rw.probing.Unlock()
	fresh := slices.DeleteFunc(slices.Clone(block.Scenarios), func(m *experiment.Scenario) bool {
		return m == nil || len(m.Commands()) == 0 || rw.probed[m.Code]
	})
	if len(fresh) > 0 {
		warnings, err := rw.host.Probe(rw.ctx, fresh)
		if err == nil {
			// The probe takes any file that has changed for the programs' own, even one that
			// somebody has edited since the block was admitted.
			err = rw.admit(block)
		}
		if err != nil {
			return nil, err
		}
		rw.worker.config.Notify.Tell(words.Warning, warnings...)
	}
	for _, m := range fresh {
		rw.probed[m.Code] = true
	}
	return verify.PlayControls(rw.ctx, rw.host, rw.local, block.Controls, rw.controls), nil
}

// send passes the coordinator a reply, with the subject on which to acknowledge
// the block. It reports false if the reply can never be sent.
func (rw *runWorker) send(message jetstream.Msg, r *reply) bool {
	packed, err := pack(r)
	if err != nil {
		rw.quit(err, true)
		return false
	}
	for _, part := range split(packed, message.Headers().Get(ticketHeader), message.Reply(), rw.worker.link.room()) {
		part.Subject = rw.run.replies()
		if rw.worker.link.PublishMsg(part) != nil {
			break // the block will be handed out again
		}
	}
	return true
}

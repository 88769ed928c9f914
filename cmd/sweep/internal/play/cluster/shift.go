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
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/store/journal"
)

// A shift is a worker's service of one run. It has a host and processes of its
// own, so that no run is played by a bot that was started before its files changed.
type shift struct {
	*station
	run   runID
	ctx   context.Context
	stop  context.CancelFunc
	host  *engine.Host
	local *runner.Local
	// allowances reads the worker's experiment files once for each run.
	allowances func() []engine.Allowance

	silence int // beats since the last call; it belongs to station.answer
	played  atomic.Int64
	plays   sync.WaitGroup

	mu     sync.Mutex
	status status

	probing  sync.Mutex
	probed   map[string]bool // by a scenario's Code
	controls journal.Controls
}

func (s *station) newShift(ctx context.Context, c call) *shift {
	sh := &shift{
		station: s, run: c.Run, probed: map[string]bool{}, controls: journal.Controls{},
		host:       &engine.Host{Games: s.Games, Dir: s.Dir, LogDir: s.LogDir, Note: s.Note, Copy: true},
		allowances: sync.OnceValue(s.Allowances),
		status:     status{Protocol: protocol, ID: s.id, Name: s.name, Cores: s.Cores},
	}
	sh.host.Files.IsExperiment = s.IsExperiment
	sh.ctx, sh.stop = context.WithCancel(ctx)
	sh.local = runner.NewLocal(sh.ctx, sh.host, s.Cores)
	if c.Protocol != protocol {
		sh.quit(errors.New(otherProtocol(protocol, c.Protocol)), false)
	}
	return sh
}

func (sh *shift) report(leaving bool) {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	sh.status.Leaving = leaving
	tell(sh.link.Conn, sh.run.statuses(), sh.status)
}

// quit gives up the whole run. To give up only the block would be to take it
// again at once, ahead of workers that are busy but able.
func (sh *shift) quit(reason error, failed bool) {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	if sh.ctx.Err() != nil {
		return
	}
	sh.stop()
	// The status must fit in a message, whatever a command has printed.
	sh.status.Refusal, sh.status.Failed = fmt.Sprintf("%.4000s", reason), failed
	sh.Note("warning: playing no more of run %s: %v", sh.run, reason)
	tell(sh.link.Conn, sh.run.statuses(), sh.status)
}

// work plays the run's blocks until the shift is stopped.
func (sh *shift) work() {
	var queue jetstream.Consumer
	for sh.ctx.Err() == nil && queue == nil {
		var err error
		if queue, err = sh.link.js.Consumer(sh.ctx, sh.run.stream(), consumerName); err != nil {
			pause(sh.ctx, retryPause)
		}
	}
	var pulling sync.WaitGroup
	unplayed := make([]jetstream.Msg, sh.Cores)
	for core := range unplayed {
		pulling.Go(func() { unplayed[core] = sh.pull(queue) })
	}
	// While any request for a block stands, what is given back may come straight back.
	pulling.Wait()
	for _, message := range unplayed {
		if message != nil {
			sh.send(message, &reply{})
		}
	}
	ended := make(chan struct{})
	go func() {
		sh.plays.Wait()
		close(ended)
	}()
	select {
	case <-ended:
	case <-time.After(beat):
	}
	sh.local.Close()
}

// pull takes one block at a time, and returns the one in hand when the shift stops.
func (sh *shift) pull(queue jetstream.Consumer) jetstream.Msg {
	for sh.ctx.Err() == nil {
		asking, cancel := context.WithTimeout(sh.ctx, pullTime)
		message, err := queue.Next(jetstream.FetchContext(asking))
		cancel()
		switch {
		case errors.Is(err, nats.ErrTimeout): // there was no block
		case err != nil:
			pause(sh.ctx, retryPause)
		case !sh.handle(message):
			return message
		}
	}
	return nil
}

// handle reports whether it answered the message. A block that the shift's end
// cut short is not answered, since a bot killed by the same signal would count
// as a forfeit.
func (sh *shift) handle(message jetstream.Msg) bool {
	if meta, err := message.Metadata(); err == nil && meta.NumDelivered > maxDeliveries {
		sh.send(message, &reply{Deadly: true})
		return true
	}
	replies := make(chan *reply, 1)
	sh.plays.Go(func() { replies <- sh.play(message.Data()) })
	for beats := time.Tick(beat); ; {
		select {
		case r := <-replies:
			return sh.ctx.Err() == nil && sh.send(message, r)
		case <-beats:
			_ = message.InProgress() // if it is lost, the block is at worst played twice
		case <-sh.ctx.Done():
			return false
		}
	}
}

// play returns nil only if the shift has stopped.
func (sh *shift) play(packed []byte) *reply {
	o, err := unpack[order](packed)
	if err != nil {
		err = fmt.Errorf("a block cannot be read: %w", err)
	} else {
		err = sh.admit(o)
	}
	if err != nil {
		sh.quit(err, false)
		return nil
	}
	select {
	case sh.cores <- struct{}{}:
		defer func() { <-sh.cores }()
	case <-sh.ctx.Done():
		return nil
	}
	r := &reply{Worker: sh.name}
	err = sh.probe(&o.Block)
	if err == nil {
		r.Controls = sh.playControls(o.Controls)
		r.Doubts = sh.host.Doubts()
		r.Outcome, err = sh.local.Play(sh.ctx, &o.Block)
	}
	if err != nil && !errors.As(err, &r.Error) {
		sh.quit(err, true)
		return nil
	}
	if o.Trial {
		r.Writes = sh.host.Files.Writes()
	} else if edited := sh.host.Files.Edited(false); edited != nil {
		sh.quit(fmt.Errorf("the worker's %s changed while games were played", edited[0]), true)
		return nil
	}
	if r.Outcome != nil && r.Outcome.Len() == 0 {
		r.Outcome = nil
	}
	sh.played.Add(1)
	return r
}

// probe tries the commands that are new to this shift, so that one which cannot
// run on this machine is an error, and not a string of forfeits.
func (sh *shift) probe(b *runner.Block) error {
	sh.probing.Lock()
	defer sh.probing.Unlock()
	fresh := slices.DeleteFunc(slices.Clone(b.Scenarios), func(m *experiment.Scenario) bool {
		return m == nil || len(m.Commands()) == 0 || sh.probed[m.Code]
	})
	if len(fresh) == 0 {
		return nil
	}
	warnings, err := sh.host.Probe(sh.ctx, fresh)
	for _, warning := range warnings {
		sh.Note("warning: %s", warning)
	}
	for _, m := range fresh {
		sh.probed[m.Code] = err == nil
	}
	return err
}

// send passes the coordinator a reply, with the subject on which to acknowledge
// the block. It reports false if the reply can never be sent.
func (sh *shift) send(message jetstream.Msg, r *reply) bool {
	packed, err := pack(r)
	if err != nil {
		sh.quit(err, true)
		return false
	}
	for _, part := range split(packed, message.Headers().Get(ticketHeader), message.Reply(), sh.link.room()) {
		if part.Subject = sh.run.replies(); sh.link.PublishMsg(part) != nil {
			break // the block will be handed out again
		}
	}
	return true
}

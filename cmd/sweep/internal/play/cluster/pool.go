package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/runner"
)

// A Coordinator describes the run's end of a cluster.
type Coordinator struct {
	Access *Access
	Host   *engine.Host
	Notify words.Notify
	// Patience is how long to wait for another worker, once all that there are
	// refuse the run, or the last has died with a block in hand.
	Patience time.Duration
}

// A Pool is a [runner.Pool] of the workers that share a NATS server.
type Pool struct {
	Coordinator
	link     *link
	run      runID
	roster   roster
	tickets  tickets
	controls controls
	hellos   chan *nats.Msg
	// inHand is the number of blocks that workers have taken and not answered.
	inHand atomic.Int64

	// life ends when the pool is closed, or with the reason why it cannot go on.
	life    context.Context
	end     context.CancelCauseFunc
	keepers sync.WaitGroup
	closing sync.Once
}

// Open connects, makes the run's queue, and calls for workers. The Pool's
// goroutines run until it is closed.
func (c Coordinator) Open(ctx context.Context) (*Pool, error) {
	p := &Pool{
		Coordinator: c, run: runID(newID()), hellos: make(chan *nats.Msg, 1),
		roster:   roster{members: map[string]*member{}, told: map[string]bool{}},
		tickets:  tickets{open: map[string]*ticket{}},
		controls: controls{byCode: map[string]*control{}},
	}
	p.life, p.end = withoutDeadline(ctx)
	var err error
	p.link, err = dial(p.life, c.Access, "sweep run "+string(p.run), c.Notify, p.end)
	if err != nil {
		p.end(nil)
		return nil, err
	}
	err = p.listen()
	if err == nil {
		p.link.removeOrphans(p.life)
		err = p.link.outlastElection(p.life, func() error { return p.link.buildQueue(p.life, p.run) })
	}
	if err != nil {
		err = cmp.Or(context.Cause(p.life), explain(p.link.hosts, err))
		p.Close()
		return nil, err
	}
	p.keepers.Go(p.keepWorkers)
	p.keepers.Go(p.keepQueue)
	return p, nil
}

func (p *Pool) listen() error {
	for subject, handle := range map[string]nats.MsgHandler{
		p.run.alive(): func(m *nats.Msg) { _ = m.Respond(nil) },
		helloSubject: func(m *nats.Msg) {
			select {
			case p.hellos <- m:
			default:
			}
		},
		p.run.statuses(): func(m *nats.Msg) {
			var s status
			if json.Unmarshal(m.Data, &s) == nil {
				p.Notify.Tell(words.Warning, p.roster.hear(s)...)
			}
		},
		p.run.replies(): func(m *nats.Msg) {
			isAnswered := p.tickets.receive(m)
			ack := m.Header.Get(ackHeader)
			if isAnswered && strings.HasPrefix(ack, "$JS.ACK.") {
				_ = p.link.Publish(ack, []byte("+ACK")) // if this is lost the block is played again, to no effect
			}
		},
	} {
		subscription, err := p.link.Subscribe(subject, handle)
		if err == nil {
			err = subscription.SetPendingLimits(-1, -1) // the blocks in hand bound it
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Close dismisses the workers and removes the queue. It may be called more than once.
func (p *Pool) Close() {
	p.closing.Do(func() {
		p.end(errors.New("the run is over"))
		p.keepers.Wait()
		tell(p.link.Conn, callSubject, call{Protocol: protocol, Run: p.run, Done: true})
		if p.link.IsConnected() {
			p.link.removeQueue(context.Background(), p.run)
		}
		p.link.hangUp()
	})
}

// Size has a block for each core, and enough more that a core which finishes
// finds the next one waiting.
func (p *Pool) Size() int {
	cores := p.roster.count().cores
	return cores + cores/2 + 1
}

// String says how many workers there are.
func (p *Pool) String() string { return p.roster.count().String() }

// maxInvalid is how many replies to one block may be invalid.
const maxInvalid = 3

// Play queues b, again if need be, until some worker has played it.
func (p *Pool) Play(ctx context.Context, b *runner.Block) (*runner.Outcome, error) {
	const mostFiles = 200
	block := &blockMessage{Block: *b, Controls: p.controls.forBlock(b), Writes: p.Host.Files.Writes()}
	if files := p.Host.Files.Hashes(); len(files) <= mostFiles {
		block.Files = files
	}
	return p.play(ctx, block)
}

// Probe has a worker play m's trial games, as [engine.Host.Probe] does here. The host then
// knows of any command that does not repeat, and of the files that they write.
func (p *Pool) Probe(ctx context.Context, m *experiment.Scenario) error {
	first := runner.NewBlock(m, 0, 1, time.Second)
	_, err := p.play(ctx, &blockMessage{Block: *first, Writes: p.Host.Files.Writes(), Trial: true})
	_, err = runner.SplitFailure(err) // the run will meet a game's failure again
	return err
}

func (p *Pool) play(ctx context.Context, block *blockMessage) (*runner.Outcome, error) {
	b := &block.Block
	packed, err := pack(block)
	if err != nil {
		return nil, err
	}
	if len(packed) > p.link.room() {
		return nil, fmt.Errorf("a block of this run takes %d KiB, and the NATS server allows %d KiB in a message; "+
			"raise max_payload in its configuration, or compare fewer agents",
			(len(packed)+headerRoom)>>10+1, p.link.MaxPayload()>>10)
	}
	ctx, cancel := withoutDeadline(ctx)
	defer cancel(nil)
	defer context.AfterFunc(p.life, func() { cancel(context.Cause(p.life)) })()

	invalid := 0 // replies
	for {
		answer, err := p.enqueue(ctx, packed)
		if err != nil {
			return nil, err
		}
		r, err := unpack[reply](answer)
		if err == nil {
			err = checkReply(p.Host, b, r)
		}
		if err != nil {
			err = fmt.Errorf("a worker's result for %s is not valid: %w", describe(b), err)
			invalid++
			if invalid == maxInvalid {
				return nil, err
			}
			p.Notify.Warnf("%v; they will be played again", err)
			continue
		}
		for _, command := range slices.Sorted(maps.Keys(r.Doubts)) {
			if p.Host.Doubt(command, r.Doubts[command]) {
				p.Notify.Tell(words.Warning, r.Doubts[command])
			}
		}
		if err := p.controls.compare(p.Host, r); err != nil {
			p.end(err)
			return nil, err
		}
		if block.Trial {
			p.Host.Files.AddWrites(r.Writes)
		}
		switch {
		case r.Deadly:
			return nil, fmt.Errorf("%d workers in a row died while they had %s; "+
				"see what they printed, or run without --nats to see it here", maxDeliveries, describe(b))
		case r.Error != nil:
			return r.Outcome, r.Error
		case r.Outcome != nil:
			return r.Outcome, nil
		}
	}
}

// enqueue queues a packed block, again if the server loses it, and returns the first reply.
func (p *Pool) enqueue(ctx context.Context, packed []byte) ([]byte, error) {
	served := time.Now() // when the server last took a block, or had an excuse
	for ctx.Err() == nil {
		t := p.tickets.issue()
		message := &nats.Msg{Subject: p.run.blocks(), Header: nats.Header{ticketHeader: {t.id}}, Data: packed}
		_, err := p.link.js.PublishMsg(ctx, message)
		if err == nil {
			t.queued.Store(true)
			select {
			case answer, ok := <-t.answer:
				if ok {
					return answer, nil
				}
			case <-ctx.Done():
			}
		}
		p.tickets.void(t)
		if err == nil || !p.link.IsConnected() {
			served = time.Now()
		} else if time.Since(served) > serverPatience {
			return nil, fmt.Errorf("the NATS server at %s will not queue blocks: %w", p.link.hosts, err)
		}
		if err != nil {
			pause(ctx, retryPause)
		}
	}
	return nil, context.Cause(ctx)
}

// serverPatience is how long a server that is there may go on refusing blocks. A
// NATS cluster needs part of it to get over the loss of a server.
const serverPatience = 2 * time.Minute

// describe names a block's games for a message, by its first scenario.
func describe(b *runner.Block) string {
	m := b.Scenarios[slices.IndexFunc(b.Scenarios, func(m *experiment.Scenario) bool { return m != nil })]
	setting := m.Game
	for _, name := range slices.Sorted(maps.Keys(m.Settings)) {
		setting += ", " + name + "=" + m.Settings[name].String()
	}
	return fmt.Sprintf("games %d to %d (%s)", b.After+1, b.Last, setting)
}

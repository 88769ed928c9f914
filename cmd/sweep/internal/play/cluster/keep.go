package cluster

import (
	"errors"
	"fmt"
	"slices"
	"sweep/cmd/sweep/internal/model/words"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// keepWorkers calls for workers, tells the user how many there are, and ends
// the pool's life if no worker can play.
func (p *Pool) keepWorkers() {
	start := time.Now()
	lastHope := start // when the run was last able to go on
	said := ""
	beats := time.Tick(beat)
	reviews := time.Tick(beat / 10)
	callWorkers := func() { tell(p.link.Conn, callSubject, call{Protocol: protocol, Run: p.run}) }
	callWorkers()
	for {
		select {
		case <-p.life.Done():
			return
		case <-p.hellos:
			callWorkers()
		case <-beats:
			if p.link.IsConnected() {
				p.roster.called()
				callWorkers()
			}
		case <-reviews:
		}
		c := p.roster.count()
		// Workers that are there already get a beat in which to answer.
		if c.workers == 0 && time.Since(start) < beat {
			continue
		}
		news, patience, obstacle := p.review(c)
		if news != said {
			said = news
			p.Notify.Tell(words.Progress, news)
		}
		if obstacle == nil || !p.link.IsConnected() {
			lastHope = time.Now()
		} else if time.Since(lastHope) > patience {
			p.end(obstacle)
		}
	}
}

// review puts a headcount into words. If it leaves the run stuck, it also returns
// the error with which to give up, and how soon.
func (p *Pool) review(c headcount) (news string, patience time.Duration, obstacle error) {
	switch {
	case c.workers > 0:
		return "Playing on " + c.String() + ".", 0, nil
	case c.refuser != nil && c.refuser.Failed:
		return "Every worker has failed or refused.", min(p.Patience, 2*beat), errors.New("no worker can play this run; " + c.refuser.verdict())
	case c.refuser != nil:
		return fmt.Sprintf("Every worker refuses this run; waiting %v for one that does not.", p.Patience),
			p.Patience, errors.New("no worker will play this run; " + c.refuser.verdict())
	case c.vanished != "" && p.inHand.Load() > 0:
		return fmt.Sprintf("No workers: the last one died in mid-block. Waiting %v for another.", p.Patience),
			p.Patience, fmt.Errorf("the last worker, %s, died in mid-block, and no other came; "+
				"see what it printed, or run without --nats to see whether the games killed it", c.vanished)
	}
	return fmt.Sprintf("No workers; waiting. Start some with `sweep worker --nats URL`, for the server at %s.", p.link.hosts), 0, nil
}

// keepQueue has blocks queued again when the server has lost them, and builds the
// queue again when it is gone or has stopped answering.
func (p *Pool) keepQueue() {
	answered := time.Now()
	beats := time.Tick(beat)
	for {
		select {
		case <-p.life.Done():
			return
		case <-p.link.back: // replies may have been lost
			p.tickets.void(p.tickets.all()...)
		case <-beats:
		}
		if !p.link.IsConnected() {
			answered = time.Now()
			continue
		}
		err := p.inspectQueue()
		switch {
		case err == nil:
			answered = time.Now()
		case time.Since(answered) > electionTime:
			// Its only copy was on a server that has died. The next beat finds it gone.
			p.link.removeQueue(p.life, p.run)
			answered = time.Now()
		case errors.Is(err, jetstream.ErrStreamNotFound), errors.Is(err, jetstream.ErrConsumerNotFound):
			_ = p.link.buildQueue(p.life, p.run) // the next beat tries again
			p.tickets.void(p.tickets.all()...)
			p.inHand.Store(0)
		}
	}
}

// inspectQueue returns an error if the queue does not answer. If it has been emptied,
// it voids the tickets that should have been there.
func (p *Pool) inspectQueue() error {
	expected := slices.DeleteFunc(p.tickets.all(), func(t *ticket) bool { return !t.queued.Load() })
	consumer, err := p.link.js.Consumer(p.life, p.run.stream(), consumerName)
	if err != nil {
		return err
	}
	info := consumer.CachedInfo()
	p.inHand.Store(int64(info.NumAckPending))
	if info.NumAckPending == 0 && info.NumPending == 0 {
		p.tickets.void(expected...)
	}
	return nil
}

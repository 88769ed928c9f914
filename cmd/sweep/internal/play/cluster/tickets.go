package cluster

import (
	"maps"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/nats-io/nats.go"
)

// A ticket is one attempt to have a block played. The first whole reply closes
// it, so a second is never counted.
type ticket struct {
	id     string
	answer chan []byte // gets the packed reply, or is closed if there will be none

	queued atomic.Bool       // the server has said that it has the block
	parts  map[string][]byte // of replies, by delivery
}

// tickets holds those that are open. It is safe for concurrent use.
type tickets struct {
	mu     sync.Mutex
	issued int64
	open   map[string]*ticket
}

func (ts *tickets) issue() *ticket {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	ts.issued++
	t := &ticket{id: strconv.FormatInt(ts.issued, 10), answer: make(chan []byte, 1), parts: map[string][]byte{}}
	ts.open[t.id] = t
	return t
}

func (ts *tickets) all() []*ticket {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	return slices.Collect(maps.Values(ts.open))
}

// void closes those of the tickets that are still open.
func (ts *tickets) void(all ...*ticket) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	for _, t := range all {
		if ts.open[t.id] != nil {
			delete(ts.open, t.id)
			close(t.answer)
		}
	}
}

// receive takes part of a reply, and reports whether its block is done with.
func (ts *tickets) receive(part *nats.Msg) (done bool) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	t := ts.open[part.Header.Get(ticketHeader)]
	if t == nil {
		return true
	}
	delivery := part.Header.Get(ackHeader)
	t.parts[delivery], done = join(t.parts[delivery], part)
	if done {
		delete(ts.open, t.id)
		t.answer <- t.parts[delivery]
	}
	return done
}

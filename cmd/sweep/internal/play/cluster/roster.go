package cluster

import (
	"fmt"
	"sync"

	"sweep/cmd/sweep/internal/model/words"
)

// MaxCores is the most blocks that one worker may play at once.
const MaxCores = 4096

// A roster is what a coordinator knows of the workers. It is safe for
// concurrent use.
type roster struct {
	mu        sync.Mutex
	members   map[string]*member
	headcount headcount
	told      map[string]bool // the refusals that were news
}

type member struct {
	status  status
	silence int // calls since it last answered
}

// A headcount sums a roster up.
type headcount struct {
	workers, cores int // of those that play
	// refuser is one that does not play, if there is any: one that failed, if any did.
	refuser *status
	// vanished names the last to go, if it went without a word and none has
	// come since.
	vanished string
}

func (c headcount) String() string {
	if c.workers == 0 {
		return "no workers"
	}
	return words.Plural(c.workers, "worker") + ", " + words.Plural(c.cores, "core")
}

func (s *status) verdict() string {
	if s.Failed {
		return fmt.Sprintf("worker %s failed: %s", s.Name, s.Refusal)
	}
	return fmt.Sprintf("worker %s refuses this run: %s", s.Name, s.Refusal)
}

func otherProtocol(workers, coordinators int) string {
	return fmt.Sprintf("the worker speaks protocol %d and the coordinator %d; use the same version of sweep for both", workers, coordinators)
}

// hear takes a worker's status, and returns any news for the user.
func (r *roster) hear(s status) (news []string) {
	if s.Protocol != protocol {
		s.Refusal = otherProtocol(s.Protocol, protocol)
	}
	s.Cores = min(max(1, s.Cores), MaxCores)
	r.mu.Lock()
	defer r.mu.Unlock()
	old := r.members[s.ID]
	switch {
	case s.Leaving:
		delete(r.members, s.ID)
	case old != nil && old.status == s:
		old.silence = 0
		return nil
	case s.Refusal != "":
		// A fleet of like workers gives its reason once.
		if !r.told[s.Refusal] {
			news = []string{s.verdict()}
			r.told[s.Refusal] = true
		}
		r.members[s.ID] = &member{status: s}
	default:
		r.members[s.ID] = &member{status: s}
		r.headcount.vanished = ""
	}
	r.recount()
	return news
}

// called counts a call against every worker, and drops those that are silent.
// Counting calls, not time, forgives them the coordinator's own absences.
func (r *roster) called() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for id, m := range r.members {
		m.silence++
		if m.silence <= missedBeats {
			continue
		}
		delete(r.members, id)
		if m.status.Refusal == "" {
			r.headcount.vanished = m.status.Name
		}
	}
	r.recount()
}

func (r *roster) recount() {
	c := headcount{vanished: r.headcount.vanished}
	for _, m := range r.members {
		if m.status.Refusal == "" {
			c.workers++
			c.cores += m.status.Cores
		} else if c.refuser == nil || m.status.Failed {
			c.refuser = &m.status
		}
	}
	r.headcount = c
}

func (r *roster) count() headcount {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.headcount
}

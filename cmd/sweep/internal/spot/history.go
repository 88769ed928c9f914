package spot

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"time"

	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/external"
	"sweep/cmd/sweep/internal/store"
)

// A history is what the store keeps about one code.
type history struct {
	Retirements []*retirement `json:"retirements,omitempty"`
	// Folders has the key of each folder's [listing] at the last check.
	Folders map[string]string `json:"folders,omitempty"`
	// Limits has each command's time limits, by its key, oldest first.
	Limits map[string][]limit `json:"limits,omitempty"`
}

// A retirement with no Witness is for good.
type retirement struct {
	Journals []int    `json:"journals"`
	Witness  *witness `json:"witness,omitempty"`
}

// A limit holds from a journal on.
type limit struct {
	From    int           `json:"from"`
	Timeout time.Duration `json:"timeout"`
}

const historiesKey = "histories"

// everyGame makes a lookup find all that has been appended.
var everyGame store.Span

// retire adds all the journals before next that are not yet retired.
func (h *history) retire(next int, w *witness) {
	r := &retirement{Witness: w}
	for journal := 1; journal < next; journal++ {
		if !slices.ContainsFunc(h.Retirements, func(old *retirement) bool { return slices.Contains(old.Journals, journal) }) {
			r.Journals = append(r.Journals, journal)
		}
	}
	h.Retirements = append(h.Retirements, r)
}

// RetireAll retires for good all games of e's codes from before the store was opened.
func RetireAll(stored *store.Store, e *experiment.Experiment) error {
	c := &Checker{Store: stored}
	if err := c.loadHistories(); err != nil {
		return err
	}
	for _, m := range e.Matchups() {
		h := &history{}
		h.retire(stored.Journal(), nil)
		c.histories[m.Code] = h
		stored.SetRetired(m.Code, h.Retirements[0].Journals)
	}
	return c.Save()
}

func (c *Checker) loadHistories() error {
	c.histories, c.folders = map[string]*history{}, map[string]listing{}
	return c.Store.ReadNote(historiesKey, &c.histories)
}

// Save stores what [Checker.Check] found. It writes only what is new.
func (c *Checker) Save() error {
	for _, files := range c.folders {
		if err := c.Store.WriteNote(files.key(), files); err != nil {
			return err
		}
	}
	if err := c.saveHistories(); err != nil {
		return err
	}
	return c.Store.SaveRetired()
}

func (c *Checker) saveHistories() error {
	kept := maps.Clone(c.histories)
	// Retirements is empty but not nil where the last of them has been taken back.
	maps.DeleteFunc(kept, func(_ string, h *history) bool { return h.Retirements == nil && h.Folders == nil })
	if len(kept) == 0 {
		return nil
	}
	return c.Store.WriteNote(historiesKey, kept)
}

func (l listing) key() string {
	data, _ := json.Marshal(l)
	return engine.Hash(data)
}

// compareFiles finds what has changed under a code's folders since its last check.
func (c *Checker) compareFiles(k *code) error {
	for _, command := range k.first.Commands() {
		now, listed := c.folders[command.Dir]
		if !listed {
			now = list(external.Folder(c.Host.Dir, command), c.Ignored)
			c.folders[command.Dir] = now
		}
		last, key := k.Folders[command.Dir], now.key()
		if k.Folders == nil {
			k.Folders = map[string]string{}
		}
		k.Folders[command.Dir] = key
		if last == "" || last == key {
			continue
		}
		var before listing
		if err := c.Store.ReadNote(last, &before); err != nil {
			return err
		}
		k.touched = append(k.touched, under(command.Dir, now.touched(before))...)
		k.edited = append(k.edited, under(command.Dir, now.edited(before))...)
	}
	return nil
}

func under(dir string, names []string) []string {
	for i, name := range names {
		names[i] = path.Join(dir, name)
	}
	return names
}

// compareLimits finds the journals whose games had more time than they would now.
// Those that had less are good, since a block with a timeout is never reused.
func (c *Checker) compareLimits(k *code, found *Findings) {
	for _, seated := range k.first.Commands() {
		command := commandOf(c.Experiment, seated.Key())
		limits := k.Limits[command.Key()]
		// Format 1 and a merge leave only the manifest to go by.
		if last := commandOf(c.Last, command.Key()); limits == nil && last != nil {
			limits = []limit{{From: 1, Timeout: last.Timeout}}
		}
		tightened := len(limits) > 0 && command.Timeout < limits[len(limits)-1].Timeout
		if len(limits) == 0 || limits[len(limits)-1].Timeout != command.Timeout {
			limits = append(limits, limit{From: c.Store.Journal(), Timeout: command.Timeout})
		}
		if k.Limits == nil {
			k.Limits = map[string][]limit{}
		}
		k.Limits[command.Key()] = limits

		hadGames := len(k.trusted()) > 0
		for i, old := range limits[:len(limits)-1] {
			for journal := old.From; old.Timeout > command.Timeout && journal < limits[i+1].From; journal++ {
				k.loose = append(k.loose, journal)
			}
		}
		if tightened && hadGames {
			found.Changes = append(found.Changes, describeLimit(k.first, seated, limits[len(limits)-2].Timeout, command.Timeout))
		}
	}
}

func describeLimit(m *engine.Matchup, command *external.Command, was, now time.Duration) string {
	key := "move_timeout"
	if m.External != nil && command == &m.External.Command {
		key = "timeout"
	}
	return fmt.Sprintf("the %s of %s has gone from %v to %v, so its stored games might now time out.", key, command, was, now)
}

// commandOf returns an experiment's command with this key, or nil. Of several it
// returns the one with the shortest limit.
func commandOf(e *experiment.Experiment, key string) (found *external.Command) {
	if e == nil {
		return nil
	}
	consider := func(c *external.Command) {
		if c != nil && (found == nil || c.Timeout < found.Timeout) && c.Key() == key {
			found = c
		}
	}
	if e.External != nil {
		consider(&e.External.Command)
	}
	for _, agents := range e.Agents {
		for i := range agents {
			consider(agents[i].Bot)
		}
	}
	return found
}

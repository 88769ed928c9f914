package verify

import (
	"os"
	"path/filepath"
	"time"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/program"
)

// conditions is what decides a code's games, and yet is no part of its identity.
type conditions struct {
	// Local has, for each machine, a hash of what belongs to it: the executables that PATH
	// leads to, and the folder that Go code with no Source may read.
	Local map[string]string `json:"local"`
	// Timeouts has that of each command. A game that kept to one keeps to a longer one.
	Timeouts []time.Duration `json:"timeouts,omitempty"`

	partial bool // whether some folder is too large to know
}

func thisMachine() string {
	name, _ := os.Hostname()
	return experiment.Hash([]byte(name))
}

func conditionsOf(host *engine.Host, parts []engine.Part) conditions {
	var c conditions
	var local []byte
	for _, part := range parts {
		c.partial = c.partial || part.Partial
		if part.NoSource {
			// The executable stands for the Go files, and is in the identity itself.
			executable, _ := os.Executable()
			home := host.Files.OfHome(host.Dir, "**/*.go", "**/"+filepath.Base(executable))
			c.partial = c.partial || home.Partial
			local = append(local, home.Hash...)
		}
		if part.Command != nil {
			c.Timeouts = append(c.Timeouts, part.Command.Timeout)
			local = append(local, program.Installed(part.Command, host.Dir)...)
		}
	}
	c.Local = map[string]string{thisMachine(): experiment.Hash(local)}
	return c
}

// compareConditions retires a code's games if they were played under other conditions,
// and stores the present ones.
func (g *Guard) compareConditions(m *experiment.Scenario, now conditions) error {
	key := "conditions " + m.Code
	var was conditions
	if _, err := g.Store.Get(key, &was); err != nil {
		return err
	}
	if change := now.changeFrom(was); change != "" && g.Store.Journals(m.Code) != nil {
		g.retireEarlier(m, change)
	}
	for machine, local := range was.Local {
		if machine != thisMachine() {
			now.Local[machine] = local
		}
	}
	if g.ReadOnly {
		return nil
	}
	return g.Store.Put(key, now)
}

// changeFrom returns the format of a sentence about a code, or "" if its games still count.
func (c conditions) changeFrom(was conditions) string {
	for i, timeout := range was.Timeouts {
		if i < len(c.Timeouts) && c.Timeouts[i] < timeout {
			return "stored games of %s had a longer time limit."
		}
	}
	local, sameMachine := was.Local[thisMachine()]
	switch {
	case !sameMachine || local == c.Local[thisMachine()]:
		return ""
	case c.Timeouts == nil:
		return "a file in the experiment's folder has changed, which %s may read."
	}
	return "the program that PATH gives for %s has changed, or a file that it may read."
}

package matchup

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"sweep/cmd/sweep/internal/external"
	"sweep/sim"
)

// A Host is what one process can play. It is safe for concurrent use. It reads
// a command's files once, so a new Host is needed to see an edit.
type Host struct {
	Games []*sim.Binding
	// Dir is the folder of the experiment file, from which commands are found.
	Dir string
	// LogDir gets what commands write to standard error. If empty, nothing does.
	LogDir string

	identities external.Identities
	mu         sync.Mutex
	commands   map[string]*shared // by [external.Command.Key]
}

// A shared is what all workers' processes of one command have in common.
type shared struct {
	log    *external.Log
	streak atomic.Int32 // forfeits since one of them last finished a game
}

// shared returns the log too, since it is read under the lock.
func (h *Host) shared(c *external.Command) (*shared, *external.Log) {
	h.mu.Lock()
	defer h.mu.Unlock()
	s := h.commands[c.Key()]
	if s == nil {
		if h.commands == nil {
			h.commands = map[string]*shared{}
		}
		s = &shared{}
		h.commands[c.Key()] = s
	}
	if s.log == nil && h.LogDir != "" {
		s.log = external.NewLog(h.LogDir, c)
	}
	return s, s.log
}

// Binding returns the built-in game with this name, or nil.
func (h *Host) Binding(name string) *sim.Binding {
	if i := slices.IndexFunc(h.Games, func(b *sim.Binding) bool { return b.Info.Name == name }); i >= 0 {
		return h.Games[i]
	}
	return nil
}

// Info returns the declaration of a matchup's game.
func (h *Host) Info(m *Matchup) (*sim.Info, error) {
	if m.External != nil {
		return &m.External.Info, nil
	}
	if b := h.Binding(m.Game); b != nil {
		return &b.Info, nil
	}
	return nil, fmt.Errorf("this program has no game called %q", m.Game)
}

// Name fills in the defaults of m's settings, and sets its Key and Code. It
// runs no command.
func (h *Host) Name(m *Matchup) error {
	info, err := h.Info(m)
	if err != nil {
		return err
	}
	var code string
	if m.External != nil {
		code, err = h.commandCode(&m.External.Command)
	} else {
		code = h.Binding(m.Game).Identity
		m.Settings, err = sim.Resolve(info.Params, m.Settings)
	}
	if err != nil {
		return err
	}
	for side, a := range m.Agents {
		switch {
		case a.Bot != nil:
			bot, err := h.commandCode(a.Bot)
			if err != nil {
				return &sim.SideError{Side: side, Err: err}
			}
			code += bot
		case a.Policy != "" && m.External == nil:
			policy := h.Binding(m.Game).Policy(side, a.Policy)
			if policy == nil {
				return fmt.Errorf("this program has no policy %q for %s", a.Policy, info.Sides[side].Name)
			}
			code += policy.Identity
		}
	}
	m.Key, m.Code = m.key(info), Hash([]byte(code))
	return nil
}

func (h *Host) commandCode(c *external.Command) (string, error) {
	id, err := h.identities.Of(h.Dir, c)
	return id.Hash, err
}

// Check reports whether the game and its policies accept m. It runs no command.
func (h *Host) Check(m *Matchup) error {
	if m.External != nil {
		return nil // only its program can tell
	}
	_, err := h.NewWorker(context.Background()).Open(m)
	return err
}

// Unlisted names, for each of m's commands that has no files, what was checked
// to decide that it has not changed.
func (h *Host) Unlisted(m *Matchup) (lines []string) {
	for _, c := range m.Commands() {
		if id, err := h.identities.Of(h.Dir, c); err == nil && len(c.Files) == 0 {
			checked := "no file was"
			if len(id.Named) > 0 {
				checked = "only " + strings.Join(id.Named, ", ") + " was"
			}
			if len(id.Named) > 1 {
				checked = strings.TrimSuffix(checked, "was") + "were"
			}
			lines = append(lines, fmt.Sprintf("for changes to %s, %s checked; list whatever else it depends on under files.", c, checked))
		}
	}
	return lines
}

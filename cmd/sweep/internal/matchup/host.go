package matchup

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"sweep/sim"
)

// A Host is what one process can play. It is safe for concurrent use.
type Host struct {
	Games []*sim.Binding
	// Dir is the folder of the experiment file, from which commands are found.
	Dir string
	// LogDir gets what commands write to standard error. If empty, nothing does.
	LogDir string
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
	if len(m.Commands()) > 0 {
		return errors.New("commands cannot be played")
	}
	b := h.Binding(m.Game)
	if m.Settings, err = sim.Resolve(info.Params, m.Settings); err != nil {
		return err
	}
	code := b.Identity
	for side, a := range m.Agents {
		if a.Empty() {
			continue
		}
		policy := b.Policy(side, a.Policy)
		if policy == nil {
			return fmt.Errorf("this program has no policy %q for %s", a.Policy, info.Sides[side].Name)
		}
		code += policy.Identity
	}
	m.Key, m.Code = m.key(info), Hash([]byte(code))
	return nil
}

// Check reports whether the game and its policies accept m. It runs no command.
func (h *Host) Check(m *Matchup) error {
	_, err := h.NewWorker(context.Background()).Open(m)
	return err
}

// Probe starts each distinct command of the matchups once, and reports the
// first that does not work. Its warnings are for the user.
func (h *Host) Probe(ctx context.Context, matchups []*Matchup) (warnings []string, err error) {
	return nil, nil
}

// Unlisted names, for each of m's commands that has no files, what was checked
// to decide that it has not changed.
func (h *Host) Unlisted(m *Matchup) []string { return nil }

// A Worker opens matchups for one goroutine, and owns the processes they need.
type Worker struct{ host *Host }

// NewWorker returns a Worker whose processes are killed when ctx ends.
func (h *Host) NewWorker(ctx context.Context) *Worker { return &Worker{host: h} }

// Close ends the Worker's processes.
func (w *Worker) Close() {}

// A Player plays one matchup's games. It is valid until its Worker opens another.
type Player struct {
	// Play plays one deal, passing its frames to record unless that is nil. A
	// forfeit is a result, whose End lies past the game's own.
	Play func(deal sim.Deal, record func(sim.Frame)) (sim.Result, error)
	// Metrics holds the last game's metrics, unless it was forfeited.
	Metrics []int64
}

// Open makes m playable.
func (w *Worker) Open(m *Matchup) (*Player, error) {
	if _, err := w.host.Info(m); err != nil {
		return nil, err
	}
	entrants := make([]sim.Entrant, len(m.Agents))
	for side, a := range m.Agents {
		entrants[side] = sim.Entrant{Policy: a.Policy, Params: a.Params}
	}
	match, err := w.host.Binding(m.Game).Open(m.Settings, entrants...)
	if err != nil {
		return nil, err
	}
	return &Player{Play: match.Play, Metrics: match.Metrics}, nil
}

package engine

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/kit"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/sim"
)

// A Host is what one process can play. It is safe for concurrent use. It reads
// a command's files once, and so describes them as they were then.
type Host struct {
	Games []*sim.Binding
	// Dir is the folder of the experiment file, from which commands are found.
	Dir string
	// LogDir gets what commands write to standard error. If empty, nothing does.
	LogDir string
	// Notify gets what the user should hear of a probe.
	Notify words.Notify

	// Copy says that Dir is a copy of somebody else's folder. Nobody edits it, so whatever
	// changes there in the trial games is a program's own writing.
	Copy bool
	// Accepted, if set, returns scenarios that their code in Go is known to accept.
	Accepted func() map[experiment.Identity]bool
	// Files knows the files behind the commands.
	Files program.Files

	mu         sync.Mutex
	commands   map[string]*shared // by [experiment.Command.Key]
	doubts     map[string]string  // likewise
	paramNames map[*sim.Info][]string
	hashes     map[string]string // by code
	// kept counts the programs of all workers.
	kept atomic.Int32
}

// remembered returns what one of a Host's maps has for a key, and works that out the first time.
// The caller holds the mutex.
func remembered[K comparable, V any](values *map[K]V, key K, workOut func() V) V {
	value, known := (*values)[key]
	if !known {
		if *values == nil {
			*values = map[K]V{}
		}
		value = workOut()
		(*values)[key] = value
	}
	return value
}

// A shared is what all workers' processes of one command have in common.
type shared struct {
	log    *program.Log
	streak atomic.Int32 // forfeits since one of them last finished a game
}

// shared returns the log too, since it is read under the lock.
func (h *Host) shared(c *experiment.Command) (*shared, *program.Log) {
	h.mu.Lock()
	defer h.mu.Unlock()
	s := remembered(&h.commands, c.Key(), func() *shared { return &shared{} })
	if s.log == nil && h.LogDir != "" {
		s.log = program.NewLog(h.LogDir, c)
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

// Info returns the declaration of a scenario's game.
func (h *Host) Info(m *experiment.Scenario) (*sim.Info, error) {
	if m.External != nil {
		return &m.External.Info, nil
	}
	if b := h.Binding(m.Game); b != nil {
		return &b.Info, nil
	}
	return nil, fmt.Errorf("this program has no game called %q", m.Game)
}

// Name fills in the defaults of m's settings, and sets its Identity. It runs no
// command.
func (h *Host) Name(m *experiment.Scenario) error {
	if m.Refusal != nil {
		return m.Refusal
	}
	info, err := h.Info(m)
	if err != nil {
		return err
	}
	if m.External == nil {
		m.Settings, err = sim.Resolve(info.Params, m.Settings)
		if err != nil {
			return err
		}
	}
	code, err := h.Code(m)
	if err != nil {
		return err
	}
	m.Identity = experiment.Identity{Key: keyOf(m, info, h.settingNames(m, info)), Code: code}
	return nil
}

// hashOf is [Hash] for a code. Many cells have the same one, and so share one string.
func (h *Host) hashOf(code string) string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return remembered(&h.hashes, code, func() string { return experiment.Hash([]byte(code)) })
}

// settingNames returns the names of m's settings, in order. A game in Go always has the
// same ones once its defaults are filled in, so those are sorted only once.
func (h *Host) settingNames(m *experiment.Scenario, info *sim.Info) []string {
	if m.External != nil {
		return slices.Sorted(maps.Keys(m.Settings))
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	return remembered(&h.paramNames, info, func() []string { return slices.Sorted(maps.Keys(m.Settings)) })
}

// Code returns the Code of m's [Identity]: the identities of its game and agents, joined.
func (h *Host) Code(m *experiment.Scenario) (string, error) {
	parts, err := h.Parts(m)
	code := ""
	for _, part := range parts {
		code += part.Hash
	}
	return h.hashOf(code), err
}

// A Part is the code of a scenario's game, or of one of its agents.
type Part struct {
	program.Identity
	// Command is nil for code in Go. Such code with no Source has only the executable
	// for its identity.
	Command  *experiment.Command
	NoSource bool
}

// Parts returns the code that plays m, the game first.
func (h *Host) Parts(m *experiment.Scenario) ([]Part, error) {
	for _, s := range m.Sheets {
		h.Files.AddSheet(h.Dir, s.Source)
	}
	parts := make([]Part, 0, 1+len(m.Agents))
	game := h.Binding(m.Game)
	if m.External == nil {
		parts = append(parts, goPart(game.Identity, game.Source))
	} else {
		command, err := gameCommand(m)
		if err != nil {
			return nil, err
		}
		id, err := h.Files.Of(h.Dir, command)
		if err != nil {
			return nil, err
		}
		id.Hash += kit.Identity(m) + sheetsIdentity(m)
		parts = append(parts, Part{Identity: id, Command: &m.External.Command})
	}
	for side, a := range m.Agents {
		switch {
		case a.Bot != nil:
			id, err := h.Files.Of(h.Dir, a.Bot)
			if err != nil {
				return nil, &sim.SideError{Side: side, Err: err}
			}
			parts = append(parts, Part{Identity: id, Command: a.Bot})
		case a.Policy != "" && m.External == nil:
			policy := game.Policy(side, a.Policy)
			if policy == nil {
				return nil, fmt.Errorf("this program has no policy %q for %s", a.Policy, game.Info.Sides[side].Name)
			}
			parts = append(parts, goPart(policy.Identity, policy.Source))
		}
	}
	return parts, nil
}

func goPart(identity string, source fs.FS) Part {
	return Part{Identity: program.Identity{Hash: identity}, NoSource: source == nil}
}

// Vouched reports whether somebody has said that the part reads only what its identity covers.
func (p Part) Vouched() bool {
	if p.Command == nil {
		return !p.NoSource
	}
	return p.Command.Reuse != experiment.ReuseNever
}

// Accept returns m's identity if the game and its policies accept it. It runs no
// command, so it accepts any setting of an external game.
func (h *Host) Accept(m *experiment.Scenario) (experiment.Identity, error) {
	if err := h.Name(m); err != nil {
		return experiment.Identity{}, err
	}
	if m.External != nil {
		return m.Identity, kit.Accept(m)
	}
	if botSides(m) == 0 && h.Accepted != nil && h.Accepted()[m.Identity] {
		return m.Identity, nil
	}
	if botSides(m) == 0 {
		_, err := h.Binding(m.Game).Open(m.Settings, entrantsOf(m)...)
		return m.Identity, err
	}
	worker := h.NewWorker(context.Background())
	defer worker.Close()
	_, err := worker.Open(m)
	return m.Identity, err
}

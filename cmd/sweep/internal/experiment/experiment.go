// Package experiment turns a TOML file into checked cells.
package experiment

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/document"
	"sweep/cmd/sweep/internal/external"
	"sweep/cmd/sweep/internal/matchup"
	"sweep/sim"
)

// The limits of an experiment, besides those of its file.
const (
	MaxCells        = 200_000
	MaxCombinations = 1_000_000 // before where, unless there is a sample
	MaxGames        = 1_000_000_000_000
	maxAgents       = 10_000 // for one side
	maxKeys         = 250
	maxPlots        = 50
)

// An Experiment is a checked experiment file. It is plain data, and is stored
// with a run, so that the run can be reported without its game or its file.
type Experiment struct {
	File   string `json:"file"` // without its folder
	Title  string `json:"title,omitempty"`
	Source string `json:"source"` // the file's text, rewritten if flags changed it
	// Flags has the command-line arguments that changed the file.
	Flags []string `json:"flags,omitempty"`

	// Game's Ends include the forfeits if a bot plays; OwnEnds counts the others.
	Game     sim.Info       `json:"game"`
	OwnEnds  int            `json:"own_ends"`
	External *external.Game `json:"external,omitempty"`

	Seed         uint64  `json:"seed"`
	GamesPerCell int64   `json:"games_per_cell"`
	MaxGames     int64   `json:"max_games"`
	Side         int     `json:"side"` // whose results are reported
	Confidence   float64 `json:"confidence"`
	Precision    float64 `json:"precision,omitempty"`

	// Axes has the grid's keys in the file's order, then every side.
	Axes  []Axis `json:"axes"`
	Cells []Cell `json:"cells"`
	// Sampled says that the cells are a sample of the grid.
	Sampled bool `json:"sampled,omitempty"`

	Plots   []Plot  `json:"plots,omitempty"`
	Balance Balance `json:"balance"`
	Compare Compare `json:"compare"`

	// Notes has what the user should be told about the file.
	Notes []string `json:"-"`
}

// An Axis is a grid key or a side. Axes that are zipped share a factor.
type Axis struct {
	Name   string `json:"name"`
	Factor int    `json:"factor"` // index into Cell.At
	// Values has an entry for each level of the factor. Those of a side are the
	// names of its Agents.
	Values []sim.Value `json:"values"`
	Agents []Agent     `json:"agents,omitempty"`

	node *document.Node // nil for a side left at its default
}

// An Agent is a policy, or one setting of a variant.
type Agent struct {
	matchup.Agent
	Name    string       `json:"name"`
	Variant string       `json:"variant,omitempty"`
	Swept   []SweptParam `json:"swept,omitempty"`

	node *document.Node
}

// A SweptParam is a value that tells an agent from the others of its variant.
type SweptParam struct {
	Name  string    `json:"name"`
	Value sim.Value `json:"value"`
}

// A Cell is one combination of values and agents. Its number is its index + 1.
type Cell struct {
	At   []int32 `json:"at"` // its level in each factor
	Key  string  `json:"key"`
	Code string  `json:"code"`
	// These name the cell with its seats exchanged, when a symmetric game is compared.
	MirrorKey  string `json:"mirror_key,omitempty"`
	MirrorCode string `json:"mirror_code,omitempty"`
}

// GridAxes returns the axes under [grid].
func (e *Experiment) GridAxes() []Axis { return e.Axes[:len(e.Axes)-len(e.Game.Sides)] }

// SideAxis returns the axis of a side's agents.
func (e *Experiment) SideAxis(side int) *Axis { return &e.Axes[len(e.GridAxes())+side] }

// Value returns the axis's value in a cell.
func (a *Axis) Value(c *Cell) sim.Value { return a.Values[c.At[a.Factor]] }

// Agent returns who plays a side in a cell.
func (e *Experiment) Agent(c *Cell, side int) *Agent {
	axis := e.SideAxis(side)
	return &axis.Agents[c.At[axis.Factor]]
}

// Seats returns the number of sides that have an agent in a cell.
func (e *Experiment) Seats(c *Cell) (n int) {
	for side := range e.Game.Sides {
		if !e.Agent(c, side).Empty() {
			n++
		}
	}
	return n
}

// SideName returns the name of the side whose results are reported.
func (e *Experiment) SideName() string { return e.Game.Sides[e.Side].Name }

// Heading returns the title, or the game's name if there is none.
func (e *Experiment) Heading() string {
	if e.Title != "" {
		return e.Title
	}
	return e.Game.Name
}

// Matchup returns what a cell plays, with the Key and Code that it had when the
// file was read. Its Settings have only what the file sets.
func (e *Experiment) Matchup(c *Cell) *matchup.Matchup {
	m := &matchup.Matchup{Game: e.Game.Name, External: e.External, Seed: e.Seed, Settings: sim.Values{}, Key: c.Key, Code: c.Code}
	for i := range e.GridAxes() {
		m.Settings[e.Axes[i].Name] = e.Axes[i].Value(c)
	}
	for side := range e.Game.Sides {
		m.Agents = append(m.Agents, e.Agent(c, side).Agent)
	}
	return m
}

// Matchups returns one matchup for each line-up of agents, from the first cell
// that has it.
func (e *Experiment) Matchups() (matchups []*matchup.Matchup) {
	seen := map[[sim.MaxSides]*Agent]bool{}
	for i := range e.Cells {
		var lineup [sim.MaxSides]*Agent
		for side := range e.Game.Sides {
			lineup[side] = e.Agent(&e.Cells[i], side)
		}
		if !seen[lineup] {
			seen[lineup], matchups = true, append(matchups, e.Matchup(&e.Cells[i]))
		}
	}
	return matchups
}

// Mirror returns a cell's matchup with its two seats exchanged.
func (e *Experiment) Mirror(c *Cell) *matchup.Matchup {
	m := e.Matchup(c)
	m.Key, m.Code = c.MirrorKey, c.MirrorCode
	slices.Reverse(m.Agents)
	return m
}

// Label spells a cell's swept values, as in "ammo=2, shields=1". It is empty if
// nothing is swept.
func (e *Experiment) Label(c *Cell) string {
	var parts []string
	for i := range e.Axes {
		if a := &e.Axes[i]; len(a.Values) > 1 {
			parts = append(parts, a.Name+"="+a.Value(c).String())
		}
	}
	return strings.Join(parts, ", ")
}

// Describe names a cell by its index, for a message.
func (e *Experiment) Describe(cell int) string {
	if label := e.Label(&e.Cells[cell]); label != "" {
		return fmt.Sprintf("cell %d (%s)", cell+1, label)
	}
	return fmt.Sprintf("cell %d", cell+1)
}

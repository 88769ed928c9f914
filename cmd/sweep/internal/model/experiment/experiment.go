// Package experiment is what a run is about, as plain data that is stored with it (restore.go).
// Package parse makes it from a file.
//
// An [Experiment] has a game, its options and its cells. A [Cell] is a position on each axis,
// and each [Key] says what value a position stands for (key.go), so that a large grid takes
// little room. A [Setting] is the same thing by value, which lets a study invent cells that the
// file does not list (setting.go). A [Scenario] is a setting with all else that is needed to
// play it anywhere, and the [Identity] under which its games are stored (scenario.go). A game
// or an agent that is a program has a [Command] (command.go, env.go).
//
// The rest names the results: who can win and how games end (outcomes.go), the [Measure] that a
// [Goal] or a [Plot] is about, and each [Column] of summary.csv.
package experiment

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/sheet"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// MaxGames is the most games that a cell can have.
const MaxGames = 1_000_000_000_000

// Deals says how many games share one, for the PerDeal methods of package stats.
type Deals struct {
	// Most is the games of the largest deal. It is for figures that join cells, or split them.
	Most int64 `json:"most"`
	// InCell is the mean, over a cell's games, of the games that its deal has there. It is that of
	// the cell where it is greatest.
	InCell float64 `json:"in_cell"`
}

// An Experiment is a checked experiment file. It is plain data, and is stored
// with a run, so that the run can be reported without its game or its file.
type Experiment struct {
	File   string `json:"file"` // without its folder
	Title  string `json:"title,omitempty"`
	Source string `json:"source"` // the file's text; rewritten if it has flags, includes or env
	// Flags has the command-line arguments that changed the file.
	Flags []string `json:"flags,omitempty"`

	// Imported says that File has games that were played elsewhere. There is
	// then no seed, and no game to play or replay.
	Imported bool `json:"imported,omitempty"`
	// Deals is zero unless imported games share their deals.
	Deals Deals `json:"deals,omitzero"`

	// Game's Ends go on with the forfeits if a bot plays, and then with one for
	// crashes if they are counted. OwnEnds counts those that come before.
	Game     sim.Info      `json:"game"`
	OwnEnds  int           `json:"own_ends"`
	External *ExternalGame `json:"external,omitempty"`
	// LeadOrder has the metrics that an external game leads with, the chief first.
	LeadOrder []string `json:"lead_order,omitempty"`
	// CountCrashes is on_error = "count".
	CountCrashes bool `json:"count_crashes,omitempty"`
	// Unvouched says that some of its code may read more than sweep can see, so that its
	// games are kept for a later run only with --reuse.
	Unvouched bool `json:"unvouched,omitempty"`
	// Explain says that its games are asked for their facts and events.
	Explain bool `json:"explain,omitempty"`

	Seed         uint64   `json:"seed"`
	GamesPerCell int64    `json:"games_per_cell"`
	MaxGames     int64    `json:"max_games"`
	Side         int      `json:"side"` // whose results are reported
	Confidence   float64  `json:"confidence"`
	Precision    float64  `json:"precision,omitempty"`
	Fair         Fairness `json:"fair"`
	Goals        []Goal   `json:"goals,omitempty"`

	// Sheets has the designer's spreadsheets. Any of their numbers may be among a [Setting]'s values.
	Sheets sheet.Set `json:"sheets,omitempty"`

	// Keys has the grid's keys in the file's order, then every side.
	Keys []Key `json:"keys"`
	// Agents has, for each side, its agent at each position on its axis.
	Agents [][]AgentSpec `json:"agents"`
	Cells  []Cell        `json:"cells"`
	// Sampled says that the cells are a sample of the grid.
	Sampled bool `json:"sampled,omitempty"`

	Roster *Roster `json:"roster,omitempty"`

	Plots []Plot `json:"plots,omitempty"`
}

// Fairness says which scores count as fair.
type Fairness struct {
	Target    float64 `json:"target,omitempty"` // 0 means an equal share for each team that plays
	Tolerance float64 `json:"tolerance"`
	// EverySeat says that the game has three or more sides, and the file names none.
	EverySeat bool `json:"every_seat,omitempty"`
}

// A Cell is one combination of values and agents.
type Cell struct {
	// Number is what users call it. The cells of a file are numbered from 1, in order.
	Number int      `json:"-"`
	At     Position `json:"at"`
	// Changes has the values of an invented cell that have no Key, such as numbers of the Sheets.
	Changes sim.Values `json:"changes,omitempty"`
	Identity
	// Mirror names the cell with its two seats exchanged, if the study plays that.
	Mirror *Identity `json:"mirror,omitempty"`
	// KnownLimits, unless it is nil, saves [Experiment.Limits] from working them out again.
	KnownLimits []Range `json:"-"`
}

// GridKeys returns the keys under [grid].
func (e *Experiment) GridKeys() []Key { return e.Keys[:len(e.Keys)-len(e.Game.Sides)] }

// SideKey returns the key whose values are the names of a side's agents.
func (e *Experiment) SideKey(side int) *Key { return &e.Keys[len(e.GridKeys())+side] }

// Agent returns who plays a side in a cell.
func (e *Experiment) Agent(c *Cell, side int) *AgentSpec {
	return &e.Agents[side][c.At[e.SideKey(side).Axis]]
}

// AgentNames lists those who play a side.
func (e *Experiment) AgentNames(side int) (names []string) {
	for _, a := range e.Agents[side] {
		if !a.Empty() {
			names = append(names, a.Name)
		}
	}
	return words.Distinct(names)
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

// Target returns the score that counts as fair in a cell.
func (e *Experiment) Target(c *Cell) float64 {
	if e.Fair.Target > 0 {
		return e.Fair.Target
	}
	return 1 / float64(max(2, e.Rivals(c)))
}

// SideName returns the name of the side whose results are reported.
func (e *Experiment) SideName() string { return e.Game.Sides[e.Side].Name }

// Heading returns the title, or the game's name if there is none.
func (e *Experiment) Heading() string { return cmp.Or(e.Title, e.Game.Name) }

// RunsCommands reports whether playing the experiment starts other programs.
func (e *Experiment) RunsCommands() bool { return e.External != nil || len(e.ForfeitEnds()) > 0 }

// Repeatable reports whether a game is the same each time that it is played, which
// it is unless some command has repeatable = false.
func (e *Experiment) Repeatable() bool {
	everyone := Scenario{External: e.External, Agents: slices.Concat(e.Agents...)}
	return everyone.Repeatable()
}

// Scenario returns what a cell plays, with the identity that it had when the file
// was read. Its Settings have only what the file and its sheets set.
func (e *Experiment) Scenario(c *Cell) *Scenario {
	m := e.ScenarioOf(e.Setting(c), c.Identity)
	m.KnownLimits = c.KnownLimits
	return m
}

// Scenarios returns one scenario for each line-up of agents, from the first cell
// that has it.
func (e *Experiment) Scenarios() (scenarios []*Scenario) {
	seen := map[[sim.MaxSides]*AgentSpec]bool{}
	for i := range e.Cells {
		var lineup [sim.MaxSides]*AgentSpec
		for side := range e.Game.Sides {
			lineup[side] = e.Agent(&e.Cells[i], side)
		}
		if !seen[lineup] {
			seen[lineup] = true
			scenarios = append(scenarios, e.Scenario(&e.Cells[i]))
		}
	}
	return scenarios
}

// Mirror returns the scenario of a cell that has a Mirror.
func (e *Experiment) Mirror(c *Cell) *Scenario {
	m := e.ScenarioOf(e.Setting(c), *c.Mirror)
	slices.Reverse(m.Agents)
	return m
}

// Label gives a cell's swept values, as in "ammo=2, shields=1". It is empty if
// nothing is swept.
func (e *Experiment) Label(c *Cell) string {
	return strings.Join(e.labelParts(c, func(int) bool { return true }), ", ")
}

// labelParts gives a cell's values for those of the chosen keys that vary.
func (e *Experiment) labelParts(c *Cell, chosen func(key int) bool) (parts []string) {
	for i := range e.Keys {
		if k := &e.Keys[i]; chosen(i) && k.Varies() {
			parts = append(parts, k.Name+"="+k.Labels[k.Level(c.At)])
		}
	}
	return parts
}

// Describe names a cell by its index, for a message.
func (e *Experiment) Describe(cell int) string {
	return e.describe(&e.Cells[cell], func(int) bool { return true })
}

// DescribeFor is [Experiment.Describe] with only what a side is told: no setting that
// is hidden from it, and no agent but its own. Nor has it a key that fixes a dealt fact, such
// as who holds a flag, since the game's own view says who sees a deal.
func (e *Experiment) DescribeFor(cell, side int) string {
	c := &e.Cells[cell]
	known := e.Game.KnownTo(side, e.Setting(c).Values)
	return e.describe(c, func(i int) bool {
		key := &e.Keys[i]
		if key.Side != NoSide {
			return key.Side == side
		}
		_, isKnown := known[key.Name]
		fixesDeal := slices.ContainsFunc(e.Game.Facts, func(f sim.Fact) bool { return f.Dealt && f.Name == key.Name })
		return isKnown && !fixesDeal
	})
}

func (e *Experiment) describe(c *Cell, chosen func(key int) bool) string {
	if parts := e.labelParts(c, chosen); parts != nil {
		return fmt.Sprintf("cell %d (%s)", c.Number, strings.Join(parts, ", "))
	}
	return fmt.Sprintf("cell %d", c.Number)
}

// A Group is the cells that agree on some keys.
type Group struct {
	Label string // the values of those that vary; empty if none does
	Cells []int  // indexes
}

// GroupBy sorts the cells by the chosen keys, in order of first appearance.
func (e *Experiment) GroupBy(chosen func(key int) bool) (groups []Group) {
	positions := map[string]int{}
	for i := range e.Cells {
		parts := e.labelParts(&e.Cells[i], chosen)
		name := strings.Join(parts, "\x00")
		position, seen := positions[name]
		if !seen {
			position = len(groups)
			positions[name] = position
			groups = append(groups, Group{Label: strings.Join(parts, ", ")})
		}
		groups[position].Cells = append(groups[position].Cells, i)
	}
	return groups
}

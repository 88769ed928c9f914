package compare

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/study"
)

// maxPairs bounds the rows of compare.csv.
const maxPairs = 200_000

// A field is a contest before it is played: its agents, and where each plays.
type field struct {
	*Contest
	agents []string
	places [][]place // by agent; each has as many
}

// A place is a side in a cell.
type place struct{ cell, side int }

// A stage is the contests of one setting.
type stage struct {
	label  string
	cells  []int
	fields []*field
	cross  *CrossTable
	// failures has those that no row of the summary shows.
	failures failures
}

// schedule sorts the cells into contests.
func (s *Study) schedule(q *study.Question) (*Comparison, error) {
	e := q.Experiment
	c := &Comparison{Study: s, Summary: summary.New(e), Best: q.Has(bestSwitch), Rotated: s.rotates(e)}
	c.Sequential = true
	for _, group := range settings(e) {
		stage, err := c.newStage(group)
		if err != nil {
			return nil, err
		}
		for _, f := range stage.fields {
			c.pairs += c.pairsIn(f)
		}
		c.stages = append(c.stages, stage)
	}
	if c.pairs == 0 {
		return nil, errors.New(e.File + ": no two agents of a side meet the same opponent at the same setting, so there is nothing to compare; check zip and where")
	}
	if c.pairs > maxPairs && !c.Best {
		return nil, fmt.Errorf("%s: there are %d pairs to compare, and the limit is %d; set a baseline under [compare], or use --best", e.File, c.pairs, maxPairs)
	}
	c.alpha = (1 - e.Confidence) / float64(c.pairs)
	return c, nil
}

// settings groups the cells that differ only in their agents.
func settings(e *experiment.Experiment) []experiment.Group {
	return e.GroupBy(func(key int) bool { return key < len(e.GridKeys()) })
}

func (c *Comparison) newStage(group experiment.Group) (*stage, error) {
	e := c.Experiment
	s := &stage{label: group.Label, cells: group.Cells}
	for _, side := range c.Sides {
		for _, f := range c.fields(group.Label, group.Cells, side) {
			if c.Baseline != "" && !c.Best && !slices.Contains(f.agents, c.Baseline) {
				return nil, fmt.Errorf("%s: %s cannot be compared, since the baseline %s does not play there; check zip and where", e.File, e.Describe(f.Cell), c.Baseline)
			}
			if len(f.agents) > 1 {
				s.fields = append(s.fields, f)
			}
		}
	}
	return s, nil
}

// pairsIn returns the most differences that a field can give.
func (c *Comparison) pairsIn(f *field) int {
	n := len(f.agents)
	switch {
	case c.Best:
		return n*(n-1)/2 + maxFinalists - 1
	case c.Baseline != "":
		return n - 1
	}
	return n * (n - 1) / 2
}

// stageGames returns the most games that a stage can take.
func (c *Comparison) stageGames(s *stage) int64 {
	e := c.Experiment
	keys, rotated := map[string]bool{}, 0
	for _, i := range s.cells {
		keys[e.Cells[i].Key] = true
		if mirror := e.Cells[i].Mirror; mirror != nil {
			keys[mirror.Key] = true
		} else {
			rotated += c.rotationCount(e, i) - 1
		}
	}
	games := int64(len(keys)+rotated) * e.MaxGames
	if !c.Best {
		return games
	}
	for _, f := range s.fields {
		for _, p := range f.places[0] {
			games += maxFinalists * int64(c.rotationCount(e, p.cell)) * c.finalDeals().Len()
		}
	}
	return games
}

// fields sorts a setting's cells into one side's contests.
func (c *Comparison) fields(setting string, cells []int, side int) (fields []*field) {
	if c.HeadToHead {
		for _, cell := range cells {
			fields = append(fields, c.headToHead(setting, cell))
		}
		return fields
	}
	e := c.Experiment
	byOpponent := map[string]*field{}
	for _, cell := range cells {
		agent := e.Agent(&e.Cells[cell], side)
		if agent.Empty() {
			continue
		}
		others := c.opponents(cell, side)
		key := strings.Join(others, "\x00")
		if byOpponent[key] == nil {
			byOpponent[key] = &field{Contest: &Contest{Setting: setting, Cell: cell, Side: side, Opponent: strings.Join(others, " + ")}}
			fields = append(fields, byOpponent[key])
		}
		f := byOpponent[key]
		f.agents = append(f.agents, agent.Name)
		f.places = append(f.places, []place{{cell, side}})
	}
	if c.Best && len(fields) > 1 {
		return []*field{joinFields(fields)}
	}
	return fields
}

// headToHead makes a contest of the agents in one cell. An agent that has several
// sides is judged by its mean over them.
func (c *Comparison) headToHead(setting string, cell int) *field {
	e := c.Experiment
	f := &field{Contest: &Contest{Setting: setting, Cell: cell, Opponent: "each other"}}
	for side := range e.Game.Sides {
		agent := e.Agent(&e.Cells[cell], side)
		if agent.Empty() {
			continue
		}
		if !slices.Contains(f.agents, agent.Name) {
			f.agents = append(f.agents, agent.Name)
			f.places = append(f.places, nil)
		}
		i := slices.Index(f.agents, agent.Name)
		f.places[i] = append(f.places[i], place{cell, side})
	}
	// Differences are taken between sums, so places are repeated until all have as many.
	common := 1
	for slices.ContainsFunc(f.places, func(places []place) bool { return common%len(places) != 0 }) {
		common++
	}
	for i, places := range f.places {
		f.places[i] = slices.Repeat(places, common/len(places))
	}
	return f
}

// opponents names the agents on a cell's other sides. It leaves out the empty
// seats at the end, since only an earlier one tells two seatings apart.
func (c *Comparison) opponents(cell, side int) (names []string) {
	e, seated := c.Experiment, 0
	for other := range e.Game.Sides {
		if other == side {
			continue
		}
		agent := e.Agent(&e.Cells[cell], other)
		names = append(names, agent.Name)
		if !agent.Empty() {
			seated = len(names)
		}
	}
	return names[:seated]
}

// joinFields makes one contest against all the opponents that every agent meets.
func joinFields(fields []*field) *field {
	joined, position := &field{Contest: fields[0].Contest}, map[string]int{}
	for _, f := range fields {
		for _, agent := range f.agents {
			if _, seen := position[agent]; !seen {
				position[agent] = len(joined.agents)
				joined.agents = append(joined.agents, agent)
			}
		}
	}
	joined.places = make([][]place, len(joined.agents))
	var opponents []string
	for _, f := range fields {
		if len(f.agents) < len(joined.agents) {
			continue
		}
		opponents = append(opponents, f.Opponent)
		for i, agent := range f.agents {
			joined.places[position[agent]] = append(joined.places[position[agent]], f.places[i]...)
		}
	}
	switch len(opponents) {
	case 0:
		joined.agents = nil
	case 1:
		joined.Opponent = opponents[0]
	default:
		joined.Opponent = fmt.Sprintf("%d opponents", len(opponents))
	}
	return joined
}

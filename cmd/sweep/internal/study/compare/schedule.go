package compare

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/summary"
)

// maxPairs bounds the rows of compare.csv.
const maxPairs = 200_000

// A field is a contest before it is played: its agents, each with its cells.
type field struct {
	*Contest
	agents []string
	cells  [][]int
	// headToHead seats the second agent on the other side.
	headToHead bool
}

// A stage is the contests of one setting.
type stage struct {
	label  string
	cells  []int
	fields []*field
	cross  *CrossTable
}

// schedule sorts the cells into contests.
func (s *Study) schedule(q *study.Question) (*Comparison, error) {
	e := q.Experiment
	c := &Comparison{Study: s, Summary: summary.New(e), Best: q.Has(bestSwitch), BothSeats: e.Game.Symmetric}
	c.Sequential = true
	pairs := 0
	for _, group := range e.GroupBy(func(key int) bool { return key < len(e.GridKeys()) }) {
		stage, err := c.newStage(group)
		if err != nil {
			return nil, err
		}
		for _, f := range stage.fields {
			pairs += c.pairsIn(f)
		}
		c.stages = append(c.stages, stage)
	}
	if pairs == 0 {
		return nil, errors.New(e.File + ": no two agents of a side meet the same opponent at the same setting, so there is nothing to compare; check zip and where")
	}
	if pairs > maxPairs && !c.Best {
		return nil, fmt.Errorf("%s: there are %d pairs to compare, and the limit is %d; set a baseline under [compare], or use --best", e.File, pairs, maxPairs)
	}
	c.alpha = (1 - e.Confidence) / float64(pairs)
	return c, nil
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
	e, keys := c.Experiment, map[string]bool{}
	for _, i := range s.cells {
		keys[e.Cells[i].Key] = true
		if mirror := e.Cells[i].Mirror; mirror != nil {
			keys[mirror.Key] = true
		}
	}
	games := int64(len(keys)) * c.Experiment.MaxGames
	for _, f := range s.fields {
		seatings := int64(len(f.cells[0]))
		if c.BothSeats {
			seatings *= 2
		}
		if c.Best {
			games += maxFinalists * seatings * c.finalGames()
		}
	}
	return games
}

// fields sorts a setting's cells into one side's contests.
func (c *Comparison) fields(setting string, cells []int, side int) (fields []*field) {
	e := c.Experiment
	if first := &e.Cells[cells[0]]; c.HeadToHead {
		return []*field{{
			Contest: &Contest{Setting: setting, Cell: cells[0], Opponent: "each other"},
			agents:  []string{e.Agent(first, 0).Name, e.Agent(first, 1).Name}, cells: [][]int{cells, cells}, headToHead: true,
		}}
	}
	byOpponent := map[string]*field{}
	for _, i := range cells {
		others := c.opponents(i, side)
		key, agent := strings.Join(others, "\x00"), e.Agent(&e.Cells[i], side)
		if agent.Empty() {
			continue
		}
		if byOpponent[key] == nil {
			byOpponent[key] = &field{Contest: &Contest{Setting: setting, Cell: i, Side: side, Opponent: strings.Join(others, " + ")}}
			fields = append(fields, byOpponent[key])
		}
		f := byOpponent[key]
		f.agents, f.cells = append(f.agents, agent.Name), append(f.cells, []int{i})
	}
	if c.Best && len(fields) > 1 {
		fields = []*field{joinFields(fields)}
	}
	return fields
}

// opponents names the agents on a cell's other sides. It leaves out the empty
// seats at the end, since only an earlier one tells two seatings apart.
func (c *Comparison) opponents(cell, side int) (names []string) {
	e, seated := c.Experiment, 0
	for other := range e.Game.Sides {
		if agent := e.Agent(&e.Cells[cell], other); other != side {
			if names = append(names, agent.Name); !agent.Empty() {
				seated = len(names)
			}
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
				position[agent], joined.agents = len(joined.agents), append(joined.agents, agent)
			}
		}
	}
	joined.cells = make([][]int, len(joined.agents))
	var opponents []string
	for _, f := range fields {
		if len(f.agents) == len(joined.agents) {
			opponents = append(opponents, f.Opponent)
			for i, agent := range f.agents {
				joined.cells[position[agent]] = append(joined.cells[position[agent]], f.cells[i]...)
			}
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

package compare

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

// maxPairs bounds the rows of compare.csv.
const maxPairs = 200_000

// A setting is the cells that differ only in their agents, and the contests among them.
type setting struct {
	label    string
	cells    []int
	contests []*Contest

	// These are filled in by its task.
	cross *CrossTable
	// unlisted has the failed games that no row of the summary shows.
	unlisted []failure
}

// schedule sorts the cells into contests.
func (s *Study) schedule(q *study.Question) (*Comparison, error) {
	e := q.Experiment
	c := &Comparison{
		Summary: summary.New(e), study: s, experiment: e,
		best: q.Has(bestSwitch), own: s.ownMeasure(e), scale: s.Measure.Scale(),
	}
	c.Summary.Sequential = true
	pairs := 0
	for _, group := range cellsBySetting(e) {
		setting, err := c.newSetting(group)
		if err != nil {
			return nil, err
		}
		for _, contest := range setting.contests {
			pairs += c.mostPairs(contest)
		}
		c.settings = append(c.settings, setting)
	}
	if pairs == 0 {
		return nil, fmt.Errorf("%s: no two agents of a side meet the same opponent at the same setting, "+
			"so there is nothing to compare; check zip and where", e.File)
	}
	if pairs > maxPairs && !c.best {
		return nil, fmt.Errorf("%s: there are %d pairs to compare, and the limit is %d; "+
			"set a baseline under [compare], or use --best", e.File, pairs, maxPairs)
	}
	c.alpha = stats.ErrorShare(e.Confidence, pairs)
	return c, nil
}

func cellsBySetting(e *experiment.Experiment) []experiment.Group {
	return e.GroupBy(func(key int) bool { return key < len(e.GridKeys()) })
}

func (c *Comparison) newSetting(group experiment.Group) (*setting, error) {
	s := &setting{label: group.Label, cells: group.Cells}
	for _, side := range c.study.Sides {
		for _, contest := range c.contestsOf(group.Cells, side) {
			if c.ranksByBaseline() && !slices.Contains(contest.agents, c.study.Baseline) {
				return nil, fmt.Errorf("%s: %s cannot be compared, since the baseline %s does not play there; check zip and where",
					c.experiment.File, c.experiment.Describe(contest.Cell), c.study.Baseline)
			}
			if len(contest.agents) > 1 {
				contest.Setting = group.Label
				s.contests = append(s.contests, contest)
			}
		}
	}
	return s, nil
}

// ranksByBaseline reports whether each agent is compared with the baseline alone.
func (c *Comparison) ranksByBaseline() bool { return c.study.Baseline != "" && !c.best }

// mostPairs returns the most pairs that a contest can judge.
func (c *Comparison) mostPairs(contest *Contest) int {
	n := len(contest.agents)
	switch {
	case c.best:
		return n*(n-1)/2 + maxFinalists - 1
	case c.ranksByBaseline():
		return n - 1
	}
	return n * (n - 1) / 2
}

// mostGames returns the most games that a setting can take.
func (c *Comparison) mostGames(s *setting) int64 {
	e := c.experiment
	keys, rotated := map[string]bool{}, 0
	for _, i := range s.cells {
		keys[e.Cells[i].Key] = true
		if mirror := e.Cells[i].Mirror; mirror != nil {
			keys[mirror.Key] = true
		} else {
			rotated += c.study.rotationCount(e, i) - 1
		}
	}
	games := int64(len(keys)+rotated) * e.MaxGames
	if !c.best {
		return games
	}
	for _, contest := range s.contests {
		for _, p := range contest.places[0] {
			games += maxFinalists * int64(c.study.rotationCount(e, p.cell)) * finalDeals(e).Len()
		}
	}
	return games
}

// contestsOf sorts a setting's cells into one side's contests.
func (c *Comparison) contestsOf(cells []int, side int) (contests []*Contest) {
	e := c.experiment
	if c.study.HeadToHead {
		for _, cell := range cells {
			contests = append(contests, headToHead(e, cell))
		}
		return contests
	}
	byOpponent := map[string]*Contest{}
	for _, cell := range cells {
		agent := e.Agent(&e.Cells[cell], side)
		if agent.Empty() {
			continue
		}
		others := opponents(e, cell, side)
		key := strings.Join(others, "\x00")
		if byOpponent[key] == nil {
			byOpponent[key] = &Contest{Cell: cell, Side: side, Opponent: strings.Join(others, " + ")}
			contests = append(contests, byOpponent[key])
		}
		contest := byOpponent[key]
		contest.agents = append(contest.agents, agent.Name)
		contest.places = append(contest.places, []place{{cell, side}})
	}
	if c.best && len(contests) > 1 {
		return joinContests(contests)
	}
	return contests
}

// headToHead makes a contest of the agents in one cell. An agent that has several
// sides is judged by its mean over them.
func headToHead(e *experiment.Experiment, cell int) *Contest {
	contest := &Contest{Cell: cell, Opponent: "each other"}
	for side := range e.Game.Sides {
		agent := e.Agent(&e.Cells[cell], side)
		if agent.Empty() {
			continue
		}
		if !slices.Contains(contest.agents, agent.Name) {
			contest.agents = append(contest.agents, agent.Name)
			contest.places = append(contest.places, nil)
		}
		i := slices.Index(contest.agents, agent.Name)
		contest.places[i] = append(contest.places[i], place{cell, side})
	}
	// Differences are taken between sums, so places are repeated until all have as many.
	common := 1
	for slices.ContainsFunc(contest.places, func(places []place) bool { return common%len(places) != 0 }) {
		common++
	}
	for i, places := range contest.places {
		contest.places[i] = slices.Repeat(places, common/len(places))
	}
	return contest
}

// opponents names the agents on a cell's other sides. It leaves out the empty
// seats at the end, since only an earlier one tells two seatings apart.
func opponents(e *experiment.Experiment, cell, side int) (names []string) {
	seated := 0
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

// joinContests makes one contest against all the opponents that every agent meets, or none
// if there is no such opponent.
func joinContests(contests []*Contest) []*Contest {
	var agents []string
	for _, contest := range contests {
		agents = append(agents, contest.agents...)
	}
	agents = words.Distinct(agents)
	whole := study.Filter(contests, func(contest *Contest) bool { return len(contest.agents) >= len(agents) })
	if whole == nil {
		return nil
	}
	placesOf := map[string][]place{}
	for _, contest := range whole {
		for i, agent := range contest.agents {
			placesOf[agent] = append(placesOf[agent], contest.places[i]...)
		}
	}
	joined := &Contest{Cell: contests[0].Cell, Side: contests[0].Side, Opponent: whole[0].Opponent, agents: agents}
	for _, agent := range agents {
		joined.places = append(joined.places, placesOf[agent])
	}
	if len(whole) > 1 {
		joined.Opponent = fmt.Sprintf("%d opponents", len(whole))
	}
	return []*Contest{joined}
}

package study

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/runner"
	"sweep/cmd/sweep/internal/store"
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

// A referee runs one contest. There is one for ranking, and one for --best.
type referee interface {
	// open returns the series to extend by the next look; none once it is decided.
	open() []*series
	// judge follows each look.
	judge()
	// finish fills in the contest. It may play further games.
	finish(job *runner.Job, complete bool) (games int64, err error)
}

// A stage is the contests of one setting.
type stage struct {
	label  string
	cells  []int
	fields []*field
	cross  *CrossTable
}

func planCompare(r *Results) (*Plan, error) {
	e := r.Experiment
	r.Comparison = &Comparison{BothSeats: e.Game.Symmetric}
	groups, labels := group(e, func(axis int) bool { return axis < len(e.GridAxes()) })
	stages, pairs, games := make([]*stage, len(groups)), 0, int64(0)
	for i, cells := range groups {
		stages[i] = &stage{label: labels[i], cells: cells}
		for _, side := range e.Compare.Sides {
			stages[i].fields = append(stages[i].fields, r.fields(labels[i], cells, side)...)
		}
		for _, f := range stages[i].fields {
			if baseline := e.Compare.Baseline; baseline != "" && !r.Best && !slices.Contains(f.agents, baseline) {
				return nil, fmt.Errorf("%s: %s cannot be compared, since the baseline %s does not play there; check zip and where", e.File, e.Describe(f.Cell), baseline)
			}
		}
		stages[i].fields = slices.DeleteFunc(stages[i].fields, func(f *field) bool { return len(f.agents) < 2 })
		for _, f := range stages[i].fields {
			if n := len(f.agents); e.Compare.Baseline != "" && !r.Best {
				pairs += n - 1
			} else {
				pairs += n * (n - 1) / 2
			}
			if r.Best {
				pairs += maxFinalists - 1
			}
		}
		games += r.stageGames(stages[i])
	}
	switch {
	case pairs == 0:
		return nil, errors.New(e.File + ": no two agents of a side meet the same opponent at the same setting, so there is nothing to compare; check zip and where")
	case pairs > maxPairs && !r.Best:
		return nil, fmt.Errorf("%s: there are %d pairs to compare, and the limit is %d; set a baseline under [compare], or use --best", e.File, pairs, maxPairs)
	}
	alpha := (1 - e.Confidence) / float64(pairs)
	return &Plan{
		Games: games, results: r, jobs: len(stages),
		play: func(job *runner.Job, i int) error { return r.playStage(job, stages[i], alpha) },
		finish: func() error {
			for _, s := range stages {
				for _, f := range s.fields {
					if len(f.Differences) > 0 {
						r.Comparison.Contests = append(r.Comparison.Contests, f.Contest)
					}
				}
				if s.cross != nil {
					r.Comparison.CrossTables = append(r.Comparison.CrossTables, s.cross)
				}
			}
			return nil
		},
	}, nil
}

// stageGames returns the most games that a stage can take.
func (r *Results) stageGames(s *stage) int64 {
	e, keys := r.Experiment, map[string]bool{}
	for _, i := range s.cells {
		if keys[e.Cells[i].Key] = true; e.Game.Symmetric {
			keys[e.Cells[i].MirrorKey] = true
		}
	}
	games := int64(len(keys)) * r.Cap()
	for _, f := range s.fields {
		if seats := int64(len(f.cells[0])); r.Best && e.Game.Symmetric {
			games += maxFinalists * 2 * seats * r.finalGames()
		} else if r.Best {
			games += maxFinalists * seats * r.finalGames()
		}
	}
	return games
}

// fields sorts a setting's cells into one side's contests.
func (r *Results) fields(setting string, cells []int, side int) (fields []*field) {
	e := r.Experiment
	if c := &e.Cells[cells[0]]; e.Compare.HeadToHead {
		return []*field{{
			Contest: &Contest{Setting: setting, Cell: cells[0], Opponent: "each other"},
			agents:  []string{e.Agent(c, 0).Name, e.Agent(c, 1).Name}, cells: [][]int{cells, cells}, headToHead: true,
		}}
	}
	byOpponent := map[string]*field{}
	for _, i := range cells {
		others := r.opponents(i, side)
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
	if r.Best && len(fields) > 1 {
		fields = []*field{joinFields(fields)}
	}
	return fields
}

// opponents names the agents on a cell's other sides. It leaves out the empty
// seats at the end, since only an earlier one tells two seatings apart.
func (r *Results) opponents(cell, side int) (names []string) {
	e, seated := r.Experiment, 0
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

func (r *Results) playStage(job *runner.Job, s *stage, alpha float64) error {
	e := r.Experiment
	a := &arena{e: e, seating: map[string]*seating{}}
	var referees []referee
	for _, f := range s.fields {
		if r.Best {
			referees = append(referees, newRace(a, f, alpha, store.Span{After: r.Cap(), Last: r.Cap() + r.finalGames()}))
		} else {
			referees = append(referees, newRanking(a, f, alpha))
		}
	}
	cross := r.newCross(a, s)
	// Every cell plays the first look, even if it is in no contest.
	var everyCell []*seating
	for _, i := range s.cells {
		everyCell = append(everyCell, a.seat(e.Matchup(&e.Cells[i])))
	}
	var used int64
	extra, complete := everyCell, true
	for span := range looks(r.Cap()) {
		var open []*series
		for _, ref := range referees {
			open = append(open, ref.open()...)
		}
		if len(open)+len(extra) == 0 {
			break
		}
		games, missing, err := a.play(job, span, append(open, cross.open(open, extra)...), extra)
		if err != nil {
			return err
		}
		for _, ref := range referees {
			ref.judge()
		}
		if used, extra, complete = used+games, nil, !missing; missing {
			break
		}
	}
	for i, cell := range s.cells {
		r.setRow(cell, &everyCell[i].tally, everyCell[i].stale)
	}
	for _, ref := range referees {
		games, err := ref.finish(job, complete)
		if err != nil {
			return err
		}
		used += games
	}
	job.Spare(r.stageGames(s) - used)
	var err error
	s.cross, err = cross.finish(a)
	return err
}

// entrants returns a series of each agent's own figure.
func (f *field) entrants(a *arena) (own []*series) {
	for agent, cells := range f.cells {
		side := f.Side
		if f.headToHead {
			side = agent
		}
		own = append(own, &series{a: a.newArm(cells, side, a.e.Compare.Measure)})
	}
	return own
}

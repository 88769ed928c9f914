package audit

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
)

// The kinds of test, as audit.csv names them.
const (
	asGiven      = "as_given"
	level        = "level"
	bestResponse = "best_response"
	step         = "step"
	without      = "without"
)

// A test is one line-up of agents in a cell, and a row of audit.csv.
type test struct {
	cell    *experiment.Cell
	kind    string
	rung    int    // from 1, or 0 as given
	denied  string // a kind of move
	setting experiment.Setting
	// The test measures how the score of each of the sides differs from what it is in base.
	sides []int
	base  *test

	lineup  *experiment.Invented // shared by the tests that play the same games
	changes []change             // for each of the sides, once there are games
}

// newCell lists a cell's tests, as given first.
func (s *Study) newCell(e *experiment.Experiment, c *experiment.Cell) *Cell {
	given := &test{cell: c, kind: asGiven, setting: e.Setting(c)}
	var climbers []int
	for side, l := range s.Ladders {
		if len(l.Rungs) > 0 && !e.Agent(c, side).Empty() {
			climbers = append(climbers, side)
		}
	}

	var levels []*test
	for rung := 1; rung <= s.rungs(); rung++ {
		t := &test{cell: c, kind: level, rung: rung, setting: given.setting, sides: []int{e.Side}, base: given}
		for _, side := range climbers {
			t.setting = seat(t.setting, side, s.Ladders[side].rung(rung))
		}
		levels = append(levels, t)
	}
	top := levels[len(levels)-1]
	top.sides = judgedSides(e, c)

	var responses, steps, denials, lastSteps []*test
	for _, side := range climbers {
		l := s.Ladders[side]
		last := given.reseated(bestResponse, top.rung, side, l.rung(top.rung))
		responses = append(responses, last)
		for rung := 2; rung <= len(l.Rungs); rung++ {
			last = levels[rung-2].reseated(step, rung, side, l.rung(rung))
			steps = append(steps, last)
		}
		lastSteps = append(lastSteps, last)
		for _, agent := range l.Denied {
			t := top.reseated(without, top.rung, side, agent)
			t.denied = agent.Params.Text(withoutParam)
			denials = append(denials, t)
		}
	}
	tests := slices.Concat([]*test{given}, levels, responses, steps, denials)
	return &Cell{Number: c.Number, tests: tests, given: given, top: top, lastSteps: lastSteps}
}

func (c *Cell) testsOf(kind string) []*test {
	return slices.DeleteFunc(slices.Clone(c.tests), func(t *test) bool { return t.kind != kind })
}

// distinctTests returns the tests of one side, without those that change nothing or repeat
// another. On a ladder that starts with the agents given, a step can be a best response.
func (c *Cell) distinctTests() (tests []*test) {
	seen := map[contrast]bool{}
	for _, t := range slices.Concat(c.testsOf(bestResponse), c.testsOf(step), c.testsOf(without)) {
		if measured := t.contrast(t.sides[0]); measured.to != measured.from && !seen[measured] {
			seen[measured] = true
			tests = append(tests, t)
		}
	}
	return tests
}

func changesOf(tests []*test) (changes []change) {
	for _, t := range tests {
		changes = append(changes, t.changes...)
	}
	return changes
}

// label names a test for people.
func (t *test) label() string {
	switch t.kind {
	case level:
		return fmt.Sprint("level ", t.rung)
	case step:
		return fmt.Sprint("step to ", t.rung)
	case without:
		return "without " + t.denied
	}
	return strings.ReplaceAll(t.kind, "_", " ")
}

// agentChange words a test of one side, as in "textbook to hunter".
func (t *test) agentChange() string {
	side := t.sides[0]
	return t.base.setting.Agents[side].Name + " to " + t.setting.Agents[side].Name
}

// reseated returns the test of what one side gains by another agent.
func (t *test) reseated(kind string, rung, side int, agent experiment.AgentSpec) *test {
	return &test{cell: t.cell, kind: kind, rung: rung, setting: seat(t.setting, side, agent), sides: []int{side}, base: t}
}

func seat(s experiment.Setting, side int, agent experiment.AgentSpec) experiment.Setting {
	s.Agents = slices.Clone(s.Agents)
	s.Agents[side] = agent
	return s
}

// judgedSides returns the sides whose scores must hold in a cell.
func judgedSides(e *experiment.Experiment, c *experiment.Cell) (sides []int) {
	if !e.JudgesEverySeat(c) {
		return []int{e.Side}
	}
	for side := range e.Game.Sides {
		if !e.Agent(c, side).Empty() {
			sides = append(sides, side)
		}
	}
	return sides
}

// agentNames words who plays, as in "hunter v sentinel", or "search" if that is everyone.
func agentNames(s experiment.Setting) string {
	var names []string
	for _, agent := range s.Agents {
		if !agent.Empty() {
			names = append(names, agent.Name)
		}
	}
	if slices.Min(names) == slices.Max(names) {
		return names[0]
	}
	return strings.Join(names, " v ")
}

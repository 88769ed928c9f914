package study

import (
	"fmt"

	"sweep/cmd/sweep/internal/model/experiment"
)

// A Rotation is one way to seat a cell's agents.
type Rotation struct {
	Scenario *experiment.Scenario
	// SeatOf has, for each side, the seat that its agent takes.
	SeatOf []int
	// Cell is the number by which it is replayed, with --swap if it is Swapped.
	Cell    int
	Swapped bool
}

// Rotate returns a copy of some seats' occupants, each moved on by so many seats.
func Rotate[S ~[]T, T any](seated S, steps int) S {
	rotated := make(S, len(seated))
	for seat, occupant := range seated {
		rotated[(seat+steps)%len(seated)] = occupant
	}
	return rotated
}

// RotatedSetting returns a cell's setting with each agent moved on by so many seats, and for
// each side the seat that its agent takes. Empty seats stay empty.
func RotatedSetting(e *experiment.Experiment, c *experiment.Cell, steps int) (_ experiment.Setting, seatOf []int) {
	var taken []int
	for side := range e.Game.Sides {
		seatOf = append(seatOf, side)
		if !e.Agent(c, side).Empty() {
			taken = append(taken, side)
		}
	}
	setting := e.Setting(c)
	for i, side := range Rotate(taken, steps) {
		seatOf[side] = taken[i]
		setting.Agents[taken[i]] = *e.Agent(c, side)
	}
	return setting, seatOf
}

// Unrotated returns a listed cell with its agents in their own seats.
func (ev *Evaluator) Unrotated(cell int) Rotation {
	e := ev.Experiment
	own := Rotation{Scenario: e.Scenario(&e.Cells[cell]), Cell: e.Cells[cell].Number}
	for side := range e.Game.Sides {
		own.SeatOf = append(own.SeatOf, side)
	}
	return own
}

// Rotations returns the seatings in which each of a listed cell's agents takes every seat
// once, its own first. It invents a cell for each of the others, unless the cell has a Mirror.
func (ev *Evaluator) Rotations(cell int) ([]Rotation, error) {
	e := ev.Experiment
	c := &e.Cells[cell]
	all := []Rotation{ev.Unrotated(cell)}
	if c.Mirror != nil {
		return append(all, Rotation{Scenario: e.Mirror(c), SeatOf: []int{1, 0}, Cell: c.Number, Swapped: true}), nil
	}
	for steps := 1; steps < e.Seats(c); steps++ {
		setting, seatOf := RotatedSetting(e, c, steps)
		invented, err := ev.Invent(setting)
		if err != nil {
			return nil, err
		}
		if invented.Refusal != "" {
			return nil, fmt.Errorf("%s cannot be played with its seats rotated: %s", e.Describe(cell), invented.Refusal)
		}
		all = append(all, Rotation{Scenario: ev.Scenario(invented), SeatOf: seatOf, Cell: invented.Number})
	}
	return all, nil
}

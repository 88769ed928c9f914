package engine

import (
	"errors"
	"slices"
	"strconv"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/sim"
	"sweep/sim/turn"
)

// A person takes one side of the games that a Worker opens.
type person struct {
	side int
	move sim.Remote
}

// OpenFor is [Worker.Open], with a person in place of one side's agent.
func (w *Worker) OpenFor(m *experiment.Scenario, side int, move sim.Remote) (Engine, error) {
	if m.External != nil && m.External.Command.Once {
		return nil, errors.New(`a game with protocol = "once" never asks for a move, so nobody can take a seat`)
	}
	played := *m
	played.Agents = slices.Clone(m.Agents)
	played.Agents[side] = experiment.AgentSpec{Policy: experiment.UnnamedPolicy}
	w.person = &person{side: side, move: move}
	return w.Open(&played)
}

// choose is the Person of an external game's seat.
func (p *person) choose(position string, moves []string) (int, error) {
	index, err := p.move(turn.Menu(position, moves))
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(string(index))
}

package turn

import (
	"embed"
	"encoding/json"
	"fmt"
	"slices"

	"sweep/sim"
)

// source has the files that decide how a game is played. The others only show it.
//
//go:embed game.go rules.go
var source embed.FS

// A View is what the mover's agent is handed. It must not be changed.
type View[V any, M comparable] struct {
	Known V   // what the side knows
	Moves []M // its legal moves
}

// MarshalJSON writes Known alone, since a bot is sent the moves apart.
func (v *View[V, M]) MarshalJSON() ([]byte, error) { return json.Marshal(&v.Known) }

// Game returns the game that the rules describe, for sim.Bind. It panics if
// they lack a function that they need.
func (r *Rules[S, V, M]) Game() sim.Game[View[V, M], M] {
	if err := r.check(); err != nil {
		panic(fmt.Sprintf("turn.Rules of %q: %v", r.Name, err))
	}
	info := r.Info
	info.Hides = r.View != nil
	return sim.Game[View[V, M], M]{
		Info:   info,
		New:    r.newLoop,
		Moves:  func(view *View[V, M], buf []M) []M { return append(buf, view.Moves...) },
		Prompt: r.prompt,
		Parse:  parse[V, M],
		Source: sim.JoinSources(r.Source, source),
	}
}

// A table is where one cell's games are played, one after another.
type table[S, V any, M comparable] struct {
	rules *Rules[S, V, M]
	setup Setup
	state S
	view  View[V, M]
	moves []M // of the turn in hand, by side
}

func (r *Rules[S, V, M]) newLoop(settings sim.Values) (sim.Loop[View[V, M], M], error) {
	if r.Validate != nil {
		if err := r.Validate(settings); err != nil {
			return nil, err
		}
	}
	t := &table[S, V, M]{rules: r, setup: Setup{Settings: settings}, moves: make([]M, len(r.Sides))}
	return t.play, nil
}

func (t *table[S, V, M]) play(p *sim.Play[View[V, M], M]) sim.Result {
	rules, state := t.rules, &t.state
	t.setup.Seated, t.setup.Rand = p.Seated, p.Rand
	rules.Start(state, &t.setup)
	if p.Story != nil && rules.TellStart != nil {
		rules.TellStart(state, p.Story)
	}
	if p.Recording() {
		p.Record(t.startFrame())
	}
	for {
		if result, over := rules.Result(state); over {
			if rules.Measure != nil {
				rules.Measure(state, p.Metrics)
			}
			if p.Story != nil && rules.TellEnd != nil {
				rules.TellEnd(state, p.Story)
			}
			return result
		}
		t.playTurn(p)
	}
}

func (t *table[S, V, M]) playTurn(p *sim.Play[View[V, M], M]) {
	rules, state := t.rules, &t.state
	movers := rules.ToMove(state)
	if movers == 0 || movers&^p.Seated != 0 {
		panic(rules.strayMover(state))
	}
	for side := range t.moves {
		if movers.Has(side) {
			t.moves[side] = t.ask(p, side)
		}
	}
	rules.ApplyTurn(state, movers, t.moves, p.Rand)
	for side, move := range t.moves {
		if movers.Has(side) && p.Story != nil && rules.TellMove != nil {
			rules.TellMove(state, side, move, p.Story)
		}
		if movers.Has(side) && p.Recording() {
			p.Record(t.moveFrame(side, move))
		}
	}
}

func (r *Rules[S, V, M]) strayMover(state *S) string {
	if r.AtOnce != nil {
		return fmt.Sprintf("Movers returned the set %08b, which must be of sides that are playing, and not empty", r.AtOnce.Movers(state))
	}
	return fmt.Sprintf("Mover returned side %d, and no such side is playing", r.Mover(state))
}

// ask gets a legal move from a side.
func (t *table[S, V, M]) ask(p *sim.Play[View[V, M], M], side int) M {
	t.view.Moves = t.rules.MovesOf(&t.state, side, t.view.Moves[:0])
	if len(t.view.Moves) == 0 {
		panic(fmt.Sprintf("%s has no legal move, yet the game is not over; give it a move that passes", t.rules.Sides[side].Name))
	}
	t.rules.See(&t.state, side, &t.view.Known)
	move := p.Agents[side].Act(&t.view)
	if !slices.Contains(t.view.Moves, move) {
		p.Illegal(side, move)
	}
	return move
}

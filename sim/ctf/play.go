package ctf

import "sweep/sim"

// An outcome is what came of a move.
type outcome uint8

const (
	done outcome = iota // a pass, a raised shield or an ordinary walk
	missed
	blocked
	killed
	tookFlag // a walk onto the flag, by either side
	illegal
)

// play is the game's sim.Loop.
func (p *position) play(game *sim.Play[View, Move]) sim.Result {
	p.deal(game.Rand)
	if game.Recording() {
		game.Record(p.startFrame())
	}
	return p.playOn(game)
}

// playOn plays from the start of the next turn to the end of the game.
func (p *position) playOn(game *sim.Play[View, Move]) sim.Result {
	agents := [2]func(*View) Move{game.Agents[Attacker].Act, game.Agents[Defender].Act}
	for p.turn < p.turnLimit {
		p.turn++
		game.Metrics[turnsMetric]++
		for me := range Piece(pieceCount) {
			if p.alive&only(me) == 0 {
				continue
			}
			p.turnTo(me)
			move := agents[me.Side()](&p.view)
			result := p.apply(move)
			if result != done || game.Recording() {
				p.note(game, move, result)
				if result == tookFlag && me.Side() == Attacker {
					return sim.Result{End: captured, Winners: sim.Only(Attacker)}
				}
			}
			if p.armed == 0 && p.holder != 0 {
				return sim.Result{End: outOfAmmo, Winners: sim.Only(Defender)}
			}
		}
	}
	return sim.Result{End: timeout, Winners: sim.Only(Defender)}
}

// note counts and records a move, or abandons the game if it was illegal.
func (p *position) note(game *sim.Play[View, Move], move Move, result outcome) {
	switch result {
	case illegal:
		game.Illegal(p.me.Side(), move)
	case blocked:
		game.Metrics[blocksMetric]++
	case killed:
		game.Metrics[killsMetric]++
	}
	if move.Action == Shoot {
		game.Metrics[shotsMetric]++
	}
	if game.Recording() {
		game.Record(p.moveFrame(move, result))
	}
}

// apply makes a move for the piece that turnTo named. An illegal move changes
// nothing.
func (p *position) apply(move Move) outcome {
	me := p.me & 7
	switch move.Action {
	case Walk:
		step := move.To.minus(p.here)
		if p.walks&spotOf(step) == 0 {
			return illegal
		}
		p.shift(me, step)
		p.shield[me] = Lowered
		if offsetOf(step) != lane(p.offsets, flagLane) {
			return done
		}
		p.put(flagLane, Square{absent, absent})
		p.holder = only(me)
		return tookFlag
	case Shoot:
		return p.shoot(move.To)
	case Shield:
		if me.Side() != Defender || p.stock[me] == 0 || move.Facing < North || move.Facing > West {
			return illegal
		}
		p.shield[me] = move.Facing
		return done
	case Pass:
		return done
	}
	return illegal
}

func (p *position) shoot(at Square) outcome {
	if p.shots()&spotOf(at.minus(p.here)) == 0 {
		return illegal
	}
	if p.stock[p.me]--; p.stock[p.me] == 0 {
		p.armed &^= only(p.me)
	}
	for target := range (p.seen & Defenders).All() {
		if p.at(target) != at {
			continue
		}
		covered := p.shield[target].Covers(at, p.here)
		p.shield[target] = Lowered
		if covered {
			p.stock[target]--
			return blocked
		}
		p.alive &^= only(target)
		p.put(target, Square{absent, absent})
		if p.holder.Has(target) {
			p.holder = 0
			p.put(flagLane, at)
		}
		return killed
	}
	return missed
}

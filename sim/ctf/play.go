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
)

// play is the game's sim.Loop.
func (p *position) play(game *sim.Play[View, Move]) sim.Result {
	p.deal(game.Rand)
	if game.Resume(&p.fork) {
		return p.resume(game)
	}
	if game.Story != nil {
		p.tellDeal(game.Story)
	}
	if game.Recording() {
		game.Record(p.startFrame())
	}
	return p.playOn(game)
}

// playOn plays from the first move of a turn to the end of the game.
//
// Each side's agent is called from a line of its own, which makes the target of
// that call easy to predict.
func (p *position) playOn(game *sim.Play[View, Move]) sim.Result {
	p.game = game
	attack, defend := game.Agents[Attacker].Act, game.Agents[Defender].Act
	timeUp := sim.Result{End: timeout, Winners: sim.Only(Defender)}
	for p.turn < p.turnLimit {
		game.CouldEnd(p.turn, timeUp)
		p.turn++
		game.Metrics[turnsMetric]++
		for i := 0; i < pieceCount; i += 2 {
			p.turnTo(&p.pieces[i])
			if p.apply(attack(&p.view)) {
				return p.result()
			}
			if defender := &p.pieces[i+1]; p.alive&defender.bit != 0 {
				p.turnTo(defender)
				if p.apply(defend(&p.view)) {
					return p.result()
				}
			}
		}
	}
	return timeUp
}

// result says how a game ended before its turn limit.
func (p *position) result() sim.Result {
	if p.captured() {
		return sim.Result{End: captured, Winners: sim.Only(Attacker)}
	}
	return sim.Result{End: outOfAmmo, Winners: sim.Only(Defender)}
}

// apply makes a move for the piece that turnTo named, and reports whether that
// ends the game. Most moves are legal walks that miss the flag, and they take a
// short path with no call in it.
func (p *position) apply(move Move) (over bool) {
	step := move.To.minus(p.mover.at)
	to := offsetOf(step)
	if move.Action != Walk || !inWindow(step) || p.walks&spot[to] == 0 || to == lane(p.offsets, flagLane) || p.game.Recording() {
		return p.applyAny(move)
	}
	p.walk(move.To)
	return p.outOfAmmo()
}

func (p *position) applyAny(move Move) (over bool) {
	me := p.mover
	from, result := me.at, done
	switch to := spotOf(move.To.minus(from)); {
	case move.Action == Walk && p.walks&to != 0:
		p.walk(move.To)
		if p.lanes.at(flagLane) == move.To {
			p.lanes.put(flagLane, Square{absent, absent})
			p.holder, result = me.bit, tookFlag
		}
	case move.Action == Shoot && p.shots()&to != 0:
		result = p.shoot(move.To)
	case move.Action == Shield && p.canShield() && move.Facing >= North && move.Facing <= West:
		me.shield = move.Facing
	case move.Action != Pass:
		p.game.Illegal(me.id.Side(), move)
	}
	if result != done && p.game.Story != nil {
		p.tellMove(p.game.Story, move, result)
	}
	if move.Action == Shoot && p.game.Sharing() {
		p.offerFork()
	}
	if p.game.Recording() {
		p.game.Record(p.moveFrame(from, move, result))
	}
	return p.captured() || p.outOfAmmo()
}

func (p *position) captured() bool { return p.holder&Attackers != 0 }

func (p *position) outOfAmmo() bool { return p.armed == 0 && p.holder != 0 }

func (p *position) walk(to Square) {
	me := p.mover
	p.lanes.shift(me.lane, to.minus(me.at))
	me.at, me.shield = to, Lowered
}

func (p *position) canShield() bool { return p.mover.id.Side() == Defender && p.mover.stock > 0 }

func (p *position) shoot(at Square) outcome {
	p.game.Metrics[shotsMetric]++
	p.mover.stock--
	if p.mover.stock == 0 {
		p.armed &^= p.mover.bit
	}
	for id := range (p.seen & Defenders).All() {
		if target := &p.pieces[id]; target.at == at {
			return p.hit(target)
		}
	}
	return missed
}

func (p *position) hit(target *pieceState) outcome {
	if target.shield.Covers(target.at, p.mover.at) {
		p.game.Metrics[blocksMetric]++
		target.shield = Lowered
		target.stock--
		return blocked
	}
	p.game.Metrics[killsMetric]++
	p.alive &^= target.bit
	p.lanes.put(target.id, Square{absent, absent})
	if p.holder == target.bit {
		p.holder = 0
		p.lanes.put(flagLane, target.at)
	}
	return killed
}

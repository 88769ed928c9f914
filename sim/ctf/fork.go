package ctf

import "sweep/sim"

// offerFork follows each shot of a shared game, since only a shot draws on a stock.
// It notes the layout, with the shooter as its mover and with stocks that count what
// has been spent.
func (p *position) offerFork() {
	l := &p.fork
	l.Turn, l.Mover, l.Alive, l.Holder, l.Flag = p.turn, p.mover.id, p.alive, p.holder, p.lanes.at(flagLane)
	for id := range p.alive.All() {
		piece := &p.pieces[id]
		l.At[id], l.Stock[id], l.Facing[id] = piece.at, p.stocks[id]-piece.stock, piece.shield
		p.game.Used(int(id), l.Stock[id])
	}
	p.game.CouldFork()
}

// resume plays on from a fork, with this cell's stocks. The walls are those of the deal.
func (p *position) resume(game *sim.Play[View, Move]) sim.Result {
	p.game = game
	for id, full := range &p.stocks {
		p.fork.Stock[id] = full - p.fork.Stock[id]
	}
	p.lay(&p.fork)
	if p.outOfAmmo() {
		return p.result()
	}
	for id := p.mover.id + 1; id < pieceCount; id++ {
		if !p.alive.Has(id) {
			continue
		}
		p.turnTo(&p.pieces[id])
		if p.apply(game.Agents[id.Side()].Act(&p.view)) {
			return p.result()
		}
	}
	return p.playOn(game)
}

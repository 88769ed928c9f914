package battleship

import "sweep/sim"

// A state is one cell's settings and the game in progress. The placer's marks
// are the secret: Intact where there is a ship, and Unshot where there is none.
type state struct {
	shooter, placer View

	fleet   []int
	squares int    // that the fleet covers
	pinned  []Ship // nil unless there is a layout

	shipAt grid[uint16]        // an index into fleet, where there is a ship
	unhit  [gridMask + 1]uint8 // squares left of each ship, as of shooter.seenIntact
}

func newLoop(settings sim.Values) (sim.Loop[View, Move], error) {
	size, ammo, fleet := settings.Int("board_size"), settings.Int("ammo"), Fleet(settings)
	pinned, err := parseLayout(settings.Text("layout"), size)
	if err != nil {
		return nil, &sim.ParamError{Name: "layout", Err: err}
	}
	if pinned == nil {
		if err := checkFit(fleet, size); err != nil {
			return nil, err
		}
	}
	s := &state{fleet: fleet, squares: total(fleet), pinned: pinned}
	s.shooter.init(size, ammo, fleet)
	s.placer.init(size, ammo, fleet)
	s.shooter.catchUp = s.answerHits
	return s.play, nil
}

func (s *state) play(p *sim.Play[View, Move]) sim.Result {
	s.hideFleet(p)
	v := &s.shooter
	v.clearBoard()
	v.ammoLeft, v.wasted, v.intact, v.seenIntact = v.ammo, 0, s.squares, newGame
	act := p.Agents[shooter].Act
	switch {
	case p.Recording():
		s.fire(p, func(v *View) Move {
			p.Record(s.frame())
			return act(v)
		})
		p.Record(s.frame())
	case p.Story != nil:
		s.fireAndTell(p, act)
	case p.Sharing():
		s.fire(p, func(v *View) Move {
			p.CouldEnd(v.Shots(), s.score(p))
			return act(v)
		})
	default:
		s.fire(p, act)
	}
	return s.score(p)
}

// score sets the metrics, and returns the result, of a game that ends now.
func (s *state) score(p *sim.Play[View, Move]) sim.Result {
	v := &s.shooter
	squares := v.size * v.size
	p.Metrics[metricShots] = int64(v.Shots())
	p.Metrics[metricWasted] = int64(v.wasted)
	p.Metrics[metricBoardPct] = int64(uint32(100*100*v.Shots()+squares/2) / uint32(squares))
	if v.intact > 0 {
		p.Metrics[metricKills] = int64(len(v.Ships()))
		return sim.Result{End: endOutOfAmmo, Winners: sim.Only(placer)}
	}
	p.Metrics[metricKills] = int64(len(s.fleet))
	return sim.Result{End: endSunk, Winners: sim.Only(shooter)}
}

// hideFleet takes each ship's place from the layout, or else from the placer.
func (s *state) hideFleet(p *sim.Play[View, Move]) {
	v, act := &s.placer, p.Agents[placer].Act
	v.clearBoard()
	for n, length := range s.fleet {
		v.next = length
		var move Move
		if s.pinned != nil {
			move = Move{s.pinned[n].At, s.pinned[n].Heading}
		} else {
			move = act(v)
		}
		if !s.lay(Ship{move.At, move.Heading, length}) {
			p.Illegal(placer, move)
		}
	}
}

// lay puts the next ship on the board, and reports what [View.CanPlace] would
// have. A ship that leaves the board meets an OffBoard mark on its way.
func (s *state) lay(ship Ship) bool {
	v := &s.placer
	if !ship.At.inGrid() || !ship.Heading.valid() {
		return false
	}
	n := len(v.ships)
	v.ships = v.ships[:n+1]
	v.ships[n] = ship
	i, step := ship.At.index(), ship.Heading.step()
	for range ship.Length {
		i &= gridMask
		if v.marks[i] != Unshot {
			return false
		}
		v.marks[i], s.shipAt[i] = Intact, uint16(n)
		i += step
	}
	return true
}

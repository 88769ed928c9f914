package battleship

import (
	"slices"

	"sweep/sim"
)

// A state is one cell's settings and the game in progress. The views are
// separate objects, so nothing leads from the shooter's to the secret.
type state struct {
	size   int
	ammo   int
	fleet  []int
	pinned []Ship // nil unless there is a layout

	ships  []Ship
	unhit  []int16      // squares left of each ship
	shipAt grid[uint16] // 1 + an index into ships, or 0 for water

	shooter, placer *View
}

func newLoop(settings sim.Values) (sim.Loop[View, Move], error) {
	s := &state{size: settings.Int("board_size"), ammo: settings.Int("ammo"), fleet: Fleet(settings)}
	var err error
	if s.pinned, err = parseLayout(settings.Text("layout"), s.size); err != nil {
		return nil, &sim.ParamError{Name: "layout", Err: err}
	}
	if s.pinned == nil {
		if err := checkFit(s.fleet, s.size); err != nil {
			return nil, err
		}
	}
	s.ships, s.unhit = make([]Ship, len(s.fleet)), make([]int16, len(s.fleet))
	s.shooter, s.placer = newView(s.size, s.ammo, s.fleet), newView(s.size, s.ammo, s.fleet)
	return s.play, nil
}

func (s *state) play(p *sim.Play[View, Move]) sim.Result {
	s.hideFleet(p)
	v, act, recording := s.shooter, p.Agents[shooter].Act, p.Recording()
	v.reset(s.fleet)
	if recording {
		p.Record(s.startFrame())
	}
	for v.shots < s.ammo && len(v.afloat) > 0 {
		move := act(v)
		if move.Heading != 0 {
			p.Illegal(shooter, move)
		}
		v.shots++
		v.last = move.At
		switch i := move.At.index(); {
		case !move.At.within(s.size):
			v.answer = Invalid
			p.Metrics[metricWasted]++
		case v.marks[i] != Unshot:
			v.answer = Duplicate
			p.Metrics[metricWasted]++
		case s.shipAt[i] == 0:
			v.answer, v.marks[i] = Miss, Missed
		default:
			v.answer, v.marks[i] = Hit, OpenHit
			v.open = append(v.open, move.At)
			n := s.shipAt[i] - 1
			if s.unhit[n]--; s.unhit[n] == 0 {
				v.sink(s.ships[n])
			}
		}
		if recording {
			p.Record(s.shotFrame())
		}
	}
	squares := s.size * s.size
	p.Metrics[metricShots] = int64(v.shots)
	p.Metrics[metricKills] = int64(len(v.ships))
	p.Metrics[metricBoardPct] = int64((100*100*v.shots + squares/2) / squares)
	if len(v.afloat) > 0 {
		return sim.Result{End: endOutOfAmmo, Winners: sim.Only(placer)}
	}
	return sim.Result{End: endSunk, Winners: sim.Only(shooter)}
}

// hideFleet takes each ship's place from the layout, or else from the placer.
func (s *state) hideFleet(p *sim.Play[View, Move]) {
	v := s.placer
	v.reset(s.fleet)
	clear(s.shipAt[:s.size*stride])
	for n, length := range s.fleet {
		var ship Ship
		if s.pinned != nil {
			ship = s.pinned[n]
		} else {
			v.next = length
			move := p.Agents[placer].Act(v)
			if !v.CanPlace(move) {
				p.Illegal(placer, move)
			}
			ship = Ship{move.At, move.Heading, length}
		}
		for k := range length {
			i := ship.Square(k).index()
			v.marks[i], s.shipAt[i] = Intact, uint16(n+1)
		}
		s.ships[n], s.unhit[n] = ship, int16(length)
		v.ships = append(v.ships, ship)
	}
}

// sink reveals a ship whose last square has just been hit.
func (v *View) sink(ship Ship) {
	v.answer = Kill
	v.ships = append(v.ships, ship)
	for i := range ship.Length {
		v.marks[ship.Square(i).index()] = Sunk
	}
	n := slices.Index(v.afloat, ship.Length)
	v.afloat = slices.Delete(v.afloat, n, n+1)
	v.open = slices.DeleteFunc(v.open, func(s Square) bool { return v.marks[s.index()] == Sunk })
}

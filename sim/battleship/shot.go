package battleship

import "sweep/sim"

// fire takes shots until the fleet is sunk or the ammo is spent.
//
// Whether a shot hits cannot be predicted, so nothing here branches on it: the
// marks are numbered so that a shot is a sum, and kills are left to answerHits.
func (s *state) fire(p *sim.Play[View, Move], act func(*View) Move) {
	for {
		move := act(&s.shooter)
		v, row, col := &s.shooter, uint(move.At.Row), uint(move.At.Col)
		if move.Heading != 0 || row >= stride || col >= stride {
			s.waste(p, move)
		} else if i := row*stride + col; v.marks[i] != Unshot {
			s.waste(p, Move{At: squareAt(uint16(i))})
		} else {
			hit := s.placer.marks[i]
			ammo, intact := v.ammoLeft-1, v.intact-int(hit)
			v.ammoLeft, v.intact = ammo, intact
			v.log[ammo&gridMask], v.marks[i] = uint16(i), Missed+hit
			if intact == 0 || ammo == 0 {
				return
			}
			continue
		}
		if v.ammoLeft == 0 {
			return
		}
	}
}

func (s *state) waste(p *sim.Play[View, Move], move Move) {
	if move.Heading != 0 {
		p.Illegal(shooter, move)
	}
	v := &s.shooter
	v.refresh() // so that the log need only hold a shot for each square
	v.ammoLeft--
	v.wasted++
	v.log[v.ammoLeft&gridMask], v.wasteAt = wastedShot, move.At
}

// newGame is the value of View.seenIntact while the lists are of the game before.
const newGame = -1

// answerHits brings the shooter's view up to date.
func (s *state) answerHits() {
	v := &s.shooter
	if v.seenIntact == newGame {
		v.seenIntact, v.open, v.afloat = s.squares, v.open[:0], v.afloat[:len(s.fleet)]
		for n, length := range s.fleet {
			v.afloat[n], s.unhit[n] = length, uint8(length)
		}
	}
	// Go back through the log to the oldest hit not yet seen, and then forward.
	shot := v.ammoLeft
	for unseen := v.seenIntact - v.intact; unseen > 0; shot++ {
		unseen -= int(s.placer.marks[v.log[shot&gridMask]&gridMask])
	}
	v.seenIntact = v.intact
	for shot--; shot >= v.ammoLeft; shot-- {
		i := v.log[shot&gridMask] & gridMask
		if v.marks[i] == Missed {
			continue
		}
		n := s.shipAt[i] & gridMask
		s.unhit[n]--
		if s.unhit[n] == 0 {
			s.reveal(s.placer.ships[n])
		} else {
			v.open = v.open[:len(v.open)+1]
			v.open[len(v.open)-1] = squareAt(i)
		}
	}
}

// reveal shows the shooter a ship that it has just sunk.
func (s *state) reveal(ship Ship) {
	v := &s.shooter
	v.ships = append(v.ships, ship)
	i, step := ship.At.index(), ship.Heading.step()
	last := i + (ship.Length-1)*step
	// Running as long for every ship makes the end of this loop predictable.
	for range s.fleet[0] {
		v.marks[min(i, last)&gridMask] = Sunk
		i += step
	}

	// The lengths are in falling order, so those from the ship's own on move up.
	afloat := v.afloat
	for k, next := range afloat[1:] {
		length := afloat[k]
		if length <= ship.Length {
			length = next
		}
		afloat[k] = length
	}
	v.afloat = afloat[:len(afloat)-1]

	kept := 0
	if len(v.open) >= ship.Length { // some of them are on other ships
		for _, hit := range v.open {
			if v.marks[hit.index()] == OpenHit {
				v.open[kept] = hit
				kept++
			}
		}
	}
	v.open = v.open[:kept]
}

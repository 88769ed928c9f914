package battleship

import "sweep/sim"

// fire takes from one to the given number of shots, and stops when the fleet is sunk.
//
// Whether a shot hits cannot be predicted, so nothing here branches on it: the
// marks are numbered so that a shot is a sum, and kills are left to answerHits.
func (s *state) fire(p *sim.Play[View, Move], shots int) {
	act := p.Agents[shooter].Act
	for s.stopAt = s.shooter.fresh + shots; ; {
		move := act(&s.shooter)
		v, row, col := &s.shooter, uint(move.At.Row), uint(move.At.Col)
		if move.Heading != 0 || row >= stride || col >= stride {
			s.waste(p, move)
		} else if i := row*stride + col; v.marks[i] != Unshot {
			s.waste(p, Move{At: squareAt(uint16(i))})
		} else {
			hit, n := s.placer.marks[i], v.fresh
			v.marks[i], v.log[n&gridMask], v.fresh = Missed+hit, uint16(i), n+1
			if v.hits += int(hit); v.hits == s.squares || n+1 == s.stopAt {
				return
			}
			continue
		}
		if v.fresh == s.stopAt {
			return
		}
	}
}

func (s *state) waste(p *sim.Play[View, Move], move Move) {
	if move.Heading != 0 {
		p.Illegal(shooter, move)
	}
	v := &s.shooter
	v.wasted++
	v.wasteAt, v.wasteShot = move.At, v.Shots()
	s.stopAt--
}

// newGame is the value of View.seenHits while the lists are of the game before.
const newGame = -1

// answerHits brings the shooter's view up to date.
func (s *state) answerHits() {
	v := &s.shooter
	if v.seenHits == newGame {
		v.seenHits, v.open, v.afloat = 0, v.open[:0], v.afloat[:len(s.fleet)]
		for n, length := range s.fleet {
			v.afloat[n], s.unhit[n] = length, length
		}
	}
	shot := v.fresh
	for ; v.seenHits < v.hits; v.seenHits += int(s.placer.marks[v.log[shot&gridMask]&gridMask]) {
		shot--
	}
	for ; shot < v.fresh; shot++ {
		i := v.log[shot&gridMask] & gridMask
		if v.marks[i] == Missed {
			continue
		}
		n := s.shipAt[i]
		if s.unhit[n]--; s.unhit[n] == 0 {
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

package battleshipagent

import (
	"embed"

	"sweep/sim"
	"sweep/sim/battleship"
)

//go:embed density.go agent.go finish.go
var densitySource embed.FS

// Density fires where the most placements of the ships afloat overlap.
//
// A placement is possible if it covers no miss and no sunk ship. With no open
// hit, Density fires at the square that the most of them cover. Otherwise it steps
// from each open hit in each direction, across open hits, to an unshot square.
// That square scores for every placement that covers both it and the hit: 1 if
// they are neighbours, and 16 times as much for each further step, up to five.
// Ties go to the square that more placements cover in all, and then to the first
// in reading order.
var Density = shooter("density", "fires where the most possible placements of the ships afloat overlap", densitySource, newDensity)

const (
	stepBonusBits = 4
	maxBonusSteps = 5
)

// The trick is that no placement is ever listed. How many cover a square along
// one axis depends only on its room: the squares free before it and after it. So
// each square keeps its room, which a miss changes along one row and one column
// only, and a table turns room into a count, which only a kill changes.
type density struct {
	size  int
	now   survey
	start *survey

	scores [squareMask + 1]uint64 // of the squares next to open hits; zero between moves
	scored []uint16               // room for a list of those squares
}

// A survey's squares are numbered in reading order.
type survey struct {
	rooms  [2][squareMask + 1]room // across, then down
	ranks  [squareMask + 1]rank
	counts [blocked + 1]rank // of placements, by room, with no square's number
}

// A room is the squares free before, times roomRadix, plus those free after.
type room uint16

const (
	roomRadix = 32
	blocked   = roomRadix*roomRadix - 1 // the room of a miss or a sunk square: its count is 0
)

// A rank is a count of placements above a square's number. The number is inverted,
// so that one max finds the highest count and the first square to have it.
type rank uint32

const (
	squareBits = 10
	squareMask = 1<<squareBits - 1 // also stands in for the bounds check
	rankBits   = squareBits + 11   // a fleet has at most 2 × 26² placements on a square
)

// covering returns the number of ways for a ship to cover a square, given the room
// around the square and how much longer the ship is.
func covering(longer, before, after int) int {
	return max(0, min(before, longer)+min(after, longer)-longer+1)
}

func newDensity(seat sim.Seat, size int) agent {
	start := new(survey)
	for i := range size * size {
		row, col := i/size, i%size
		start.rooms[0][i], start.rooms[1][i] = room(col*roomRadix+size-1-col), room(row*roomRadix+size-1-row)
	}
	for _, length := range battleship.Fleet(seat.Settings) {
		start.count(size, length, 1)
	}
	start.rankAll(size)
	d := &density{size: size, start: start, scored: make([]uint16, 0, len(compass)*size*size)}
	return agent{Reset: d.reset, Act: d.act}
}

func (d *density) reset() {
	squares := d.size * d.size
	copy(d.now.rooms[0][:squares], d.start.rooms[0][:])
	copy(d.now.rooms[1][:squares], d.start.rooms[1][:])
	copy(d.now.ranks[:squares], d.start.ranks[:])
	copy(d.now.counts[:d.size*roomRadix], d.start.counts[:])
}

// count adds a ship's placements to the table, or with a sign of -1 removes them.
func (s *survey) count(size, length, sign int) {
	for before := range size {
		for after := range size - before {
			s.counts[(before*roomRadix+after)&blocked] += rank(sign*covering(length-1, before, after)) << squareBits
		}
	}
}

func (s *survey) rankAll(size int) {
	for i := range s.ranks[:size*size] {
		s.ranks[i] = s.counts[s.rooms[0][i]&blocked] + s.counts[s.rooms[1][i]&blocked] + rank(squareMask-i)
	}
}

func (d *density) act(v *battleship.View) battleship.Move {
	switch at, answer := v.Last(); answer {
	case battleship.Miss:
		d.block(at)
	case battleship.Kill:
		ship := v.Ships()[len(v.Ships())-1]
		for i := range ship.Length {
			d.block(ship.Square(i))
		}
		d.now.count(d.size, ship.Length, -1)
		d.now.rankAll(d.size)
	}
	var best rank
	if len(v.OpenHits()) == 0 {
		best = d.hunt()
	} else {
		best = d.target(v)
	}
	i, size := uint32(^best&squareMask), uint32(d.size)
	return fire(int(i/size), int(i%size))
}

// block cuts short the room of the squares in line with a miss or a sunk square.
func (d *density) block(at battleship.Square) {
	s, i := &d.now, (at.Row*d.size+at.Col)&squareMask
	for axis, step := range [...]int{1, d.size} {
		rooms := &s.rooms[axis]
		before, after := rooms[i]/roomRadix, rooms[i]%roomRadix
		j := i - int(before)*step
		// One loop, and so one hard-to-predict exit, covers both sides.
		for k := range before + after + 1 {
			j &= squareMask
			cut := after + 1
			if k > before {
				cut = (before + 1) * roomRadix
			}
			old := rooms[j]
			rooms[j] = old - cut
			s.ranks[j] += s.counts[(old-cut)&blocked] - s.counts[old&blocked]
			j += step
		}
		rooms[i] = blocked
	}
	s.ranks[i] = 0
}

func (d *density) hunt() rank {
	var a, b, c, e rank // separate, so that no max waits for the one before
	for i := 0; i < d.size*d.size; i += 4 {
		four := (*[4]rank)(d.now.ranks[i&(squareMask&^3):])
		a, b, c, e = max(a, four[0]), max(b, four[1]), max(c, four[2]), max(e, four[3])
	}
	return max(a, b, c, e)
}

func (d *density) target(v *battleship.View) rank {
	var best uint64
	scored := d.scored[:0]
	for _, hit := range v.OpenHits() {
		from := (hit.Row*d.size + hit.Col) & squareMask
		for way, step := range &compass {
			r := d.now.rooms[1-way/2][from]
			behind, ahead := int(r/roomRadix), int(r%roomRadix)
			if step.Row+step.Col < 0 {
				behind, ahead = ahead, behind
			}
			steps := 1
			for v.At(battleship.Square{Row: hit.Row + steps*step.Row, Col: hit.Col + steps*step.Col}) == battleship.OpenHit {
				steps++
			}
			if steps > ahead {
				continue
			}
			// The placements that cover both are those on the hit, less those that stop short.
			ways := (d.now.counts[r&blocked] - d.now.counts[(behind*roomRadix+steps-1)&blocked]) >> squareBits
			i := (from + steps*(step.Row*d.size+step.Col)) & squareMask
			d.scores[i] += uint64(ways) << (rankBits + stepBonusBits*min(steps-1, maxBonusSteps))
			best = max(best, d.scores[i]|uint64(d.now.ranks[i]))
			scored = append(scored, uint16(i))
		}
	}
	for _, i := range scored {
		d.scores[i&squareMask] = 0
	}
	return rank(best % (1 << rankBits))
}

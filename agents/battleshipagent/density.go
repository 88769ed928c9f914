package battleshipagent

import (
	"sweep/sim"
	"sweep/sim/battleship"
)

// Density fires where the most placements of the ships afloat overlap.
//
// A placement is possible if it covers no miss and no sunk ship. With no open
// hit, Density fires at the unshot square that the most of them cover. Otherwise
// it steps from each open hit in each direction, across open hits, to an unshot
// square. That square scores for every placement that covers both it and the
// hit, 16 times as much for each step between them, up to eight. Ties go to the
// square that more placements cover in all, and then to the first in reading order.
var Density = shooter("density", "fires where the most possible placements of the ships afloat overlap", newDensity)

// The trick is that no placement is ever listed. How many cover a square along
// one axis depends only on its room: the squares free before it and after it. So
// each square keeps its room, which a miss changes along one row and one column
// only, and a table turns room into a count, which only a kill changes.
type density struct {
	size int
	now  knowledge
	new  knowledge // at the start of a game

	scores [stride * stride]uint64 // zero between moves
}

type knowledge struct {
	rooms  []squareRoom // by row*size + col
	counts [stride * stride]uint16
}

const stride = 32

// A room is before*stride + after, or blocked.
type room uint16

// blocked is the room of a miss or a sunk square. No placement covers it.
const blocked = stride*stride - 1

func (r room) before() int { return int(r / stride) }
func (r room) after() int  { return int(r % stride) }

type squareRoom [2]room // across, then down

// covering returns the number of ways for a ship to cover a stretch of squares,
// when it is spare squares longer than the stretch and has the given room.
func covering(spare, before, after int) int {
	return max(0, min(before, spare)+min(after, spare)-spare+1)
}

func newDensity(seat sim.Seat, size int) agent {
	d := &density{size: size}
	d.now.rooms = make([]squareRoom, size*size)
	d.new.rooms = make([]squareRoom, 0, size*size)
	for row := range size {
		for col := range size {
			d.new.rooms = append(d.new.rooms, squareRoom{room(col*stride + size - 1 - col), room(row*stride + size - 1 - row)})
		}
	}
	for _, length := range battleship.Fleet(seat.Settings) {
		d.new.count(size, length, 1)
	}
	return agent{Reset: d.reset, Act: d.act}
}

func (d *density) reset() {
	copy(d.now.rooms, d.new.rooms)
	copy(d.now.counts[:d.size*stride], d.new.counts[:])
}

// count adds a ship's placements to the table, or with a sign of -1 removes them.
func (k *knowledge) count(size, length, sign int) {
	for before := range size {
		for after := range size - before {
			k.counts[(before*stride+after)&blocked] += uint16(sign * covering(length-1, before, after))
		}
	}
}

func (k *knowledge) placements(r squareRoom) uint32 {
	return uint32(k.counts[r[0]&blocked]) + uint32(k.counts[r[1]&blocked])
}

func (d *density) act(v *battleship.View) battleship.Move {
	switch at, answer := v.Last(); answer {
	case battleship.Miss:
		d.block(at)
	case battleship.Kill:
		ship := v.Ships()[len(v.Ships())-1]
		d.now.count(d.size, ship.Length, -1)
		for i := range ship.Length {
			d.block(ship.Square(i))
		}
	}
	var best int
	if len(v.OpenHits()) == 0 {
		best = d.hunt()
	} else {
		best = d.target(v)
	}
	return fire(int(uint32(best)/uint32(d.size)), int(uint32(best)%uint32(d.size)))
}

// block cuts short the room of the squares in line with a miss or a sunk square.
func (d *density) block(at battleship.Square) {
	rooms := d.now.rooms
	i := at.Row*d.size + at.Col
	for axis, step := range [2]int{1, d.size} {
		r := rooms[i][axis]
		for k, cut := r.before(), room(r.after()+1); k > 0; k-- {
			rooms[i-k*step][axis] -= cut
		}
		for k, cut := r.after(), room(r.before()+1)*stride; k > 0; k-- {
			rooms[i+k*step][axis] -= cut
		}
	}
	rooms[i] = squareRoom{blocked, blocked}
}

// A square's index is packed below its score, and inverted, so that one max finds
// the best score and the first square to have it.
const (
	indexBits = 10
	indexMask = 1<<indexBits - 1
)

func (d *density) hunt() int {
	var best uint32
	for i, r := range d.now.rooms {
		best = max(best, d.now.placements(r)<<indexBits|uint32(indexMask-i))
	}
	return int(indexMask - best&indexMask)
}

func (d *density) target(v *battleship.View) int {
	var best uint64
	rooms, afloat := d.now.rooms, v.Afloat()
	for _, hit := range v.OpenHits() {
		from := hit.Row*d.size + hit.Col
		for way, step := range &compass {
			r := rooms[from][1-way/2]
			behind, ahead := r.before(), r.after()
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
			ways := 0
			for _, length := range afloat {
				ways += covering(length-1-steps, behind, ahead-steps)
			}
			i := from + steps*(step.Row*d.size+step.Col)
			d.scores[i] += uint64(ways) << (4 * min(steps-1, 5))
			best = max(best, (d.scores[i]<<12|uint64(d.now.placements(rooms[i])))<<indexBits|uint64(indexMask-i))
		}
	}
	clear(d.scores[:len(rooms)])
	return int(indexMask - best&indexMask)
}

package ctf

// This file holds the bit tricks. There are two layouts of a 64-bit word.
//
// A star is a set of squares on the eight lines from the piece to move. Byte i
// is the line along steps[i], and its bit k is the square k+1 steps away. Bit 7
// of each byte is spare, which lets one subtraction cut all eight lines short.
//
// Lanes are one byte for each piece, then one for a flag on the ground. With all
// the rows in one word and all the columns in another, a few additions say what
// is in sight and where.

import (
	"math/bits"

	"sweep/sim"
)

const (
	ones  = 0x0101010101010101
	highs = 0x8080808080808080
	lows  = 0x0f0f0f0f0f0f0f0f

	withinTwo = 3 * ones // the squares of a star that are one or two steps away
)

// steps is ordered for wallLines.star: four lines, then their opposites in reverse.
var steps = [8]Square{{0, 1}, {1, 0}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}, {-1, 0}, {0, -1}}

// An offset is a square relative to the piece to move, as two signed nibbles:
// the row, then the column. Zero is the piece's own square, or no square at all.
type offset = uint8

// offsetOf needs both parts of d to be within maxVision.
func offsetOf(d Square) offset { return offset(d.Row<<4 | d.Col&15) }

func displacement(o offset) Square { return Square{int(int8(o) >> 4), int(int8(o<<4) >> 4)} }

// distanceBits is enough for the distance between any two offsets.
const distanceBits = 5

// Lookup tables, which never change once they are built.
var (
	spot      [256]uint64               // the star of just the square at an offset; 0 off the lines
	distances [256][distanceBits]uint64 // the squares whose distance from an offset has each bit set
	exposed   [256]uint8                // bit d: a shield at the offset that points to d covers the centre

	// straight and diagonal hold the squares that a piece at an offset reaches
	// along those lines, by its reach.
	straight, diagonal [maxVision + 1][256]uint64

	// overEdge holds the squares that are off the board when its edge in a
	// Direction is so many squares away.
	overEdge [West + 1][maxVision + 1]uint64

	starSquares [64]Square    // the displacement of each bit of a star
	nthBit      [256][8]uint8 // the place of a byte's nth set bit

	shortLists [2][256]shortList // by half of a star, and by that half packed
)

func init() {
	for line, step := range steps {
		for k := range maxVision {
			tabulate(line*8+k, Square{}.along(step, k+1))
		}
	}
	for o := range 256 {
		for d := North; d <= West; d++ {
			if d.Covers(displacement(offset(o)), Square{}) {
				exposed[o] |= 1 << d
			}
		}
		for n, left := 0, uint8(o); left != 0; n, left = n+1, left&(left-1) {
			place := bits.TrailingZeros8(left)
			nthBit[o][n] = uint8(place)
			for half := range shortLists {
				list, at := &shortLists[half][o], starSquares[32*half+place/2*8+place%2]
				list.rows |= uint32(at.Row+2) << (4 * n)
				list.cols |= uint32(at.Col+2) << (4 * n)
				list.length++
			}
		}
	}
}

// tabulate enters one square of the star in every table.
func tabulate(place int, at Square) {
	bit := uint64(1) << place
	starSquares[place] = at
	spot[offsetOf(at)] = bit
	for o := range 256 {
		from := displacement(offset(o))
		for b := range distanceBits {
			distances[o][b] |= bit * uint64(from.Distance(at)>>b&1)
		}
	}
	for _, step := range steps {
		table := &straight
		if step.Row != 0 && step.Col != 0 {
			table = &diagonal
		}
		for n := 1; n <= maxVision; n++ {
			if from := at.along(step, n); inWindow(from) {
				for reach := n; reach <= maxVision; reach++ {
					table[reach][offsetOf(from)] |= bit
				}
			}
		}
	}
	for d, out := range [...]int{North: -at.Row, South: at.Row, East: at.Col, West: -at.Col} {
		for room := range out {
			overEdge[d][room] |= bit
		}
	}
}

// inWindow reports whether a displacement fits in an offset.
func inWindow(d Square) bool {
	return uint(d.Row+maxVision) <= 2*maxVision && uint(d.Col+maxVision) <= 2*maxVision
}

// spotOf returns the star of one displacement, which may be anything.
func spotOf(d Square) uint64 {
	if !inWindow(d) {
		return 0
	}
	return spot[offsetOf(d)]
}

// actArea returns the squares that a piece at an offset reaches.
func (r *Range) actArea(o offset) uint64 {
	return straight[r.Reach&maxVision][o] | diagonal[r.DiagonalReach&maxVision][o]
}

// before returns the squares of each line that come before its first stop. Every
// line must have one, if only in the spare bit.
func before(stops uint64) uint64 { return (stops - ones) &^ stops }

// extreme keeps the squares that are nearest to target, or the farthest if flip
// is all ones. It takes a bit-sliced minimum: from the top bit of the distance
// down, it drops the squares that have the bit unless all do.
func (s Squares) extreme(target Square, flip uint64) Squares {
	d := target.minus(s.centre)
	if !inWindow(d) {
		// Beyond the window every square's distance grows alike.
		d = Square{min(max(d.Row, -maxVision), maxVision), min(max(d.Col, -maxVision), maxVision)}
	}
	planes := &distances[offsetOf(d)]
	s.star = narrow(s.star, planes[4]^flip)
	s.star = narrow(s.star, planes[3]^flip)
	s.star = narrow(s.star, planes[2]^flip)
	s.star = narrow(s.star, planes[1]^flip)
	s.star = narrow(s.star, planes[0]^flip)
	return s
}

func narrow(star, drop uint64) uint64 {
	if rest := star &^ drop; rest != 0 {
		star = rest
	}
	return star
}

// A shortList lists squares that are at most two steps away. Each has a nibble for
// its row and one for its column, which hold its displacement plus 2.
type shortList struct{ rows, cols, length uint32 }

// pick is [Squares.Pick]. At the default reaches every square is within two steps.
// Each half of such a star packs into a byte, by which a table lists its squares.
func (s Squares) pick(action Action, r *sim.Rand) Move {
	if s.star == 0 {
		return Move{}
	}
	if s.star&^withinTwo != 0 {
		return s.pickAny(action, r)
	}
	first, second := &shortLists[0][pack(uint32(s.star))], &shortLists[1][pack(uint32(s.star>>32))]
	rows := uint64(first.rows) | uint64(second.rows)<<(4*first.length&63)
	cols := uint64(first.cols) | uint64(second.cols)<<(4*first.length&63)
	shift := 4 * r.IntN(int(first.length+second.length)) & 63
	return Move{Action: action, To: Square{s.centre.Row - 2 + int(rows>>shift&15), s.centre.Col - 2 + int(cols>>shift&15)}}
}

// pack gathers the two lowest bits of each of four lines, in order.
func pack(lines uint32) uint8 { return uint8(lines * 0x01041040 >> 24) }

// pickAny is a broadword select, with no branch to mispredict: running totals of the
// bits in each byte say which byte holds the nth square, and a table finds it there.
func (s Squares) pickAny(action Action, r *sim.Rand) Move {
	star := s.star
	counts := star - star>>1&0x5555555555555555
	counts = counts&0x3333333333333333 + counts>>2&0x3333333333333333
	totals := (counts + counts>>4) & lows * ones
	n := uint64(r.IntN(int(totals >> 56)))
	passed := ((n*ones | highs) - totals) & highs // the bytes whose total is at most n
	shift := passed >> 4 * ones >> 56 & 56
	n -= totals << 8 >> shift
	d := &starSquares[shift|uint64(nthBit[uint8(star>>shift)][n&7]&7)]
	return Move{Action: action, To: Square{s.centre.Row + d.Row, s.centre.Col + d.Col}}
}

// lanes holds the square of each piece, and of a flag on the ground.
type lanes struct{ rows, cols uint64 }

const (
	flagLane = Piece(pieceCount)
	// absent is the coordinate of what is not on the board: beyond all vision,
	// yet small enough that no lane carries into the next.
	absent = 100
)

var noLanes = lanes{absent * ones, absent * ones}

func lane(word uint64, p Piece) uint8 { return uint8(word >> (p * 8 & 63)) }

func (l *lanes) at(p Piece) Square { return Square{int(lane(l.rows, p)), int(lane(l.cols, p))} }

func (l *lanes) put(p Piece, s Square) { l.shift(1<<(8*p), s.minus(l.at(p))) }

// shift moves whatever is in the lane that holds a 1.
func (l *lanes) shift(lane uint64, d Square) {
	l.rows += uint64(d.Row) * lane
	l.cols += uint64(d.Col) * lane
}

// turnTo makes me the piece to move, and works out what it perceives.
func (p *position) turnTo(me *pieceState) {
	// Each lane becomes 128 plus its displacement, so its high bit is a sign.
	rows := (p.lanes.rows | highs) - uint64(me.at.Row)*ones
	cols := (p.lanes.cols | highs) - uint64(me.at.Col)*ones
	near, far := me.vision, me.vision+ones
	within := (rows + near) & (cols + near) &^ ((rows - far) | (cols - far)) & highs
	offsets := (rows&lows<<4 | cols&lows) & (within<<1 - within>>7)
	p.mover, p.offsets = me, offsets
	p.seen = Pieces(within * 0x0002040810204081 >> 56) // gathers the high bits

	p.walks = before(me.outside | p.offRows[me.at.Row&63] | p.offCols[me.at.Col&63] |
		spots(offsets, Attacker) | spots(offsets, Defender))
	if p.wallLines != nil {
		p.walks &= before(p.wallLines.star(me.at) | highs)
	}
}

// spots returns the squares of the star on which a side's pieces stand.
func spots(offsets uint64, side int) uint64 {
	offsets >>= 8 * side
	return spot[uint8(offsets)] | spot[uint8(offsets>>16)] | spot[uint8(offsets>>32)]
}

// firstStops returns the square that ends each line of the mover's walks, if
// that is within its reach.
func (p *position) firstStops() uint64 { return (p.walks + ones) &^ p.mover.outside }

// shots returns the squares at which the mover may shoot.
func (p *position) shots() uint64 {
	if p.armed&p.mover.bit == 0 {
		return 0
	}
	return p.walks | p.firstStops()&spots(p.offsets, Defender)
}

// wallLines holds the walls four times over, a word for each line of the board,
// so that shifts read off the walls around any square. Columns have a bit for
// each row, and the other lines a bit for each column.
type wallLines struct {
	rows, cols      [maxBoard]uint64
	falling, rising [2 * maxBoard]uint64
}

func (w *wallLines) add(s Square) {
	w.rows[s.Row] |= 1 << s.Col
	w.cols[s.Col] |= 1 << s.Row
	w.falling[maxBoard+s.Row-s.Col] |= 1 << s.Col
	w.rising[s.Row+s.Col] |= 1 << s.Col
}

// has needs a square on the board. A nil wallLines has no walls.
func (w *wallLines) has(s Square) bool { return w != nil && w.rows[s.Row]>>s.Col&1 != 0 }

// star returns the walls on the eight lines from a square; its spare bits are
// arbitrary.
func (w *wallLines) star(s Square) uint64 {
	r, c := uint(s.Row)&63, uint(s.Col)&63
	row, col, falling, rising := w.rows[r], w.cols[c], w.falling[maxBoard+r-c], w.rising[r+c]
	ahead := func(line uint64, at uint) uint32 { return uint32(uint8(line >> at >> 1)) }
	behind := func(line uint64, at uint) uint32 { return uint32(uint8(line << (63 - at) >> 55)) }
	forwards := ahead(row, c) | ahead(col, r)<<8 | ahead(falling, c)<<16 | ahead(rising, c)<<24
	backwards := behind(row, c) | behind(col, r)<<8 | behind(falling, c)<<16 | behind(rising, c)<<24
	return uint64(forwards) | uint64(bits.Reverse32(backwards))<<32
}

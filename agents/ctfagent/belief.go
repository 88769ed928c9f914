package ctfagent

import (
	"sweep/sim"
	"sweep/sim/ctf"
)

// A belief is what one side can work out about a game from its own views and
// moves. It assumes nothing of how the other side plays.
type belief struct {
	side     int
	settings sim.Values
	start    ctf.Layout // the stocks and the turn limit
	state    *ctf.State // with the walls seen so far
	terrain

	// known has each piece as it was last seen. The attackers' stocks are
	// estimates to a defender, who may also be slow to learn of a death.
	known ctf.Layout
	where [pieceCount]whereabouts
	// placed holds the pieces that are certainly where known has them.
	placed ctf.Pieces
	// suspects holds the defenders who may have the flag, unless it is dropped,
	// and so on the square known.Flag.
	suspects ctf.Pieces
	dropped  bool

	lastMove int       // the moveNumber of the view before this one
	sight    ctf.Range // of the piece to move
}

// moveNumber counts the moves of a game from 0, as if no piece were ever killed.
func moveNumber(v *ctf.View) int { return (v.Turn()-1)*pieceCount + int(v.Me()) }

func newBelief(seat sim.Seat) (*belief, error) {
	state, err := ctf.NewState(seat.Settings)
	if err != nil {
		return nil, err
	}
	size := seat.Settings.Int("board_size")
	b := &belief{side: seat.Side, settings: seat.Settings, state: state}
	b.terrain = terrain{size: size, walls: make([]bool, size*size)}
	b.start = ctf.Layout{Alive: ctf.Attackers | ctf.Defenders, LastTurn: seat.Settings.Int("turn_limit")}
	stockKeys := [...]string{ctf.Attacker: ".ammo", ctf.Defender: ".shields"}
	for p := range b.start.Alive.All() {
		b.start.Stock[p] = seat.Settings.Int(p.Rank().String() + stockKeys[p.Side()])
		b.where[p] = whereabouts{weights: make([]int64, size*size), totals: make([]int64, size*size)}
	}
	return b, nil
}

func (b *belief) reset() {
	b.known, b.placed, b.dropped, b.lastMove = b.start, 0, false, -1
	b.state.ClearWalls()
	clear(b.walls)
	b.suspects = ctf.Defenders
	for p := range ctf.Defenders.All() {
		if p.Rank().String() == b.settings.Text("flag_holder") {
			b.suspects = only(p)
		}
	}
	anywhere := b.settings.Text("start") == "random"
	for p := range b.known.Alive.All() {
		weights, home := b.where[p].weights, p.Side()*(b.size-1)
		clear(weights)
		for i := range weights {
			if anywhere || i/b.size == home {
				weights[i] = certainty / int64(len(weights))
			}
		}
	}
}

// observe takes in a view.
func (b *belief) observe(v *ctf.View) *belief {
	b.known.Turn, b.known.Mover, b.sight = v.Turn(), v.Me(), v.Range(v.Me())
	b.catchUp(v)
	b.seePieces(v)
	b.seeSquares(v)
	for p := range (b.known.Alive &^ v.Seen()).All() {
		b.miss(p)
	}
	b.seeFlag(v)
	return b
}

// catchUp allows for the moves made since the side's last. One of its own pieces
// that was given no move is dead.
func (b *belief) catchUp(v *ctf.View) {
	for number := b.lastMove + 1; number < moveNumber(v); number++ {
		switch p := ctf.Piece(number % pieceCount); {
		case !b.known.Alive.Has(p):
		case p.Side() == b.side:
			b.lose(p)
		default:
			b.where[p].wander(&b.terrain, v.Range(p))
			b.placed &^= only(p)
			b.known.Facing[p] = ctf.Lowered
		}
	}
	b.lastMove = moveNumber(v)
}

func (b *belief) seePieces(v *ctf.View) {
	for p := range v.Seen().All() {
		b.place(p, v.At(p))
		b.known.Facing[p] = v.Facing(p)
	}
	me := v.Me()
	for range b.known.Stock[me] - v.Stock() { // shots that a defender blocked
		b.chargeShotAt(v.Here())
	}
	for p := range (v.Seen() & ctf.Attackers &^ v.Armed()).All() {
		b.known.Stock[p] = 0
	}
	b.known.Stock[me] = v.Stock()
}

func (b *belief) place(p ctf.Piece, at ctf.Square) {
	b.known.At[p] = at
	b.placed |= only(p)
	b.where[p].pin(b.index(at))
}

// seeSquares notes the walls in sight, and that no unseen piece is in sight.
func (b *belief) seeSquares(v *ctf.View) {
	here, vision := v.Here(), b.sight.Vision
	for row := max(here.Row-vision, 0); row <= min(here.Row+vision, b.size-1); row++ {
		for col := max(here.Col-vision, 0); col <= min(here.Col+vision, b.size-1); col++ {
			s := ctf.Square{Row: row, Col: col}
			if v.Wall(s) {
				b.walls[b.index(s)] = true
				b.state.AddWall(s)
			}
			for p := range (b.known.Alive &^ v.Seen()).All() {
				b.where[p].weights[b.index(s)] = 0
			}
		}
	}
}

// miss settles where a piece may be, given that it is out of sight.
func (b *belief) miss(p ctf.Piece) {
	where := &b.where[p]
	if where.weigh() {
		return
	}
	if p.Side() == b.side {
		b.lose(p)
		return
	}
	// The square that it is really on was so unlikely as to be rounded away.
	for i := range where.weights {
		if b.hidden(b.square(i)) {
			where.weights[i] = 1
		}
	}
	where.weigh()
}

// hidden reports whether a square is out of sight, and not known to be a wall.
func (b *belief) hidden(s ctf.Square) bool {
	return b.open(s) && !b.sight.Sees(b.known.At[b.known.Mover], s)
}

func (b *belief) seeFlag(v *ctf.View) {
	flag, inSight := v.Flag()
	switch {
	case inSight:
		b.dropped, b.known.Flag = true, flag
	case v.Holder() != 0:
		b.dropped, b.suspects = false, v.Holder()
	case b.dropped && v.Sees(b.known.Flag):
		b.dropped, b.suspects = false, b.known.Alive&ctf.Defenders&^v.Seen()
	default:
		b.suspects &^= v.Seen()
	}
}

// lose notes that a defender has found one of his own side to be dead.
func (b *belief) lose(p ctf.Piece) {
	b.chargeShotAt(b.known.At[p])
	b.kill(p)
}

func (b *belief) kill(p ctf.Piece) {
	if !b.dropped && b.suspects == only(p) && b.placed.Has(p) {
		b.dropped, b.known.Flag = true, b.known.At[p]
	}
	b.known.Alive &^= only(p)
	b.suspects &^= only(p)
}

// chargeShotAt takes a shot from the armed attacker who was last seen nearest to
// a square. It leaves him one, until he is seen to have none.
func (b *belief) chargeShotAt(target ctf.Square) {
	shooter, nearest := ctf.MA, 2*b.size
	for p := range ctf.Attackers.All() {
		if distance := b.known.At[p].Distance(target); b.known.Stock[p] > 0 && distance < nearest {
			shooter, nearest = p, distance
		}
	}
	if b.known.Stock[shooter] > 1 {
		b.known.Stock[shooter]--
	}
}

// moved takes in one of the side's own moves.
func (b *belief) moved(v *ctf.View, move ctf.Move) {
	me := v.Me()
	switch move.Action {
	case ctf.Walk:
		b.place(me, move.To)
		b.known.Facing[me] = ctf.Lowered
		if b.dropped && move.To == b.known.Flag {
			b.dropped, b.suspects = false, only(me)
		}
	case ctf.Shield:
		b.known.Facing[me] = move.Facing
	case ctf.Shoot:
		b.known.Stock[me]--
		if target := targetOn(v, move.To); target != 0 {
			b.hit(target.First(), v.Shielded()&target != 0)
		}
	}
}

func (b *belief) hit(target ctf.Piece, shielded bool) {
	if !shielded {
		b.kill(target)
		return
	}
	b.known.Stock[target]--
	b.known.Facing[target] = ctf.Lowered
}

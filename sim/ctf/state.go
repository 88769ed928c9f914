package ctf

import "sweep/sim"

// A State is an imagined game, which a policy can lay out and then step through
// by the real rules. No State can be had from a [View], so it holds no secret
// that its maker did not guess.
type State struct {
	p      *position
	result sim.Result
	over   bool
}

// A Layout is a moment in a game, apart from its walls. Pieces and the flag
// must lie on different squares of the board, and off the walls.
type Layout struct {
	Turn     int // from 1
	LastTurn int // after which the defenders win
	Mover    Piece
	Alive    Pieces // the mover among them
	Holder   Pieces // a living defender, or nobody if the flag is on the ground
	Flag     Square // if it is on the ground

	// By Piece.
	At     [pieceCount]Square
	Stock  [pieceCount]int
	Facing [pieceCount]Direction
}

// NewState returns an empty board for the settings of a sim.Seat.
func NewState(settings sim.Values) (*State, error) {
	r, err := readRules(settings)
	if err != nil {
		return nil, err
	}
	p := newPosition(r)
	p.game = &sim.Play[View, Move]{Metrics: make([]int64, len(Game.Metrics))}
	return &State{p: p}, nil
}

// ClearWalls takes all walls off the board.
func (s *State) ClearWalls() { s.p.clear() }

// AddWall puts up a wall for every later [State.Lay]. The settings must have walls.
func (s *State) AddWall(at Square) { s.p.wallLines.add(at) }

// Lay starts the game from a layout.
func (s *State) Lay(l *Layout) {
	s.result, s.over = sim.Result{}, false
	s.p.turnLimit = l.LastTurn
	s.p.lay(l)
}

func (p *position) lay(l *Layout) {
	p.lanes, p.alive, p.armed, p.holder = noLanes, l.Alive, 0, l.Holder
	p.turn = l.Turn
	for id := range l.Alive.All() {
		piece := &p.pieces[id]
		piece.at, piece.stock, piece.shield = l.At[id], l.Stock[id], l.Facing[id]
		p.lanes.put(id, piece.at)
		if piece.stock > 0 {
			p.armed |= piece.bit & Attackers
		}
	}
	if l.Holder == 0 {
		p.lanes.put(flagLane, l.Flag)
	}
	p.turnTo(&p.pieces[l.Mover])
}

// View returns what the piece to move sees.
func (s *State) View() *View { return &s.p.view }

// Apply makes a move for the piece to move. It panics on an illegal one.
func (s *State) Apply(move Move) {
	p := s.p
	if p.apply(move) {
		s.result, s.over = p.result(), true
		return
	}
	next := p.alive &^ (p.mover.bit<<1 - 1)
	if next == 0 {
		if p.turn >= p.turnLimit {
			s.result, s.over = sim.Result{End: timeout, Winners: sim.Only(Defender)}, true
			return
		}
		p.turn++
		next = p.alive
	}
	p.turnTo(&p.pieces[next.First()&7])
}

// Result says how the game ended, and whether it has.
func (s *State) Result() (result sim.Result, over bool) { return s.result, s.over }

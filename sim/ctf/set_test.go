package ctf

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sweep/sim"
)

// The helpers here are exported for the tests in package ctf_test, which can
// import the policies.

// Values reads settings written like "ammo=3 start=random".
func Values(text string) sim.Values {
	settings := sim.Values{}
	for _, field := range strings.Fields(text) {
		name, value, _ := strings.Cut(field, "=")
		settings[name] = sim.TextValue(value)
		if n, err := strconv.Atoi(value); err == nil {
			settings[name] = sim.IntValue(n)
		}
	}
	return settings
}

// A Set is a position laid out for a test.
type Set struct {
	p        *position
	Settings sim.Values
}

func empty(t testing.TB, given sim.Values) Set {
	t.Helper()
	settings, err := sim.Resolve(Game.Params, given)
	if err != nil {
		t.Fatal(err)
	}
	r, err := readRules(settings)
	if err != nil {
		t.Fatal(err)
	}
	p := newPosition(r)
	p.wallLines = new(wallLines)
	p.game = &sim.Play[View, Move]{Metrics: make([]int64, len(Game.Metrics))}
	p.clear()
	p.turn = 1
	return Set{p, settings}
}

// Lay reads a position such as "MA 2 3, ^LD* 4 3, ## 3 3, * 0 0", in the marks
// of the text board. Pieces that it does not name are off the board.
func Lay(t testing.TB, settings, layout string) Set {
	t.Helper()
	s := empty(t, Values(settings))
	for item := range strings.SplitSeq(layout, ",") {
		fields := strings.Fields(item)
		row, errRow := strconv.Atoi(fields[1])
		col, errCol := strconv.Atoi(fields[2])
		if err := errors.Join(errRow, errCol); err != nil {
			t.Fatal(err)
		}
		switch mark, at := fields[0], (Square{row, col}); mark {
		case "##":
			s.p.wallLines.add(at)
		case "*":
			s.p.lanes.put(flagLane, at)
		default:
			name := strings.Trim(mark, "^v<>*")
			id := Piece(slices.Index(pieceNames[:], strings.ToUpper(name)))
			s.p.place(id, at)
			s.p.pieces[id].shield = Direction(max(slices.Index(shieldMarks[:], mark[:1]), 0))
			if strings.HasSuffix(mark, "*") {
				s.p.holder = only(id)
			}
			if name != id.String() {
				s.p.pieces[id].stock = 0
				s.p.armed &^= only(id)
			}
		}
	}
	return s
}

// View makes it a piece's move.
func (s Set) View(me Piece) *View {
	s.p.turnTo(&s.p.pieces[me])
	return &s.p.view
}

// Make makes a move, and returns the game's end if that is the result.
func (s Set) Make(me Piece, move Move) (end string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = cause.(*sim.SideError)
		}
	}()
	s.View(me)
	if s.p.apply(move) {
		end = Game.Ends[s.p.result().End]
	}
	return end, nil
}

// String is the inverse of Lay.
func (s Set) String() string {
	k := s.p.knownToEveryone()
	var items []string
	add := func(mark string, at Square) {
		items = append(items, strings.TrimSpace(mark)+" "+strconv.Itoa(at.Row)+" "+strconv.Itoa(at.Col))
	}
	for _, piece := range k.pieces {
		add(piece.mark(), piece.at)
	}
	for _, wall := range k.walls {
		add(wallMark, wall)
	}
	if k.flag != nil {
		add(flagMark, *k.flag)
	}
	return strings.Join(items, ", ")
}

// RandomSettings draws legal settings, favouring crowded boards and the extremes.
func RandomSettings(r *sim.Rand) sim.Values {
	oneOf := func(values ...int) int { return values[r.IntN(len(values))] }
	size := oneOf(3, 4, 5, 6, 8, 11, 16, 3+r.IntN(62), maxBoard)
	settings := sim.Values{
		"board_size":  sim.IntValue(size),
		"turn_limit":  sim.IntValue(oneOf(1, 10, 40, 40)),
		"walls":       sim.IntValue(oneOf(0, 0, r.IntN(maxWalls(size)+1)/2, maxWalls(size))),
		"start":       sim.TextValue([]string{"sides", "random"}[r.IntN(2)]),
		"flag_holder": sim.TextValue([]string{"random", "major", "lieutenant", "private"}[r.IntN(4)]),
	}
	for _, k := range rankKeys {
		vision := oneOf(1+r.IntN(maxVision), 2, maxVision)
		settings[k.vision] = sim.IntValue(vision)
		settings[k.reach] = sim.IntValue(oneOf(1+r.IntN(vision), vision))
		settings[k.diagonal] = sim.IntValue(oneOf(r.IntN(vision+1), vision))
		settings[k.ammo] = sim.IntValue(oneOf(0, 1, 3, 8, maxStock))
		settings[k.shields] = sim.IntValue(oneOf(0, 1, 2, maxStock))
	}
	return settings
}

// WalkTo, ShootAt and ShieldTo make moves in few words.
func WalkTo(row, col int) Move       { return Move{Action: Walk, To: Square{row, col}} }
func ShootAt(row, col int) Move      { return Move{Action: Shoot, To: Square{row, col}} }
func ShieldTo(facing Direction) Move { return Move{Action: Shield, Facing: facing} }

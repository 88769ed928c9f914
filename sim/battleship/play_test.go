package battleship

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"sweep/sim"
)

// plainGame is the rules with no tricks.
type plainGame struct {
	size          int
	ships         []Ship
	shot          map[Square]bool
	open          []Square
	sunk          []Ship
	afloat        []int
	last          Square
	answer        Answer
	shots, wasted int
}

func squaresOf(ship Ship) (squares []Square) {
	for i := range ship.Length {
		if ship.Heading == Down {
			squares = append(squares, Square{ship.At.Row + i, ship.At.Col})
		} else {
			squares = append(squares, Square{ship.At.Row, ship.At.Col + i})
		}
	}
	return squares
}

func (g *plainGame) onBoard(at Square) bool {
	return at.Row >= 0 && at.Row < g.size && at.Col >= 0 && at.Col < g.size
}

func (g *plainGame) fire(at Square) {
	g.last, g.answer = at, Miss
	g.shots++
	if !g.onBoard(at) || g.shot[at] {
		g.answer = Invalid
		if g.shot[at] {
			g.answer = Duplicate
		}
		g.wasted++
		return
	}
	g.shot[at] = true
	for _, ship := range g.ships {
		squares := squaresOf(ship)
		if !slices.Contains(squares, at) {
			continue
		}
		g.answer, g.open = Hit, append(g.open, at)
		if !slices.ContainsFunc(squares, func(s Square) bool { return !g.shot[s] }) {
			g.answer, g.sunk = Kill, append(g.sunk, ship)
			g.open = slices.DeleteFunc(g.open, func(s Square) bool { return slices.Contains(squares, s) })
			n := slices.Index(g.afloat, ship.Length)
			g.afloat = slices.Delete(g.afloat, n, n+1)
		}
	}
}

func (g *plainGame) marks() map[Square]Mark {
	marks := map[Square]Mark{}
	for at := range g.shot {
		marks[at] = Missed
	}
	for _, at := range g.open {
		marks[at] = OpenHit
	}
	for _, ship := range g.sunk {
		for _, at := range squaresOf(ship) {
			marks[at] = Sunk
		}
	}
	return marks
}

// checks has a comparison for each way of looking at a view, since any of them may
// be the first after a run of shots.
func (g *plainGame) checks(v *View) []func() bool {
	return []func() bool{
		func() bool { return slices.Equal(v.OpenHits(), g.open) },
		func() bool { return slices.Equal(v.Ships(), g.sunk) },
		func() bool { return slices.Equal(v.Afloat(), g.afloat) },
		func() bool { at, answer := v.Last(); return at == g.last && answer == g.answer && v.Shots() == g.shots },
		func() bool {
			marks := g.marks()
			for row := -1; row <= g.size; row++ {
				for col := -1; col <= g.size; col++ {
					at := Square{row, col}
					if want := marks[at]; g.onBoard(at) && v.At(at) != want || !g.onBoard(at) && v.At(at) != OffBoard {
						return false
					}
				}
			}
			return true
		},
	}
}

func TestPlayAgreesWithPlainRules(t *testing.T) {
	var rand sim.Rand
	strays := []int{-1, MaxSize, stride - 1, stride, stride * stride, math.MaxInt, math.MinInt}
	for range 150 {
		size := 3 + rand.IntN(3+rand.IntN(MaxSize-4))
		fleet := randomFleet(&rand, size, size) // a ship for each row at most, so that none lacks room
		ammo, looks := 1+rand.IntN(8*size*size), 1+rand.IntN(size*size/2)
		var g *plainGame
		place := func(v *View) Move {
			moves := legalMoves(v, nil)
			move := moves[rand.IntN(len(moves))]
			for len(fleet) > 2 && fleet[0] > size/3 && (move.Heading == Down || move.At.Row != len(g.ships)) {
				move = moves[rand.IntN(len(moves))]
			}
			g.ships = append(g.ships, Ship{move.At, move.Heading, v.NextShip()})
			return move
		}
		shoot := func(v *View) Move {
			if checks := g.checks(v); rand.IntN(looks) == 0 {
				for i, first := 0, rand.IntN(len(checks)); i < len(checks); i++ {
					if !checks[(first+i)%len(checks)]() {
						t.Fatalf("the view is %s, but the game is %+v", toJSON(t, v), g)
					}
				}
			}
			at := Square{rand.IntN(size), rand.IntN(size)}
			switch rand.IntN(20) {
			case 0:
				at.Row = strays[rand.IntN(len(strays))]
			case 1:
				at.Col = strays[rand.IntN(len(strays))]
			}
			g.fire(at)
			return Move{At: at}
		}
		m := open(t, settings("board_size", fmt.Sprint(size), "fleet", spellFleet(fleet), "ammo", fmt.Sprint(ammo)), shoot, place)
		for range 3 {
			g = &plainGame{size: size, shot: map[Square]bool{}, afloat: slices.Clone(fleet)}
			got, want := play(t, m, nil), sim.Result{End: endSunk, Winners: sim.Only(shooter)}
			if len(g.afloat) > 0 {
				want = sim.Result{End: endOutOfAmmo, Winners: sim.Only(placer)}
			}
			percent := math.Round(1e4 * float64(g.shots) / float64(size*size))
			metrics := []int64{int64(g.shots), int64(g.wasted), int64(len(g.sunk)), int64(percent)}
			ended := len(g.afloat) == 0 && g.answer == Kill && g.shots <= ammo || len(g.afloat) > 0 && g.shots == ammo
			if got != want || !slices.Equal(m.Metrics, metrics) || !ended {
				t.Fatalf("got %v %v, want %v %v, with %d ammo in %+v", got, m.Metrics, want, metrics, ammo, g)
			}
		}
	}
}

func TestLastShotCanWin(t *testing.T) {
	for ammo, want := range map[string]int{"2": endOutOfAmmo, "3": endSunk} {
		m := open(t, settings("layout", "A0h2", "ammo", ammo), script(Square{0, 0}, Square{0, 0}, Square{0, 1}), nil)
		if got := play(t, m, nil); got.End != want {
			t.Errorf("%s ammo gives the end %s", ammo, Game.Ends[got.End])
		}
	}
}

func TestSecretDoesNotChangeWhatTheShooterSees(t *testing.T) {
	// The hit at A0 is on a ship of 4 in one layout, and of 3 in the other.
	shots := script(Square{5, 5}, Square{0, 0}, Square{9, 0}, Square{9, 1}, Square{0, 0}, Square{7, 7})
	seen := func(layout string) string {
		var b strings.Builder
		values := settings("layout", layout, "ammo", "6")
		resolved, _ := check(values)
		fmt.Fprint(&b, Game.KnownTo(shooter, resolved))
		m := open(t, values, func(v *View) Move {
			fmt.Fprint(&b, toJSON(t, v), prompt(v), legalMoves(v, nil))
			fields := *v
			fields.catchUp = nil
			fmt.Fprintf(&b, "%#v", fields)
			return shots(v)
		}, nil)
		play(t, m, func(f sim.Frame) { b.WriteString(toJSON(t, f.Show(shooter))) })
		return b.String()
	}
	one := seen("A0v4 C3h3 J0h2")
	if one != seen("J0h2 A0h3 D8v4") {
		t.Error("the shooter can tell two layouts apart that gave the same answers")
	}
	if one == seen("A1v4 C3h3 J0h2") {
		t.Error("the shooter cannot tell a hit from a miss")
	}
}

func TestIllegalMoves(t *testing.T) {
	for _, second := range []Move{
		{Square{0, 2}, Down}, {Square{1, 2}, Across}, {Square{2, 0}, Down}, {Square{-1, 0}, Down},
		{Square{1, stride}, Across}, {Square{stride + 1, 0}, Across}, {Square{math.MaxInt, 0}, Down},
		{At: Square{1, 0}}, {Square{1, 0}, Down + 1},
	} {
		m := open(t, settings("board_size", "3", "fleet", "3 2"), nil, func(v *View) Move {
			if len(v.Ships()) == 0 {
				if v.marks != blanks[3] {
					t.Errorf("%v left a mark on the next game", second)
				}
				return Move{Square{0, 0}, Across}
			}
			if v.CanPlace(second) {
				t.Errorf("CanPlace allows %v", second)
			}
			return second
		})
		wantIllegal(t, m, placer)
		wantIllegal(t, m, placer)
	}
	wantIllegal(t, open(t, nil, func(*View) Move { return Move{Heading: Down} }, nil), shooter)
}

func wantIllegal(t *testing.T, m *sim.Match, side int) {
	t.Helper()
	_, err := m.Play(sim.Deal{Game: 1}, nil)
	if blame, ok := errors.AsType[*sim.SideError](err); !ok || blame.Side != side || !errors.Is(err, sim.ErrIllegal) {
		t.Errorf("got %v, want an illegal move by side %d", err, side)
	}
}

func TestBotMayWasteShots(t *testing.T) {
	answers := []string{"[0,0]", "[0,0]", "[-1,99]", "[0,1]"}
	bot := func(*sim.Turn) (answer json.RawMessage, _ error) {
		answer, answers = json.RawMessage(answers[0]), answers[1:]
		return answer, nil
	}
	m, err := sim.Bind(Game).Open(settings("layout", "A0h2", "board_size", "3"), sim.Entrant{Remote: bot}, sim.Entrant{Policy: "random"})
	if err != nil {
		t.Fatal(err)
	}
	if result := play(t, m, nil); result.End != endSunk || !slices.Equal(m.Metrics, []int64{4, 2, 1, 4444}) {
		t.Errorf("got %v with the metrics %v", result, m.Metrics)
	}
}

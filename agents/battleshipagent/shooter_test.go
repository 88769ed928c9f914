package battleshipagent

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"

	"sweep/sim"
	"sweep/sim/battleship"
)

func TestSmartPlaysTheKnownGame(t *testing.T) {
	m := open(t, game, sim.Values{"layout": sim.TextValue("A0v4 C3h4 D5v4 G0v4 E9v3")}, "smart", "random")
	var last sim.Picture
	if _, err := m.Play(sim.Deal{Game: 1}, func(f sim.Frame) { last = f.Show(0) }); err != nil {
		t.Fatal(err)
	}
	const want = `0123456789
AK~~*~~*~~*
BK*~~**~*~~
CK~*KKKK**~
DK~~*~K*~~*
E~*~~*K~*~[K]
F*~*~~K~~*K
GK~~*~K*~~K
HK~~~~~~~~~
IK~~~~~~~~~
JK~~~~~~~~~
`
	if !strings.HasPrefix(strings.ReplaceAll(last.Text, " ", ""), want) || !strings.HasPrefix(last.Caption, "Shot 40 at E9: kill") {
		t.Errorf("%s\n%s", last.Caption, last.Text)
	}
}

// shots returns the mean number of shots, its standard error, and the win rate.
func shots(t *testing.T, settings sim.Values, shooter string, games int) (mean, se, winRate float64) {
	var sum, squares, wins float64
	m := open(t, game, settings, shooter, "random")
	play(t, m, games, func(r sim.Result) {
		x := float64(m.Metrics[0])
		sum, squares = sum+x, squares+x*x
		if r.Winners.Has(0) {
			wins++
		}
	})
	n := float64(games)
	mean = sum / n
	return mean, math.Sqrt((squares/n - mean*mean) / (n - 1)), wins / n
}

func TestMeanShots(t *testing.T) {
	// The figures with an sd are from 50,000 games of a separate implementation.
	// The others are exact, for k ship squares among N: k(N+1)/(k+1) for gambler,
	// and N(1 + 1/2 + … + 1/k) for random.
	for _, c := range []struct {
		shooter  string
		settings sim.Values
		mean, sd float64
	}{
		{"clean", board(10, "5 4 3 3 2"), 59.8074, 14.943},
		{"clean", board(10, "3 3 4 3 3 4"), 61.4745, 13.002},
		{"smart", board(10, "5 4 3 3 2"), 53.2809, 15.622},
		{"smart", board(10, "3 3 4 3 3 4"), 49.4007, 4.504},
		{"gambler", board(10, "classic"), 95.3889, 0},
		{"gambler", board(5, "2"), 2 * 26.0 / 3, 0},
		{"gambler", board(26, "1"), 677.0 / 2, 0},
		{"random", with(board(4, "3"), "ammo", sim.IntValue(100_000)), 16 * 11.0 / 6, 0},
	} {
		mean, se, _ := shots(t, c.settings, c.shooter, 100_000)
		if math.Abs(mean-c.mean) > 4*math.Hypot(se, c.sd/math.Sqrt(50_000)) {
			t.Errorf("%s at %v takes %.4f ± %.4f shots, want %.4f", c.shooter, c.settings, mean, se, c.mean)
		}
	}
}

func TestGamblerWinRate(t *testing.T) {
	const games, want = 200_000, 0.56822 // C(97, 17) / C(100, 17)
	_, _, got := shots(t, with(board(10, "classic"), "ammo", sim.IntValue(97)), "gambler", games)
	if math.Abs(got-want) > 4*math.Sqrt(want*(1-want)/games) {
		t.Errorf("gambler wins %.5f with 97 ammo, want %.5f", got, want)
	}
}

func TestDensityIsAsGoodAsPublishedOnes(t *testing.T) {
	if mean, se, _ := shots(t, board(10, "classic"), "density", 30_000); mean+4*se > 45 {
		t.Errorf("density takes %.3f ± %.3f shots, want 45 at most", mean, se)
	}
}

func TestDeckIsUniform(t *testing.T) {
	var rand sim.Rand
	for _, size := range []int{3, 4} {
		d, squares := newDeck(&rand, size), size*size
		pairs, places := map[[2]battleship.Move]float64{}, map[[3]int]float64{}
		for range 100_000 {
			d.shuffle()
			var hand [16]battleship.Move
			for i := range squares {
				hand[i] = d.deal()
				places[[3]int{i, hand[i].At.Row, hand[i].At.Col}]++
			}
			pairs[[2]battleship.Move(hand[:])]++
		}
		wantEven(t, pairs, squares*(squares-1))
		wantEven(t, places, squares*squares)
	}
}

func plainFinish(v *battleship.View) (battleship.Square, bool) {
	for _, hit := range v.OpenHits() {
		for _, step := range [][2]int{{-1, 0}, {1, 0}, {0, 1}, {0, -1}} {
			at := hit
			for v.At(at) == battleship.OpenHit {
				at.Row, at.Col = at.Row+step[0], at.Col+step[1]
			}
			if v.At(at) == battleship.Unshot {
				return at, true
			}
		}
	}
	return battleship.Square{}, false
}

func unshot(v *battleship.View) (squares []battleship.Square) {
	for i := range v.Size() * v.Size() {
		if at := (battleship.Square{Row: i / v.Size(), Col: i % v.Size()}); v.At(at) == battleship.Unshot {
			squares = append(squares, at)
		}
	}
	return squares
}

func plainSmart(v *battleship.View) battleship.Square {
	if at, ok := plainFinish(v); ok {
		return at
	}
	squares := unshot(v)
	return squares[max(0, slices.IndexFunc(squares, func(s battleship.Square) bool { return (s.Col-s.Row)%3 == 0 }))]
}

// plainDensity lists every placement.
func plainDensity(v *battleship.View) battleship.Square {
	var counts, scores [battleship.MaxSize][battleship.MaxSize]int
	for _, length := range v.Afloat() {
	placements:
		for p := range 2 * v.Size() * v.Size() {
			at := battleship.Square{Row: p / 2 / v.Size(), Col: p / 2 % v.Size()}
			ship := battleship.Ship{At: at, Heading: battleship.Across + battleship.Heading(p%2), Length: length}
			for i := range length {
				if mark := v.At(ship.Square(i)); mark != battleship.Unshot && mark != battleship.OpenHit {
					continue placements
				}
			}
			for i := range length {
				s := ship.Square(i)
				counts[s.Row][s.Col]++
				for _, way := range []int{-1, 1} {
					for k, j := 0, i+way; j >= 0 && j < length && v.At(ship.Square(j)) == battleship.OpenHit; k, j = k+1, j+way {
						scores[s.Row][s.Col] += 1 << (4 * min(k, 5))
					}
				}
			}
		}
	}
	return slices.MaxFunc(unshot(v), func(a, b battleship.Square) int {
		return cmp.Or(scores[a.Row][a.Col]-scores[b.Row][b.Col], counts[a.Row][a.Col]-counts[b.Row][b.Col])
	})
}

func TestShootersAgreeWithPlainVersions(t *testing.T) {
	for _, c := range []struct {
		policy policy
		allows func(*battleship.View, battleship.Square) bool
	}{
		{Smart, func(v *battleship.View, at battleship.Square) bool { return at == plainSmart(v) }},
		{Density, func(v *battleship.View, at battleship.Square) bool { return at == plainDensity(v) }},
		{Gambler, func(v *battleship.View, at battleship.Square) bool { return v.At(at) == battleship.Unshot }},
		{Clean, func(v *battleship.View, at battleship.Square) bool {
			want, finishing := plainFinish(v)
			return v.At(at) == battleship.Unshot && (!finishing || at == want)
		}},
	} {
		game := watched(c.policy, func(v *battleship.View, move battleship.Move) {
			if !c.allows(v, move.At) {
				view, _ := v.MarshalJSON()
				t.Fatalf("%s fires at %v in %s", c.policy.Name, move, view)
			}
		})
		var rand sim.Rand
		boards := []sim.Values{board(3, "3 3 3"), board(4, "3 3 2 2 1 1"), board(26, "26 25 1"), with(board(10, "classic"), "ammo", sim.IntValue(20))}
		for range 60 {
			boards = append(boards, randomBoard(&rand))
		}
		for _, settings := range boards {
			size := settings.Int("board_size")
			play(t, open(t, game, settings, "watched", "edges"), 1+200/(size*size), nil)
		}
	}
}

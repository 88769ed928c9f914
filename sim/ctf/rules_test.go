package ctf

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"sweep/sim"
)

func TestMoves(t *testing.T) {
	const illegal = "illegal"
	for _, c := range []struct {
		rule, settings, before string
		piece                  Piece
		move                   Move
		after, end             string
	}{
		{"a major walks two along a diagonal", "", "MA 4 4", MA, WalkTo(2, 6), "MA 2 6", ""},
		{"but not three", "", "MA 4 4", MA, WalkTo(4, 7), illegal, ""},
		{"nor off its lines", "", "MA 4 4", MA, WalkTo(5, 6), illegal, ""},
		{"a lieutenant walks one along a diagonal", "", "LA 4 4", LA, WalkTo(5, 5), "LA 5 5", ""},
		{"a private does not", "", "PA 4 4", PA, WalkTo(5, 5), illegal, ""},
		{"reach holds on both sides", "private.reach=2", "MA 0 0, PD 4 4", PD, WalkTo(6, 4), "MA 0 0, PD 6 4", ""},
		{"standing still is no walk", "", "MA 4 4", MA, WalkTo(4, 4), illegal, ""},
		{"the board ends", "", "MA 9 9", MA, WalkTo(9, 10), illegal, ""},
		{"far squares do not wrap round", "", "MA 4 4", MA, WalkTo(4+16, 5), illegal, ""},
		{"nor overflow", "", "MA 4 4", MA, WalkTo(math.MinInt, 5), illegal, ""},
		{"no walking onto a piece", "", "MA 4 4, LD 4 5", MA, WalkTo(4, 5), illegal, ""},
		{"nor through one", "", "MA 4 4, LA 4 5", MA, WalkTo(4, 6), illegal, ""},
		{"nor onto a wall", "", "MA 4 4, ## 3 3", MA, WalkTo(3, 3), illegal, ""},
		{"nor through one", "", "MA 4 4, ## 3 3", MA, WalkTo(2, 2), illegal, ""},
		{"a diagonal passes between walls", "", "MA 4 4, ## 3 4, ## 4 3", MA, WalkTo(3, 3), "MA 3 3, ## 3 4, ## 4 3", ""},
		{"a flag blocks nothing", "", "MA 4 4, * 4 5", MA, WalkTo(4, 6), "MA 4 6, * 4 5", ""},
		{"walking lowers a shield", "", "MA 0 0, ^LD* 4 4", LD, WalkTo(4, 5), "MA 0 0, LD* 4 5", ""},
		{"passing does not", "", "MA 0 0, ^LD* 4 4", LD, Move{}, "MA 0 0, ^LD* 4 4", ""},
		{"a defender picks up the flag", "", "MA 0 0, LD 4 4, * 4 5", LD, WalkTo(4, 5), "MA 0 0, LD* 4 5", ""},
		{"an attacker captures it", "", "ma 4 4, * 4 6", MA, WalkTo(4, 6), "ma* 4 6", "captured"},

		{"a miss costs ammo", "ammo=1", "MA 4 4, LA 0 0", MA, ShootAt(4, 6), "ma 4 4, LA 0 0", ""},
		{"a shot kills", "", "MA 4 4, LD 4 6, PD* 9 9", MA, ShootAt(4, 6), "MA 4 4, PD* 9 9", ""},
		{"the holder drops the flag", "", "MA 4 4, LD* 4 6", MA, ShootAt(4, 6), "MA 4 4, * 4 6", ""},
		{"a shield blocks and is lowered", "", "MA 4 4, <LD 4 6", MA, ShootAt(4, 6), "MA 4 4, LD 4 6", ""},
		{"it covers one diagonal", "", "MA 2 2, ^LD 4 4", MA, ShootAt(4, 4), "MA 2 2, LD 4 4", ""},
		{"and the other", "", "MA 2 6, ^LD 4 4", MA, ShootAt(4, 4), "MA 2 6, LD 4 4", ""},
		{"but not the flank", "", "MA 4 6, ^LD 4 4", MA, ShootAt(4, 4), "MA 4 6", ""},
		{"nor the back", "", "MA 4 6, <LD 4 4", MA, ShootAt(4, 4), "MA 4 6", ""},
		{"a shot at the flag misses", "", "MA 4 4, * 4 5", MA, ShootAt(4, 5), "MA 4 4, * 4 5", ""},
		{"no shot without ammo", "", "ma 4 4, LD 4 5", MA, ShootAt(4, 5), illegal, ""},
		{"nor beyond reach", "", "LA 4 4, LD 4 6", LA, ShootAt(4, 6), illegal, ""},
		{"nor at an attacker", "", "MA 4 4, LA 4 5", MA, ShootAt(4, 5), illegal, ""},
		{"nor at a wall", "", "MA 4 4, ## 4 5", MA, ShootAt(4, 5), illegal, ""},
		{"nor through a wall", "", "MA 4 4, ## 4 5, LD 4 6", MA, ShootAt(4, 6), illegal, ""},
		{"nor through a defender", "", "MA 4 4, PD 4 5, LD 4 6", MA, ShootAt(4, 6), illegal, ""},
		{"nor by a defender", "", "MD 4 4", MD, ShootAt(4, 5), illegal, ""},

		{"a shield is raised", "", "MA 0 0, LD 4 4", LD, ShieldTo(South), "MA 0 0, vLD 4 4", ""},
		{"and turned", "", "MA 0 0, vLD 4 4", LD, ShieldTo(East), "MA 0 0, >LD 4 4", ""},
		{"not with none left", "shields=0", "LD 4 4", LD, ShieldTo(East), illegal, ""},
		{"nor to no side", "", "LD 4 4", LD, ShieldTo(Lowered), illegal, ""},
		{"nor to a fifth", "", "LD 4 4", LD, ShieldTo(West + 1), illegal, ""},
		{"nor by an attacker", "", "LA 4 4", LA, ShieldTo(East), illegal, ""},
		{"there is no fifth action", "", "LA 4 4", LA, Move{Action: Shield + 1, To: Square{4, 5}}, illegal, ""},

		{"the last shot ends the game", "ammo=1", "MA 4 4, LD* 9 9", MA, ShootAt(4, 5), "ma 4 4, LD* 9 9", "out_of_ammo"},
		{"unless it drops the flag", "ammo=1", "MA 4 4, LD* 4 5", MA, ShootAt(4, 5), "ma 4 4, * 4 5", ""},
		{"until a defender picks it up", "", "ma 0 0, LD 4 4, * 4 5", LD, WalkTo(4, 5), "ma 0 0, LD* 4 5", "out_of_ammo"},
	} {
		s := Lay(t, c.settings, c.before)
		end, err := s.Make(c.piece, c.move)
		after := s.String()
		if errors.Is(err, sim.ErrIllegal) {
			after = illegal
		}
		if after != c.after || end != c.end {
			t.Errorf("%s: %s gives %q and end %q, want %q and %q", c.rule, c.move, after, end, c.after, c.end)
		}
	}
}

func TestSecondShotKills(t *testing.T) {
	s := Lay(t, "", "MA 2 4, LA 3 3, ^PD* 4 4")
	s.Make(MA, ShootAt(4, 4))
	if ammo, shields := s.View(MA).Stock(), s.View(PD).Stock(); ammo != 2 || shields != 1 {
		t.Errorf("a block leaves %d ammo and %d shields, want 2 and 1", ammo, shields)
	}
	s.Make(LA, ShootAt(4, 4))
	if got, want := s.String(), "MA 2 4, LA 3 3, * 4 4"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := s.p.game.Metrics[shotsMetric:]; !slices.Equal(got, []int64{2, 1, 1}) {
		t.Errorf("shots, blocks and kills are %v", got)
	}
}

func TestOrderAndEnds(t *testing.T) {
	const all = "MA 4 4, MD* 9 0, LA 0 1, LD 4 5, PA 0 2, PD 9 2"
	for _, c := range []struct {
		rule, settings, layout string
		first                  Move // MA's; every other move is a pass
		order, end             string
		turns                  int64
	}{
		{"the limit counts whole turns", "turn_limit=2", all, Move{}, "MA MD LA LD PA PD MA MD LA LD PA PD", "timeout", 2},
		{"the dead do not move", "turn_limit=1", all, ShootAt(4, 5), "MA MD LA PA PD", "timeout", 1},
		{"no end comes before the first move", "ammo=0 turn_limit=1", all, Move{}, "MA", "out_of_ammo", 1},
		{"a capture comes first", "ammo=0 turn_limit=1", "MA 4 4, LA 0 1, PA 0 2, * 4 5", WalkTo(4, 5), "MA", "captured", 1},
		{"killing everyone is no capture", "turn_limit=1", "MA 4 4, LA 0 1, PA 0 2, LD* 4 5", ShootAt(4, 5), "MA LA PA", "timeout", 1},
	} {
		s := Lay(t, c.settings, c.layout)
		var order []string
		agent := sim.Agent[View, Move]{Act: func(v *View) Move {
			order = append(order, v.Me().String())
			if len(order) == 1 {
				return c.first
			}
			return Move{}
		}}
		game := s.p.game
		game.Agents, s.p.turn = []sim.Agent[View, Move]{agent, agent}, 0
		result := s.p.playOn(game)
		if got := strings.Join(order, " "); got != c.order || Game.Ends[result.End] != c.end || game.Metrics[turnsMetric] != c.turns {
			t.Errorf("%s: moves by %s, then %s in turn %d", c.rule, got, Game.Ends[result.End], game.Metrics[turnsMetric])
		}
		if result.Winners.Has(Attacker) != (c.end == "captured") || result.Winners.Len() != 1 {
			t.Errorf("%s: the winners are %b", c.rule, result.Winners)
		}
	}
}

// Uniform fails unless counts has so many keys, each within 4.5 standard errors
// of an equal share.
func Uniform[K comparable](t *testing.T, what string, counts map[K]int, keys int) {
	t.Helper()
	total := 0.0
	for _, n := range counts {
		total += float64(n)
	}
	if len(counts) != keys {
		t.Errorf("%s: %d different results, want %d: %v", what, len(counts), keys, counts)
		return
	}
	share := 1 / float64(keys)
	for key, n := range counts {
		if math.Abs(float64(n)-total*share) > 4.5*math.Sqrt(total*share*(1-share)) {
			t.Errorf("%s: %v came %d times in %.0f", what, key, n, total)
		}
	}
}

func TestDealIsUniform(t *testing.T) {
	for start, squares := range map[string]int{"sides": 4, "random": 16} {
		p := empty(t, Values("board_size=4 walls=5 start="+start)).p
		var r sim.Rand
		places, walls, holders := [pieceCount]map[Square]int{}, map[Square]int{}, map[Pieces]int{}
		for id := range places {
			places[id] = map[Square]int{}
		}
		for range 10_000 {
			p.deal(&r)
			k := p.knownToEveryone()
			taken := map[Square]bool{}
			for _, s := range k.pieces {
				places[s.piece][s.at]++
				taken[s.at] = true
				if start == "sides" && s.at.Row != 3*s.piece.Side() {
					t.Fatalf("%s starts on %s", s.piece, s.at)
				}
			}
			for _, wall := range k.walls {
				taken[wall] = true
				if start == "random" || wall.Row == 1 || wall.Row == 2 {
					walls[wall]++
				}
			}
			if len(taken) != pieceCount+5 {
				t.Fatalf("squares are shared in %s", Set{p: p})
			}
			holders[p.holder]++
		}
		for id, counts := range places {
			Uniform(t, start+" "+Piece(id).String(), counts, squares)
		}
		Uniform(t, start+" walls", walls, max(squares, 8))
		Uniform(t, start+" holders", holders, rankCount)
	}
}

func TestPickIsUniformOverAWholeStar(t *testing.T) {
	s := Lay(t, "board_size=20 major.vision=7 major.reach=7 major.diagonal_reach=7", "MA 9 9")
	walks, counts := s.View(MA).Walks(), map[Move]int{}
	var r sim.Rand
	for range 50_000 {
		counts[walks.Pick(Walk, &r)]++
	}
	Uniform(t, "walks", counts, 56)
}

func TestDerivedDefaults(t *testing.T) {
	r := empty(t, Values("ammo=5 shields=4 private.ammo=1 major.shields=0 major.vision=1 private.vision=7")).p.rules
	if want := [...]int{MA: 5, MD: 0, LA: 5, LD: 4, PA: 1, PD: 4}; r.stocks != want {
		t.Errorf("the stocks are %v, want %v", r.stocks, want)
	}
	if want := [...]Range{{1, 1, 1}, {2, 1, 1}, {7, 1, 0}}; r.ranges != want {
		t.Errorf("the ranges are %v, want %v", r.ranges, want)
	}
}

func TestImpossibleSettings(t *testing.T) {
	for settings, want := range map[string]string{
		"board_size=5 walls=9":                  "walls: 9 is more than a third of a 5×5 board; use at most 8, or raise board_size",
		"private.reach=3":                       "private.reach: 3 is farther than a private can see; use at most 2, or raise private.vision to 3",
		"major.vision=1 major.diagonal_reach=2": "major.diagonal_reach: 2 is farther than a major can see; use at most 1, or raise major.vision to 2",
	} {
		resolved, err := sim.Resolve(Game.Params, Values(settings))
		if err != nil {
			t.Fatal(err)
		}
		_, err = Game.New(resolved)
		if _, ok := errors.AsType[*sim.ParamError](err); !ok || err.Error() != want {
			t.Errorf("%s: got %v, want %s", settings, err, want)
		}
	}
}

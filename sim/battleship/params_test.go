package battleship

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sweep/sim"
)

func TestSpellings(t *testing.T) {
	for _, c := range []struct {
		given               sim.Values
		fleet, layout, ammo string
	}{
		{nil, "4 4 3 3 3 3", "none", "200"},
		{settings("board_size", "3"), "3", "none", "18"},
		{settings("board_size", "6", "fleet", " AUTO "), "4 3 3 3", "none", "72"},
		{settings("board_size", "26", "ammo", "7"), "4 4 3 3 3 3", "none", "7"},
		{settings("fleet", "Classic", "layout", ""), "5 4 3 3 2", "none", "200"},
		{settings("fleet", "2,3, 03\t4\u00a05,", "layout", "None"), "5 4 3 3 2", "none", "200"},
		{settings("layout", "e9V3,c3 h 4  A0v4"), "4 4 3", "A0v4 C3h4 E9v3", "200"},
		{settings("layout", "H0h2 H3v1"), "2 1", "H0h2 H3h1", "200"},
		{settings("board_size", "3", "fleet", "classic", "layout", "A0h2"), "2", "A0h2", "18"},
	} {
		got, err := sim.Resolve(Game.Params, c.given)
		if err != nil || got.Text("fleet") != c.fleet || got.Text("layout") != c.layout || got["ammo"].String() != c.ammo {
			t.Errorf("%v gives %v, %v; want %s, %s, %s", c.given, got, err, c.fleet, c.layout, c.ammo)
		}
	}
}

// check does all that is done to a cell's settings before a placer is seated.
func check(given sim.Values) (sim.Values, error) {
	resolved, err := sim.Resolve(Game.Params, given)
	if err == nil {
		_, err = Game.New(resolved)
	}
	return resolved, err
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		given sim.Values
		want  string
	}{
		{sim.Values{"fleet": sim.IntValue(5)}, `fleet: 5 is not allowed; use one string, such as "5 4 3 3 2"`},
		{sim.Values{"layout": sim.BoolValue(true)}, `layout: true is not allowed; use one string, such as "A0v4 C3h4"`},
		{settings("fleet", " "), "fleet: there are no ships"},
		{settings("fleet", "5 0"), `fleet: "0" is not a length from 1 to 10`},
		{settings("fleet", "[5, 4]"), `fleet: "[5" is not a length`},
		{settings("fleet", "54332"), `fleet: "54332" is not a length`},
		{settings("fleet", "classic 2"), `fleet: "classic" is not a length`},
		{settings("fleet", "clasic", "layout", "A0h2"), `fleet: "clasic" is not a length`},
		{settings("fleet", "classic", "board_size", "4"), "fleet: a ship of 5 is longer than the board"},
		{settings("fleet", strings.Repeat("1 ", 1<<20)), "fleet: the text is 2097152 bytes long"},
		{settings("fleet", "3 3 3 1", "board_size", "3"), "fleet: the ships cover 10 squares and the board has 9"},
		{settings("fleet", "5 5 5 3 3 3", "board_size", "5"), "fleet: the ships cannot all lie"},
		{settings("fleet", strings.Repeat("4 ", 25)), "fleet: the ships cannot all lie"},
		{settings("fleet", strings.Repeat("4 ", 169), "board_size", "26"), "fleet: the ships cannot all lie"},
		{settings("layout", "A0v4 B0h2"), "layout: A0v4 and B0h2 overlap at B0"},
		{settings("layout", "H0v4"), "layout: H0v4 leaves the board, which runs from A0 to J9"},
		{settings("layout", "A9999h1"), "layout: A9999h1 leaves the board"},
		{settings("layout", "A0h0"), "layout: A0h0 has no squares"},
		{settings("layout", "A0v4 C3x4"), `layout: cannot read a ship at "C3x4"`},
		{settings("layout", "A0v4 5"), `layout: cannot read a ship at "5"`},
		{settings("layout", "\u212a0h1", "board_size", "12"), "layout: cannot read"},
	} {
		_, err := check(c.given)
		if _, ok := errors.AsType[*sim.ParamError](err); !ok || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

// plainFit tries every place for every ship.
func plainFit(fleet []int, size int, taken uint64, from int) bool {
	if len(fleet) == 0 {
		return true
	}
	for place := from; place < 2*size*size; place++ {
		ship := Ship{Square{place / 2 / size, place / 2 % size}, Across + Heading(place%2), fleet[0]}
		if !ship.within(size) {
			continue
		}
		var squares uint64
		for i := range ship.Length {
			squares |= 1 << (ship.Square(i).Row*size + ship.Square(i).Col)
		}
		next := 0
		if len(fleet) > 1 && fleet[1] == fleet[0] {
			next = place
		}
		if taken&squares == 0 && plainFit(fleet[1:], size, taken|squares, next) {
			return true
		}
	}
	return false
}

func TestFitAgreesWithPlainSearch(t *testing.T) {
	misfits := 0
	var extend func(fleet []int, size, longest int)
	extend = func(fleet []int, size, longest int) {
		for length := longest; length > 0 && total(fleet)+length <= size*size; length-- {
			fleet := append(fleet, length)
			fits := plainFit(fleet, size, 0, 0)
			if err := checkFit(fleet, size); (err == nil) != fits || fits && !diagonalsSuffice(fleet, size) {
				t.Errorf("%v on %d: fits is %v, but the error is %v", fleet, size, fits, err)
			}
			if fits {
				extend(fleet, size, length)
			} else {
				misfits++
			}
		}
	}
	for size := 3; size <= 5; size++ {
		extend(nil, size, size)
	}
	if misfits == 0 {
		t.Error("every fleet fitted, so no refusal was tested")
	}
}

func TestDiagonalBoundIsTheRarestColour(t *testing.T) {
	for size := 3; size <= MaxSize; size++ {
		for k := 2; k <= size; k++ {
			colours := make([]int, k)
			for i := range size * size {
				colours[(i/size+i%size)%k]++
			}
			most := slices.Repeat([]int{k}, slices.Min(colours))
			if !diagonalsSuffice(most, size) || diagonalsSuffice(append(most, k), size) {
				t.Errorf("a board of %d should hold %d ships of %d, and no more", size, len(most), k)
			}
		}
	}
}

// fuzzText requires that a text is either refused by name or has one spelling.
func fuzzText(f *testing.F, name string, then func(*testing.T, sim.Values), seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed, uint8(7))
	}
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		once, err := check(settings(name, text, "board_size", strconv.Itoa(3+int(size)%(MaxSize-2))))
		if err != nil {
			if blame, ok := errors.AsType[*sim.ParamError](err); !ok || blame.Name != name || len(err.Error()) > 500 {
				t.Fatalf("a poor error: %v", err)
			}
			return
		}
		if twice, err := check(once); err != nil || !maps.Equal(once, twice) {
			t.Fatalf("%v resolves again to %v, %v", once, twice, err)
		}
		then(t, once)
	})
}

func FuzzFleet(f *testing.F) {
	fuzzText(f, "fleet", func(t *testing.T, values sim.Values) {
		fleet, size := Fleet(values), values.Int("board_size")
		if slices.Max(fleet) != fleet[0] || fleet[0] > size || slices.Min(fleet) < 1 || total(fleet) > size*size {
			t.Fatalf("%v was accepted on a board of %d", fleet, size)
		}
	}, "auto", "classic", "5,4 3", "+3 -3", "99999999999999999999", "\xff", strings.Repeat("4 ", 24)+"3")
}

func FuzzLayout(f *testing.F) {
	fuzzText(f, "layout", func(t *testing.T, values sim.Values) {
		if values.Text("layout") == NoLayout {
			return
		}
		hits := 0
		m := open(t, values, func(v *View) Move {
			hits = strings.Count(strings.Join(v.rows(), ""), "K") + len(v.OpenHits())
			return Move{At: Square{v.Shots() / v.Size(), v.Shots() % v.Size()}}
		}, nil)
		if result := play(t, m, nil); result.End != endSunk || hits+1 != total(Fleet(values)) {
			t.Fatalf("shooting every square of %v gave %v after %d hits", values, result, hits+1)
		}
	}, "none", "A0v4 C3h4 D5v4 G0v4 E9v3", "h0h1,V0v1", "a 0 h 2", "A0v4A1v4", "Z25h1", "A00000h1")
}

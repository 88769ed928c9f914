package battleship

import (
	"encoding/json"
	"strings"
	"testing"

	"sweep/sim"
)

// sample is a short game with every answer.
var (
	sample      = settings("board_size", "4", "fleet", "3 2", "ammo", "7")
	samplePlace = func(v *View) Move { return []Move{{Square{0, 0}, Down}, {Square{3, 2}, Across}}[len(v.Ships())] }
	sampleShoot = script(Square{1, 0}, Square{1, 1}, Square{3, 3}, Square{1, 1}, Square{4, -1}, Square{3, 2}, Square{0, 0})
)

// withSample calls look with the placer's last view and the shooter's.
func withSample(t *testing.T, look func(*View)) {
	play(t, open(t, sample, func(v *View) Move {
		if v.AmmoLeft() == 1 {
			look(v)
		}
		return sampleShoot(v)
	}, func(v *View) Move {
		if v.NextShip() == 2 {
			look(v)
		}
		return samplePlace(v)
	}), nil)
}

func TestViewForBotsAndPeople(t *testing.T) {
	var got strings.Builder
	withSample(t, func(v *View) {
		got.WriteString("\n" + toJSON(t, v) + "\n" + toJSON(t, legalMoves(v, nil)[:3]) + "\n" + prompt(v) + "|")
	})
	const want = `
{"side":"placer","board_size":4,"board":["S~~~","S~~~","S~~~","~~~~"],"fleet":[3,2],"ammo_left":7,"placed":[[[0,0],[1,0],[2,0]]],"next_ship":2}
[[0,1,"h"],[0,1,"v"],[0,2,"h"]]
   0 1 2 3
A  S ~ ~ ~
B  S ~ ~ ~
C  S ~ ~ ~
D  ~ ~ ~ ~
~ water  S ship
Still to place: 2.
Place the ship of 2 (A0h lies across from A0, and A0v down): |
{"side":"shooter","board_size":4,"board":["~~~~","H*~~","~~~~","~~KK"],"fleet":[3,2],"ammo_left":1,"shots":6,"afloat":[3],"sunk":[[[3,2],[3,3]]],"open_hits":[[1,0]],"last":{"to":[3,2],"result":"kill"}}
[[0,0],[0,1],[0,2]]
   0 1 2 3
A  ~ ~ ~ ~
B  H * ~ ~
C  ~ ~ ~ ~
D  ~ ~[K]K
~ unshot  * miss  H hit  K sunk  [ ] latest
Afloat: 3. Ammo: 1.
Fire at (A0 to D3): |`
	if got.String() != want {
		t.Errorf("got%s\nwant%s", &got, want)
	}
}

func TestFirstViewHasEmptyLists(t *testing.T) {
	play(t, open(t, settings("board_size", "3", "ammo", "1"), func(v *View) Move {
		if got := toJSON(t, v); !strings.HasSuffix(got, `"shots":0,"afloat":[3],"sunk":[],"open_hits":[],"last":null}`) {
			t.Error(got)
		}
		return Move{}
	}, nil), nil)
}

func TestTypedMoves(t *testing.T) {
	shots := map[string]string{
		"A3": "A3", " d 0\r\n": "D0", "b,1": "B1", "c02": "C2",
		"A4": "A4 is off the board", "e0": "E0 is off the board", "A99": "A99 is off the board",
		"": "type a row", "3A": "type a row", "A": "type a row", "A1h": "type a row", "A1 B2": "type a row", "A-1": "type a row",
	}
	placements := map[string]string{
		"a1h": "A1h", "B 2 V": "B2v", "D0h2": "D0h",
		"A1": "type the ship's", "A1h3": "ships are placed longest first", "E0h": "E0 is off the board",
		"A3h": "a ship of 2 at A3h would leave", "C0v": "a ship of 2 at C0v would overlap",
	}
	withSample(t, func(v *View) {
		cases := shots
		if v.NextShip() > 0 {
			cases = placements
		}
		for typed, want := range cases {
			move, err := parseTyped(v, typed)
			if err == nil && move.String() != want || err != nil && (len(want) < 4 || !strings.HasPrefix(err.Error(), want)) {
				t.Errorf("%q gives %v, %v; want %s", typed, move, err, want)
			}
		}
	})
}

func TestMoveJSON(t *testing.T) {
	for text, want := range map[string]Move{
		`[3,4]`: {At: Square{3, 4}}, `[-1,99]`: {At: Square{-1, 99}}, `[0,1,"h"]`: {Square{0, 1}, Across}, `[2,0,"v"]`: {Square{2, 0}, Down},
	} {
		var got Move
		if err := json.Unmarshal([]byte(text), &got); err != nil || got != want || toJSON(t, got) != text {
			t.Errorf("%s gives %v, %v", text, got, err)
		}
	}
	for _, text := range []string{
		`[]`, `[1]`, `[1,null]`, `[null,1]`, `[1,2.5]`, `["1",2]`, `[1,2,3]`, `[1,2,null]`, `[1,2,""]`, `[1,2,"x"]`,
		`[1,2,"h",4]`, `[1,1e99]`, `"A3"`, `{"row":1}`, `7`,
	} {
		if err := json.Unmarshal([]byte(text), new(Move)); err != errMoveJSON {
			t.Errorf("%s gives the error %v", text, err)
		}
	}
}

func TestTranscript(t *testing.T) {
	var got, board string
	play(t, open(t, sample, sampleShoot, samplePlace), func(f sim.Frame) {
		picture := f.Show(sim.Everyone)
		got += "\n" + toJSON(t, f.Event) + " " + picture.Caption
		board = "\n" + picture.Text
		if toJSON(t, picture) != toJSON(t, f.Show(placer)) {
			t.Error("the placer should see everything")
		}
	})
	const want = `
{"event":"start","board_size":4,"ships":[[[0,0],[1,0],[2,0]],[[3,2],[3,3]]]} The fleet is hidden: 3 2. Ammo: 7.
{"event":"shot","to":[1,0],"result":"hit"} Shot 1 at B0: hit.
{"event":"shot","to":[1,1],"result":"miss"} Shot 2 at B1: miss.
{"event":"shot","to":[3,3],"result":"hit"} Shot 3 at D3: hit.
{"event":"shot","to":[1,1],"result":"duplicate"} Shot 4 at B1: duplicate, shot before.
{"event":"shot","to":[4,-1],"result":"invalid"} Shot 5 at [4,-1]: invalid, off the board.
{"event":"shot","to":[3,2],"result":"kill","ship":[[3,2],[3,3]]} Shot 6 at D2: kill, a ship of 2 sunk (1 of 2).
{"event":"shot","to":[0,0],"result":"hit"} Shot 7 at A0: hit.
   0 1 2 3
A [H]~ ~ ~
B  H * ~ ~
C  S ~ ~ ~
D  ~ ~ K K
~ unshot  * miss  H hit  K sunk  S ship  [ ] latest`
	got += board
	if got != want {
		t.Errorf("got%s\nwant%s", got, want)
	}
}

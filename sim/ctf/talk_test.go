package ctf

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"sweep/sim"
)

func TestMoveJSON(t *testing.T) {
	for text, move := range map[string]Move{
		`{"action":"walk","to":[2,3]}`:      WalkTo(2, 3),
		`{"action":"shoot","to":[0,0]}`:     ShootAt(0, 0),
		`{"action":"shield","side":"west"}`: ShieldTo(West),
		`{"action":"pass"}`:                 {},
	} {
		if got, err := json.Marshal(move); string(got) != text {
			t.Errorf("%s is written as %s, %v", move, got, err)
		}
		got := WalkTo(7, 7)
		if err := json.Unmarshal([]byte(text), &got); err != nil || got != move {
			t.Errorf("%s is read as %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{
		`null`, `"pass"`, `[]`, `{}`, `{"action":null}`, `{"action":"run"}`, `{"Action":"pass"}`,
		`{"action":"pass","to":[1,1]}`, `{"action":"walk"}`, `{"action":"walk","to":null}`,
		`{"action":"walk","to":[1]}`, `{"action":"walk","to":[1,2,3]}`, `{"action":"walk","to":[1,null]}`,
		`{"action":"walk","to":[1,2.5]}`, `{"action":"walk","to":["1","2"]}`, `{"action":"walk","to":[1,1e99]}`,
		`{"action":"shoot","to":[1,2],"side":"north"}`, `{"action":"shield"}`, `{"action":"shield","side":"up"}`,
		`{"action":"shield","side":"lowered"}`, `{"action":"shield","side":"north","to":[1,1]}`,
	} {
		if err := json.Unmarshal([]byte(text), new(Move)); err == nil {
			t.Errorf("%s is accepted", text)
		}
	}
}

func TestViewJSON(t *testing.T) {
	for layout, want := range map[string]string{
		"LA 4 4, ^PD* 5 5, MD 9 9, ## 2 2, ## 1 1": `{"turn":1,"piece":"LA","at":[4,4],"stock":3,"pieces":[` +
			`{"piece":"LA","side":"attacker","rank":"lieutenant","at":[4,4],"has_ammo":true,"shield":null,"has_flag":false},` +
			`{"piece":"PD","side":"defender","rank":"private","at":[5,5],"has_ammo":false,"shield":"north","has_flag":true}],` +
			`"walls":[[2,2]],"flag":null}`,
		"la 0 0, * 1 2": `{"turn":1,"piece":"LA","at":[0,0],"stock":0,"pieces":[` +
			`{"piece":"LA","side":"attacker","rank":"lieutenant","at":[0,0],"has_ammo":false,"shield":null,"has_flag":false}],` +
			`"walls":[],"flag":[1,2]}`,
	} {
		if got, err := json.Marshal(Lay(t, "", layout).View(LA)); string(got) != want {
			t.Errorf("%s: %v\n got %s\nwant %s", layout, err, got, want)
		}
	}
}

const busy = "MA 1 4, la 1 5, LD 3 4, ^PD* 2 2, MD 9 9, ## 2 3"

func TestParse(t *testing.T) {
	s := Lay(t, "major.shields=0", busy)
	for _, c := range []struct {
		piece Piece
		want  Move
		typed []string
	}{
		{MA, WalkTo(2, 5), []string{"walk 2 5", "2 5", " Walk  [2,5]\r", "move to (2, 5)", "2,5", "2\u00a05", "SE", "south-east", "go south east 1"}},
		{MA, WalkTo(1, 2), []string{"w2", "west 2", "2 west"}},
		{MA, ShootAt(3, 4), []string{"shoot 3 4", "SHOOT LD", "fire at ld", "shoot s", "shoot south 2"}},
		{MA, Move{}, []string{"pass", " PASS ", "wait"}},
		{LD, ShieldTo(North), []string{"shield north", "Shield N", "shield to north"}},
	} {
		for _, typed := range c.typed {
			if got, err := parse(s.View(c.piece), typed); got != c.want || err != nil {
				t.Errorf("%q gives %s, %v; want %s", typed, got, err, c.want)
			}
		}
	}
	for _, c := range []struct {
		piece       Piece
		typed, want string
	}{
		{MA, "", "that is not a move; type one like these: walk 2 4"},
		{MA, "wlak 2 5", "not a move"},
		{MA, "2.5", "not a move"},
		{MA, "2 5 1", "not a move"},
		{MA, "s -1", "not a move"},
		{MA, "99999999999999999999 1", "not a move"},
		{MA, "pass 2 5", "nothing after it"},
		{MA, "n 2", "off the board"},
		{MA, "e 9223372036854775807", "off the board"},
		{MA, "-1 4", "off the board"},
		{MA, "1 4", "type pass to stay"},
		{MA, "2 6", "out of reach"},
		{MA, "2 3", "is a wall"},
		{MA, "3 4", "LD stands on"},
		{MA, "shoot 1 5", "LA stands on"},
		{MA, "1 6", "in the way"},
		{MA, "shoot md", "cannot see MD"},
		{MA, "shield n", "only defenders"},
		{LA, "shoot 2 5", "no ammo"},
		{LD, "shoot 2 4", "only attackers"},
		{LD, "shield ne", "north, south, east or west"},
		{MD, "shield n", "no shields"},
	} {
		if _, err := parse(s.View(c.piece), c.typed); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gives %v, want %q", c.typed, err, c.want)
		}
	}
}

func TestEveryMoveCanBeTyped(t *testing.T) {
	s := Lay(t, "", busy)
	for id := range s.p.alive.All() {
		v := s.View(id)
		for _, move := range legalMoves(v, nil) {
			if got, err := parse(v, move.String()); got != move || err != nil {
				t.Errorf("%s typed %s and got %s, %v", id, move, got, err)
			}
		}
		for example := range strings.SplitSeq(examples(v), "|") {
			typed, _, _ := strings.Cut(example, "(")
			if move, err := parse(v, typed); err != nil || !slices.Contains(legalMoves(v, nil), move) {
				t.Errorf("%s is offered %q, which gives %s, %v", id, typed, move, err)
			}
		}
	}
}

func TestPromptOnALargeBoardShowsOnlyWhatIsInSight(t *testing.T) {
	want := `     61  62  63
   +- - - - - - +
29 :  .   .   . |
30 :  .  ##   + |
31 :  .   +  LA |
32 :  . ^PD*  + |
33 : ma   .   . |
   +- - - - - - +
+ can walk there   * flag   ^ v < > shield   ## wall   lower case: no ammo
Moves: walk 32 63 (row, column) | s (a direction) | shoot PD | pass
Turn 1 of 50, LA at [31,63], ammo 3. Your move: `
	s := Lay(t, "board_size=64", "LA 31 63, ^PD* 32 62, ma 33 61, MD 31 60, ## 30 62")
	if got := prompt(s.View(LA)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestCaptions(t *testing.T) {
	const farSighted = "major.vision=4 major.reach=4"
	for _, c := range []struct {
		settings, layout string
		piece            Piece
		move             Move
		result           outcome
		own, other       string // as the mover's side and the other side see it
	}{
		{"", "MA 0 0, LD* 9 9", MA, WalkTo(0, 2), done, "MA walks from [0,0] to [0,2]", ""},
		{"", "MA 0 0, LD* 0 4", MA, WalkTo(0, 2), done, "MA walks from [0,0] to [0,2]", "MA walks into sight at [0,2]"},
		{"", "MA 0 2, LD* 0 4", MA, WalkTo(0, 0), done, "MA walks from [0,2] to [0,0]", "MA walks out of sight from [0,2]"},
		{"", "MA 0 0, LD 0 3, * 0 4", LD, WalkTo(0, 4), tookFlag, "LD walks from [0,3] to [0,4] and picks up the flag", "LD walks out of sight from [0,3]"},
		{"", "MA 0 0, LD 9 9, * 0 1", MA, WalkTo(0, 1), tookFlag, "MA walks from [0,0] to [0,1] and captures the flag", ""},
		{"", "MA 0 0, LD* 9 9", LD, ShieldTo(West), done, "LD raises a shield to the west", ""},
		{"", "MA 0 0, LD* 0 4", MA, ShootAt(0, 2), missed, "MA shoots at [0,2] and misses", ""},
		{"", "MA 0 2, LD* 0 4", MA, ShootAt(0, 0), missed, "MA shoots at [0,0] and misses", "MA shoots at a square out of sight"},
		{"", "MA 0 2, LD* 0 4", MA, ShootAt(0, 4), killed, "MA kills LD at [0,4], and the flag drops", "MA kills LD at [0,4], and the flag drops"},
		{farSighted, "MA 0 0, LD 0 4, PD* 9 9", MA, ShootAt(0, 4), killed, "MA kills LD at [0,4]", "an unseen attacker kills LD at [0,4]"},
		{farSighted, "MA 0 0, <LD* 0 4", MA, ShootAt(0, 4), blocked,
			"MA shoots LD at [0,4], and the shield blocks it", "an unseen attacker shoots LD at [0,4], and the shield blocks it"},
	} {
		s := Lay(t, c.settings, c.layout)
		from := s.p.at(c.piece)
		if _, err := s.Make(c.piece, c.move); err != nil {
			t.Fatal(err)
		}
		frame, side := s.p.moveFrame(from, c.move, c.result), c.piece.Side()
		for viewer, want := range map[int]string{sim.Everyone: c.own, side: c.own, 1 - side: c.other} {
			picture := frame.Show(viewer)
			if got := strings.TrimPrefix(picture.Caption, "Turn 1: "); got != want || want == "" && picture != (sim.Picture{}) {
				t.Errorf("%s, to viewer %d: got %q, want %q", c.layout, viewer, got, want)
			}
			if picture.Scene == nil {
				continue
			}
			// A line of fire would give away both of its ends.
			drawn := slices.ContainsFunc(picture.Scene.Shapes, func(s sim.Shape) bool { return s.Stroke == shotRed && s.Thickness == 5 })
			if drawn != (c.move.Action == Shoot && want == c.own) {
				t.Errorf("%s, to viewer %d: the line of fire is drawn: %t", c.layout, viewer, drawn)
			}
		}
	}
}

func TestScenesStayInBoundsAndSmall(t *testing.T) {
	var r sim.Rand
	for range 100 {
		p := empty(t, RandomSettings(&r)).p
		p.deal(&r)
		scene := p.startFrame().Show(sim.Everyone).Scene
		if most := 4*p.size + p.walls + 40; len(scene.Shapes) > most {
			t.Errorf("%d shapes on a board of %d with %d walls", len(scene.Shapes), p.size, p.walls)
		}
		for _, s := range scene.Shapes {
			right, bottom := s.X+s.W, s.Y+s.H
			if s.Kind == sim.Circle {
				right, bottom = s.X+s.W/2, s.Y+s.W/2
			}
			if s.Kind != sim.Label && (min(s.X, s.Y, right, bottom) < 0 || right > scene.Width || bottom > scene.Height) {
				t.Errorf("%+v leaves a scene %v wide", s, scene.Width)
			}
		}
	}
}

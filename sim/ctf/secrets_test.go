package ctf

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sweep/sim"
)

// everything returns all that can be had from a view. It finds the methods by
// reflection, so that a new one is covered too.
func everything(t *testing.T, v *View) string {
	var b strings.Builder
	arguments := map[reflect.Type][]reflect.Value{}
	offer := func(x reflect.Value) { arguments[x.Type()] = append(arguments[x.Type()], x) }
	for piece := range Piece(pieceCount) {
		offer(reflect.ValueOf(piece))
		offer(reflect.ValueOf(only(piece)))
	}
	offer(reflect.ValueOf(^Pieces(0)))
	for row := range v.BoardSize() {
		for col := range v.BoardSize() {
			offer(reflect.ValueOf(Square{row, col}))
		}
	}
	for method, f := range reflect.ValueOf(v).Methods() {
		calls := [][]reflect.Value{nil}
		if f.Type().NumIn() > 0 {
			calls = slices.Collect(slices.Chunk(arguments[f.Type().In(0)], 1))
			if calls == nil {
				t.Fatalf("give this test arguments for %s", method.Name)
			}
		}
		for _, args := range calls {
			for _, result := range f.Call(args) {
				fmt.Fprint(&b, method.Name, result)
			}
		}
	}
	for _, at := range arguments[reflect.TypeFor[Square]()][:3*v.BoardSize()] {
		_, err := parse(v, fmt.Sprint(at))
		fmt.Fprint(&b, err)
	}
	fmt.Fprintf(&b, "%v %s %#v", legalMoves(v, nil), prompt(v), *v)
	return b.String()
}

// changeSecrets redraws everything that the eyes cannot know. One piece need not
// know of a kill, but a whole side does.
func changeSecrets(p *position, eyes Pieces, mayKill bool, r *sim.Rand) {
	sees := func(s Square) bool {
		return slices.ContainsFunc(slices.Collect(eyes.All()), func(eye Piece) bool { return p.pieces[eye].Sees(p.at(eye), s) })
	}
	walls := p.knownToEveryone().walls
	var hidden []Square
	*p.wallLines = wallLines{}
	for i := range p.size * p.size {
		if s := (Square{i / p.size, i % p.size}); !sees(s) {
			hidden = append(hidden, s)
		} else if slices.Contains(walls, s) {
			p.wallLines.add(s)
		}
	}
	take := func() Square {
		i := r.IntN(len(hidden))
		s := hidden[i]
		hidden = slices.Delete(hidden, i, i+1)
		return s
	}
	var unseen Pieces
	for id := range (p.alive &^ eyes).All() {
		piece := &p.pieces[id]
		if piece.stock > 0 {
			piece.stock = 1 + r.IntN(9)
		}
		if !sees(piece.at) {
			unseen |= piece.bit
			p.armed &^= piece.bit
			p.stocks[id] = r.IntN(2)
			p.place(id, take())
			piece.shield = Direction(r.IntN(5) * id.Side())
		}
	}
	if unseen&p.holder != 0 {
		for id := range (unseen & Defenders).All() {
			if r.IntN(2) == 0 {
				p.holder = only(id)
			}
		}
		if mayKill && r.IntN(3) == 0 {
			p.alive &^= p.holder
			p.lanes.put(flagLane, p.at(p.holder.First()))
			p.lanes.put(p.holder.First(), Square{absent, absent})
			p.holder = 0
		}
	}
	for range len(hidden) / 3 {
		p.wallLines.add(take())
	}
}

// scattered deals a position with some shields raised.
func scattered(t *testing.T, r *sim.Rand) Set {
	s := empty(t, Values(fmt.Sprintf("start=random board_size=%d walls=10 private.ammo=%d", 8+r.IntN(5), r.IntN(2))))
	s.p.deal(r)
	for id := range Defenders.All() {
		s.p.pieces[id].shield = Direction(r.IntN(5))
	}
	return s
}

func TestSecretsDoNotChangeAView(t *testing.T) {
	var r sim.Rand
	for i := range 300 {
		s, me := scattered(t, &r), Piece(i%pieceCount)
		layout, before := s.String(), everything(t, s.View(me))
		changeSecrets(s.p, only(me), true, &r)
		if s.String() == layout {
			t.Fatalf("no secret changed in %s", layout)
		}
		if everything(t, s.View(me)) != before {
			t.Fatalf("%s can tell these apart:\n%s\n%s", me, layout, s)
		}
	}
}

func TestSecretsDoNotChangeAPicture(t *testing.T) {
	var r sim.Rand
	for i := range 300 {
		s, side := scattered(t, &r), i%2
		pictures := func() string {
			all := []sim.Picture{s.p.startFrame().Show(side)}
			for id := range s.p.alive.All() {
				s.View(id)
				all = append(all, s.p.moveFrame(s.p.at(id), Move{}, done).Show(side))
			}
			data, err := json.Marshal(all)
			if err != nil {
				t.Fatal(err)
			}
			return string(data)
		}
		layout, before := s.String(), pictures()
		changeSecrets(s.p, teams[side], false, &r)
		if pictures() != before {
			t.Fatalf("the %s can tell these apart:\n%s\n%s", sideNames[side], layout, s)
		}
	}
}

package duel

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sweep/sim"
)

func asJSON[T any](t *testing.T, v T) string {
	t.Helper()
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// TestSecretsShowOnlyInEffect changes each hidden parameter. Until a weapon that
// it affects is used, every view must stay as it was; after that, one must not.
func TestSecretsShowOnlyInEffect(t *testing.T) {
	for _, p := range Game.Params {
		owner, property, isProperty := strings.Cut(p.Name, ".")
		if !isProperty && p.Name != "scramble" {
			continue
		}
		if !slices.Equal(p.HiddenFrom, []string{"red", "blue"}) {
			t.Errorf("%s is hidden from %v", p.Name, p.HiddenFrom)
		}
		changed, affected, other := sim.BoolValue(true), named("railgun"), named("blaster")
		// Slow projectiles seldom hit where there is room to dodge.
		base := sim.Values{"map": sim.TextValue("corridors"), "board_size": number(9)}
		if isProperty {
			changed, affected = number(p.Max), named(owner)
			if property == "ammo" || property == "speed" { // more of these would not show in a short fight
				changed = number(1)
			}
			if strings.HasPrefix(property, "splash") { // either is idle without the other
				base[owner+".splash"], base[owner+".splash_radius"] = number(50), number(100)
			}
			if affected == other {
				other = named("shotgun")
			}
		}
		a := dealt(t, 1, base)
		base[p.Name] = changed
		b := dealt(t, 1, base)
		same := func(w Weapon, ticks int) bool {
			for range ticks {
				for side := range a.bots {
					va, vb := a.viewOf(&a.bots[side]), b.viewOf(&b.bots[side])
					if !reflect.DeepEqual(va, vb) || asJSON(t, va) != asJSON(t, vb) || prompt(va) != prompt(vb) {
						return false
					}
				}
				a.step(w, w)
				b.step(w, w)
			}
			return true
		}
		if !same(other, 30) {
			t.Errorf("%s shows while the bots hold the %s", p.Name, other)
		}
		if same(affected, 300) {
			t.Errorf("%s has no effect", p.Name)
		}
	}
}

func TestASideIsNotShownItsEnemy(t *testing.T) {
	shown := func(s stage) string {
		return asJSON(t, s.viewOf(&s.bots[red])) + asJSON(t, s.show(s.log)(red))
	}
	for _, rows := range [][2]string{{"R#B..", "R#..B"}, {"R.B", "R.B"}} {
		a, b := staged(t, nil, rows[0]), staged(t, nil, rows[1])
		a.log, b.log = new(tickLog), new(tickLog)
		b.bots[blue].health /= 2
		a.step(Weapon{}, Weapon{})
		b.step(Weapon{}, named("bfg"))
		if !b.inSight {
			b.launch(&b.bots[blue], b.gun(named("bfg")), Point{-100, 0}, 0)
			b.explode(&b.bots[blue], named("bfg"), b.bots[blue].at, nil)
		}
		if shown(a) != shown(b) {
			t.Errorf("%v: red is shown\n%s\nand\n%s", rows, shown(a), shown(b))
		}
		if asJSON(t, a.show(a.log)(sim.Everyone)) == asJSON(t, b.show(b.log)(sim.Everyone)) {
			t.Errorf("%v: the full picture hides the difference too", rows)
		}
	}
}

func TestScribblingOnAViewChangesNothing(t *testing.T) {
	a, b := dealt(t, 1, nil), dealt(t, 1, nil)
	for range 200 {
		v := b.viewOf(&b.bots[red])
		if want := asJSON(t, a.viewOf(&a.bots[red])); asJSON(t, v) != want {
			t.Fatalf("got %s, want %s", asJSON(t, v), want)
		}
		clear(v.Available)
		clear(v.Injuries)
		*v = View{}
		a.step(named("chaingun"), named("bfg"))
		b.step(named("chaingun"), named("bfg"))
	}
}

func TestViewJSON(t *testing.T) {
	v := View{Tick: 7, Health: 90, Position: Point{96, 160}, Available: []Weapon{named("bfg"), named("blaster")}, Held: named("bfg"), Restriction: 140}
	const head = `{"tick":7,"health":90,"position":{"x":96,"y":160},"available":["bfg","blaster"],"held":"bfg",` +
		`"switching":false,"refused":false,"restriction":140,`
	if got, want := asJSON(t, v), head+`"enemy_in_sight":false,"enemy_distance":null,"injuries":[]}`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	v.EnemyInSight, v.EnemyDistance = true, 300
	v.Injuries = []Injury{{Point{1, 2}, 30, Enemy, named("bfg")}, {Point{3, 4}, 8, Self, Weapon{}}}
	want := head + `"enemy_in_sight":true,"enemy_distance":300,"injuries":[` +
		`{"place":{"x":1,"y":2},"estimate":30,"victim":"enemy","weapon":"bfg"},{"place":{"x":3,"y":4},"estimate":8,"victim":"self"}]}`
	if got := asJSON(t, v); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestParse(t *testing.T) {
	v := &View{Available: []Weapon{named("shotgun"), named("blaster")}}
	for typed, want := range map[string]string{
		"1": "blaster", " 2\r\n": "shotgun", "": "", "BFG": "bfg", " Rocket  Launcher ": "rocket_launcher", "super-shotgun": "super_shotgun",
	} {
		if got, err := parse(v, typed); err != nil || got.String() != want {
			t.Errorf("%q gives %q, %v; want %q", typed, got, err, want)
		}
	}
	for typed, want := range map[string]string{"0": "from 1 to 2", "3": "from 1 to 2", "rail": "railgun"} {
		if _, err := parse(v, typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v; want one with %q", typed, err, want)
		}
	}
}

package duel

import (
	"math"
	"slices"
	"strings"
	"testing"

	"sweep/sim"
)

func TestDamageTickByTick(t *testing.T) {
	for _, c := range []struct {
		name, weapon, row string
		settings          sim.Values
		want              []int
	}{
		{"an instant shot", "railgun", "R......B", sim.Values{"railgun.refire": number(0.3)}, []int{100, 0, 0, 100, 0, 0, 100}},
		{"a wall", "railgun", "R..#...B", nil, []int{0, 0, 0}},
		{"pellets", "super_shotgun", "RB", sim.Values{"super_shotgun.spread": number(0)}, []int{120, 0}},
		{"a refire between ticks", "machinegun", "RB", sim.Values{"machinegun.refire": number(0.15)}, []int{8, 0, 8, 8, 0, 8, 8}},
		{"flight over 320 units", "blaster", "R....B", nil, []int{0, 0, 0, 15, 0, 0, 0, 0, 15}},
		{"a very fast projectile", "blaster", "R....B", sim.Values{"blaster.speed": number(10_000)}, []int{15, 0}},
		{"spin-up", "chaingun", "RB", nil, []int{0, 0, 0, 6, 6, 6, 12, 12, 12, 18, 18}},
		{"spin-up of one shot", "railgun", "RB", sim.Values{"railgun.spin_up": number(0.2)}, []int{0, 0, 100, 0}},
		{"a switch", "machinegun", "RB", sim.Values{"switch_ticks": number(3)}, []int{0, 0, 0, 8, 8}},
	} {
		if got := staged(t, c.settings, c.row).run(c.weapon, len(c.want)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestSpinIsLostWithSight(t *testing.T) {
	s := staged(t, nil, "R.B")
	first := s.run("chaingun", 12)
	s.arena.wall[squareAt(2, 1)] = true
	s.arena.reindex()
	s.run("chaingun", 1)
	s.arena.wall[squareAt(2, 1)] = false
	s.arena.reindex()
	if again := s.run("chaingun", 12); !slices.Equal(again, first) {
		t.Errorf("after losing sight: %v, want %v", again, first)
	}
}

func TestSwitchWaitsForTheReload(t *testing.T) {
	s := staged(t, sim.Values{"switch_ticks": number(2), "railgun.refire": number(0.5)}, "RB")
	got := append(s.run("railgun", 3), s.run("machinegun", 6)...)
	if v := s.viewOf(&s.bots[red]); !v.Switching || v.Held != named("machinegun") {
		t.Errorf("during the switch the view is %+v", v)
	}
	got = append(got, s.run("machinegun", 2)...)
	if want := []int{0, 0, 100, 0, 0, 0, 0, 0, 0, 8, 8}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if n := s.metrics[Game.MetricIndex("red_switches")]; n != 2 {
		t.Errorf("%d switches, want 2", n)
	}
}

func TestAnEmptyWeaponIsRefused(t *testing.T) {
	s := staged(t, sim.Values{"chaingun.ammo": number(8), "ammo": number(0.5), "chaingun.spin_up": number(0)}, "RB")
	if got, want := s.run("chaingun", 2), []int{18, 6}; !slices.Equal(got, want) {
		t.Errorf("four rounds dealt %v, want %v", got, want)
	}
	v := s.viewOf(&s.bots[red])
	if v.Refused || v.Has(named("chaingun")) || len(v.Available) != weaponCount-1 || v.Held != named("blaster") {
		t.Errorf("once empty: %+v", v)
	}
	s.run("chaingun", 1)
	if v := s.viewOf(&s.bots[red]); !v.Refused || v.Held != named("blaster") {
		t.Errorf("asked for again: %+v", v)
	}
	s.step(Weapon{}, Weapon{})
	if v := s.viewOf(&s.bots[red]); v.Refused || v.Held != named("blaster") {
		t.Errorf("after asking for nothing: %+v", v)
	}
}

// Triangular errors within ±limit fall within ±x with chance 1-(1-x/limit)².
func TestHitRateMatchesTheGeometry(t *testing.T) {
	const shots, distance, degrees = 20_000, 8 * squareSize, 5
	miss := 1 - botRadius/(distance*math.Tan(degrees*math.Pi/180))
	want := 1 - miss*miss
	for _, c := range []sim.Values{
		{"aim_error": number(degrees), "machinegun.spread": number(0)},
		{"machinegun.spread": number(degrees)},
		{"machinegun.spread": number(degrees), "machinegun.speed": number(3000)},
	} {
		c["machinegun.ammo"] = number(100_000)
		s := staged(t, c, ".........", "R.......B", ".........")
		s.run("machinegun", shots)
		if got := float64(s.lost(blue)) / 8 / shots; math.Abs(got-want) > 4*math.Sqrt(want*(1-want)/shots) {
			t.Errorf("%v: %.3f of shots hit, want %.3f", c, got, want)
		}
	}
}

func TestSplash(t *testing.T) {
	for _, c := range []struct {
		name      string
		rows      []string
		at        square
		red, blue int
	}{
		{"at the centre", []string{"R...B"}, squareAt(5, 1), 0, 120},
		{"128 units from both", []string{"R...B"}, squareAt(3, 1), 36, 72},
		{"beyond the radius", []string{"R.....B"}, squareAt(4, 1), 0, 0},
		{"behind a wall", []string{"R.#B"}, squareAt(2, 1), 48, 0},
	} {
		s := staged(t, nil, c.rows...)
		s.explode(&s.bots[red], named("grenade_launcher"), c.at.centre(), nil)
		self, dealt := s.metrics[Game.MetricIndex("red_self_damage")], s.metrics[Game.MetricIndex("red_damage")]
		if s.lost(red) != c.red || s.lost(blue) != c.blue || int(self) != c.red || int(dealt) != c.blue {
			t.Errorf("%s: red lost %d (metric %d) and blue %d (metric %d), want %d and %d",
				c.name, s.lost(red), self, s.lost(blue), dealt, c.red, c.blue)
		}
	}
}

func TestADirectHitSplashesOnlyTheShooter(t *testing.T) {
	for _, speed := range []float64{650, 0} {
		s := staged(t, sim.Values{"rocket_launcher.speed": number(speed), "rocket_launcher.ammo": number(500)}, "RB")
		hits := slices.DeleteFunc(s.run("rocket_launcher", 9*500), func(n int) bool { return n == 0 })
		if len(hits) != 500 || slices.Min(hits) != 100 || slices.Max(hits) != 120 || s.lost(red) != 500*44 {
			t.Errorf("speed %v: %d hits of %d to %d, and red lost %d", speed, len(hits), slices.Min(hits), slices.Max(hits), s.lost(red))
		}
	}
}

// TestDodging fires one perfect shot at a bot that then may move, but only to
// dodge.
func TestDodging(t *testing.T) {
	line, space := "R.........B", strings.Repeat(".", 11)
	field := []string{space, space, space, line, space, space, space}
	for _, c := range []struct {
		name, weapon string
		rows         []string
		hit          bool
	}{
		{"a rocket in the open", "rocket_launcher", field, false},
		{"a rocket in a corridor", "rocket_launcher", []string{line}, true},
		{"a bolt in the open", "blaster", field, false},
		{"a bolt in a corridor", "blaster", []string{line}, true},
		{"a bolt too near to react to", "blaster", []string{space, "R...B......", space}, true},
		{"an instant shot in the open", "railgun", field, true},
	} {
		s := staged(t, nil, c.rows...)
		b := &s.bots[blue]
		for range 20 {
			if b.ticksLeft <= 0 {
				b.ticksLeft, b.velocity = -1, Point{}
				if b.escape != (Point{}) {
					b.ticksLeft = 0
				}
			}
			s.run(c.weapon, 1)
			s.holdFire(red)
		}
		if hit := s.lost(blue) > 0; hit != c.hit {
			t.Errorf("%s: blue lost %d", c.name, s.lost(blue))
		}
	}
}

func TestEnds(t *testing.T) {
	for _, c := range []struct {
		red, blue string
		limit     float64
		want      sim.Result
	}{
		{"railgun", "shotgun", 1, sim.Result{End: endKill, Winners: sim.Only(red)}},
		{"shotgun", "railgun", 9, sim.Result{End: endKill, Winners: sim.Only(blue)}},
		{"railgun", "railgun", 9, sim.Result{End: endDoubleKill}},
		{"shotgun", "shotgun", 1, sim.Result{End: endTimeout}},
	} {
		s := staged(t, sim.Values{"health": number(100), "turn_limit": number(c.limit)}, "RB")
		s.bots[blue].reload = 0
		s.step(named(c.red), named(c.blue))
		if got, over := s.result(); !over || got != c.want {
			t.Errorf("%s against %s: %+v, over %v; want %+v", c.red, c.blue, got, over, c.want)
		}
	}
}

func TestInjuriesReachBothBots(t *testing.T) {
	s := staged(t, sim.Values{"rocket_launcher.extra_damage": number(0)}, "RB")
	s.run("rocket_launcher", 1)
	rocket, redAt, blueAt := named("rocket_launcher"), s.bots[red].at, s.bots[blue].at
	for side, want := range [][]Injury{
		red:  {{blueAt, 100, Enemy, rocket}, {redAt, 44, Self, rocket}},
		blue: {{blueAt, 100, Self, Weapon{}}},
	} {
		if got := s.viewOf(&s.bots[side]).Injuries; !slices.Equal(got, want) {
			t.Errorf("%s is told %v, want %v", sideNames[side], got, want)
		}
	}

	s = staged(t, nil, "R#B")
	s.explode(&s.bots[red], rocket, s.bots[blue].at, nil)
	if got := s.viewOf(&s.bots[red]).Injuries; len(got) != 1 || got[0].Victim != Unknown {
		t.Errorf("of a victim out of sight, red is told %v", got)
	}
}

func TestEstimatesAreNoisyAndUnbiased(t *testing.T) {
	s := staged(t, sim.Values{"damage_noise": number(0.25), "machinegun.damage": number(100), "machinegun.ammo": number(9000)}, "RB")
	var estimates []int
	total := 0
	for range 5000 {
		s.run("machinegun", 1)
		estimate := s.viewOf(&s.bots[red]).Injuries[0].Estimate
		estimates, total = append(estimates, estimate), total+estimate
	}
	if low, high, mean := slices.Min(estimates), slices.Max(estimates), float64(total)/5000; low != 75 || high != 125 || math.Abs(mean-100) > 1 {
		t.Errorf("estimates of 100 run from %d to %d, with a mean of %.1f", low, high, mean)
	}
}

func TestLoadout(t *testing.T) {
	var times PerWeapon[int]
	for seed := range uint64(900) {
		f := dealt(t, seed, sim.Values{"loadout": number(4)})
		v := f.viewOf(&f.bots[seed%2])
		if len(slices.Compact(menu(v))) != 4 || !v.Has(named("blaster")) {
			t.Fatalf("dealt %v", v.Available)
		}
		for _, w := range v.Available {
			*times.At(w)++
		}
	}
	for _, name := range Names()[1:] {
		if n := *times.At(named(name)); abs(n-300) > 57 { // 4 standard errors
			t.Errorf("the %s was dealt %d times, want about 300", name, n)
		}
	}
}

func TestScramble(t *testing.T) {
	var actsAsRailgun PerWeapon[int]
	for seed := range uint64(900) {
		f := dealt(t, seed, sim.Values{"scramble": sim.BoolValue(true)})
		if len(slices.Compact(slices.Sorted(slices.Values(f.behaves[:])))) != len(f.behaves) || f.behaves[blaster] != blaster {
			t.Fatalf("the weapons act as %v", f.behaves)
		}
		w := Weapon{uint8(slices.Index(f.behaves[:], named("railgun").id))}
		if *f.gun(w) != f.guns[named("railgun").id] || f.bots[red].stock[w.id] != f.gun(w).ammo {
			t.Fatalf("the %s lacks the railgun's properties or stock", w)
		}
		*actsAsRailgun.At(w)++
	}
	for _, name := range Names()[1:] {
		if n := *actsAsRailgun.At(named(name)); abs(n-100) > 38 { // 4 standard errors
			t.Errorf("the %s acted as the railgun %d times, want about 100", name, n)
		}
	}
}

// The most that can be in the air must fit the room that a fight sets aside.
func TestBuffersNeverGrow(t *testing.T) {
	s := staged(t, sim.Values{
		"blaster.pellets": number(40), "blaster.burst": number(5), "blaster.refire": number(0.1),
		"blaster.speed": number(10), "blaster.splash": number(1), "blaster.splash_radius": number(2000),
	}, "R....B")
	s.bots[blue].reload = 0
	flying, injuries := cap(s.projectiles), cap(s.bots[red].injuries)
	s.run("blaster", 2*flightLimit)
	if len(s.projectiles) < flying*9/10 || cap(s.projectiles) != flying || cap(s.bots[red].injuries) != injuries {
		t.Errorf("%d projectiles in room for %d, which was %d", len(s.projectiles), cap(s.projectiles), flying)
	}
}

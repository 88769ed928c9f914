package duel

import (
	"math"
	"slices"
	"testing"

	"sweep/sim"
)

func TestIsqrt(t *testing.T) {
	for root := 1; root <= 46340; root++ {
		for _, n := range []int{root*root - 1, root * root, root*root + root} {
			if got, want := isqrt(n), int(math.Sqrt(float64(n))); got != want {
				t.Fatalf("isqrt(%d) = %d, want %d", n, got, want)
			}
		}
	}
}

func TestSlopeIsTheTangent(t *testing.T) {
	for angle := range maxAngle*100 + 1 {
		want := math.Tan(float64(angle)*math.Pi/18000) * one
		if got := slopeOf(angle); math.Abs(float64(got)-want) > 0.51+want*0.0002 {
			t.Fatalf("slopeOf(%d) = %d, want %.1f", angle, got, want)
		}
	}
}

func TestDirectionHasLengthOne(t *testing.T) {
	for _, p := range []Point{{}, {1, 1}, {-1, 2}, {0, -7}, {300, -1}, {-9000, 9000}} {
		if got := math.Hypot(p.direction(0).floats()); math.Abs(got-one) > 3 {
			t.Errorf("%v has a direction of length %.1f", p, got)
		}
	}
}

// touches is the plain rule for traces: a line meets a square if their bounds
// overlap and the square's corners are not all on one side of it.
func touches(from, to Point, s square) bool {
	a, b := from.times(2).plus(Point{1, 1}), to.times(2).plus(Point{1, 1})
	low, n := s.corner().times(2), 2*squareSize
	if max(a.X, b.X) < low.X || min(a.X, b.X) > low.X+n || max(a.Y, b.Y) < low.Y || min(a.Y, b.Y) > low.Y+n {
		return false
	}
	var sides []int
	for _, c := range []Point{{}, {n, 0}, {0, n}, {n, n}} {
		sides = append(sides, low.plus(c).minus(a).dot(b.minus(a).sideways()))
	}
	return slices.Min(sides) <= 0 && slices.Max(sides) >= 0
}

func TestTraceFollowsThePlainRule(t *testing.T) {
	counts := map[bool]int{}
	eachMap(1, func(a *arena, r *sim.Rand) {
		floor := floorOf(a)
		for i := range 60 {
			from, to := floor[r.IntN(len(floor))].centre(), floor[r.IntN(len(floor))].centre()
			if i%2 == 0 { // the others run between centres, and so often through corners
				from = from.plus(Point{r.IntN(squareSize) - 32, r.IntN(squareSize) - 32})
				to = to.plus(Point{r.IntN(squareSize) - 32, r.IntN(squareSize) - 32})
			}
			want := true
			for s := range squareAt(0, a.size+2) {
				want = want && !(a.wall[s] && touches(from, to, s))
			}
			stop, got := a.trace(from, to)
			if got != want || a.sees(to, from) != want {
				t.Fatalf("size %d, %v to %v: open is %v, and %v backwards; want %v", a.size, from, to, got, a.sees(to, from), want)
			}
			if line := to.minus(from); a.wall[stop.square()] || abs(stop.minus(from).dot(line.direction(0).sideways())) > 2*one {
				t.Fatalf("size %d, %v to %v stops at %v, in a wall or off the line", a.size, from, to, stop)
			}
			counts[got]++
		}
	})
	if counts[true] < 1000 || counts[false] < 1000 {
		t.Errorf("too few lines of one kind: %v", counts)
	}
}

// wallDistance is the plain rule for a ray: the nearest point at which it is
// within both the columns and the rows of some wall.
func wallDistance(a *arena, from, way Point) float64 {
	nearest := math.Inf(1)
	for s := range squareAt(0, a.size+2) {
		if a.wall[s] {
			x, y := s.corner().minus(from).floats()
			dx, dy := way.floats()
			x1, x2, y1, y2 := x/dx, (x+squareSize)/dx, y/dy, (y+squareSize)/dy
			if in, out := max(min(x1, x2), min(y1, y2)), min(max(x1, x2), max(y1, y2)); in > 0 && in <= out {
				nearest = min(nearest, in*math.Hypot(dx, dy))
			}
		}
	}
	return nearest
}

func TestRestrictionIsTheMeanTrace(t *testing.T) {
	eachMap(1, func(a *arena, r *sim.Rand) {
		floor := floorOf(a)
		for range 5 {
			s, want := floor[r.IntN(len(floor))], 0.0
			for _, way := range bearings {
				for range 4 {
					way = way.sideways()
					want += wallDistance(a, s.centre(), way) / 16
				}
			}
			if got := a.restriction(s); math.Abs(float64(got)-want) > 2 {
				t.Fatalf("size %d, %v: restriction %d, want %.1f", a.size, s.centre(), got, want)
			}
		}
	})
	// In a closed cell, the four walls are 32/cos(11.2°) or 32/cos(33.7°) away.
	s := staged(t, nil, "R#B")
	if got := s.viewOf(&s.bots[red]).Restriction; got != 35 {
		t.Errorf("a closed cell has restriction %d, want 35", got)
	}
}

func TestMapsAreConnectedAndRoutesShortest(t *testing.T) {
	eachMap(3, func(a *arena, r *sim.Rand) {
		spawns := a.spawn(r)
		from, to := spawns[red], spawns[blue]
		if from == to || a.wall[from] || a.wall[to] {
			t.Fatalf("size %d: the bots start at %v and %v", a.size, from.centre(), to.centre())
		}
		distance := map[square]int{from: 0}
		for queue := []square{from}; len(queue) > 0; queue = queue[1:] {
			for _, step := range compass {
				next := queue[0] + step
				if _, seen := distance[next]; !seen && !a.wall[next] {
					distance[next], queue = distance[queue[0]]+1, append(queue, next)
				}
			}
		}
		if floor := len(floorOf(a)); len(distance) != floor {
			t.Fatalf("size %d: %d of %d floor squares can be reached", a.size, len(distance), floor)
		}
		route := a.route(nil, from, to, r.IntN(4))
		if len(route) != distance[to] || route[len(route)-1] != to {
			t.Fatalf("size %d: a route of %d steps, want %d to the goal", a.size, len(route), distance[to])
		}
		for _, next := range route {
			if a.wall[next] || !slices.Contains(compass[:], next-from) {
				t.Fatalf("size %d: a step from %v to %v", a.size, from.centre(), next.centre())
			}
			from = next
		}
	})
}

func TestLayoutsDifferInRestriction(t *testing.T) {
	var means []int
	for _, name := range layoutNames {
		total := 0
		for seed := range uint64(50) {
			f := dealt(t, seed, sim.Values{"map": sim.TextValue(name)})
			total += f.viewOf(&f.bots[red]).Restriction
		}
		means = append(means, total/50)
	}
	if means[open] < 2*means[rooms] || 2*means[rooms] < 3*means[corridors] {
		t.Errorf("mean restriction of %v is %v", layoutNames, means)
	}
}

func TestBotsKeepClearOfWalls(t *testing.T) {
	for seed := range uint64(60) {
		f := dealt(t, seed, sim.Values{"map": sim.TextValue(layoutNames[seed%3]), "board_size": number(float64(5 + seed/3))})
		seen := 0
		for range 300 {
			before := f.bots[red].at
			f.step(named("rocket_launcher"), named("hyperblaster"))
			at := f.bots[red].at
			for _, step := range steps {
				if f.arena.wall[at.plus(step.times(botRadius)).square()] || at.minus(before).length() > 2*botRadius {
					t.Fatalf("seed %d: red went from %v to %v", seed, before, at)
				}
			}
			if f.inSight {
				seen++
			}
		}
		if seen < 60 {
			t.Errorf("seed %d: the bots saw each other for only %d ticks of 300", seed, seen)
		}
	}
}

package search

import (
	"math/rand/v2"
	"testing"
)

func TestDrawsReachEverySettingThatKeepsATotalAndNoOther(t *testing.T) {
	for places := range 11 {
		space := Space{Keys: []Key{{Values: 2}, {Values: 6}, {Values: 2}, {Values: 5}}, Totals: []Total{{Keys: []int{3, 0, 1}, Places: places}}}
		want := 0
		for i := range 2 * 6 * 5 {
			if i%2+i/2%6+i/12 == places {
				want += 2
			}
		}
		random, seen := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
		for range 2000 {
			from := space.Anywhere(random)
			for _, s := range []Setting{from, space.nudge(from, random), space.leap(from, random)} {
				if s[0]+s[1]+s[3] != places || min(s[0], s[1], s[3]) < 0 || s[0] > 1 || s[1] > 5 || s[3] > 4 {
					t.Fatalf("drew %v for a total of %d", s, places)
				}
				seen[s.ID()] = true
			}
		}
		if len(seen) != want || space.Size() != float64(want) {
			t.Errorf("a total of %d has %d settings; it counts %v, and drew %d", places, want, space.Size(), len(seen))
		}
	}
}

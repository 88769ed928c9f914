package space

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/input/toml"
	"sweep/sim"
)

// read makes a space of a file's keys. Its zip is no key.
func read(text string) (*Space, error) {
	root, err := toml.Parse("x.toml", text)
	if err != nil {
		return nil, err
	}
	var keys []Declared
	var order []int
	for _, entry := range root.Items {
		if entry.Name == "zip" {
			continue
		}
		values, err := Read(entry, nil)
		if err != nil {
			return nil, err
		}
		order = append(order, len(keys))
		keys = append(keys, Declared{Name: entry.Name, Values: values, Node: entry})
	}
	return New(keys, order, root.Get("zip"))
}

func must(t *testing.T, text string) *Space {
	t.Helper()
	s, err := read(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func all(Point) (bool, error) { return true, nil }

// listed returns the values of each cell, as in "1a 1b".
func listed(t *testing.T, s *Space, keep Filter) string {
	t.Helper()
	points, err := s.List(keep)
	if err != nil {
		t.Fatal(err)
	}
	cells := make([]string, len(points))
	for i, p := range points {
		for key := range s.Keys {
			cells[i] += s.Value(key, p).String()
		}
	}
	return strings.Join(cells, " ")
}

func texts(names ...string) Values {
	var values []sim.Value
	for _, name := range names {
		values = append(values, sim.TextValue(name))
	}
	return Listed(values)
}

func TestCellsAreListedWithTheLastKeyFastest(t *testing.T) {
	for text, want := range map[string]string{
		"x = [2, 1]\ny = ['a', 'b']":                               "2a 2b 1a 1b",
		"zip = ['x', 'z']\nx = [1, 2]\ny = ['a', 'b']\nz = [8, 9]": "1a8 1b8 2a9 2b9",
		"x = { from = 0.1, to = 0.35, step = 0.1 }":                "0.1 0.2 0.3",
		"x = { from = 0.1, to = 1, times = 3 }":                    "0.1 0.3 0.9",
	} {
		if got := listed(t, must(t, text), all); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
	diagonal := func(p Point) (bool, error) { return p[0] == p[1], nil }
	if got := listed(t, must(t, "x = [1, 2]\ny = ['a', 'b']"), diagonal); got != "1a 2b" {
		t.Errorf("a filter leaves %s", got)
	}
}

func TestBadSpacesAreExplained(t *testing.T) {
	for text, want := range map[string]string{
		"x = []":                       "the list is empty",
		"x = [1, 1]":                   "1 is listed twice",
		"x = { from = 2, to = 1 }":     "swap them",
		"x = { from = 0.5, to = 1.5 }": "needs a step",
		"zip = ['x', 'y']\nx = [1, 2]\ny = [1, 2, 3]": "x has 2 and y has 3",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	_, err := must(t, "x = [1, 2]\ny = { from = 1, to = 1e12 }").List(all)
	if err == nil || !strings.Contains(err.Error(), "2000000000000 cells") {
		t.Errorf("got %v", err)
	}
}

// withVariant has a side whose second agent, v, sweeps a parameter.
func withVariant(t *testing.T, grids ...string) *Space {
	var spaces []*Space
	for _, grid := range grids {
		spaces = append(spaces, must(t, "side = ['p', 'v']\n"+grid))
	}
	s, err := Join(spaces)
	if err != nil {
		t.Fatal(err)
	}
	s.AddParam("v.depth", texts("low", "high"), 0, 1)
	return s
}

func TestFoldedParamsVaryWithTheirSide(t *testing.T) {
	for want, grids := range map[string][]string{
		"p1 p2 l1 l2 h1 h2":          {"x = [1, 2]"},
		"p1 p2 l1 l2 h1 h2 p3 l3 h3": {"x = [1, 2]", "x = [2, 3]"},
	} {
		s := withVariant(t, grids...)
		if err := s.FoldParams(map[int]Values{0: texts("p", "l", "h")}); err != nil {
			t.Fatal(err)
		}
		if got := listed(t, s, all); got != want || !s.Contains(Point{2, 0}) {
			t.Errorf("%q give %s, want %s", grids, got, want)
		}
	}
}

func TestAVariantsParameterMakesCasesOnlyWhereItPlays(t *testing.T) {
	s := withVariant(t, "x = [1, 2]")
	for names, want := range map[string][]string{
		"[]":        {""},
		"'side'":    {"side=p", "side=v, v.depth=low", "side=v, v.depth=high"},
		"'v.depth'": {"v.depth=low", "v.depth=high"},
	} {
		list, err := toml.ParseValue("across", names)
		if err != nil {
			t.Fatal(err)
		}
		cases, err := s.ReadCases(list, 4)
		if got := cases.Labels(); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q and %v, want %q", names, got, err, want)
		}
	}
}

func TestARankingIsInOrderOfSize(t *testing.T) {
	s := must(t, "x = [4, 1, 2]\ny = ['b', 'a']\nz = { from = 0, to = 1e12, step = 2 }")
	x, y, z := s.Rank(0), s.Rank(1), s.Rank(2)
	if x.Words || x.Position(0) != 1 || x.Position(2) != 0 || x.Place(2) != 1 {
		t.Errorf("x: %+v", x)
	}
	if !y.Words || y.Position(0) != 0 || z.Words || z.Place(77) != 77 {
		t.Errorf("y: %+v; z: %+v", y, z)
	}
	for value, want := range map[int]int64{154: 77, 155: -1, 2e12: -1} {
		if got := z.Keys[0].Values.Find(sim.IntValue(value)); got != want {
			t.Errorf("%d is at %d, want %d", value, got, want)
		}
	}
}

func TestALatinSampleUsesEachStratumOnce(t *testing.T) {
	points, full, err := must(t, "x = { from = 0, to = 999 }\ny = { from = 0, to = 99 }").Sample(Latin, 10, nil, all)
	strata := map[string]bool{}
	for _, p := range points {
		strata[fmt.Sprint("x", p[0]/100)] = true
		strata[fmt.Sprint("y", p[1]/10)] = true
	}
	if err != nil || !full || len(points) != 10 || len(strata) != 20 {
		t.Errorf("got %v, %v", points, err)
	}
}

func TestALargerHaltonSampleStartsWithASmaller(t *testing.T) {
	s := must(t, "x = { from = 0, to = 1e9 }\ny = ['a', 'b']")
	few, _, _ := s.Sample(Halton, 5, []int{1}, all)
	many, _, _ := s.Sample(Halton, 20, []int{1}, all)
	if len(few) != 10 || len(many) != 40 || !reflect.DeepEqual(few, many[:10]) {
		t.Errorf("got %v and %v", few, many)
	}
}

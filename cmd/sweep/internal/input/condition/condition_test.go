package condition

import (
	"reflect"
	"strings"
	"testing"

	"sweep/sim"
)

func holds(text string) (bool, error) {
	fixed := func(v sim.Value) func(struct{}) sim.Value { return func(struct{}) sim.Value { return v } }
	c, err := Compile(text, map[string]Variable[struct{}]{
		"ammo":     {Value: fixed(sim.IntValue(3)), NotText: true},
		"map":      {Value: fixed(sim.NumberValue(0.1)), NotText: true},
		"v.unset":  {Value: fixed(sim.Value{}), NotText: true},
		"walls":    {Value: fixed(sim.BoolValue(true)), NotText: true},
		"path":     {Value: fixed(sim.TextValue("a//1,000"))},
		"attacker": {Value: fixed(sim.TextValue("v(1)")), Choices: []string{"random", "v(1)"}, Groups: map[string][]string{"v": {"v(1)"}}},
	})
	if err != nil {
		return false, err
	}
	return c.Holds(struct{}{})
}

func TestConditionsMeanWhatTheySay(t *testing.T) {
	for text, want := range map[string]bool{
		"2 <= ammo <= 4":                       true,
		"2 <= ammo < 3":                        false,
		"map + 0.2 == 0.3":                     true,
		"ammo / 2 == 1.5":                      true,
		"floor(ammo / 2) == 1":                 true,
		"not (ammo == 3)":                      false,
		"not walls or ammo == 3":               true,
		"ammo not in [1, 2]":                   true,
		"ammo in [3,50,100]":                   true,
		"(ammo > 2) == walls":                  true,
		"ammo == 3 ? map < 1 : map > 1":        true,
		"path == 'a//1,000'":                   true,
		"attacker == 'v'":                      true,
		"attacker != 'v'":                      false,
		"attacker in ['RANDOM']":               false,
		"v.unset == nil or v.unset <= ammo":    true,
		"ammo != 1 and ammo != 2 && ammo != 3": false,
	} {
		if got, err := holds(text); err != nil || got != want {
			t.Errorf("%s gives %v, %v", text, got, err)
		}
	}
}

func TestWhatWouldBeMisreadIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"1 <= ammo // 2":          "floor(a / b)",
		"ammo /* 2 */ > 1":        "no comments",
		"ammo != 1 != 2":          "write a != b and b != c",
		"1 < ammo == 3":           "write a < b and b == c",
		"ammo == 3 < 4":           "can be chained",
		"1 < ammo not in [2]":     "can be chained",
		"not ammo == 3":           "not (a == b)",
		"walls or !(ammo) in [3]": "not (a in b)",
		"ammo in [60, 1,500]":     "the comma before 500",
		"ammo in [1,500]":         "the comma before 500",
		"ammo in [1,5,000]":       "the comma before 000",
		"ammo in [1,000]":         "the comma before 000",
		"amo > 1":                 `did you mean "ammo"`,
		"attacker == 'randum'":    `did you mean "random"`,
		"ammo == '3'":             "drop the quotes",
		"ammo in 1..9":            "is not allowed",
		"ammo + 1":                "not true or false",
		"v.unset < 3":             "NAME == nil or",
		"ammo >":                  "cannot be read",
		"ammo == 'three":          "cannot be read",
	} {
		if _, err := holds(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}

func TestTermsFindLimits(t *testing.T) {
	terms, err := Terms("-1 < a <= 2 and b / games >= 0.5 && (c < 1 or d < 1) and a < b and a == 1 and 2 * a < 1")
	if err != nil {
		t.Fatal(err)
	}
	var got []*Limit
	for _, term := range terms {
		got = append(got, term.Limit)
	}
	want := []*Limit{
		{Name: "a", Number: -1, Strict: true}, {Name: "a", Number: 2, Upper: true}, {Name: "b", Per: "games", Number: 0.5},
		nil, nil, nil, nil,
	}
	if !reflect.DeepEqual(got, want) || terms[3].Text != "c < 1 or d < 1" {
		t.Errorf("the terms are %+v", terms)
	}
}

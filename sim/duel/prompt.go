package duel

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// menu returns the available weapons in the order in which a person sees them.
func menu(v *View) []Weapon {
	return slices.SortedFunc(slices.Values(v.Available), func(a, b Weapon) int {
		return strings.Compare(a.String(), b.String())
	})
}

func prompt(v *View) string {
	var b strings.Builder
	enemy := "out of sight"
	if v.EnemyInSight {
		enemy = fmt.Sprintf("%d units away", v.EnemyDistance)
	}
	fmt.Fprintf(&b, "Tick %d: health %d, enemy %s, walls %d units away on average.\n", v.Tick, v.Health, enemy, v.Restriction)
	for _, line := range describe(v.Injuries) {
		fmt.Fprintf(&b, "  %s\n", line)
	}
	if v.Refused {
		b.WriteString("  that weapon is not available\n")
	}
	for i, w := range menu(v) {
		fmt.Fprintf(&b, "  %d %s", i+1, w)
	}
	fmt.Fprintf(&b, "\nWeapon, by number or name (Enter keeps the %s): ", v.Held)
	return b.String()
}

func parse(v *View, typed string) (w Weapon, err error) {
	typed = strings.TrimSpace(typed)
	n, err := strconv.Atoi(typed)
	if err != nil {
		err = w.UnmarshalText([]byte(typed))
		return w, err
	}
	if n < 1 || n > len(v.Available) {
		return w, fmt.Errorf("type a number from 1 to %d, or a weapon's name", len(v.Available))
	}
	return menu(v)[n-1], nil
}

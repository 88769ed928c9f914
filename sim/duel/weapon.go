package duel

import (
	"fmt"
	"strings"
)

// A Weapon is an opaque symbol. It has a name and can be compared with ==, but
// has no order and tells nothing of how the weapon behaves. In JSON it is its
// name. The zero Weapon is none: as a move, it keeps the weapon in hand.
type Weapon struct{ id uint8 }

// Ids run from blaster to weaponCount.
const (
	blaster     = 1
	weaponCount = 10
)

// Lookup returns the weapon with the given name, in any case, and whether there
// is one. A space or a hyphen may stand for an underscore.
func Lookup(name string) (Weapon, bool) {
	name = strings.Join(strings.Fields(strings.ReplaceAll(name, "-", " ")), "_")
	for id := uint8(blaster); id <= weaponCount; id++ {
		if strings.EqualFold(name, catalogue[id].name) {
			return Weapon{id}, true
		}
	}
	return Weapon{}, false
}

// Names returns the names that [Lookup] knows.
func Names() []string {
	names := make([]string, 0, weaponCount)
	for _, entry := range catalogue[blaster:] {
		names = append(names, entry.name)
	}
	return names
}

// String returns the weapon's name, or "" for none.
func (w Weapon) String() string { return catalogue[w.id].name }

// MarshalText writes the weapon's name.
func (w Weapon) MarshalText() ([]byte, error) { return []byte(w.String()), nil }

// UnmarshalText reads a weapon's name, or "" for none.
func (w *Weapon) UnmarshalText(text []byte) error {
	found, ok := Lookup(string(text))
	if !ok && len(text) > 0 {
		return fmt.Errorf("no weapon is called %.40q; use one of %s", text, strings.Join(Names(), ", "))
	}
	*w = found
	return nil
}

// PerWeapon holds a T for every weapon, like a map but faster and with no
// allocation. The zero value holds zeros.
type PerWeapon[T any] struct{ slots [weaponCount + 1]T }

// At returns the place of w's value.
func (p *PerWeapon[T]) At(w Weapon) *T { return &p.slots[w.id] }

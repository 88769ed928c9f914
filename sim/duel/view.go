package duel

import (
	"encoding/json"
	"fmt"
	"slices"
)

// A View is what a side knows at the start of a tick.
type View struct {
	Tick     int   `json:"tick"` // from 1
	Health   int   `json:"health"`
	Position Point `json:"position"`

	// Available has the weapons that the bot holds and has ammo for, in an
	// order that is drawn for each game and means nothing.
	Available []Weapon `json:"available"`
	// Held is the weapon in hand, or the one being raised while Switching.
	Held      Weapon `json:"held"`
	Switching bool   `json:"switching"`
	// Refused says that the last move asked for a weapon that was unavailable.
	Refused bool `json:"refused"`

	// Restriction is the mean distance to a wall, over traces in 16 directions
	// from the bot's square. The smaller it is, the more cramped the place.
	Restriction int `json:"restriction"`

	// EnemyDistance is 0 unless EnemyInSight.
	EnemyInSight  bool `json:"enemy_in_sight"`
	EnemyDistance int  `json:"enemy_distance"`

	// Injuries has those that the bot caused or suffered in the last tick.
	Injuries []Injury `json:"injuries"`
}

// An Injury is one damage event. All the pellets of an instant weapon that hit
// in a tick make one; so does each projectile or blast, for each bot it hurts.
type Injury struct {
	Place    Point  `json:"place"`    // where the victim stood
	Estimate int    `json:"estimate"` // of the damage, with noise
	Victim   Victim `json:"victim"`
	// Weapon is what the bot caused it with, and is zero if the enemy did.
	Weapon Weapon `json:"weapon,omitzero"`
}

// A Victim says who was hurt.
type Victim uint8

const (
	Unknown Victim = iota // someone out of sight
	Self
	Enemy
)

// MarshalText writes "unknown", "self" or "enemy".
func (v Victim) MarshalText() ([]byte, error) {
	return []byte([...]string{Unknown: "unknown", Self: "self", Enemy: "enemy"}[v]), nil
}

// Has reports whether w is available, and so whether asking for it will work.
func (v *View) Has(w Weapon) bool { return slices.Contains(v.Available, w) }

// MarshalJSON writes enemy_distance as null while the enemy is out of sight, so
// that a bot cannot mistake it for point-blank range.
func (v View) MarshalJSON() ([]byte, error) {
	type fields View
	out := struct {
		fields
		EnemyDistance *int     `json:"enemy_distance"`
		Injuries      []Injury `json:"injuries"`
	}{fields: fields(v), Injuries: append([]Injury{}, v.Injuries...)}
	if v.EnemyInSight {
		out.EnemyDistance = &v.EnemyDistance
	}
	return json.Marshal(out)
}

// describe puts injuries into words, adding up those of one kind.
func describe(injuries []Injury) (lines []string) {
	var totals []Injury
	for _, in := range injuries {
		i := slices.IndexFunc(totals, func(t Injury) bool { return t.Weapon == in.Weapon && t.Victim == in.Victim })
		if i < 0 {
			totals = append(totals, in)
		} else {
			totals[i].Estimate += in.Estimate
		}
	}
	for _, in := range totals {
		what := fmt.Sprintf("your %s hits", in.Weapon)
		if in.Weapon == (Weapon{}) {
			what = "you are hit"
		} else if in.Victim == Self {
			what = fmt.Sprintf("your own %s splashes you", in.Weapon)
		}
		lines = append(lines, fmt.Sprintf("%s for about %d", what, in.Estimate))
	}
	return lines
}
